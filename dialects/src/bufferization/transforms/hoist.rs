//! `buffer-loop-hoisting`.

use terrace::*;

use crate::bufferization::buffers::viewed;
use crate::bufferization::interface::{may_run_later, region_use};
use crate::bufferization::{BufferLoopHoisting, RegionUse};
use crate::memref::{AllocOp, DimOp};

/// Whether the op does no more with a memref operand than to ask for its sizes, or to read or write its elements.
pub(super) fn only_accesses(ir: &Ir, op: Op, memref: Value) -> bool {
    let accesses = |effects: List<Access>| {
        let mut own = effects.into_iter().filter(|access| access.on == Some(memref)).peekable();
        own.peek().is_some() && own.all(|access| matches!(access.kind, AccessKind::Read | AccessKind::Write))
    };
    op.is::<DimOp>(ir) || op.own_effects(ir).is_some_and(accesses)
}

/// Whether the buffer is done with when its block ends.
fn stays_local(ir: &Ir, buffer: Value) -> bool {
    let (mut views, home) = (vec![buffer], buffer.block(ir).parent(ir));
    let is_deferred = |user: Op| user.ancestors(ir).take_while(|op| Some(*op) != home).any(|op| may_run_later(ir, op));
    while let Some(view) = views.pop() {
        for user in view.users(ir) {
            match user.results(ir).first().filter(|result| viewed(ir, **result) == Some(view)) {
                _ if is_deferred(user) => return false,
                Some(result) => views.push(*result),
                None if only_accesses(ir, user, view) => {}
                None => return false,
            }
        }
    }
    true
}

impl Pass for BufferLoopHoisting {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        for allocation in root.find_all::<AllocOp>(ir) {
            // With a size that is not constant, a loop that never runs could ask for any amount.
            let is_invariant =
                |around: &Op| region_use(ir, *around) == RegionUse::Loop && allocation.operand_count(ir) == 0;
            let outermost = allocation.ancestors(ir).skip(1).take_while(is_invariant).last();
            if let Some(around) = outermost.filter(|_| stays_local(ir, allocation.memref(ir))) {
                ir.move_op(allocation, Cursor::Before(around));
            }
        }
        Ok(())
    }
}
