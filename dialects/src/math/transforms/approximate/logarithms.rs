//! The functions that come from a logarithm.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E, LOG10_2, LOG10_E};

use itertools::Itertools;
use terrace::Type;

use super::exponentials::LN_2_PARTS;
use super::nearest;
use crate::arith::{SIToFPOp, TruncIOp};
use crate::formula::Term;

/// `(ln(1 + f) - f) / f²`, for `1 + f` from √½ to √2.
const LOG: [f64; 9] =
    [-0.49999988, 0.33333325, -0.250016, 0.20002002, -0.16608754, 0.1418115, -0.13244762, 0.12909202, -0.076235786];

/// `(e, m)`, such that a positive normal `x` is `2^e m`, with `m` from √½ to √2.
fn split<'a, 'ir>(x: Term<'a, 'ir>) -> (Term<'a, 'ir>, Term<'a, 'ir>) {
    let (float, fraction_bits) = (x.element(), if x.element() == Type::F64 { 52 } else { 23 });
    let exponent = (x.bits() - x.like(FRAC_1_SQRT_2).bits()) >> fraction_bits;
    let narrow = if float == Type::F64 { exponent.cast(Type::I32, TruncIOp::emit) } else { exponent };
    (narrow.cast(float, SIToFPOp::emit), (x.bits() - (exponent << fraction_bits)).bitcast(float))
}

/// The logarithm that was computed, or the right one if `x` is not positive and finite.
fn with_specials<'a, 'ir>(logarithm: Term<'a, 'ir>, x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let special = x.unless(x.lt(0.0), f64::NAN).unless(x.eq(0.0), f64::NEG_INFINITY);
    special.unless(x.gt(0.0) & x.lt(f64::INFINITY), logarithm)
}

/// `combine` gets `e` and `ln m`, where `x` is `2^e m`.
fn logarithm<'a, 'ir>(
    x: Term<'a, 'ir>,
    combine: impl FnOnce(Term<'a, 'ir>, Term<'a, 'ir>) -> Term<'a, 'ir>,
) -> Term<'a, 'ir> {
    let is_subnormal = x.lt(f64::from(f32::MIN_POSITIVE));
    let (e, m) = split(x.unless(is_subnormal, x * 2f64.powi(23)));
    let f = m - 1.0;
    with_specials(combine(e.unless(is_subnormal, e - 23.0), f * f * f.polynomial(&LOG) + f), x)
}

pub(super) fn log<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    logarithm(x, |e, rest| e * LN_2_PARTS[0] + (e * LN_2_PARTS[1] + rest))
}

pub(super) fn log2<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    logarithm(x, |e, rest| rest * LOG2_E + e)
}

pub(super) fn log10<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    const SHORT: f64 = 0.30078125;
    logarithm(x, |e, rest| e * SHORT + (e * (LOG10_2 - SHORT) + rest * LOG10_E))
}

pub(super) fn log1p<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let sum = x + 1.0;
    let lost = (x - (sum - 1.0)) / sum;
    logarithm(sum, |e, rest| e * LN_2_PARTS[0] + (e * LN_2_PARTS[1] + lost + rest)).unless(sum.eq(1.0), x)
}

/// `ln(1 + excess)`, or `ln 2x` once `x` is so large that they agree, and before its square overflows.
fn inverse_hyperbolic<'a, 'ir>(x: Term<'a, 'ir>, excess: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let is_large = x.gt(1e8);
    let logarithm = log1p(excess.unless(is_large, x));
    logarithm.unless(is_large, logarithm + LN_2)
}

pub(super) fn asinh<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let (size, square) = (x.abs(), x * x);
    inverse_hyperbolic(size, size + square / (1.0 + (1.0 + square).sqrt())).with_sign_of(x)
}

pub(super) fn acosh<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let above = x - 1.0;
    inverse_hyperbolic(x, above + (above * above + above * 2.0).sqrt()).unless(x.lt(1.0), f64::NAN)
}

pub(super) fn atanh<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let size = x.abs();
    (log1p(size * 2.0 / (1.0 - size)) * 0.5).with_sign_of(x)
}

/// `|x|^y`, for an `f32` and an `f64`. It takes `f64` and the plain series, since the power magnifies the logarithm's error.
fn power_of_magnitude<'a, 'ir>(x: Term<'a, 'ir>, y: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let x = x.abs().to(Type::F64);
    let (e, m) = split(x);
    let s = (m - 1.0) / (m + 1.0);
    let atanh_series = (0..7).map(|k| 2.0 * LOG2_E / f64::from(2 * k + 1)).collect_vec();
    let exponent = (y * with_specials(s * (s * s).polynomial(&atanh_series) + e, x)).at_most(200.0).at_least(-200.0);
    let (whole, n) = nearest(exponent);
    let exp2_series = (0..10).map(|k| (1..=k).map(|j| LN_2 / f64::from(j)).product()).collect_vec();
    ((exponent - whole).polynomial(&exp2_series) * ((n + 1023) << 52).bitcast(Type::F64)).to(Type::F32)
}

pub(super) fn pow<'a, 'ir>(x: Term<'a, 'ir>, y: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let size = power_of_magnitude(x, y.to(Type::F64)).unless(x.abs().eq(1.0) & y.abs().eq(f64::INFINITY), 1.0);
    let (whole, half) = (y.round(), y * 0.5);
    let signed = size.unless(whole.eq(y) & half.round().ne(half), size.with_sign_of(x));
    signed.unless(whole.ne(y) & x.lt(0.0) & x.gt(f64::NEG_INFINITY), f64::NAN).unless(y.eq(0.0) | x.eq(1.0), 1.0)
}

pub(super) fn cbrt<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    power_of_magnitude(x, x.to(Type::F64).like(1.0 / 3.0)).with_sign_of(x)
}
