//! Poison and undefined behaviour.

use terrace::{Attr, DialectInlinerInterface, Ir, MaterializeConstant, Type, Value};

terrace::include_spec!("UBOps");

impl DialectInlinerInterface for UBDialect {}

impl MaterializeConstant for UBDialect {
    fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
        value.is::<PoisonAttr>().then(|| PoisonOp::emit(ir, ty))
    }
}
