//! What each op computes, with its poison and its undefined behaviour.

use terrace::Evaluation::{Poison, Undefined, Unknown};
use terrace::{Attr, AttrKind, Evaluate, Evaluation, Int, Ir, Op, Type};

use super::*;

/// An integer operand, in both readings.
struct Bits {
    signed: Int,
    unsigned: Int,
    width: u32,
}

impl Bits {
    fn of(attr: Attr) -> Option<Bits> {
        let (value, width) = (attr.as_int()?, attr.ty()?.int_width()?);
        Some(Bits { signed: value.signed(width), unsigned: value.unsigned(width), width })
    }

    fn as_shift(&self) -> Option<u32> {
        self.unsigned.to_i64().filter(|amount| *amount < self.width.into()).map(|amount| amount as u32)
    }
}

type Outcome = Result<Int, Evaluation>;

fn result_type(op: Op, ir: &Ir) -> Type {
    op.result(ir, 0).ty(ir).element()
}

/// The exact signed and unsigned results, which the flags may ask to fit.
fn wrapped(flags: IntegerOverflowFlags, width: u32, signed: Int, unsigned: Int) -> Outcome {
    let signed_wraps = flags.contains(IntegerOverflowFlags::NSW) && signed.signed(width) != signed;
    let unsigned_wraps = flags.contains(IntegerOverflowFlags::NUW) && unsigned.unsigned(width) != unsigned;
    if signed_wraps || unsigned_wraps { Err(Poison) } else { Ok(signed) }
}

/// A signed quotient that does not fit is undefined.
fn fitting(quotient: Option<Int>, width: u32) -> Outcome {
    quotient.filter(|quotient| quotient.signed(width) == *quotient).ok_or(Undefined)
}

fn quotient(left: &Int, right: &Int, exact: bool) -> Outcome {
    let (quotient, remainder) = left.div_rem(right).ok_or(Undefined)?;
    if exact && !remainder.is_zero() { Err(Poison) } else { Ok(quotient) }
}

fn shifted_right(value: &Int, by: &Bits, exact: bool) -> Outcome {
    let amount = by.as_shift().ok_or(Poison)?;
    if exact && !value.unsigned(amount).is_zero() { Err(Poison) } else { Ok(value >> amount) }
}

macro_rules! integer_ops {
    (|$this:ident, $ir:ident, $a:ident, $b:ident| $($op:ident => $outcome:expr;)*) => {$(
        impl Evaluate for $op {
            fn evaluate(self, $ir: &Ir, operands: &[Attr]) -> Evaluation {
                let (Some($a), Some($b), $this) = (Bits::of(operands[0]), Bits::of(operands[1]), self) else { return Unknown };
                let compute = || -> Outcome { $outcome };
                compute().map_or_else(|other| other, |value| Attr::int(value, result_type(*$this, $ir)).into())
            }
        }
    )*};
}
integer_ops! { |op, ir, a, b|
    AddIOp => wrapped(op.overflow_flags(ir), a.width, &a.signed + &b.signed, &a.unsigned + &b.unsigned);
    SubIOp => wrapped(op.overflow_flags(ir), a.width, &a.signed - &b.signed, &a.unsigned - &b.unsigned);
    MulIOp => wrapped(op.overflow_flags(ir), a.width, &a.signed * &b.signed, &a.unsigned * &b.unsigned);
    ShLIOp => b.as_shift().ok_or(Poison).and_then(|by| wrapped(op.overflow_flags(ir), a.width, &a.signed << by, &a.unsigned << by));
    ShRSIOp => shifted_right(&a.signed, &b, op.is_exact(ir));
    ShRUIOp => shifted_right(&a.unsigned, &b, op.is_exact(ir));
    DivSIOp => fitting(Some(quotient(&a.signed, &b.signed, op.is_exact(ir))?), a.width);
    DivUIOp => quotient(&a.unsigned, &b.unsigned, op.is_exact(ir));
    CeilDivSIOp => fitting(a.signed.div_ceil(&b.signed), a.width);
    CeilDivUIOp => a.unsigned.div_ceil(&b.unsigned).ok_or(Undefined);
    FloorDivSIOp => fitting(a.signed.div_floor(&b.signed), a.width);
    RemSIOp => Ok(&a.signed - &(&fitting(quotient(&a.signed, &b.signed, false).ok(), a.width)? * &b.signed));
    RemUIOp => Ok(a.unsigned.div_rem(&b.unsigned).ok_or(Undefined)?.1);
    AndIOp => Ok(&a.signed & &b.signed);
    OrIOp => Ok(&a.signed | &b.signed);
    XOrIOp => Ok(&a.signed ^ &b.signed);
    MaxSIOp => Ok(a.signed.max(b.signed));
    MaxUIOp => Ok(a.unsigned.max(b.unsigned));
    MinSIOp => Ok(a.signed.min(b.signed));
    MinUIOp => Ok(a.unsigned.min(b.unsigned));
    CmpIOp => Ok(op.predicate(ir).holds(&a.signed, &b.signed, a.width).into());
}

