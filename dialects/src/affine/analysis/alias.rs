//! Which memrefs may share memory.

use rustc_hash::FxHashMap;
use terrace::{Access, AccessKind, Ir, Op, Traits, Value};

/// What is known of where a memref's memory came from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    /// The op that gives it allocated it, or it is an argument with `llvm.noalias`.
    Fresh,
    /// It is an argument of the function, and so older than anything that the function allocates.
    Argument,
    Unknown,
}

fn origin(ir: &Ir, memref: Value) -> Origin {
    let allocation = Access { kind: AccessKind::Allocate, on: Some(memref) };
    let is_function = |op: Op| op.has(ir, Traits::ISOLATED_FROM_ABOVE);
    let promise =
        |function: Op| function.attr(ir, "arg_attrs")?.as_array()?.get(memref.position(ir))?.entry("llvm.noalias");
    match memref.argument_of(ir) {
        Some(block) if block.is_entry(ir) && block.parent(ir).is_some_and(is_function) => {
            if block.parent(ir).and_then(promise).is_some() { Origin::Fresh } else { Origin::Argument }
        }
        None if memref
            .defining_op(ir)
            .and_then(|op| op.own_effects(ir))
            .is_some_and(|effects| effects.contains(&allocation)) =>
        {
            Origin::Fresh
        }
        _ => Origin::Unknown,
    }
}

/// A table by memref, which finds the entries that may share memory with one without looking at the others.
pub struct ByMemref<T>([FxHashMap<Value, T>; 3]);

impl<T> Default for ByMemref<T> {
    fn default() -> Self {
        ByMemref(Default::default())
    }
}

/// The origins whose other memrefs may alias one with this origin.
fn rivals(origin: Origin) -> &'static [Origin] {
    match origin {
        Origin::Fresh => &[Origin::Unknown],
        Origin::Argument => &[Origin::Argument, Origin::Unknown],
        Origin::Unknown => &[Origin::Fresh, Origin::Argument, Origin::Unknown],
    }
}

pub fn may_alias(ir: &Ir, a: Value, b: Value) -> bool {
    a == b || rivals(origin(ir, a)).contains(&origin(ir, b))
}

impl<T: Default> ByMemref<T> {
    pub fn get(&self, ir: &Ir, memref: Value) -> Option<&T> {
        self.0[origin(ir, memref) as usize].get(&memref)
    }

    pub fn entry(&mut self, ir: &Ir, memref: Value) -> &mut T {
        self.0[origin(ir, memref) as usize].entry(memref).or_default()
    }

    pub fn remove_aliases(&mut self, ir: &Ir, memref: Value) {
        for origin in rivals(origin(ir, memref)) {
            let own = self.0[*origin as usize].remove_entry(&memref);
            self.0[*origin as usize] = own.into_iter().collect();
        }
    }
}
