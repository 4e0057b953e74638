//! Arithmetic on indices.

mod evaluate;

use terrace::{Attr, CastOpInterface, DialectInlinerInterface, Ir, MaterializeConstant, ResultNames, Type, Value};

terrace::include_spec!("IndexOps");

impl DialectInlinerInterface for IndexDialect {}

impl MaterializeConstant for IndexDialect {
    fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
        match ty {
            Type::I1 => Some(BoolConstantOp::emit(ir, value.as_bool()?)),
            Type::INDEX => Some(ConstantOp::emit(ir, value.as_i64()?)),
            _ => crate::arith::ArithDialect::materialize_constant(ir, value, ty),
        }
    }
}

impl ResultNames for ConstantOp {
    fn result_name(self, ir: &Ir, _: usize, name: &mut String) {
        *name = format!("idx{}", self.value(ir));
    }
}

impl ResultNames for BoolConstantOp {
    fn result_name(self, ir: &Ir, _: usize, name: &mut String) {
        *name = self.value(ir).to_string();
    }
}

macro_rules! index_casts {
    ($($op:ident)*) => {$(
        impl CastOpInterface for $op {
            fn are_cast_compatible(self, _: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
                (inputs == [Type::INDEX]) != (outputs == [Type::INDEX])
            }
        }
    )*};
}
index_casts!(CastSOp CastUOp);
