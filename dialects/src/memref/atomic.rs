//! Atomic updates.

use terrace::{Ir, Result, Verify, VerifyRegions, ensure, types_of};

use super::{AtomicRMWOp, GenericAtomicRMWOp};

impl Verify for AtomicRMWOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ty = self.value(ir).ty(ir);
        ensure!(ir, self, self.kind(ir).accepts(ty), "has a kind that does not work on '{ty}'");
        Ok(())
    }
}

impl VerifyRegions for GenericAtomicRMWOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let (body, ty) = (self.atomic_body(ir), self.result(ir).ty(ir));
        ensure!(ir, self, types_of(ir, &body.arguments(ir))[..] == [ty], "needs a region that takes one '{ty}'");
        if let Some(op) = body.ops(ir).find(|op| !op.has_no_effect(ir)) {
            return Err(op.error(ir, "has effects, so it cannot be in an atomic update, which may run many times"));
        }
        let exit = body.ops(ir).last().filter(|exit| exit.operand_types(ir)[..] != [ty]);
        exit.map_or(Ok(()), |exit| Err(exit.error(ir, format_args!("must give a '{ty}'"))))
    }
}
