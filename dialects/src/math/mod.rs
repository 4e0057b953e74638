//! Elementary functions.

mod evaluate;
mod transforms;

use terrace::{Attr, DialectInlinerInterface, Ir, MaterializeConstant, ResultNames, Type, Value};

terrace::include_spec!("Math");

impl DialectInlinerInterface for MathDialect {}

impl MaterializeConstant for MathDialect {
    fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
        crate::arith::ArithDialect::materialize_constant(ir, value, ty)
    }
}

impl ResultNames for SincosOp {
    fn result_name(self, _: &Ir, index: usize, name: &mut String) {
        name.push_str(["sin", "cos"][index]);
    }
}
