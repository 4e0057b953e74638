//! The names of values and blocks, as MLIR gives them.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use crate::ir::SideTable;
use crate::text::{SUFFIX, is_in};
use crate::{Block, Ir, Op, Region, Value};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum ValueName {
    /// Not in what is being printed.
    #[default]
    Unknown,
    Number(u32),
    Argument(u32),
    /// The place of the name in `Names::texts`.
    Text(u32),
    /// It shares the name of the result before it.
    Continued,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

#[derive(Clone, Default)]
pub(super) struct Names {
    values: SideTable<ValueName>,
    blocks: SideTable<u32>,
    /// Names that ops chose, each ending in a space.
    texts: String,
    generic: bool,
    next: Counters,
    /// The chosen names that are in scope, and the order in which they came.
    taken: FxHashSet<Key>,
    order: Vec<Key>,
    scratch: String,
    /// If what is inside the outermost ops is named only as each is printed, where each starts from.
    outer: Option<(Counters, usize)>,
}

/// A name, inline if it is short, as nearly all are.
type Key = smallvec::SmallVec<[u8; 24]>;

impl Names {
    /// Regions side by side use the same numbers, except in the generic form. So in the custom form, a `lazy` caller
    /// names the insides of each op in the root's one region with [`Names::enter`].
    pub fn new(ir: &Ir, root: Op, generic: bool, lazy: bool) -> Names {
        let mut names = Names { generic, ..Names::default() };
        names.results(ir, root);
        if lazy && !generic {
            names.region(ir, root.region(ir, 0), &mut Vec::new());
            names.outer = Some((names.next, names.order.len()));
        } else {
            names.enter(ir, root);
        }
        names
    }

    pub fn is_lazy(&self) -> bool {
        self.outer.is_some()
    }

    /// Names all that is inside an op.
    pub fn enter(&mut self, ir: &Ir, op: Op) {
        let (counters, scope) = self.outer.unwrap_or((self.next, self.order.len()));
        let mut pending: Vec<_> = op.regions(ir).into_iter().map(|region| (region, counters, scope)).collect();
        let mut inner = Vec::new();
        while let Some((region, counters, scope)) = pending.pop() {
            if !self.generic {
                self.next = counters;
            }
            self.order.drain(scope..).for_each(|name| _ = self.taken.remove(&name));
            self.region(ir, region, &mut inner);
            pending.extend(inner.drain(..).map(|region| (region, self.next, self.order.len())));
        }
    }

    #[inline]
    pub fn value(&self, value: Value) -> ValueName {
        self.values.get(value.body, value.index)
    }

    pub fn block(&self, block: Block) -> u32 {
        self.blocks.get(block.body, block.index)
    }

    #[inline]
    pub fn text(&self, start: u32) -> &str {
        let rest = &self.texts[start as usize..];
        &rest[..rest.bytes().position(|byte| byte == b' ').unwrap_or(0)]
    }
}

fn take(counter: &mut u32) -> u32 {
    std::mem::replace(counter, *counter + 1)
}

impl Names {
    fn region(&mut self, ir: &Ir, region: Region, inner: &mut Vec<Region>) {
        let hook =
            region.parent(ir).filter(|_| !self.generic).and_then(|op| Some((op, op.def(ir).hooks.argument_name?)));
        for (number, block) in (0..).zip(region.blocks(ir)) {
            self.blocks.set(block.body, block.index, number);
            for argument in block.arguments(ir) {
                self.scratch.clear();
                hook.into_iter().for_each(|(op, hook)| hook(op, ir, argument, &mut self.scratch));
                let name = match number {
                    _ if !self.scratch.is_empty() => self.chosen_name(),
                    0 => ValueName::Argument(take(&mut self.next.argument)),
                    _ => ValueName::Number(take(&mut self.next.value)),
                };
                self.values.set(argument.body, argument.index, name);
            }
            for op in block.ops(ir) {
                self.results(ir, op);
                inner.extend((0..op.region_count(ir)).map(|index| op.region(ir, index)));
            }
        }
    }

    #[inline]
    fn results(&mut self, ir: &Ir, op: Op) {
        let hook = op.def(ir).hooks.result_name.filter(|_| !self.generic);
        for (position, result) in op.iter_results(ir).enumerate() {
            self.scratch.clear();
            hook.into_iter().for_each(|hook| hook(op, ir, position, &mut self.scratch));
            let name = match position {
                _ if !self.scratch.is_empty() => self.chosen_name(),
                0 => ValueName::Number(take(&mut self.next.value)),
                _ => ValueName::Continued,
            };
            self.values.set(result.body, result.index, name);
        }
    }

    /// Makes the name in `scratch` valid, and unlike any in scope.
    fn chosen_name(&mut self) -> ValueName {
        if !self.scratch.bytes().all(|byte| is_in(byte, SUFFIX)) {
            self.scratch =
                self.scratch.bytes().map(|byte| if is_in(byte, SUFFIX) { char::from(byte) } else { '_' }).collect();
        }
        let like_an_argument = self.scratch.strip_prefix("arg").is_some_and(|rest| rest.parse::<u32>().is_ok());
        if self.scratch.starts_with(|first: char| first.is_ascii_digit()) || like_an_argument {
            self.scratch.insert(0, '_');
        }
        let stem = self.scratch.len();
        while !self.taken.insert(self.scratch.as_bytes().into()) {
            self.scratch.truncate(stem);
            _ = write!(self.scratch, "_{}", itoa::Buffer::new().format(take(&mut self.next.conflict)));
        }
        self.order.push(self.scratch.as_bytes().into());
        let start = self.texts.len() as u32;
        self.texts.extend([&self.scratch, " "]);
        ValueName::Text(start)
    }
}
