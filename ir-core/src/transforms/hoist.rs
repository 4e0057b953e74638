//! `loop-invariant-code-motion`.

use crate::schema::Traits;
use crate::{AnyLoopLikeOpInterface, Cursor, Ir, LoopInvariantCodeMotion, Op, Pass, Result};

/// Whether the op uses nothing that the loop defines outside the op itself.
fn is_invariant(ir: &Ir, op: Op, around: Op) -> bool {
    let mut used = op.descendants(ir).into_iter().chain([op]).flat_map(|user| user.operands(ir));
    used.all(|value| !value.is_defined_inside(ir, around) || value.is_defined_inside(ir, op))
}

impl Pass for LoopInvariantCodeMotion {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        let loops: Vec<AnyLoopLikeOpInterface> =
            root.descendants(ir).into_iter().filter_map(|op| op.interface(ir)).collect();
        // Inner loops go first, so that an op can leave several.
        for around in
            loops.into_iter().rev().filter(|around| !around.has(ir, Traits::ISOLATED_FROM_ABOVE)).collect::<Vec<_>>()
        {
            let ops: Vec<Op> = around.loop_regions(ir).into_iter().flat_map(|region| region.ops(ir)).collect();
            for op in ops {
                if !op.has(ir, Traits::TERMINATOR) && op.is_pure(ir) && is_invariant(ir, op, *around) {
                    ir.move_op(op, Cursor::Before(*around));
                }
            }
        }
        Ok(())
    }
}