macro_rules! extended_ops {
    (|$a:ident, $b:ident| $($op:ident => $whole:expr;)*) => {$(
        impl Evaluate for $op {
            fn evaluate(self, ir: &Ir, operands: &[Attr]) -> Evaluation {
                let (Some($a), Some($b)) = (Bits::of(operands[0]), Bits::of(operands[1])) else { return Unknown };
                let (whole, types) = ($whole, self.result_types(ir));
                let high = Attr::int(&whole >> $a.width, types[1].element());
                Evaluation::Values([Attr::int(whole, types[0].element()), high][..].into())
            }
        }
    )*};
}
extended_ops! { |a, b|
    AddUIExtendedOp => &a.unsigned + &b.unsigned;
    MulSIExtendedOp => &a.signed * &b.signed;
    MulUIExtendedOp => &a.unsigned * &b.unsigned;
}

/// A float's value, if an `f64` holds every value of its type. Rounding twice, through `f64`, is then harmless.
fn float(attr: Attr) -> Option<f64> {
    attr.as_f64().filter(|_| attr.ty().and_then(Type::bit_width) <= Some(64))
}

/// The result, unless the flags rule out a value that is there.
fn assuming(flags: FastMathFlags, values: &[f64], result: impl FnOnce() -> Attr) -> Evaluation {
    let is_ruled_out = |value: &f64| {
        flags.contains(FastMathFlags::NNAN) && value.is_nan()
            || flags.contains(FastMathFlags::NINF) && value.is_infinite()
    };
    if values.iter().any(is_ruled_out) { Poison } else { result().into() }
}

/// The greater or lesser of two numbers that are not NaN, with -0.0 below 0.0.
fn extreme(a: f64, b: f64, greater: bool) -> f64 {
    if a.total_cmp(&b).is_gt() == greater { a } else { b }
}

macro_rules! float_ops {
    (|$a:ident, $b:ident| $($op:ident => $value:expr;)*) => {$(
        impl Evaluate for $op {
            fn evaluate(self, ir: &Ir, operands: &[Attr]) -> Evaluation {
                let (Some($a), Some($b)) = (float(operands[0]), float(operands[1])) else { return Unknown };
                let value: f64 = $value;
                // Hardware differs in the sign of a new NaN.
                let value = if value.is_nan() { f64::NAN } else { value };
                assuming(self.fastmath(ir), &[$a, $b, value], || Attr::float(value, result_type(*self, ir)))
            }
        }
    )*};
}
float_ops! { |a, b|
    AddFOp => a + b;
    SubFOp => a - b;
    MulFOp => a * b;
    DivFOp => a / b;
    RemFOp => a % b;
    MaximumFOp => if a.is_nan() || b.is_nan() { f64::NAN } else { extreme(a, b, true) };
    MinimumFOp => if a.is_nan() || b.is_nan() { f64::NAN } else { extreme(a, b, false) };
    MaxNumFOp => if a.is_nan() || b.is_nan() { a.max(b) } else { extreme(a, b, true) };
    MinNumFOp => if a.is_nan() || b.is_nan() { a.min(b) } else { extreme(a, b, false) };
}

impl Evaluate for NegFOp {
    fn evaluate(self, ir: &Ir, operands: &[Attr]) -> Evaluation {
        let Some(value) = float(operands[0]) else { return Unknown };
        assuming(self.fastmath(ir), &[value], || Attr::float(-value, result_type(*self, ir)))
    }
}

