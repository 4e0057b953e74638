//! Floats and the elements of dense attributes.

use std::fmt::Write;

use super::Printer;
use crate::builtin::dense::{element_size, parts};
use crate::{Dense, FloatKind, Int, Type};

/// A constant with more elements than this is printed in hexadecimal.
const MOST_DECIMAL_ELEMENTS: usize = 100;

/// `value` to `digits` significant digits without trailing zeros, and the power of ten of the first.
fn significant(value: f64, digits: usize) -> (String, i32) {
    let text = format!("{:.*e}", digits - 1, value.abs());
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (mantissa.replace('.', "").trim_end_matches('0').to_owned(), exponent.parse().unwrap_or(0))
}

/// The decimal text that reads back as these bits, if there is one.
fn decimal(bits: u128, kind: FloatKind) -> Option<String> {
    let value = Some(kind.decode(bits)).filter(|value| value.is_finite())?;
    let sign = if value.is_sign_negative() { "-" } else { "" };
    let exact = |text: &String| text.parse().is_ok_and(|read| kind.encode(read) == bits);
    let (digits, exponent) = significant(value, 6);
    let digits = format!("{digits:0<7}");
    let short = format!("{sign}{}.{}e{exponent:+03}", &digits[..1], &digits[1..]);
    if exact(&short) {
        return Some(short);
    }
    let precision = 2 + kind.precision().min(53) as usize * 59 / 196;
    let (digits, exponent) = significant(value, precision);
    let (count, point) = (digits.len() as i32, exponent + 1);
    let long = match point {
        _ if point >= count && point - count <= 3 && point <= precision as i32 => return None,
        1.. if point < count => format!("{sign}{}.{}", &digits[..point as usize], &digits[point as usize..]),
        -2..=0 => format!("{sign}0.{}{digits}", "0".repeat(-point as usize)),
        _ => format!("{sign}{}.{:0<1}E{exponent:+}", digits.get(..1)?, &digits[1..]),
    };
    Some(long).filter(exact)
}

impl Printer {
    /// Prints a float, and says whether it is in decimal.
    pub(super) fn float(&mut self, bits: u128, kind: FloatKind) -> bool {
        let text = decimal(bits, kind);
        match &text {
            Some(text) => self.text(text),
            None => _ = write!(self, "0x{bits:0width$X}", width = kind.width().div_ceil(4) as usize),
        }
        text.is_some()
    }

    fn number(&mut self, bytes: &[u8], ty: Type) {
        let bits = Int::from_bytes(bytes);
        match (ty.float_kind(), ty.int_width().unwrap_or(0)) {
            (Some(kind), _) => _ = self.float(bits.to_u128().unwrap_or(0), kind),
            (_, 1) => self.print(!bits.is_zero()),
            _ if ty.is_unsigned() => self.display(bits),
            (_, width) => self.display(bits.signed(width)),
        }
    }

    /// Prints `count` elements in nested brackets, or a lone one bare if it is a splat.
    pub(super) fn nested_elements(&mut self, shape: &[i64], count: usize, mut print: impl FnMut(&mut Self, usize)) {
        let mut block = 1;
        let blocks: Vec<usize> = shape.iter().rev().map(|size| (block *= *size as usize, block).1).collect();
        let brackets = |index: usize| {
            if count > 1 { blocks.iter().take_while(|block| index.is_multiple_of(**block)).count() } else { 0 }
        };
        for index in 0..count {
            self.text(if index > 0 { ", " } else { "" });
            self.out.extend(std::iter::repeat_n('[', brackets(index)));
            print(self, index);
            self.out.extend(std::iter::repeat_n(']', brackets(index + 1)));
        }
    }

    fn hex(&mut self, bytes: &[u8]) {
        self.text("\"0x");
        bytes.chunks(4096).for_each(|chunk| self.text(&const_hex::encode_upper(chunk)));
        self.text("\"");
    }

    pub(super) fn dense_elements(&mut self, dense: Dense, allow_hex: bool) {
        let (ty, bytes) = (dense.ty(), dense.bytes());
        let ((part, count), size) = (parts(ty.element()), element_size(ty.element()).unwrap_or(1));
        if allow_hex && bytes.len() / size > MOST_DECIMAL_ELEMENTS {
            let pack = |bits: &[u8]| bits.iter().rev().fold(0, |high, bit| high << 1 | bit);
            let packed = ty.element().int_width() == Some(1);
            return if packed { self.hex(&bytes.chunks(8).map(pack).collect::<Vec<_>>()) } else { self.hex(bytes) };
        }
        self.nested_elements(
            ty.shape().filter(|_| bytes.len() > size).unwrap_or(&[]),
            bytes.len() / size,
            |p, index| {
                let element = &bytes[index * size..][..size];
                if count == 1 {
                    return p.number(element, part);
                }
                for (before, half) in ["(", ","].into_iter().zip(element.chunks(size / 2)) {
                    p.text(before);
                    p.number(half, part);
                }
                p.text(")");
            },
        );
    }
}
