//! The trigonometric functions and their inverses.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use terrace::Type;

use super::nearest;
use crate::arith::TruncIOp;
use crate::formula::Term;

/// 1 / 2π in pieces of 29 bits, whose products with an `f32` are exact in `f64`, and what is left of it.
const TURN_PIECES: [f64; 5] = [
    0.15915494272485375,
    3.6704158115630214e-10,
    5.690025167992954e-19,
    1.4703036846932608e-27,
    2.5867171752090537e-36,
];
const TURN_REST: f64 = 9.458140970740169e-46;

/// `(sin(r) / r - 1) / r²` and `(cos(r) - 1) / r²`, in `r²`, for `|r|` up to π/4.
const SIN: [f64; 3] = [-0.16666655, 0.008332192, -0.00019518785];
const COS: [f64; 4] = [-0.5, 0.041666646, -0.0013887301, 2.4430663e-5];

/// `(atan(t) / t - 1) / t²`, in `t²` up to 1.
const ATAN: [f64; 8] =
    [-0.33333167, 0.19994146, -0.14214267, 0.1067914, -0.07580963, 0.043557726, -0.016583594, 0.0029751607];

/// The magnitude of an angle, as a number of quarter turns, and the sine and cosine of what is left.
pub(super) struct Reduced<'a, 'ir> {
    angle: Term<'a, 'ir>,
    quarters: Term<'a, 'ir>,
    sin: Term<'a, 'ir>,
    cos: Term<'a, 'ir>,
}

impl<'a, 'ir> Reduced<'a, 'ir> {
    pub fn of(angle: Term<'a, 'ir>) -> Self {
        let size = angle.abs().to(Type::F64);
        let fractions = TURN_PIECES.map(|piece| size * piece).map(|turns| turns - turns.round());
        let sum = |start| fractions.into_iter().fold(start, |sum, fraction| sum + fraction) + size * TURN_REST;
        let (whole, quarters) = nearest(sum(size.like(-0.0)) * 4.0);
        // With the quarters taken off first, each partial sum is exact or near the total, however much cancels.
        let r = (sum(whole * -0.25) * TAU).to(Type::F32);
        let square = r * r;
        let (sin, cos) = (r * square * square.polynomial(&SIN) + r, square * square.polynomial(&COS) + 1.0);
        Reduced { angle, quarters: quarters.cast(Type::I32, TruncIOp::emit), sin, cos }
    }

    fn sin_after(&self, quarters: Term<'a, 'ir>) -> Term<'a, 'ir> {
        let size = self.sin.unless((quarters & 1).ne(0), self.cos);
        size.unless((quarters & 2).ne(0), -size)
    }

    /// An odd function, from its value at the angle's magnitude.
    fn odd(&self, value: Term<'a, 'ir>) -> Term<'a, 'ir> {
        value.unless(self.angle.bits().lt(0), -value)
    }

    pub fn sin(&self) -> Term<'a, 'ir> {
        self.odd(self.sin_after(self.quarters))
    }

    pub fn cos(&self) -> Term<'a, 'ir> {
        self.sin_after(self.quarters + 1)
    }

    pub fn tan(&self) -> Term<'a, 'ir> {
        self.sin() / self.cos()
    }
}

/// The angle of a point with no negative coordinate, from the lesser over the greater.
fn first_quadrant<'a, 'ir>(ratio: Term<'a, 'ir>, is_steep: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let square = ratio * ratio;
    let angle = ratio * square * square.polynomial(&ATAN) + ratio;
    angle.unless(is_steep, FRAC_PI_2 - angle)
}

pub(super) fn atan<'a, 'ir>(x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let (size, is_steep) = (x.abs(), x.abs().gt(1.0));
    first_quadrant(size.unless(is_steep, 1.0 / size), is_steep).with_sign_of(x)
}

pub(super) fn atan2<'a, 'ir>(y: Term<'a, 'ir>, x: Term<'a, 'ir>) -> Term<'a, 'ir> {
    let (rise, run) = (y.abs(), x.abs());
    let is_steep = rise.gt(run);
    let ratio = rise.unless(is_steep, run) / run.unless(is_steep, rise);
    // Two zeros or two infinities have no quotient.
    let angle = first_quadrant(ratio.unless(rise.eq(run), run.like(1.0).unless(run.eq(0.0), 0.0)), is_steep);
    angle.unless(x.bits().lt(0), PI - angle).with_sign_of(y)
}
