//! What `mem2reg` needs: a stack buffer with one element is a slot.

use terrace::{Ir, PromotableAllocationOpInterface, PromotableMemOpInterface, Type, Value};

use super::{AllocaOp, LoadOp, StoreOp};

impl PromotableAllocationOpInterface for AllocaOp {
    fn slot_type(self, ir: &Ir) -> Option<Type> {
        Some(self.memref(ir).ty(ir)).filter(|ty| ty.element_count() == Some(1)).map(Type::element)
    }

    fn initial_value(self, ir: &mut Ir) -> Value {
        crate::ub::PoisonOp::emit(ir, self.memref(ir).ty(ir).element())
    }
}

impl PromotableMemOpInterface for LoadOp {
    fn accessed_slot(self, ir: &Ir) -> Option<Value> {
        Some(self.memref(ir))
    }
}

impl PromotableMemOpInterface for StoreOp {
    fn accessed_slot(self, ir: &Ir) -> Option<Value> {
        Some(self.memref(ir))
    }

    fn stored_value(self, ir: &Ir) -> Option<Value> {
        Some(self.value(ir))
    }
}
