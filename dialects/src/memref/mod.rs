//! Buffers in memory.

mod alloc;
mod shape;

use terrace::{Attr, DialectInlinerInterface, Ir, MaterializeConstant, Op, ResultNames, Traits, Type, Value};

terrace::include_spec!("MemRef");

impl DialectInlinerInterface for MemRefDialect {
    /// A buffer on the stack would outlive its call, and in a loop pile up.
    fn may_inline_op(self, ir: &Ir, op: Op, call: Op) -> bool {
        let runs_once = || {
            call.block(ir).is_entry(ir)
                && call.parent(ir).is_some_and(|parent| parent.has(ir, Traits::ISOLATED_FROM_ABOVE))
        };
        !op.is::<AllocaOp>(ir) || runs_once()
    }
}

impl MaterializeConstant for MemRefDialect {
    fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
        crate::arith::ArithDialect::materialize_constant(ir, value, ty)
    }
}

macro_rules! named_results {
    ($($op:ident $name:literal),* $(,)?) => {$(
        impl ResultNames for $op {
            fn result_name(self, _: &Ir, _: usize, name: &mut String) {
                name.push_str($name);
            }
        }
    )*};
}
named_results!(AllocOp "alloc", AllocaOp "alloca", CastOp "cast", DimOp "dim");
