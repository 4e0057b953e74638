//! `arith-expand`: some arith ops, written in simpler ones.

use terrace::define::OpType;
use terrace::{ConversionTarget, FloatKind, Ir, Op, Pass, PatternSet, Result, Type, TypeConverter, Value};

use crate::arith::*;
use crate::llvm::ArithExpand;

/// Adds a pattern that replaces each `T` by what `build` makes of its two operands.
fn binary<T: OpType>(set: &mut PatternSet, build: impl Fn(&mut Ir, Value, Value) -> Value + Send + Sync + 'static) {
    set.add(move |op: T, ir: &mut Ir| {
        let (lhs, rhs) = (op.op().operand(ir, 0), op.op().operand(ir, 1));
        // These need constants of the operands' type.
        lhs.ty(ir).static_shape().or((!lhs.ty(ir).is_shaped()).then_some(&[]))?;
        let value = build(ir, lhs, rhs);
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
    super::small_floats::add_casts(set);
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

impl Pass for ArithExpand {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        let mut set = PatternSet::new();
        add_without_instruction(&mut set);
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
