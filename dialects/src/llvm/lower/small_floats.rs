//! The float types that LLVM lacks. They are held as bits, and computed with as `f64`, which has more than twice the
//! precision of any of them, so that rounding twice changes no sum, product, quotient or root.

use terrace::{FloatKind, Ir, List, Op, OpState, PatternSet, Traits, Type, TypeKind, Value};

use crate::arith::*;
use crate::llvm::is_float;

const F64_FRACTION: i64 = 52;
const F64_BIAS: i64 = 1023;

pub(super) fn add_casts(set: &mut PatternSet) {
    set.add(extend).add(truncate).add(extend_and_scale).add(scale_and_truncate);
}

/// Computes each elementwise op of the dialect in `f64`.
pub(super) fn add_promotion(set: &mut PatternSet, dialect: &'static str) {
    set.add_for_any(move |op: Op, ir: &mut Ir| {
        (op.has(ir, Traits::ELEMENTWISE) && op.def(ir).dialect_name() == dialect).then(|| promote(op, ir))?
    })
    .with_benefit(0);
}

/// A format, as its own encoder and decoder show it.
#[derive(Clone, Copy)]
struct Format {
    kind: FloatKind,
    fraction_bits: i64,
    /// Zero in a format without negative numbers, which has no zero or subnormal ones either.
    sign: i64,
    /// The bits of the greatest finite number.
    greatest: i64,
    /// The exponent of the least normal number.
    least_exponent: i64,
}

impl Format {
    fn of(ty: Type) -> Option<Format> {
        let kind = ty.element().float_kind().filter(|_| !is_float(ty.element()) && super::expand::is_sized(ty))?;
        let (fraction_bits, top) = (i64::from(kind.precision()) - 1, 1i64 << (kind.width() - 1));
        let sign = if kind.decode(top as u128 + 1) < 0.0 { top } else { 0 };
        let greatest = (0..2 * top - sign).rev().find(|bits| kind.decode(*bits as u128).is_finite())?;
        let least_normal = kind.decode(if sign == 0 { 0 } else { 1 << fraction_bits });
        Some(Format { kind, fraction_bits, sign, greatest, least_exponent: least_normal.log2().round() as i64 })
    }

    /// The bits that stand for zero times the least normal number: none, unless the format has no zero.
    fn origin(self) -> i64 {
        if self.sign == 0 { -(1 << self.fraction_bits) } else { 0 }
    }

    fn encode(self, value: f64) -> i64 {
        self.kind.encode(value) as i64
    }
}

/// Builds with `i64` and `f64` in the shape of one type.
struct Lanes<'a> {
    ir: &'a mut Ir,
    shape: Type,
}

