//! How long tasks may go on using the memrefs that they were given.

use rustc_hash::{FxHashMap, FxHashSet};
use terrace::*;

use crate::r#async::{AddToGroupOp, AwaitAllOp, AwaitOp, ExecuteOp, is_promise};
use crate::bufferization::interface::captured;

pub(super) struct Tasks {
    /// The tasks that use memrefs, and the calls that may leave such tasks running.
    holders: FxHashSet<Op>,
    waits: FxHashMap<Op, Block>,
}

/// For each task that is sure to be waited for, and each op that leads to that wait, the block that waits.
fn find_waits(ir: &Ir, ops: &[Op]) -> FxHashMap<Op, Block> {
    let (mut waits, mut later_groups) = (FxHashMap::default(), FxHashSet::default());
    for &op in ops.iter().rev() {
        let wait = if op.is::<AwaitOp>(ir) {
            Some(op.block(ir))
        } else if let Some(addition) = op.cast::<AddToGroupOp>(ir) {
            let group = addition.group(ir);
            let around = op.ancestors(ir).take_while(|outer| !group.is_defined_inside(ir, *outer));
            around.map(|outer| outer.block(ir)).find(|block| later_groups.contains(&(group, *block)))
        } else if op.is::<ExecuteOp>(ir) {
            let users = op.results(ir).into_iter().flat_map(|promise| promise.users(ir));
            users.filter(|user| user.block(ir) == op.block(ir)).find_map(|user| waits.get(&user).copied())
        } else {
            later_groups.extend(op.cast::<AwaitAllOp>(ir).map(|_| (op.operand(ir, 0), op.block(ir))));
            None
        };
        waits.extend(wait.map(|block| (op, block)));
    }
    waits
}

impl Tasks {
    pub fn of(ir: &Ir, root: Op) -> Tasks {
        let (ops, is_memref) = (root.descendants(ir), |value: Value| value.ty(ir).is_memref());
        let (mut holders, mut calls) = (FxHashSet::default(), FxHashMap::<Op, Vec<Op>>::default());
        for &op in &ops {
            if op.is::<ExecuteOp>(ir) {
                holders.extend(captured(ir, op).any(is_memref).then_some(op));
            } else if let Some(call) = op.interface::<AnyCallOpInterface>(ir)
                && op.iter_operands(ir).any(is_memref)
            {
                let callee = call.called_symbol(ir).and_then(|symbol| ir.lookup_symbol(op, symbol));
                let has_body = |callee: &Op| callee.regions(ir).iter().any(|body| !body.is_empty(ir));
                let has_promise = op.iter_operands(ir).chain(op.results(ir)).any(|value| is_promise(value.ty(ir)));
                match callee.filter(|callee| root.contains(ir, *callee) && has_body(callee)) {
                    Some(callee) => calls.entry(callee).or_default().push(op),
                    None => holders.extend(has_promise.then_some(op)),
                }
            }
        }
        let waits = find_waits(ir, &ops);
        let mut loose: Vec<Op> = holders.iter().copied().filter(|op| !waits.contains_key(op)).collect();
        while let Some(op) = loose.pop() {
            let callers = op.ancestors(ir).find_map(|function| calls.remove(&function)).unwrap_or_default();
            holders.extend(&callers);
            loose.extend(callers);
        }
        Tasks { holders, waits }
    }

    /// Whether the op, which is somewhere inside the block, may still use a memref when the block ends.
    pub fn outlives(&self, ir: &Ir, op: Op, block: Block) -> bool {
        let waits_inside = |wait: &Block| {
            op.ancestors(ir).map(|outer| outer.block(ir)).find(|it| [*wait, block].contains(it)) == Some(*wait)
        };
        self.holders.contains(&op) && !self.waits.get(&op).is_some_and(waits_inside)
    }
}
