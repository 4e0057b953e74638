//! What passes may assume of stack slots, and of the loads and stores of them.

use terrace::{Ir, PromotableAllocationOpInterface, PromotableMemOpInterface, Type, Value, VolatileOpInterface};

use super::{AllocaOp, AtomicOrdering, LoadOp, StoreOp, UndefOp, is_loadable};

impl VolatileOpInterface for LoadOp {
    fn is_volatile(self, ir: &Ir) -> bool {
        self.volatile(ir) || self.ordering(ir).bits() > AtomicOrdering::Unordered.bits()
    }
}

impl VolatileOpInterface for StoreOp {
    fn is_volatile(self, ir: &Ir) -> bool {
        self.volatile(ir) || self.ordering(ir).bits() > AtomicOrdering::Unordered.bits()
    }
}

impl PromotableAllocationOpInterface for AllocaOp {
    fn slot_type(self, ir: &Ir) -> Option<Type> {
        Some(self.elem_type(ir)).filter(|ty| is_loadable(*ty) && !self.inalloca(ir))
    }

    fn initial_value(self, ir: &mut Ir) -> Value {
        UndefOp::emit(ir, self.elem_type(ir))
    }
}

impl PromotableMemOpInterface for LoadOp {
    fn accessed_slot(self, ir: &Ir) -> Option<Value> {
        (!self.is_volatile(ir)).then(|| self.addr(ir))
    }
}

impl PromotableMemOpInterface for StoreOp {
    fn accessed_slot(self, ir: &Ir) -> Option<Value> {
        (!self.is_volatile(ir)).then(|| self.addr(ir))
    }

    fn stored_value(self, ir: &Ir) -> Option<Value> {
        Some(self.value(ir))
    }
}
