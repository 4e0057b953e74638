//! The floating-point formats, and their conversion to and from `f64`.

use rustc_apfloat::ieee::{Double, Quad, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert};

/// What a format does with its top exponent and with negative zero.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    Ieee,
    /// No infinity; all ones is NaN.
    NanOnes,
    /// No infinity; negative zero is NaN.
    NanZero,
    Finite,
    /// Only powers of two; all ones is NaN.
    PowersOfTwo,
}

struct Layout {
    name: &'static str,
    exponent: u32,
    fraction: u32,
    bias: i32,
    specials: Specials,
}

macro_rules! formats {
    ($($kind:ident $name:literal $exponent:literal $fraction:literal $bias:literal $specials:ident,)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatKind { $(#[doc = concat!("`", $name, "`")] $kind),* }

        impl FloatKind {
            pub(crate) fn named(name: &str) -> Option<FloatKind> {
                match name { $($name => Some(FloatKind::$kind),)* _ => None }
            }

            fn layout(self) -> Layout {
                match self {$(
                    FloatKind::$kind => Layout {
                        name: $name, exponent: $exponent, fraction: $fraction, bias: $bias, specials: Specials::$specials
                    },
                )*}
            }
        }
    };
}
formats! {
    F4E2M1FN "f4E2M1FN" 2 1 1 Finite,
    F6E2M3FN "f6E2M3FN" 2 3 1 Finite,
    F6E3M2FN "f6E3M2FN" 3 2 3 Finite,
    F8E5M2 "f8E5M2" 5 2 15 Ieee,
    F8E4M3 "f8E4M3" 4 3 7 Ieee,
    F8E4M3FN "f8E4M3FN" 4 3 7 NanOnes,
    F8E5M2FNUZ "f8E5M2FNUZ" 5 2 16 NanZero,
    F8E4M3FNUZ "f8E4M3FNUZ" 4 3 8 NanZero,
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 4 3 11 NanZero,
    F8E3M4 "f8E3M4" 3 4 3 Ieee,
    F8E8M0FNU "f8E8M0FNU" 8 0 127 PowersOfTwo,
    BF16 "bf16" 8 7 127 Ieee,
    F16 "f16" 5 10 15 Ieee,
    TF32 "tf32" 8 10 127 Ieee,
    F32 "f32" 8 23 127 Ieee,
    F64 "f64" 11 52 1023 Ieee,
    F80 "f80" 15 64 16383 Ieee,
    F128 "f128" 15 112 16383 Ieee,
}

fn convert<From: FloatConvert<To>, To: Float>(bits: u128) -> u128 {
    From::from_bits(bits).convert(&mut false).value.to_bits()
}

impl FloatKind {
    /// The name of its type, as in `f32`.
    pub fn name(self) -> &'static str {
        self.layout().name
    }

    /// How many bits it has.
    pub fn width(self) -> u32 {
        let layout = self.layout();
        layout.exponent + layout.fraction + u32::from(layout.specials != Specials::PowersOfTwo)
    }

    /// Bits in the significand.
    pub fn precision(self) -> u32 {
        self.layout().fraction + u32::from(self != FloatKind::F80)
    }

    /// The bits of the nearest value, with ties to even.
    pub fn encode(self, value: f64) -> u128 {
        match self {
            FloatKind::F64 => value.to_bits().into(),
            FloatKind::F32 => (value as f32).to_bits().into(),
            FloatKind::F80 => convert::<Double, X87DoubleExtended>(value.to_bits().into()),
            FloatKind::F128 => convert::<Double, Quad>(value.to_bits().into()),
            _ => self.layout().encode(value).into(),
        }
    }

    /// The value of the bits, which is exact except for `f80` and `f128`.
    pub fn decode(self, bits: u128) -> f64 {
        match self {
            FloatKind::F64 => f64::from_bits(bits as u64),
            FloatKind::F32 => f32::from_bits(bits as u32).into(),
            FloatKind::F80 => f64::from_bits(convert::<X87DoubleExtended, Double>(bits) as u64),
            FloatKind::F128 => f64::from_bits(convert::<Quad, Double>(bits) as u64),
            _ => self.layout().decode(bits as u32),
        }
    }
}

impl Layout {
    fn sign_bit(&self) -> u32 {
        1 << (self.exponent + self.fraction)
    }

    fn infinity(&self) -> u32 {
        ((1 << self.exponent) - 1) << self.fraction
    }

    fn encode(&self, value: f64) -> u32 {
        let ones = self.sign_bit() - 1;
        let sign = if value.is_sign_negative() { self.sign_bit() } else { 0 };
        if self.specials == Specials::PowersOfTwo {
            // From one and a half on, the fraction carries into the exponent.
            let exponent = ((value.abs().to_bits() + (1 << 51)) >> 52) as i32 - 1023 + self.bias;
            return exponent.clamp(0, ones as i32) as u32;
        }
        let (largest, too_large, nan) = match self.specials {
            Specials::Ieee => {
                (self.infinity() - 1, sign | self.infinity(), sign | self.infinity() | 1 << (self.fraction - 1))
            }
            Specials::NanOnes => (ones - 1, sign | ones, sign | ones),
            Specials::NanZero => (ones, self.sign_bit(), self.sign_bit()),
            _ => (ones, sign | ones, 0),
        };
        let exponent = ((value.to_bits() >> 52 & 0x7ff) as i32 - 1023).max(1 - self.bias);
        let steps = (value.abs() * 2f64.powi(self.fraction as i32 - exponent)).round_ties_even();
        // A significand that rounds up to the next power of two carries into the exponent.
        let magnitude = f64::from(exponent + self.bias - 1) * f64::from(1 << self.fraction) + steps;
        match magnitude {
            _ if value.is_nan() => nan,
            _ if value.is_infinite() || magnitude > largest.into() => too_large,
            0.0 if self.specials == Specials::NanZero => 0,
            _ => sign | magnitude as u32,
        }
    }

    fn decode(&self, bits: u32) -> f64 {
        let ones = self.sign_bit() - 1;
        let (exponent, fraction) = ((bits & ones) >> self.fraction, bits & ((1 << self.fraction) - 1));
        let magnitude = match self.specials {
            Specials::Ieee if bits & ones == self.infinity() => f64::INFINITY,
            Specials::Ieee if bits & ones > self.infinity() => f64::NAN,
            Specials::NanOnes | Specials::PowersOfTwo if bits & ones == ones => f64::NAN,
            Specials::NanZero if bits == self.sign_bit() => f64::NAN,
            Specials::PowersOfTwo => 2f64.powi(exponent as i32 - self.bias),
            _ => {
                let significand = fraction | u32::from(exponent != 0) << self.fraction;
                f64::from(significand) * 2f64.powi(exponent.max(1) as i32 - self.bias - self.fraction as i32)
            }
        };
        if bits & self.sign_bit() == 0 { magnitude } else { -magnitude }
    }
}

#[cfg(test)]
mod tests {
    use super::FloatKind::*;

    #[test]
    fn every_small_value_survives_a_round_trip() {
        for kind in [F4E2M1FN, F6E3M2FN, F8E5M2, F8E4M3FN, F8E4M3B11FNUZ, F8E8M0FNU, BF16, F16] {
            for bits in (0..1 << kind.width()).filter(|bits| !kind.decode(*bits).is_nan()) {
                assert_eq!(kind.encode(kind.decode(bits)), bits, "{kind:?}");
            }
        }
    }

    #[test]
    fn halves_round_to_even_and_overflow_to_infinity() {
        assert_eq!([2049.0, 2051.0, 65519.0, 65520.0].map(|value| F16.encode(value)), [0x6800, 0x6802, 0x7bff, 0x7c00]);
    }
}
