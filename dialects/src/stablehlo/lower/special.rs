//! The functions that `math` has no op for.

use std::f64::consts::{FRAC_2_SQRT_PI, PI, TAU};

use terrace::{Attr, Ir, Type, Value};

use super::scalar::width;
use crate::formula::{Term, formula};
use crate::math::{ErfOp, ErfcOp, ExpOp, LogOp, SinOp, TanOp};

pub(crate) fn reduce_precision(ir: &mut Ir, float: Value, exponent: Attr, mantissa: Attr) -> Value {
    let [exponent, mantissa] = [exponent, mantissa].map(|bits| bits.as_i64().unwrap_or(1));
    let own_mantissa = float.ty(ir).float_kind().map_or(0, |kind| i64::from(kind.precision()) - 1);
    let (own_exponent, dropped) = (width(ir, float) - 1 - own_mantissa, own_mantissa - mantissa);
    formula(ir, [float], |[x]| {
        let mut rounded = x;
        if dropped > 0 {
            let to_even = (x.bits() >> dropped) & 1;
            rounded = ((x.bits() + to_even + ((1i64 << (dropped - 1)) - 1)) & (-1i64 << dropped)).bitcast(x.element());
        }
        if exponent < own_exponent {
            let (size, bias) = (rounded.abs(), (1 << (exponent - 1)) - 1);
            let in_range = x.like(f64::INFINITY).unless(size.lt(2f64.powi(bias + 1)), size);
            rounded = in_range.unless(size.lt(2f64.powi(1 - bias)), 0.0).with_sign_of(x);
        }
        rounded.unless(x.ne(x), x)
    })
}

pub(crate) fn next_after(ir: &mut Ir, from: Value, toward: Value) -> Value {
    let sign = i64::MIN >> (64 - width(ir, from));
    formula(ir, [from, toward], |[from, toward]| {
        let ([x, y], [bits, other]) = ([from, toward].map(|it| it.to(Type::F64)), [from.bits(), toward.bits()]);
        let next = (bits + 1).unless(x.lt(y) ^ x.gt(0.0), bits - 1).unless(x.eq(0.0), (other & sign) | 1);
        next.unless(x.eq(y) | y.ne(y), other).unless(x.ne(x), bits).bitcast(from.element())
    })
}

/// `erf_inv(x) / x`, where `w` is `-ln(1 - x²)`: in `w - 2.5` up to 5, in `√w - 3` up to 16, and in `√w - 5` beyond.
const ERF_INV_MIDDLE: [f64; 10] = [
    1.5014094,
    0.24664028,
    -0.004177661,
    -0.0012527545,
    0.00021857038,
    -4.944639e-6,
    -3.521772e-6,
    4.6027372e-7,
    2.8031844e-8,
    -8.263913e-9,
];
const ERF_INV_TAIL: [f64; 10] = [
    2.8329768,
    1.0016752,
    0.009445322,
    -0.007640889,
    0.005685151,
    -0.0035834156,
    0.001491216,
    -7.847326e-5,
    -0.0003148919,
    0.00012769678,
];
const ERF_INV_FAR_TAIL: [f64; 4] = [4.8498964, 1.0103174, -5.8295045e-5, -0.00025425857];

pub(crate) fn erf_inv(ir: &mut Ir, float: Value) -> Value {
    formula(ir, [float], |[x]| {
        let is_double = x.element() == Type::F64;
        let size = if is_double { x } else { x.to(Type::F32) }.abs();
        let w = -((1.0 - size) * (1.0 + size)).make(LogOp::emit);
        let ratio = (w.sqrt() - 3.0).polynomial(&ERF_INV_TAIL).unless(w.lt(5.0), (w - 2.5).polynomial(&ERF_INV_MIDDLE));
        let mut root = ratio * size;
        if is_double {
            root = root.unless(w.gt(16.0), (w.sqrt() - 5.0).polynomial(&ERF_INV_FAR_TAIL));
            // Newton's method.
            for _ in 0..2 {
                let excess = (root.make(ErfOp::emit) - size).unless(size.gt(0.5), 1.0 - size - root.make(ErfcOp::emit));
                root = root - excess * (root * root).make(ExpOp::emit) / FRAC_2_SQRT_PI;
            }
        }
        root.unless(size.eq(1.0), f64::INFINITY).to(x.element()).with_sign_of(x)
    })
}

/// Stirling's series is exact in `f64` from here on, with the Bernoulli numbers from the second to the fourteenth.
const LARGE: u8 = 10;
const BERNOULLI: [f64; 7] = [1.0 / 6.0, -1.0 / 30.0, 1.0 / 42.0, -1.0 / 30.0, 5.0 / 66.0, -691.0 / 2730.0, 7.0 / 6.0];

/// The series in `1 / z²`, in which each Bernoulli number is divided by a function of its index.
fn stirling<'a, 'ir>(z: Term<'a, 'ir>, divisor: fn(f64) -> f64) -> Term<'a, 'ir> {
    let coefficients: [f64; 7] = std::array::from_fn(|k| BERNOULLI[k] / divisor(2.0 * (k + 1) as f64));
    (1.0 / (z * z)).polynomial(&coefficients)
}

/// A negative argument is reflected, and a small one is raised. This gives the large argument that results, whether it
/// was raised, and the steps on the way.
fn raise<'a, 'ir>(x: Term<'a, 'ir>) -> (Term<'a, 'ir>, Term<'a, 'ir>, impl Iterator<Item = Term<'a, 'ir>>) {
    let positive = x.unless(x.lt(0.0), 1.0 - x);
    let is_small = positive.lt(f64::from(LARGE));
    let steps = (0..LARGE).map(move |step| positive + f64::from(step));
    (positive.unless(is_small, positive + f64::from(LARGE)), is_small, steps)
}

pub(crate) fn lgamma(ir: &mut Ir, float: Value) -> Value {
    formula(ir, [float], |[narrow]| {
        let x = narrow.to(Type::F64);
        let (z, is_raised, steps) = raise(x);
        let large =
            (z - 0.5) * (z.make(LogOp::emit) - 1.0) + (TAU.ln() - 1.0) / 2.0 + stirling(z, |n| n * (n - 1.0)) / z;
        let product = steps.fold(x.like(1.0), |product, step| product * step);
        let positive = large.unless(is_raised, large - product.make(LogOp::emit));
        let reflected = PI.ln() - ((x - x.round()).abs() * PI).make(SinOp::emit).make(LogOp::emit) - positive;
        let result = positive.unless(x.lt(0.0), reflected).unless(x.eq(1.0) | x.eq(2.0), 0.0);
        result.unless(x.abs().eq(f64::INFINITY), f64::INFINITY).to(narrow.element())
    })
}

pub(crate) fn digamma(ir: &mut Ir, float: Value) -> Value {
    formula(ir, [float], |[narrow]| {
        let x = narrow.to(Type::F64);
        let (z, is_raised, steps) = raise(x);
        let large = z.make(LogOp::emit) - 0.5 / z - stirling(z, |n| n) / (z * z);
        let positive = large.unless(is_raised, steps.fold(large, |sum, step| sum - 1.0 / step));
        let reflected = positive - PI / ((x - x.round()) * PI).make(TanOp::emit);
        positive.unless(x.lt(0.0), reflected).unless(x.lt(1.0) & x.eq(x.round()), f64::NAN).to(narrow.element())
    })
}
