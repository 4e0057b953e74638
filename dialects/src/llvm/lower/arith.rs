//! The `arith` ops that `LLVMLowering.td` cannot lower in one line.

use std::cmp::Ordering;

use terrace::define::{FromAttr, IntoAttr};
use terrace::{Attr, Conversion, Ir, Op, PatternSet, Type, Value};

use super::types::{can_compute, can_hold};
use super::{add_untyped, expand, small_floats, unroll};
use crate::arith::{self, FastMathFlags, FastMathFlagsAttr, IntegerOverflowFlagsAttr};
use crate::llvm::*;

pub(super) fn add(set: &mut PatternSet) {
    set.add_named("arith-to-llvm").add_conversion(constant).add_conversion(bitcast).add_conversion(add_with_carry);
    add_untyped::<arith::IndexCastOp>(set, |op, operands, c| index_cast(op, operands, c, true));
    add_untyped::<arith::IndexCastUIOp>(set, |op, operands, c| index_cast(op, operands, c, false));
    add_untyped::<arith::MulSIExtendedOp>(set, |op, operands, c| wide_product(op, operands, c, true));
    add_untyped::<arith::MulUIExtendedOp>(set, |op, operands, c| wide_product(op, operands, c, false));
    expand::add_without_instruction(set);
    small_floats::add_promotion(set, "arith");
    unroll::add(set, "arith");
}

/// LLVM's form of arith's fast-math flags, which have the same names in another order.
pub(in crate::llvm) fn fastmath(flags: Attr) -> Attr {
    let flags = FastMathFlagsAttr::from_attr(flags).map_or(0, |flags| flags.value().bits());
    let reassociates = flags & FastMathFlags::REASSOC.bits() != 0;
    let others = FastmathFlags::from_bits(flags >> 1).unwrap_or_default();
    FastmathFlagsAttr::get(if reassociates { others | FastmathFlags::REASSOC } else { others }).into()
}

/// LLVM's form of arith's overflow flags.
pub(in crate::llvm) fn overflow(flags: Attr) -> Attr {
    IntegerOverflowFlagsAttr::from_attr(flags).map_or(0, |flags| flags.value().bits()).into_attr(Some(Type::I32))
}

fn constant(op: arith::ConstantOp, _: &[Value], c: &mut Conversion) -> Option<()> {
    let (value, ty) = (op.value(c), op.result(c).ty(c));
    let ty = c.convert_type(ty);
    (is_llvm_type(ty) && constants::check(value, ty).is_ok()).then(|| {
        let constant = ConstantOp::emit(c, ty, value);
        c.replace(op, &[constant]);
    })
}

fn bitcast(op: arith::BitcastOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let (result, source) = (op.out(c), operands[0]);
    let ty = can_hold(c, result).then(|| result.ty(c)).map(|ty| c.convert_type(ty))?;
    let cast = if source.ty(c) == ty { source } else { BitcastOp::emit(c, ty, source) };
    c.replace(op, &[cast]);
    Some(())
}

/// The integer in another width.
pub(super) fn resize(ir: &mut Ir, value: Value, ty: Type, is_signed: bool) -> Value {
    match ty.element().int_width().cmp(&value.ty(ir).element().int_width()) {
        Ordering::Equal => value,
        Ordering::Less => TruncOp::emit(ir, ty, value),
        Ordering::Greater if is_signed => SExtOp::emit(ir, ty, value),
        Ordering::Greater => ZExtOp::emit(ir, ty, value),
    }
}

pub(super) fn index_cast(op: Op, operands: &[Value], c: &mut Conversion, is_signed: bool) -> Option<()> {
    let result = op.result(c, 0);
    let ty = can_compute(c, result).then(|| result.ty(c)).map(|ty| c.convert_type(ty))?;
    let cast = resize(c, operands[0], ty, is_signed);
    c.replace(op, &[cast]);
    Some(())
}

fn add_with_carry(op: arith::AddUIExtendedOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    can_compute(c, op.sum(c)).then(|| {
        let sum = AddOp::emit(c, operands[0], operands[1]);
        let carry = ICmpOp::emit(c, ICmpPredicate::Ult, sum, operands[0]);
        c.replace(op, &[sum, carry]);
    })
}

fn wide_product(op: Op, operands: &[Value], c: &mut Conversion, is_signed: bool) -> Option<()> {
    let ty = operands[0].ty(c);
    let width = ty.element().int_width().filter(|_| can_compute(c, op.result(c, 0)))?;
    let wide = ty.with_element(Type::integer(2 * width));
    let [lhs, rhs] = [0, 1].map(|side| resize(c, operands[side], wide, is_signed));
    let (product, shift) = (MulOp::emit(c, lhs, rhs), ConstantOp::int(c, width, wide));
    let halves = [product, LShrOp::emit(c, product, shift)].map(|half| TruncOp::emit(c, ty, half));
    c.replace(op, &halves);
    Some(())
}
