//! The `math` ops that LLVM has no intrinsic for.

use terrace::{Attr, Conversion, Dense, Ir, Op, PatternSet, Type, Value};

use super::arith::resize;
use super::convention::call_library;
use super::types::can_compute;
use super::{add_untyped, small_floats, unroll};
use crate::llvm::types::is_scalable;
use crate::llvm::*;
use crate::math;

/// An integer power takes two products for each bit, and a call on a vector one call for each lane.
const WIDEST_POWER: u32 = 128;
const MOST_LANES: i64 = 1 << 12;

pub(super) fn add(set: &mut PatternSet) {
    set.add_named("math-to-llvm").add_conversion(inverse_root).add_conversion(float_power).add_conversion(int_power);
    add_untyped::<math::AcoshOp>(set, call_libm);
    add_untyped::<math::AsinhOp>(set, call_libm);
    add_untyped::<math::AtanhOp>(set, call_libm);
    add_untyped::<math::CbrtOp>(set, call_libm);
    add_untyped::<math::ErfOp>(set, call_libm);
    add_untyped::<math::ErfcOp>(set, call_libm);
    // `exp(x) - 1` and `log(1 + x)` would lose every digit near zero.
    add_untyped::<math::ExpM1Op>(set, call_libm);
    add_untyped::<math::Log1pOp>(set, call_libm);
    small_floats::add_promotion(set, "math");
    unroll::add(set, "math");
}

/// Replaces the op by what `build` makes, if LLVM computes in its types.
fn replace_with(op: Op, c: &mut Conversion, build: impl FnOnce(&mut Ir) -> Value) -> Option<()> {
    can_compute(c, op.result(c, 0)).then(|| {
        let value = build(c);
        c.replace(op, &[value]);
    })
}

/// Calls the C function that has the op's name, on each lane.
fn call_libm(op: Op, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let (operand, ty) = (operands[0], operands[0].ty(c));
    let (element, lanes) = (ty.element(), ty.element_count().unwrap_or(1));
    let width = element.bit_width().filter(|width| *width <= 64 && !is_scalable(ty) && lanes <= MOST_LANES)?;
    let (wide, suffix) = if width == 64 { (Type::F64, "") } else { (Type::F32, "f") };
    let name = format!("{}{suffix}", op.name(c).strip_prefix("math.")?);
    let call = |ir: &mut Ir, scalar: Value| {
        let argument = if element == wide { scalar } else { FPExtOp::emit(ir, wide, scalar) };
        let result = call_library(ir, op, &name, FunctionType::get(wide, &[wide], false), &[argument]).result(ir, 0);
        if element == wide { result } else { FPTruncOp::emit(ir, element, result) }
    };
    replace_with(op, c, |ir| match ty.is_vector() {
        false => call(ir, operand),
        true => (0..lanes).fold(operand, |results, lane| {
            let lane = ConstantOp::int(ir, lane, Type::I64);
            let scalar = ExtractElementOp::emit(ir, operand, lane);
            let result = call(ir, scalar);
            InsertElementOp::emit(ir, results, result, lane)
        }),
    })
}

fn inverse_root(op: math::RsqrtOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    replace_with(*op, c, |ir| {
        let ty = operands[0].ty(ir);
        let one = Attr::float(1.0, ty.element());
        let one = ConstantOp::emit(ir, ty, if ty.is_vector() { Dense::new(ty, [one]).into() } else { one });
        let root = SqrtOp::emit(ir, operands[0]);
        FDivOp::emit(ir, one, root)
    })
}

fn is_odd(ir: &mut Ir, value: Value) -> Value {
    resize(ir, value, value.ty(ir).with_element(Type::I1), false)
}

fn float_power(op: math::FPowIOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let (base, power) = (operands[0], operands[1]);
    replace_with(*op, c, |ir| {
        let ty = base.ty(ir);
        if power.ty(ir).int_width().is_some_and(|width| width <= 32) {
            let power = resize(ir, power, Type::I32, true);
            return PowIOp::emit(ir, ty, base, power);
        }
        // A large power may turn even as a float, so the sign is worked out apart.
        let (size, float_power) = (FAbsOp::emit(ir, base), SIToFPOp::emit(ir, ty, power));
        let size = PowOp::emit(ir, size, float_power);
        let (signed, is_odd) = (CopySignOp::emit(ir, size, base), is_odd(ir, power));
        SelectOp::emit(ir, is_odd, signed, size)
    })
}

/// Squares and multiplies, once for each bit. A negative power of anything but 1 and -1 is zero.
fn int_power(op: math::IPowIOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let (base, power, ty) = (operands[0], operands[1], operands[0].ty(c));
    let width = ty.element().int_width().filter(|width| *width <= WIDEST_POWER)?;
    replace_with(*op, c, |ir| {
        let [zero, one] = [0, 1].map(|number| ConstantOp::int(ir, number, ty));
        let (mut product, mut square, mut bits) = (one, base, power);
        for _ in 0..width {
            let (is_set, larger) = (is_odd(ir, bits), MulOp::emit(ir, product, square));
            product = SelectOp::emit(ir, is_set, larger, product);
            (square, bits) = (MulOp::emit(ir, square, square), LShrOp::emit(ir, bits, one));
        }
        let (size, is_negative) = (AbsOp::emit(ir, base, false), ICmpOp::emit(ir, ICmpPredicate::Slt, power, zero));
        let is_large = ICmpOp::emit(ir, ICmpPredicate::Ne, size, one);
        let vanishes = AndOp::emit(ir, is_negative, is_large);
        SelectOp::emit(ir, vanishes, zero, product)
    })
}
