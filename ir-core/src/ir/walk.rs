//! Visiting nested ops, without recursion.

use super::{Ir, Op, Region};
use crate::define::OpType;

/// Whether a walk goes into an op's regions, goes past them, or ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Go on with the ops inside this one.
    Enter,
    /// Go on after this op.
    Skip,
    /// Visit nothing more.
    Stop,
}

/// Queues the first op of each block, so that the earliest is on top.
fn push_firsts(ir: &Ir, regions: &[Region], stack: &mut Vec<Op>) {
    let start = stack.len();
    stack.extend(regions.iter().flat_map(|region| region.blocks(ir)).filter_map(|block| block.first(ir)));
    stack[start..].reverse();
}

fn walk(ir: &Ir, regions: &[Region], mut visit: impl FnMut(Op) -> Step) {
    let mut stack = Vec::new();
    push_firsts(ir, regions, &mut stack);
    while let Some(op) = stack.pop() {
        stack.extend(op.next(ir));
        match visit(op) {
            Step::Enter if op.region_count(ir) > 0 => push_firsts(ir, &op.regions(ir), &mut stack),
            Step::Enter | Step::Skip => {}
            Step::Stop => return,
        }
    }
}

impl Op {
    /// Visits the ops inside this one, each before those inside it.
    pub fn walk(self, ir: &Ir, visit: impl FnMut(Op) -> Step) {
        walk(ir, &self.regions(ir), visit);
    }

    /// The ops inside this one, each before those inside it.
    pub fn descendants(self, ir: &Ir) -> Vec<Op> {
        self.regions(ir).into_iter().flat_map(|region| region.descendants(ir)).collect()
    }

    /// The isolated ops inside this one, without those inside them.
    pub fn isolated_children(self, ir: &Ir) -> Vec<Op> {
        let mut found = Vec::new();
        self.walk(ir, |op| match op.has(ir, crate::schema::Traits::ISOLATED_FROM_ABOVE) {
            true => (found.push(op), Step::Skip).1,
            false => Step::Enter,
        });
        found
    }

    /// The ops of one kind inside this one.
    pub fn find_all<T: OpType>(self, ir: &Ir) -> Vec<T> {
        let mut found = Vec::new();
        self.walk(ir, |op| {
            found.extend(op.cast::<T>(ir));
            Step::Enter
        });
        found
    }
}

impl Region {
    /// Visits the ops in the region at any depth, each before those inside it.
    pub fn walk(self, ir: &Ir, visit: impl FnMut(Op) -> Step) {
        walk(ir, &[self], visit);
    }

    /// Every op in the region, at any depth, each before those inside it.
    pub fn descendants(self, ir: &Ir) -> Vec<Op> {
        let mut ops = Vec::new();
        self.walk(ir, |op| {
            ops.push(op);
            Step::Enter
        });
        ops
    }
}