impl Evaluate for CmpFOp {
    fn evaluate(self, ir: &Ir, operands: &[Attr]) -> Evaluation {
        let (Some(a), Some(b)) = (float(operands[0]), float(operands[1])) else { return Unknown };
        assuming(self.fastmath(ir), &[a, b], || Attr::bool(self.predicate(ir).accepts(a.partial_cmp(&b))))
    }
}

impl Evaluate for SelectOp {
    fn evaluate(self, _: &Ir, operands: &[Attr]) -> Evaluation {
        operands[0].as_bool().map(|condition| operands[if condition { 1 } else { 2 }]).into()
    }
}

/// The nearest float. Bits beyond an `f64`'s are first folded into its last one, so that it rounds only once.
fn nearest_float(value: Int, ty: Type) -> Option<Evaluation> {
    let (negative, magnitude) = (value.is_negative(), value.to_i128()?.unsigned_abs());
    let extra = (128 - magnitude.leading_zeros()).saturating_sub(53);
    let rounded = match ty.bit_width()? {
        64 => magnitude as f64,
        65.. if extra > 0 => return None,
        _ => ((magnitude >> extra | u128::from(magnitude & ((1 << extra) - 1) != 0)) << extra) as f64,
    };
    Some(Attr::float(if negative { -rounded } else { rounded }, ty).into())
}

fn whole_part(attr: Attr, ty: Type, wrap: fn(&Int, u32) -> Int) -> Option<Evaluation> {
    let fitting = Int::from_f64(float(attr)?)
        .filter(|whole| Some(whole) == ty.int_width().map(|width| wrap(whole, width)).as_ref());
    Some(fitting.map_or(Poison, |whole| Attr::int(whole, ty).into()))
}

macro_rules! casts {
    (|$this:ident, $ir:ident, $from:ident, $ty:ident| $($op:ident => $value:expr;)*) => {$(
        impl Evaluate for $op {
            fn evaluate(self, $ir: &Ir, operands: &[Attr]) -> Evaluation {
                let ($this, $from) = (self, operands[0]);
                let $ty = result_type(*$this, $ir);
                let compute = || -> Option<Evaluation> { Some($value.into()) };
                compute().unwrap_or(Unknown)
            }
        }
    )*};
}
casts! { |op, ir, from, ty|
    ExtSIOp => Attr::int(Bits::of(from)?.signed, ty);
    ExtUIOp => Attr::int(Bits::of(from)?.unsigned, ty);
    IndexCastOp => Attr::int(Bits::of(from)?.signed, ty);
    IndexCastUIOp => Attr::int(Bits::of(from)?.unsigned, ty);
    TruncIOp => {
        let Bits { signed, unsigned, .. } = Bits::of(from)?;
        wrapped(op.overflow_flags(ir), ty.int_width()?, signed, unsigned).map_or_else(|other| other, |value| Attr::int(value, ty).into())
    };
    ExtFOp => Attr::float(float(from)?, ty);
    TruncFOp => {
        let (value, narrow) = (float(from)?, Attr::float(float(from)?, ty));
        let rounds_to_even = op.roundingmode(ir).is_none_or(|mode| mode == RoundingMode::ToNearestEven);
        Some(narrow).filter(|_| rounds_to_even || narrow.as_f64() == Some(value))
    };
    SIToFPOp => nearest_float(Bits::of(from)?.signed, ty)?;
    UIToFPOp => nearest_float(Bits::of(from)?.unsigned, ty)?;
    FPToSIOp => whole_part(from, ty, Int::signed)?;
    FPToUIOp => whole_part(from, ty, Int::unsigned)?;
    BitcastOp => {
        let bits = if let AttrKind::Float(bits, _) = from.kind() { Int::from(*bits) } else { Bits::of(from)?.unsigned };
        let words = bits.to_words(128);
        let as_float = || Attr::new(AttrKind::Float(u128::from(words[1]) << 64 | u128::from(words[0]), ty));
        if ty.float_kind().is_some() { as_float() } else { Attr::int(bits, ty) }
    };
}
