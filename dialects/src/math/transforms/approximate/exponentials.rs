//! The functions that come from a power of e.

use std::f64::consts::{LN_2, LOG2_E};

use terrace::Type;

use super::nearest;
use crate::formula::Term;

/// ln 2 in two parts. The first is so short that its product with an exponent is exact.
pub(super) const LN_2_PARTS: [f64; 2] = [0.693359375, LN_2 - 0.693359375];

/// `(e^r - 1 - r) / r²`, for `|r|` up to half of ln 2.
const EXP: [f64; 5] = [0.49999997, 0.16666545, 0.041667454, 0.008366417, 0.0013869042];

/// `erf(x) / x - 1`, in `x²` up to 1.
const ERF: [f64; 7] = [0.12837917, -0.3761263, 0.11283618, -0.026855126, 0.005190734, -0.00080307614, 7.920368e-5];

/// `erfc(x) e^(x²) / t`, in `t - 1/2`, where `t` is `2 / (2 + x)`.
const ERFC: [f64; 11] = [
    0.51079136,
    0.6871607,
    0.5589417,
    0.14576927,
    -0.17197236,
    -0.10369116,
    0.09705099,
    0.05444361,
    -0.07189752,
    -0.01794135,
    0.035275165,
];

/// `(n, r)`, such that `x` is `n ln 2 + r`.
fn reduce<'a, 'ir>(x: Term<'a, 'ir>) -> (Term<'a, 'ir>, Term<'a, 'ir>) {
    let (whole, n) = nearest(x * LOG2_E);
    (n, x - whole * LN_2_PARTS[0] - whole * LN_2_PARTS[1])
}

fn small_expm1<'a, 'ir>(r: Term<'a, 'ir>) -> Term<'a, 'ir> {
    r * r * r.polynomial(&EXP) + r
}

fn power_of_two<'a, 'ir>(n: Term<'a, 'ir>) -> Term<'a, 'ir> {
    ((n + 127) << 23).bitcast(Type::F32)
}

/// `x 2^n`, in two steps, so that it overflows or becomes subnormal just where it should.
fn scale<'a, 'ir>(x: Term<'a, 'ir>, n: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let half = n >> 1;
    x * power_of_two(half) * power_of_two(n - half)
}

pub(super) fn exp<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    // A product that underflows is slow on some processors, and a masked softmax would have many.
    let vanishes = x.lt(-104.0);
    let (n, r) = reduce(x.at_most(89.0).unless(vanishes, 0.0));
    scale(small_expm1(r) + 1.0, n).unless(vanishes, 0.0)
}

pub(super) fn exp2<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let x = x.at_most(129.0).at_least(-151.0);
    let (whole, n) = nearest(x);
    scale(small_expm1((x - whole) * LN_2) + 1.0, n)
}

pub(super) fn expm1<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let (n, r) = reduce(x.at_most(89.0).at_least(-18.0));
    // `2^n` itself may be too large.
    let half = power_of_two(n - 1);
    ((half * small_expm1(r) + (half - 0.5)) * 2.0).unless(x.abs().lt(1e-8), x)
}

/// For `x` from 0 to 20.
fn moderate_expm1<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let (n, r) = reduce(x);
    let power = power_of_two(n);
    power * small_expm1(r) + (power - 1.0)
}

pub(super) fn tanh<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let grown = moderate_expm1(x.abs().at_most(10.0) * 2.0);
    (grown / (grown + 2.0)).with_sign_of(x)
}

/// `e^|x| / 2`, which is finite for longer than `e^|x|`.
fn half_exp<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let (n, r) = reduce(x.abs().at_most(90.0));
    scale(small_expm1(r) + 1.0, n - 1)
}

pub(super) fn sinh<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let grown = moderate_expm1(x.abs().at_most(10.0));
    ((grown + grown / (grown + 1.0)) * 0.5).unless(x.abs().gt(10.0), half_exp(x)).with_sign_of(x)
}

pub(super) fn cosh<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let half = half_exp(x);
    half + 0.25 / half
}

fn erfc_of_magnitude<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let x = x.abs().at_most(10.1);
    // The rounding of `x²` would grow in the power. That of the upper 12 bits is exact, and the rest is small.
    let upper = (x.bits() & -4096).bitcast(Type::F32);
    let (square, rest) = (upper * upper, (x - upper) * (x + upper));
    let (whole, n) = nearest(x * x * -LOG2_E);
    let r = -square - whole * LN_2_PARTS[0] - (whole * LN_2_PARTS[1] + rest);
    let t = 2.0 / (2.0 + x);
    let factor = t * (t - 0.5).polynomial(&ERFC);
    scale(factor * small_expm1(r) + factor, n)
}

pub(super) fn erf<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let small = x * (x * x).polynomial(&ERF) + x;
    (1.0 - erfc_of_magnitude(x.abs().at_most(4.0))).with_sign_of(x).unless(x.abs().lt(1.0), small)
}

pub(super) fn erfc<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let tail = erfc_of_magnitude(x);
    let small = 1.0 - x - x * (x * x).polynomial(&ERF);
    tail.unless(x.lt(0.0), 2.0 - tail).unless(x.abs().lt(0.5), small)
}
