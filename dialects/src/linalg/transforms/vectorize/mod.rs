//! The passes that fit structured ops on buffers to a processor's caches and registers.

mod block;
mod emit;
mod fill;
mod merge;
mod nest;
mod plan;

use terrace::*;

use self::nest::Nest;
use self::plan::Registers;
use crate::arith::{AddFOp, MulFOp};
use crate::linalg::structured::all_structured;
use crate::linalg::{LinalgBlock, LinalgMergeLoops, LinalgVectorize};
use crate::math::FmaOp;

/// Makes one op of each `sum + a * b` whose sum is an init's element.
fn fuse_multiply_adds(ir: &mut Ir, nest: &Nest) {
    let body = nest.op.body(ir);
    for sum in nest.inits().map(|init| body.argument(ir, init)).collect::<List<_>>() {
        let adds = sum.users(ir).into_iter().filter_map(|user| user.cast::<AddFOp>(ir)).collect::<List<_>>();
        for add in adds.into_iter().filter(|_| [Type::F32, Type::F64].contains(&sum.ty(ir))).collect::<List<_>>() {
            let term = add.iter_operands(ir).find(|operand| *operand != sum && operand.has_one_use(ir));
            let Some(product) = term.and_then(|term| term.defined_by::<MulFOp>(ir)) else { continue };
            if product.block(ir) == body {
                ir.stand_at(*add);
                let fused = FmaOp::emit(ir, product.lhs(ir), product.rhs(ir), sum);
                ir.replace(add, &[fused]);
                ir.erase(product);
            }
        }
    }
}

impl Pass for LinalgVectorize {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        let registers = Registers::new(ir, root, self.vector_bits, self.registers, self.scalable)?;
        // A reduction comes before its fill, which it may take over.
        for op in all_structured(ir, root).into_iter().rev() {
            let Some(nest) = Some(op).filter(|op| !op.is_erased(ir)).and_then(|op| Nest::of(ir, op)) else { continue };
            let Some(plan) = plan::choose(ir, &nest, &registers, false) else { continue };
            if self.fuse_multiply_add && !nest.reductions.is_empty() {
                fuse_multiply_adds(ir, &nest);
            }
            emit::replace(ir, &nest, &plan, self.masks);
        }
        Ok(())
    }
}

impl Pass for LinalgBlock {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        let registers = Registers::new(ir, root, self.vector_bits, self.registers, self.scalable)?;
        for op in all_structured(ir, root) {
            let Some(nest) = Nest::of(ir, op) else { continue };
            if let Some(plan) = plan::choose(ir, &nest, &registers, true) {
                block::block(ir, &nest, &plan, self.cache_bytes.into());
            }
        }
        Ok(())
    }
}

impl Pass for LinalgMergeLoops {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        for mut op in all_structured(ir, root) {
            while let Some(merged) = merge::merge(ir, op) {
                op = merged;
            }
        }
        Ok(())
    }
}
