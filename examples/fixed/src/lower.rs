//! The Rust that `td/FixToArith.td` calls.

use terrace::dialects::arith;
use terrace::prelude::*;

use crate::{MulOp, NumberType};

pub(crate) fn numbers_to_integers() -> TypeConverter {
    TypeConverter::new().with(|ty, _| Some(Type::integer(ty.cast::<NumberType>()?.width())))
}

/// A constant's steps, in the integer type that its result becomes.
pub(crate) fn integer(ir: &Ir, steps: Attr, result: Value) -> Attr {
    Attr::int(steps.as_i64().unwrap_or_default(), numbers_to_integers().convert(result.ty(ir)))
}

pub(crate) fn add_patterns(patterns: &mut PatternSet, least_product_width: u32) {
    patterns.add_conversion(move |op: MulOp, operands: &[Value], ir: &mut Conversion| {
        let ty = op.result_type(ir);
        let (bias, wide) = (ty.bias(op.rounding(ir)), Type::integer(least_product_width.max(2 * ty.width())));
        let [lhs, rhs] = [operands[0], operands[1]].map(|operand| arith::ExtSIOp::emit(ir, wide, operand));
        let [bias, fraction] = [bias, ty.fraction().into()].map(|number| arith::ConstantOp::int(ir, number, wide));
        let product = arith::MulIOp::emit(ir, lhs, rhs);
        let biased = arith::AddIOp::emit(ir, product, bias);
        let steps = arith::ShRSIOp::emit(ir, biased, fraction);
        let wrapped = arith::TruncIOp::emit(ir, Type::integer(ty.width()), steps);
        ir.replace(op, &[wrapped]);
        Some(())
    });
}
