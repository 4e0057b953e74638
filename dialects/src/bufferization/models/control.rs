//! Loops and conditions.

use terrace::*;

use crate::affine::{AffineForOp, AffineIfOp};
use crate::bufferization::interface::remake;
use crate::bufferization::*;
use crate::memref::AllocaScopeOp;
use crate::scf::{ExecuteRegionOp, ForOp, ForallOp, IfOp, IndexSwitchOp, WhileOp};

macro_rules! regions {
    ($($($op:ident)* => $usage:ident;)*) => {$($(
        attach!($op: AnyBufferizableOpInterface);
        impl BufferizableOpInterface for $op {
            fn region_use(self, _: &Ir) -> RegionUse {
                RegionUse::$usage
            }
        }
    )*)*};
}
regions! {
    AffineIfOp AllocaScopeOp ExecuteRegionOp IfOp IndexSwitchOp => Choice;
    AffineForOp ForOp WhileOp => Loop;
}

attach!(ForallOp: AnyBufferizableOpInterface);
impl BufferizableOpInterface for ForallOp {
    fn region_use(self, _: &Ir) -> RegionUse {
        RegionUse::Shared
    }

    fn bufferize(self, ir: &mut Ir, _: &mut Buffers) -> Result<()> {
        for shared in self.region(ir).arguments(ir).into_iter().skip(self.static_step(ir).len()).rev() {
            ir.erase_argument(shared.block(ir), shared.position(ir));
        }
        self.set_operand_group(ir, 3, &[]);
        remake(ir, *self, List::new());
        ir.erase(self);
        Ok(())
    }
}