impl Lanes<'_> {
    fn int(&mut self, emit: fn(&mut Ir, Value, Value) -> Value, lhs: Value, rhs: i64) -> Value {
        let rhs = ConstantOp::int(self.ir, rhs, lhs.ty(self.ir));
        emit(self.ir, lhs, rhs)
    }

    fn float(&mut self, value: f64) -> Value {
        ConstantOp::float(self.ir, value, self.shape.with_element(Type::F64))
    }

    fn cast(&mut self, emit: fn(&mut Ir, Type, Value) -> Value, value: Value, element: Type) -> Value {
        emit(self.ir, self.shape.with_element(element), value)
    }

    fn compare(&mut self, how: CmpIPredicate, lhs: Value, rhs: i64) -> Value {
        let rhs = ConstantOp::int(self.ir, rhs, lhs.ty(self.ir));
        CmpIOp::emit(self.ir, how, lhs, rhs)
    }

    fn replace_if(&mut self, condition: Value, bits: i64, otherwise: Value) -> Value {
        let bits = ConstantOp::int(self.ir, bits, otherwise.ty(self.ir));
        SelectOp::emit(self.ir, condition, bits, otherwise)
    }

    /// Two to the power of `exponent + more`.
    fn power_of_two(&mut self, exponent: Value, more: i64) -> Value {
        let biased = self.int(AddIOp::emit, exponent, more + F64_BIAS);
        let bits = self.int(ShLIOp::emit, biased, F64_FRACTION);
        self.cast(BitcastOp::emit, bits, Type::F64)
    }

    fn decode(&mut self, value: Value, format: Format) -> Value {
        let bits = self.cast(BitcastOp::emit, value, Type::integer(format.kind.width()));
        let bits = self.cast(ExtUIOp::emit, bits, Type::I64);
        let size = self.int(AndIOp::emit, bits, !format.sign);
        let steps = self.int(SubIOp::emit, size, format.origin());
        // Each doubling past the least normal number takes as many steps as there are below that.
        let field = self.int(ShRUIOp::emit, steps, format.fraction_bits);
        let field = self.int(MaxSIOp::emit, field, 1);
        let doublings = self.int(SubIOp::emit, field, 1);
        let skipped = self.int(ShLIOp::emit, doublings, format.fraction_bits);
        let significand = SubIOp::emit(self.ir, steps, skipped);
        let significand = self.cast(UIToFPOp::emit, significand, Type::F64);
        let unit = self.power_of_two(doublings, format.least_exponent - format.fraction_bits);
        let finite = MulFOp::emit(self.ir, significand, unit);
        let mut wide = self.cast(BitcastOp::emit, finite, Type::I64);
        let beyond = format.kind.decode(format.greatest as u128 + 1);
        let specials = [
            (CmpIPredicate::Ugt, size, format.greatest, f64::NAN),
            (CmpIPredicate::Eq, size, format.greatest + 1, beyond),
        ];
        let negative_zero = format.kind.decode(format.sign as u128).is_nan().then_some((
            CmpIPredicate::Eq,
            bits,
            format.sign,
            f64::NAN,
        ));
        for (how, tested, bound, special) in specials.into_iter().chain(negative_zero) {
            let is_special = self.compare(how, tested, bound);
            wide = self.replace_if(is_special, special.to_bits() as i64, wide);
        }
        let sign = self.int(AndIOp::emit, bits, format.sign);
        let sign = self.int(ShLIOp::emit, sign, 64 - i64::from(format.kind.width()));
        let wide = OrIOp::emit(self.ir, wide, sign);
        self.cast(BitcastOp::emit, wide, Type::F64)
    }

    /// Rounds an `f64` to the nearest, with ties to even.
    fn encode(&mut self, value: Value, format: Format, ty: Type) -> Value {
        let wide = self.cast(BitcastOp::emit, value, Type::I64);
        let size = self.int(AndIOp::emit, wide, i64::MAX);
        // Anything larger overflows as well, and this keeps what follows in range.
        let bounded =
            self.int(MinSIOp::emit, size, (4.0 * format.kind.decode(format.greatest as u128)).to_bits() as i64);
        let field = self.int(ShRUIOp::emit, bounded, F64_FRACTION);
        let doublings = self.int(SubIOp::emit, field, F64_BIAS + format.least_exponent);
        let doublings = self.int(MaxSIOp::emit, doublings, 0);
        let (bounded, halvings) =
            (self.cast(BitcastOp::emit, bounded, Type::F64), self.int(MulIOp::emit, doublings, -1));
        let scale = self.power_of_two(halvings, format.fraction_bits - format.least_exponent);
        // Adding 2^52 rounds to a whole number, which is then in the low bits.
        let (scaled, rounder) = (MulFOp::emit(self.ir, bounded, scale), self.float((1u64 << F64_FRACTION) as f64));
        let rounded = AddFOp::emit(self.ir, scaled, rounder);
        let rounded = self.cast(BitcastOp::emit, rounded, Type::I64);
        let (significand, skipped) =
            (self.int(AndIOp::emit, rounded, u32::MAX.into()), self.int(ShLIOp::emit, doublings, format.fraction_bits));
        let steps = AddIOp::emit(self.ir, significand, skipped);
        let bits = self.int(AddIOp::emit, steps, format.origin());
        let bits = self.int(MaxSIOp::emit, bits, 0);
        let overflows = self.compare(CmpIPredicate::Sgt, bits, format.greatest);
        let bits = self.replace_if(overflows, format.encode(f64::INFINITY), bits);
        let (is_negative, signed) =
            (self.compare(CmpIPredicate::Slt, wide, 0), self.int(OrIOp::emit, bits, format.sign));
        let is_zero = self.compare(CmpIPredicate::Eq, bits, 0);
        let signed = if format.sign == 0 { signed } else { self.replace_if(is_zero, format.encode(-0.0), signed) };
        let bits = SelectOp::emit(self.ir, is_negative, signed, bits);
        let is_nan = self.compare(CmpIPredicate::Sgt, size, f64::INFINITY.to_bits() as i64);
        let bits = self.replace_if(is_nan, format.encode(f64::NAN), bits);
        let bits = self.cast(TruncIOp::emit, bits, Type::integer(format.kind.width()));
        BitcastOp::emit(self.ir, ty, bits)
    }
}

