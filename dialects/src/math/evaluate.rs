//! What each op computes. The functions come from `libm`, so a fold gives the same bits on every machine.

use terrace::Evaluation::{Undefined, Unknown};
use terrace::{Attr, Evaluate, Evaluation, Int, Ir, Type};

use super::*;

/// The operands' values and type, if an `f64` holds them and none is NaN, whose bits would matter.
fn floats<const N: usize>(operands: &[Attr]) -> Option<([f64; N], Type)> {
    let ty = operands[0].ty().filter(|ty| ty.bit_width() <= Some(64))?;
    let values: Vec<f64> =
        operands.iter().map(|operand| operand.as_f64().filter(|value| !value.is_nan())).collect::<Option<_>>()?;
    Some((values.try_into().ok()?, ty))
}

fn number(value: f64, ty: Type) -> Option<Attr> {
    (!value.is_nan()).then(|| Attr::float(value, ty))
}

macro_rules! float_ops {
    ($($op:ident $operands:pat => $value:expr;)*) => {$(
        impl Evaluate for $op {
            fn evaluate(self, _: &Ir, operands: &[Attr]) -> Evaluation {
                floats(operands).and_then(|($operands, ty)| number($value, ty)).into()
            }
        }
    )*};
}
float_ops! {
    AbsFOp [x] => x.abs();
    AcosOp [x] => libm::acos(x);
    AcoshOp [x] => if x < 1.0 { f64::NAN } else { libm::acosh(x) };
    AsinOp [x] => libm::asin(x);
    AsinhOp [x] => libm::asinh(x);
    AtanOp [x] => libm::atan(x);
    AtanhOp [x] => libm::atanh(x);
    CbrtOp [x] => libm::cbrt(x);
    CeilOp [x] => x.ceil();
    CosOp [x] => libm::cos(x);
    CoshOp [x] => libm::cosh(x);
    ErfOp [x] => libm::erf(x);
    ErfcOp [x] => libm::erfc(x);
    ExpOp [x] => libm::exp(x);
    Exp2Op [x] => libm::exp2(x);
    ExpM1Op [x] => libm::expm1(x);
    FloorOp [x] => x.floor();
    LogOp [x] => libm::log(x);
    Log10Op [x] => libm::log10(x);
    Log1pOp [x] => libm::log1p(x);
    Log2Op [x] => libm::log2(x);
    RoundOp [x] => x.round();
    RoundEvenOp [x] => x.round_ties_even();
    RsqrtOp [x] => 1.0 / x.sqrt();
    SinOp [x] => libm::sin(x);
    SinhOp [x] => libm::sinh(x);
    SqrtOp [x] => x.sqrt();
    TanOp [x] => libm::tan(x);
    TanhOp [x] => libm::tanh(x);
    TruncOp [x] => x.trunc();
    Atan2Op [y, x] => libm::atan2(y, x);
    CopySignOp [x, sign] => x.copysign(sign);
    PowFOp [x, y] => libm::pow(x, y);
    ClampFOp [x, low, high] => if low < high && x != 0.0 { x.clamp(low, high) } else { f64::NAN };
}

impl Evaluate for FmaOp {
    fn evaluate(self, _: &Ir, operands: &[Attr]) -> Evaluation {
        match floats(operands) {
            Some(([a, b, c], Type::F64)) => number(a.mul_add(b, c), Type::F64).into(),
            Some(([a, b, c], Type::F32)) => number((a as f32).mul_add(b as f32, c as f32).into(), Type::F32).into(),
            _ => Unknown,
        }
    }
}

impl Evaluate for SincosOp {
    fn evaluate(self, _: &Ir, operands: &[Attr]) -> Evaluation {
        let both = floats(operands)
            .and_then(|([x], ty)| [libm::sin(x), libm::cos(x)].map(|value| number(value, ty)).into_iter().collect());
        both.map_or(Unknown, Evaluation::Values)
    }
}

macro_rules! tests {
    ($($op:ident $test:path;)*) => {$(
        impl Evaluate for $op {
            fn evaluate(self, _: &Ir, operands: &[Attr]) -> Evaluation {
                let is_exact = operands[0].ty().and_then(Type::bit_width) <= Some(64);
                operands[0].as_f64().filter(|_| is_exact).map(|value| Attr::bool($test(value))).into()
            }
        }
    )*};
}
tests! {
    IsFiniteOp f64::is_finite;
    IsInfOp f64::is_infinite;
    IsNaNOp f64::is_nan;
}

/// Whether each bit is set, from the lowest.
fn bits(value: &Int, width: u32) -> impl DoubleEndedIterator<Item = bool> + use<> {
    let words = value.to_words(width);
    (0..width as usize).map(move |bit| words[bit / 64] >> (bit % 64) & 1 == 1)
}

macro_rules! int_ops {
    (|$x:ident, $width:ident| $($op:ident => $value:expr;)*) => {$(
        impl Evaluate for $op {
            fn evaluate(self, _: &Ir, operands: &[Attr]) -> Evaluation {
                let compute = || {
                    let ($x, ty) = (operands[0].as_int()?, operands[0].ty()?);
                    let $width = ty.int_width()?;
                    Some(Attr::int($value, ty))
                };
                compute().into()
            }
        }
    )*};
}
int_ops! { |x, width|
    AbsIOp => x.signed(width).max(-x);
    CountLeadingZerosOp => bits(x, width).rev().take_while(|set| !set).count() as u64;
    CountTrailingZerosOp => bits(x, width).take_while(|set| !set).count() as u64;
    CtPopOp => bits(x, width).filter(|set| *set).count() as u64;
}

impl Evaluate for IPowIOp {
    fn evaluate(self, _: &Ir, operands: &[Attr]) -> Evaluation {
        let (Some(base), Some(exponent), Some(ty)) = (operands[0].as_int(), operands[1].as_int(), operands[0].ty())
        else {
            return Unknown;
        };
        let Some(width) = ty.int_width().filter(|width| *width <= 128) else { return Unknown };
        let step = |power: Int, set: bool| (&(&power * &power) * if set { base } else { &Int::ONE }).signed(width);
        match base.to_i64() {
            Some(0) if exponent.is_negative() => Undefined,
            Some(..=-2 | 2..) | None if exponent.is_negative() => Attr::int(0, ty).into(),
            _ => Attr::int(bits(exponent, width).rev().fold(Int::ONE, step), ty).into(),
        }
    }
}
