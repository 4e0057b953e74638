//! `arith-expand`: some arith ops, written in simpler ones.

use terrace::define::OpType;
use terrace::{ConversionTarget, FloatKind, Ir, Op, Pass, PatternSet, Result, Type, TypeConverter, Value};

use crate::arith::*;
use crate::llvm::ArithExpand;

/// Whether the type can have constants.
pub(super) fn is_sized(ty: Type) -> bool {
    !ty.is_shaped() || ty.static_shape().is_some()
}

/// Adds a pattern that replaces each `T` by what `build` makes of its two operands.
fn binary<T: OpType>(set: &mut PatternSet, build: impl Fn(&mut Ir, Value, Value) -> Value + Send + Sync + 'static) {
    set.add(move |op: T, ir: &mut Ir| {
        let (lhs, rhs) = (op.op().operand(ir, 0), op.op().operand(ir, 1));
        let value = is_sized(lhs.ty(ir)).then(|| build(ir, lhs, rhs))?;
        ir.replace(op.op(), &[value]);
        Some(())
    });
}

/// The ops that LLVM has no instruction for.
pub(super) fn add_without_instruction(set: &mut PatternSet) {
    binary::<CeilDivSIOp>(set, |ir, a, b| rounded_quotient(ir, a, b, CmpIPredicate::Sge, 1));
    binary::<FloorDivSIOp>(set, |ir, a, b| rounded_quotient(ir, a, b, CmpIPredicate::Slt, -1));
    binary::<CeilDivUIOp>(set, |ir, a, b| {
        let quotient = DivUIOp::emit(ir, a, b);
        let is_inexact = is_inexact(ir, quotient, a, b);
        step_if(ir, is_inexact, quotient, 1)
    });
    set.add(round_in_mode);
    set.add(|op: MaximumFOp, ir: &mut Ir| choose_wide_float(*op, ir, true)).with_benefit(2);
    set.add(|op: MinimumFOp, ir: &mut Ir| choose_wide_float(*op, ir, false)).with_benefit(2);
    super::small_floats::add_casts(set);
}

/// LLVM has intrinsics for these, but no x86 code for them beyond `f64`.
fn choose_wide_float(op: Op, ir: &mut Ir, is_greater: bool) -> Option<()> {
    let (a, b) = (op.operand(ir, 0), op.operand(ir, 1));
    let chosen = (a.ty(ir).element().bit_width()? > 64).then(|| choose_float(ir, a, b, is_greater, true))?;
    ir.replace(op, &[chosen]);
    Some(())
}

fn is_inexact(ir: &mut Ir, quotient: Value, a: Value, b: Value) -> Value {
    let product = MulIOp::emit(ir, quotient, b);
    CmpIOp::emit(ir, CmpIPredicate::Ne, product, a)
}

fn step_if(ir: &mut Ir, condition: Value, value: Value, step: i64) -> Value {
    let step = ConstantOp::int(ir, step, value.ty(ir));
    let stepped = AddIOp::emit(ir, value, step);
    SelectOp::emit(ir, condition, stepped, value)
}

/// The quotient toward zero, moved by `step` if it is inexact and `a ^ b` compares so with zero. No step of this
/// overflows, unless the division does.
fn rounded_quotient(ir: &mut Ir, a: Value, b: Value, sign: CmpIPredicate, step: i64) -> Value {
    let (quotient, signs, zero) = (DivSIOp::emit(ir, a, b), XOrIOp::emit(ir, a, b), ConstantOp::int(ir, 0, a.ty(ir)));
    let (is_inexact, has_sign) = (is_inexact(ir, quotient, a, b), CmpIOp::emit(ir, sign, signs, zero));
    let moves = AndIOp::emit(ir, is_inexact, has_sign);
    step_if(ir, moves, quotient, step)
}

fn bits_type(float: Type) -> Type {
    float.with_element(Type::integer(float.element().bit_width().unwrap_or(0)))
}

fn choose_int(ir: &mut Ir, a: Value, b: Value, prefers_a: CmpIPredicate) -> Value {
    let is_a = CmpIOp::emit(ir, prefers_a, a, b);
    SelectOp::emit(ir, is_a, a, b)
}

/// The greater or lesser float, where -0 is below +0. With a NaN it gives that, if `spreads_nan`, or else the other.
fn choose_float(ir: &mut Ir, a: Value, b: Value, is_greater: bool, spreads_nan: bool) -> Value {
    let is_beyond = CmpFOp::emit(ir, if is_greater { CmpFPredicate::Ogt } else { CmpFPredicate::Olt }, a, b);
    let tested = if spreads_nan { a } else { b };
    let is_nan = CmpFOp::emit(ir, CmpFPredicate::Uno, tested, tested);
    let is_a = OrIOp::emit(ir, is_beyond, is_nan);
    let chosen = SelectOp::emit(ir, is_a, a, b);
    // Equal floats differ at most in the sign of a zero.
    let (ty, are_equal) = (a.ty(ir), CmpFOp::emit(ir, CmpFPredicate::Oeq, a, b));
    let [a, b] = [a, b].map(|float| BitcastOp::emit(ir, bits_type(ty), float));
    let merged = if is_greater { AndIOp::emit(ir, a, b) } else { OrIOp::emit(ir, a, b) };
    let merged = BitcastOp::emit(ir, ty, merged);
    SelectOp::emit(ir, are_equal, merged, chosen)
}

