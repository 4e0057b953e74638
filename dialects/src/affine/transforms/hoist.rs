//! `affine-loop-invariant-code-motion`.

use terrace::{Cursor, Ir, Op, Pass, Result, Traits};

use crate::affine::analysis::alias::may_alias;
use crate::affine::analysis::dependence::{ElementAccess, accesses_of};
use crate::affine::{AffineForOp, AffineLoopInvariantCodeMotion};

fn hoist(ir: &mut Ir, around: AffineForOp) {
    // An access may move only out of a loop that is sure to run it.
    let accesses = accesses_of(ir, around).filter(|_| around.trip_count(ir) > Some(0));
    for op in around.body(ir).ops(ir).collect::<Vec<_>>() {
        let is_undisturbed = |(own, all): (ElementAccess, &Vec<ElementAccess>)| {
            !all.iter().any(|other| {
                other.op != op && (own.is_write || other.is_write) && may_alias(ir, own.memref, other.memref)
            })
        };
        let may_move = op.is_pure(ir) && !op.has(ir, Traits::TERMINATOR)
            || ElementAccess::of(ir, op).zip(accesses.as_ref()).is_some_and(is_undisturbed);
        if may_move && op.is_invariant_in(ir, *around) {
            ir.move_op(op, Cursor::Before(*around));
        }
    }
}

impl Pass for AffineLoopInvariantCodeMotion {
    fn run(&self, function: Op, ir: &mut Ir) -> Result<()> {
        function.find_all::<AffineForOp>(ir).into_iter().rev().for_each(|op| hoist(ir, op));
        Ok(())
    }
}
