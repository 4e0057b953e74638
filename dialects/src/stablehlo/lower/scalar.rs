//! Constants and conversions of single elements.

use std::cmp::Ordering;

use terrace::*;

use crate::arith::*;
use crate::formula::{formula, is_bf16};

pub(super) fn constant(ir: &mut Ir, value: i64, ty: Type) -> Value {
    if ty.float_kind().is_some() { ConstantOp::float(ir, value as f64, ty) } else { ConstantOp::int(ir, value, ty) }
}

pub(crate) fn number(ir: &mut Ir, value: i64, like: Value) -> Value {
    constant(ir, value, like.ty(ir))
}

pub(crate) fn width(ir: &Ir, value: Value) -> i64 {
    value.ty(ir).element().bit_width().unwrap_or(0).into()
}

fn is_signed(ty: Type) -> bool {
    !ty.is_unsigned() && ty != Type::I1
}

/// The same bits, in a type of their width.
pub(super) fn reinterpret(ir: &mut Ir, value: Value, ty: Type) -> Value {
    if value.ty(ir) == ty { value } else { BitcastOp::emit(ir, ty, value) }
}

/// Integers that are in the total order of these floats.
pub(crate) fn ordered_bits(ir: &mut Ir, float: Value) -> Value {
    let top = width(ir, float) - 1;
    formula(ir, [float], |[x]| x.bits() ^ ((x.bits() >> top) & (i64::MAX >> (63 - top))))
}

/// NaN becomes 0, and what is out of range becomes the nearest integer that is not.
fn float_to_int(ir: &mut Ir, float: Value, ty: Type) -> Value {
    let (bits, signed) = (ty.bit_width().unwrap_or(0) - u32::from(is_signed(ty)), is_signed(ty));
    let limit = 2f64.powi(bits as i32);
    formula(ir, [float], |[x]| {
        let x = if x.element() == Type::F64 { x } else { x.to(Type::F32) };
        let whole = x
            .at_least(if signed { -limit } else { 0.0 })
            .cast(ty, if signed { FPToSIOp::emit } else { FPToUIOp::emit });
        whole.like(if signed { i64::MAX >> (63 - bits) } else { -1 }).unless(x.lt(limit), whole).unless(x.ne(x), 0)
    })
}

pub(super) fn convert(ir: &mut Ir, value: Value, to: Type) -> Value {
    let from = value.ty(ir);
    let op = match (from.float_kind(), to.float_kind(), from.bit_width().cmp(&to.bit_width())) {
        _ if from == to => return value,
        _ if from != Type::F32 && to != Type::F32 && (is_bf16(from) || is_bf16(to)) => {
            let wide = convert(ir, value, Type::F32);
            return convert(ir, wide, to);
        }
        (Some(_), ..) if to == Type::I1 => return formula(ir, [value], |[x]| x.ne(0.0)),
        (None, ..) if to == Type::I1 => return formula(ir, [value], |[x]| x.ne(0)),
        (Some(_), None, _) => return float_to_int(ir, value, to),
        (Some(_), Some(_), _) => return formula(ir, [value], |[x]| x.to(to)),
        (None, Some(_), _) if is_signed(from) => SIToFPOp::emit,
        (None, Some(_), _) => UIToFPOp::emit,
        (None, None, Ordering::Less) if is_signed(from) => ExtSIOp::emit,
        (None, None, Ordering::Less) => ExtUIOp::emit,
        (None, None, Ordering::Equal) => BitcastOp::emit,
        (None, None, Ordering::Greater) => TruncIOp::emit,
    };
    op(ir, to, value)
}

pub(crate) fn convert_like(ir: &mut Ir, value: Value, like: Value) -> Value {
    convert(ir, value, like.ty(ir))
}

/// The index nearest to an integer of any type, from `least`, which is not positive, to `most`.
pub(super) fn clamped_index(ir: &mut Ir, integer: Value, least: i64, most: i64) -> Value {
    let [least, most] = [least, most].map(|bound| ConstantOp::index(ir, bound));
    if integer.ty(ir).is_unsigned() {
        let index = IndexCastUIOp::emit(ir, Type::INDEX, integer);
        return MinUIOp::emit(ir, index, most);
    }
    let index = IndexCastOp::emit(ir, Type::INDEX, integer);
    let raised = MaxSIOp::emit(ir, index, least);
    MinSIOp::emit(ir, raised, most)
}
