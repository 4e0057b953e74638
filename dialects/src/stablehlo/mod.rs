//! StableHLO, in which JAX exports models, and the `chlo` ops that come with it.

mod fold;
mod geometry;
mod lower;
mod syntax;
mod verify;

use terrace::{Attr, DialectInlinerInterface, Ir, MaterializeConstant, Type, Value};

use self::syntax::directives::*;

terrace::include_spec!("Stablehlo");

impl DialectInlinerInterface for StablehloDialect {}
impl DialectInlinerInterface for ChloDialect {}

impl MaterializeConstant for StablehloDialect {
    fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
        (value.as_dense()?.ty() == ty).then(|| ConstantOp::emit(ir, value))
    }
}
