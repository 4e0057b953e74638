//! `toy-to-llvm`: through `scf` and `cf`, and then a full conversion.

use terrace::*;

use crate::toy::dialect::LowerToLlvm;

impl Pass for LowerToLlvm {
    fn run(&self, module: Op, ir: &mut Ir) -> Result<()> {
        Err(module.error(ir, "has no lowering yet"))
    }
}
