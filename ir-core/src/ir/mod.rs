//! Storage. An [`Ir`] owns everything; [`Op`], [`Value`], [`Block`] and [`Region`] are handles into it.
//!
//! Each region of an isolated op lives in a [`Body`] of its own, so threads can take whole bodies with no locks.

mod absorb;
mod block;
mod body;
mod clone;
mod dominance;
mod edit;
mod effects;
mod groups;
mod insert;
mod op;
mod parallel;
mod symbols;
mod value;
mod walk;

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

pub use self::block::{Block, Region};
pub(crate) use self::body::Body;
pub use self::clone::Mapping;
pub use self::dominance::Dominance;
pub use self::effects::{Access, AccessKind};
pub(crate) use self::groups::split_groups;
pub use self::insert::{Cursor, OpState};
pub use self::op::Op;
pub use self::symbols::Visibility;
pub use self::value::{Use, Value, types_of};
pub use self::walk::Step;
use crate::Loc;

/// What a rewrite did, for the driver that watches it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    Created(Op),
    Changed(Op),
    LostUse(Value),
}

type Deferred = Box<dyn FnOnce(&mut Ir) + Send + Sync>;

/// A program's ops, with a cursor and a location for new ones.
///
/// A handle to something erased, or to another isolated op's insides, panics where it is used.
///
/// ```
/// # use terrace_ir_core::*;
/// let ir = &mut Ir::new();
/// let module = ir.parse(Source::new("in.mlir", "module { module @inner {} }")?, ParseOptions::default())?;
/// let inner = module.find_all::<ModuleOp>(ir)[0];
/// assert_eq!(inner.symbol_name(ir), Some("inner"));
/// ir.erase(inner);
/// assert!(inner.is_erased(ir) && module.descendants(ir).is_empty());
/// # Ok::<(), Error>(())
/// ```
pub struct Ir {
    bodies: Vec<Option<Box<Body>>>,
    /// On a worker thread, all that no thread may change.
    outer: Option<Arc<Ir>>,
    /// Slots are never used twice, so a handle into an erased body stays invalid.
    next_slot: Arc<AtomicU32>,
    cursor: Cursor,
    loc: Loc,
    pub(crate) journal: Option<Vec<Change>>,
    /// Counts changes, so that what no pass changed is not verified again.
    pub(crate) edits: u64,
    /// Present while ops are worked on side by side.
    deferred: Option<Vec<Deferred>>,
    new_slots: Vec<NonZeroU32>,
    pub(crate) threads: bool,
    pub(crate) diagnostics: Vec<crate::Error>,
    pub(crate) explanation: Option<Box<crate::rewrite::Explanation>>,
    /// The text of the file's resource section, kept for printing.
    pub(crate) resources: Vec<crate::text::Resource>,
}

const TOP: Block = Block { body: NonZeroU32::MIN, index: 1 };

impl Default for Ir {
    fn default() -> Self {
        Ir::new()
    }
}

impl Ir {
    /// An empty program. New ops go at its top level.
    pub fn new() -> Self {
        let mut ir = Ir::without_bodies(Arc::new(AtomicU32::new(1)));
        let region = ir.new_isolated_region();
        ir.add_block(region, &[]);
        ir
    }

    fn without_bodies(next_slot: Arc<AtomicU32>) -> Self {
        Ir {
            bodies: Vec::new(),
            outer: None,
            next_slot,
            cursor: Cursor::End(TOP),
            loc: Loc::UNKNOWN,
            journal: None,
            edits: 0,
            deferred: None,
            new_slots: Vec::new(),
            threads: true,
            diagnostics: Vec::new(),
            explanation: None,
            resources: Vec::new(),
        }
    }

    /// The block that holds the top-level ops, such as modules.
    pub fn top(&self) -> Block {
        TOP
    }

    /// Whether passes may use several threads. The result is the same either way.
    pub fn set_threading(&mut self, enabled: bool) {
        self.threads = enabled;
    }

    #[inline]
    #[track_caller]
    pub(crate) fn body(&self, slot: NonZeroU32) -> &Body {
        match self.bodies.get(slot.get() as usize) {
            Some(Some(body)) => body,
            _ => self.outer_body(slot).expect("the handle points into an erased op, or one that another thread has"),
        }
    }

    #[cold]
    fn outer_body(&self, slot: NonZeroU32) -> Option<&Body> {
        self.outer.as_ref()?.bodies.get(slot.get() as usize)?.as_deref()
    }

    #[inline]
    fn find_body(&self, slot: NonZeroU32) -> Option<&Body> {
        self.bodies.get(slot.get() as usize).and_then(Option::as_deref).or_else(|| self.outer_body(slot))
    }

    #[inline]
    #[track_caller]
    fn body_mut(&mut self, slot: NonZeroU32) -> &mut Body {
        self.edits += 1;
        match self.bodies.get_mut(slot.get() as usize) {
            Some(Some(body)) => body,
            _ => panic!("the op is erased, or outside the op that this pass runs on: see `Ir::defer`"),
        }
    }

    fn put_body(&mut self, slot: NonZeroU32, body: Box<Body>) {
        let index = slot.get() as usize;
        if self.bodies.len() <= index {
            self.bodies.resize_with(index + 1, || None);
        }
        self.bodies[index] = Some(body);
    }

    fn new_isolated_region(&mut self) -> Region {
        let slot = NonZeroU32::new(self.next_slot.fetch_add(1, Ordering::Relaxed)).expect("slots fit 32 bits");
        let mut body = Box::new(Body::new());
        let index = body.new_region();
        self.put_body(slot, body);
        if self.outer.is_some() {
            self.new_slots.push(slot);
        }
        Region { body: slot, index }
    }

    #[inline]
    fn record(&mut self, change: Change) {
        if let Some(journal) = &mut self.journal {
            journal.push(change);
        }
    }
}

/// A table with an entry for each op, value or block, which grows as it is written.
#[derive(Clone)]
pub(crate) struct SideTable<T>(Vec<Vec<T>>);

impl<T> Default for SideTable<T> {
    fn default() -> Self {
        SideTable(Vec::new())
    }
}

impl<T: Copy + Default> SideTable<T> {
    #[inline]
    pub(crate) fn get(&self, body: NonZeroU32, index: u32) -> T {
        self.0.get(body.get() as usize).and_then(|row| row.get(index as usize)).copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn set(&mut self, body: NonZeroU32, index: u32, value: T) {
        if self.0.len() <= body.get() as usize {
            self.0.resize_with(body.get() as usize + 1, Vec::new);
        }
        let row = &mut self.0[body.get() as usize];
        if row.len() <= index as usize {
            row.resize(index as usize + 16, T::default());
        }
        row[index as usize] = value;
    }
}