/// Rounds to the nearest, and then goes to a neighbour if the mode asks for that. LLVM's own rounding argument only
/// describes the processor's mode, and does not set it.
fn round_in_mode(op: TruncFOp, ir: &mut Ir) -> Option<()> {
    let (mode, exact, ty) = (op.roundingmode(ir)?, op.operand(ir, 0), op.out(ir).ty(ir));
    ty.element()
        .float_kind()
        .filter(|kind| matches!(kind, FloatKind::BF16 | FloatKind::F16 | FloatKind::F32 | FloatKind::F64))?;
    let (nearest, wide) = (TruncFOp::emit(ir, ty, exact), exact.ty(ir));
    if mode == RoundingMode::ToNearestEven {
        ir.replace(op, &[nearest]);
        return Some(());
    }
    let (back, bits) = (ExtFOp::emit(ir, wide, nearest), BitcastOp::emit(ir, bits_type(ty), nearest));
    let zero = ConstantOp::int(ir, 0, bits_type(ty));
    let is_negative = CmpIOp::emit(ir, CmpIPredicate::Slt, bits, zero);
    let [is_high, is_low] = [CmpFPredicate::Ogt, CmpFPredicate::Olt].map(|how| CmpFOp::emit(ir, how, back, exact));
    // One more in the bits is the next float away from zero.
    let [outward, inward] = [1, -1].map(|step| {
        let step = ConstantOp::int(ir, step, bits_type(ty));
        let bits = AddIOp::emit(ir, bits, step);
        BitcastOp::emit(ir, ty, bits)
    });
    let (moves, neighbour) = match mode {
        RoundingMode::Downward => (is_high, SelectOp::emit(ir, is_negative, outward, inward)),
        RoundingMode::Upward => (is_low, SelectOp::emit(ir, is_negative, inward, outward)),
        RoundingMode::TowardZero => (SelectOp::emit(ir, is_negative, is_low, is_high), inward),
        RoundingMode::ToNearestEven | RoundingMode::ToNearestAway => {
            let beyond = ExtFOp::emit(ir, wide, outward);
            let (near, far) = (SubFOp::emit(ir, exact, back), SubFOp::emit(ir, beyond, exact));
            (CmpFOp::emit(ir, CmpFPredicate::Oeq, near, far), outward)
        }
    };
    let rounded = SelectOp::emit(ir, moves, neighbour, nearest);
    ir.replace(op, &[rounded]);
    Some(())
}

/// A `bf16` is the upper half of an `f32`.
fn widen_bf16(op: ExtFOp, ir: &mut Ir) -> Option<()> {
    let (half, ty) = (op.operand(ir, 0), op.out(ir).ty(ir));
    (half.ty(ir).element().float_kind() == Some(FloatKind::BF16) && ty.element() == Type::F32 && is_sized(ty))
        .then_some(())?;
    let (bits, shift) = (BitcastOp::emit(ir, bits_type(half.ty(ir)), half), ConstantOp::int(ir, 16, bits_type(ty)));
    let low = ExtUIOp::emit(ir, bits_type(ty), bits);
    let high = ShLIOp::emit(ir, low, shift);
    let whole = BitcastOp::emit(ir, ty, high);
    ir.replace(op, &[whole]);
    Some(())
}

fn narrow_to_bf16(op: TruncFOp, ir: &mut Ir) -> Option<()> {
    let (whole, ty) = (op.operand(ir, 0), op.out(ir).ty(ir));
    let is_plain = whole.ty(ir).element() == Type::F32 && op.roundingmode(ir).is_none() && is_sized(ty);
    (is_plain && ty.element().float_kind() == Some(FloatKind::BF16)).then_some(())?;
    let wide = bits_type(whole.ty(ir));
    let [one, shift, below_half, nan] = [1, 16, 0x7fff, 0x7fc0_0000].map(|number| ConstantOp::int(ir, number, wide));
    let (bits, is_nan) = (BitcastOp::emit(ir, wide, whole), CmpFOp::emit(ir, CmpFPredicate::Uno, whole, whole));
    // A tie goes up only from an odd number.
    let upper = ShRUIOp::emit(ir, bits, shift);
    let (parity, raised) = (AndIOp::emit(ir, upper, one), AddIOp::emit(ir, bits, below_half));
    let rounded = AddIOp::emit(ir, raised, parity);
    let rounded = SelectOp::emit(ir, is_nan, nan, rounded);
    let upper = ShRUIOp::emit(ir, rounded, shift);
    let bits = TruncIOp::emit(ir, bits_type(ty), upper);
    let half = BitcastOp::emit(ir, ty, bits);
    ir.replace(op, &[half]);
    Some(())
}

impl Pass for ArithExpand {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        let mut set = PatternSet::new();
        add_without_instruction(&mut set);
        if self.bf16 {
            set.add(widen_bf16).add(narrow_to_bf16);
        }
        binary::<MaxSIOp>(&mut set, |ir, a, b| choose_int(ir, a, b, CmpIPredicate::Sgt));
        binary::<MaxUIOp>(&mut set, |ir, a, b| choose_int(ir, a, b, CmpIPredicate::Ugt));
        binary::<MinSIOp>(&mut set, |ir, a, b| choose_int(ir, a, b, CmpIPredicate::Slt));
        binary::<MinUIOp>(&mut set, |ir, a, b| choose_int(ir, a, b, CmpIPredicate::Ult));
        binary::<MaximumFOp>(&mut set, |ir, a, b| choose_float(ir, a, b, true, true));
        binary::<MinimumFOp>(&mut set, |ir, a, b| choose_float(ir, a, b, false, true));
        binary::<MaxNumFOp>(&mut set, |ir, a, b| choose_float(ir, a, b, true, false));
        binary::<MinNumFOp>(&mut set, |ir, a, b| choose_float(ir, a, b, false, false));
        ir.convert_partially(op, &ConversionTarget::new(), &set, &TypeConverter::new())
    }
}
