//! Integers of any size.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Shl, Shr, Sub};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, ToPrimitive};

/// A mathematical integer, inline up to 128 bits. [`Int::signed`] and [`Int::unsigned`] wrap it to a width.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Int(Repr);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Repr {
    Small(i128),
    /// Never a value that `Small` can hold.
    Big(Box<BigInt>),
}

impl Int {
    /// 0
    pub const ZERO: Int = Int(Repr::Small(0));
    /// 1
    pub const ONE: Int = Int(Repr::Small(1));

    fn from_big(value: BigInt) -> Int {
        Int(value.to_i128().map_or_else(|| Repr::Big(Box::new(value)), Repr::Small))
    }

    fn big(&self) -> BigInt {
        match &self.0 {
            Repr::Small(value) => BigInt::from(*value),
            Repr::Big(value) => (**value).clone(),
        }
    }

    #[inline]
    fn combine(&self, other: &Int, small: fn(i128, i128) -> Option<i128>, big: fn(BigInt, BigInt) -> BigInt) -> Int {
        let fast = self.to_i128().zip(other.to_i128()).and_then(|(left, right)| small(left, right));
        fast.map_or_else(|| Int::from_big(big(self.big(), other.big())), Int::from)
    }

    /// Reads digits in a radix.
    pub fn parse(digits: &str, radix: u32) -> Option<Int> {
        let big = || BigInt::parse_bytes(digits.as_bytes(), radix).map(Int::from_big);
        u64::from_str_radix(digits, radix).ok().map(Int::from).or_else(big)
    }

    /// The value, if it fits.
    #[inline]
    pub fn to_i128(&self) -> Option<i128> {
        if let Repr::Small(value) = self.0 { Some(value) } else { None }
    }

    /// The value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        self.to_i128()?.try_into().ok()
    }

    pub(crate) fn to_u128(&self) -> Option<u128> {
        self.big().to_u128()
    }

    /// The nearest `f64`.
    pub fn to_f64(&self) -> f64 {
        self.to_i128().map_or_else(|| self.big().to_f64().unwrap_or(f64::NAN), |value| value as f64)
    }

    /// The integer part of a finite number.
    pub fn from_f64(value: f64) -> Option<Int> {
        BigInt::from_f64(value.trunc()).map(Int::from_big)
    }

    /// Whether it is 0.
    pub fn is_zero(&self) -> bool {
        *self == Int::ZERO
    }

    /// Whether it is less than 0.
    pub fn is_negative(&self) -> bool {
        *self < Int::ZERO
    }

    /// The low `width` bits, read in two's complement.
    #[inline]
    pub fn signed(&self, width: u32) -> Int {
        match self.0 {
            _ if width == 0 => Int::ZERO,
            Repr::Small(value) if width <= 128 => Int::from(value << (128 - width) >> (128 - width)),
            Repr::Small(_) => self.clone(),
            Repr::Big(_) => {
                let half = &Int::ONE << (width - 1);
                &(self + &half).unsigned(width) - &half
            }
        }
    }

    /// The low `width` bits.
    #[inline]
    pub fn unsigned(&self, width: u32) -> Int {
        match self.0 {
            Repr::Small(value) if width < 127 => Int::from(value & ((1 << width) - 1)),
            _ => self & &(&(&Int::ONE << width) - &Int::ONE),
        }
    }

    /// The quotient rounded toward zero and its remainder, or nothing for a zero divisor.
    pub fn div_rem(&self, divisor: &Int) -> Option<(Int, Int)> {
        let quotient = (!divisor.is_zero()).then(|| self.combine(divisor, i128::checked_div, |a, b| a / b))?;
        let remainder = self - &(&quotient * divisor);
        Some((quotient, remainder))
    }

    /// The quotient, rounded down; nothing for a divisor of 0.
    pub fn div_floor(&self, divisor: &Int) -> Option<Int> {
        let small = |a: i128, b: i128| (a != i128::MIN).then(|| Integer::div_floor(&a, &b));
        (!divisor.is_zero()).then(|| self.combine(divisor, small, |a, b| a.div_floor(&b)))
    }

    /// The quotient, rounded up; nothing for a divisor of 0.
    pub fn div_ceil(&self, divisor: &Int) -> Option<Int> {
        Some(-&(-self).div_floor(divisor)?)
    }

    /// Reads little-endian bytes as an unsigned number.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Int {
        if bytes.len() < 16 {
            return bytes.iter().rev().fold(0i128, |high, byte| high << 8 | i128::from(*byte)).into();
        }
        Int::from_big(BigInt::from_bytes_le(num_bigint::Sign::Plus, bytes))
    }

    /// Appends the low `width` bits as little-endian bytes.
    pub(crate) fn write_bytes(&self, width: u32, out: &mut Vec<u8>) {
        let end = out.len() + width.div_ceil(8).max(1) as usize;
        match self.unsigned(width).0 {
            Repr::Small(value) => out.extend(value.to_le_bytes()),
            Repr::Big(value) => out.extend(value.to_bytes_le().1),
        }
        out.resize(end, 0);
    }

    /// The low `width` bits as 64-bit words, least significant first.
    pub fn to_words(&self, width: u32) -> Vec<u64> {
        let bits = self.unsigned(width);
        (0..width.div_ceil(64)).map(|word| (&bits >> (word * 64)).unsigned(64).to_i128().unwrap_or(0) as u64).collect()
    }
}

macro_rules! from_primitives {
    ($($primitive:ty),*) => {$(
        impl From<$primitive> for Int {
            #[inline]
            fn from(value: $primitive) -> Int {
                Int(Repr::Small(value.into()))
            }
        }
    )*};
}
from_primitives!(bool, i8, u8, i16, u16, i32, u32, i64, u64, i128);

impl From<u128> for Int {
    fn from(value: u128) -> Int {
        i128::try_from(value).map_or_else(|_| Int::from_big(value.into()), Int::from)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $small:expr;)*) => {$(
        impl $trait for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: &Int) -> Int {
                self.combine(other, $small, BigInt::$method)
            }
        }
    )*};
}
operators! {
    Add add i128::checked_add;
    Sub sub i128::checked_sub;
    Mul mul i128::checked_mul;
    BitAnd bitand |a, b| Some(a & b);
    BitOr bitor |a, b| Some(a | b);
    BitXor bitxor |a, b| Some(a ^ b);
}

impl Neg for &Int {
    type Output = Int;

    fn neg(self) -> Int {
        &Int::ZERO - self
    }
}

impl Shl<u32> for &Int {
    type Output = Int;

    fn shl(self, amount: u32) -> Int {
        let small = self.to_i128().filter(|_| amount < 127).and_then(|value| value.checked_mul(1 << amount));
        small.map_or_else(|| Int::from_big(self.big() << amount), Int::from)
    }
}

/// Rounds toward negative infinity.
impl Shr<u32> for &Int {
    type Output = Int;

    fn shr(self, amount: u32) -> Int {
        self.to_i128().map_or_else(|| Int::from_big(self.big() >> amount), |value| (value >> amount.min(127)).into())
    }
}

impl Ord for Int {
    fn cmp(&self, other: &Int) -> Ordering {
        self.to_i128().zip(other.to_i128()).map_or_else(|| self.big().cmp(&other.big()), |(a, b)| a.cmp(&b))
    }
}

impl PartialOrd for Int {
    fn partial_cmp(&self, other: &Int) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Repr::Small(value) => f.write_str(itoa::Buffer::new().format(*value)),
            Repr::Big(value) => value.fmt(f),
        }
    }
}
