//! `loop-invariant-code-motion`.

use crate::schema::Traits;
use crate::{AnyLoopLikeOpInterface, Cursor, Ir, LoopInvariantCodeMotion, Op, Pass, Result};

impl Op {
    /// Whether the op, which is inside `around`, uses nothing that is defined there outside the op itself.
    pub fn is_invariant_in(self, ir: &Ir, around: Op) -> bool {
        let mut used = self.descendants(ir).into_iter().chain([self]).flat_map(|user| user.operands(ir));
        used.all(|value| !value.is_defined_inside(ir, around) || value.is_defined_inside(ir, self))
    }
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
                if !op.has(ir, Traits::TERMINATOR) && op.is_pure(ir) && op.is_invariant_in(ir, *around) {
                    ir.move_op(op, Cursor::Before(*around));
                }
            }
        }
        Ok(())
    }
}
