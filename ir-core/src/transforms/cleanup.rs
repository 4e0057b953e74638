//! `strip-debuginfo` and `reconcile-unrealized-casts`.

use crate::{Ir, Loc, Op, Pass, ReconcileUnrealizedCasts, Result, StripDebugInfo, UnrealizedConversionCastOp};

impl Pass for StripDebugInfo {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        let mut ops = root.descendants(ir);
        ops.iter().for_each(|op| op.set_loc(ir, Loc::UNKNOWN));
        ops.push(root);
        let blocks = ops.iter().flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir));
        let arguments: Vec<_> = blocks.flat_map(|block| block.arguments(ir)).collect();
        arguments.into_iter().for_each(|argument| argument.set_loc(ir, Loc::UNKNOWN));
        ir.defer(move |ir| root.set_loc(ir, Loc::UNKNOWN));
        Ok(())
    }
}

impl Pass for ReconcileUnrealizedCasts {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        let casts = op.find_all::<UnrealizedConversionCastOp>(ir).into_iter().map(Op::from).collect();
        crate::rewrite::reconcile_casts(ir, casts);
        Ok(())
    }
}