/// The float in another type, which may be narrower, wider or the same.
fn convert(ir: &mut Ir, value: Value, element: Type) -> Value {
    let (from, to) = (value.ty(ir), value.ty(ir).with_element(element));
    match element.bit_width().cmp(&from.element().bit_width()) {
        _ if from == to => value,
        std::cmp::Ordering::Less => TruncFOp::emit(ir, to, value),
        std::cmp::Ordering::Greater => ExtFOp::emit(ir, to, value),
        std::cmp::Ordering::Equal => {
            let wide = convert(ir, value, Type::F64);
            convert(ir, wide, element)
        }
    }
}

fn extend(op: ExtFOp, ir: &mut Ir) -> Option<()> {
    recode(*op, ir)
}

fn truncate(op: TruncFOp, ir: &mut Ir) -> Option<()> {
    op.roundingmode(ir).is_none_or(|mode| mode == RoundingMode::ToNearestEven).then(|| recode(*op, ir))?
}

fn recode(op: Op, ir: &mut Ir) -> Option<()> {
    let (value, ty) = (op.operand(ir, 0), op.result(ir, 0).ty(ir));
    let (from, to) = (Format::of(value.ty(ir)), Format::of(ty));
    from.or(to).filter(|_| value.ty(ir).element().bit_width() <= Some(64))?;
    let mut lanes = Lanes { ir, shape: ty };
    let wide = if let Some(format) = from { lanes.decode(value, format) } else { convert(lanes.ir, value, Type::F64) };
    let result =
        if let Some(format) = to { lanes.encode(wide, format, ty) } else { convert(lanes.ir, wide, ty.element()) };
    ir.replace(op, &[result]);
    Some(())
}

/// Applies the scale, rounded to a power of two, in `f64`, where that is exact.
fn scale(op: Op, ir: &mut Ir, apply: fn(&mut Ir, Value, Value) -> Value) -> Option<()> {
    let (value, factor, ty) = (op.operand(ir, 0), op.operand(ir, 1), op.result(ir, 0).ty(ir));
    let fits = factor.ty(ir).with_element(ty.element()) == ty
        && op.operand_types(ir).iter().all(|ty| ty.element().bit_width() <= Some(64));
    let factor = fits.then(|| convert(ir, factor, Type::new(TypeKind::Float(FloatKind::F8E8M0FNU))))?;
    let [value, factor] = [value, factor].map(|float| convert(ir, float, Type::F64));
    let scaled = apply(ir, value, factor);
    let result = convert(ir, scaled, ty.element());
    if let Some(rounding) = result.defined_by::<TruncFOp>(ir) {
        rounding.set_attr(ir, "roundingmode", op.attr(ir, "roundingmode"));
    }
    ir.replace(op, &[result]);
    Some(())
}

fn extend_and_scale(op: ScalingExtFOp, ir: &mut Ir) -> Option<()> {
    scale(*op, ir, MulFOp::emit)
}

fn scale_and_truncate(op: ScalingTruncFOp, ir: &mut Ir) -> Option<()> {
    scale(*op, ir, DivFOp::emit)
}

fn promote(op: Op, ir: &mut Ir) -> Option<()> {
    let is_small = |ty: &Type| ty.element().float_kind().is_some() && !is_float(ty.element());
    let (inputs, outputs) = (op.operand_types(ir), op.result_types(ir));
    // These only move bits, change the format, or ask about it.
    let is_apart = || ["select", "bitcast", "extf", "truncf", "isnormal"].iter().any(|end| op.name(ir).ends_with(end));
    // A wide integer would be rounded twice, unless it overflows the result anyway.
    let rounds_twice = || inputs[0].element().int_width() > Some(53) && outputs[0].element().bit_width() > Some(8);
    if !inputs.iter().chain(&outputs).any(is_small) || is_apart() || rounds_twice() {
        return None;
    }
    let mut state = OpState::like(ir, op);
    for operand in state.operands.iter_mut().zip(&inputs).filter(|(_, ty)| is_small(ty)).map(|(operand, _)| operand) {
        *operand = convert(ir, *operand, Type::F64);
    }
    state.result_types.iter_mut().filter(|ty| is_small(ty)).for_each(|ty| *ty = ty.with_element(Type::F64));
    let wide = ir.insert(state).results(ir);
    let results: List<Value> =
        wide.into_iter().zip(outputs).map(|(value, ty)| convert(ir, value, ty.element())).collect();
    ir.replace(op, &results);
    Some(())
}
