//! Floats and the elements of dense attributes.

use std::fmt::Write;

use rustc_apfloat::Float;
use rustc_apfloat::ieee::Double;

use super::Printer;
use crate::builtin::dense::{element_size, parts};
use crate::{Dense, FloatKind, Int, Type};

/// A constant with more elements than this is printed in hexadecimal.
const MOST_DECIMAL_ELEMENTS: usize = 100;

/// The decimal text that reads back as these bits, if there is one. The digits are LLVM's, which people's tests quote,
/// and not always the nearest: 0.9 in `f32` is `0.899999976`.
fn decimal(bits: u128, kind: FloatKind) -> Option<String> {
    let value = Some(kind.decode(bits)).filter(|value| value.is_finite())?;
    let exact = |text: &String| text.contains('.') && text.parse().is_ok_and(|read| kind.encode(read) == bits);
    let (llvm, digits) = (Double::from_bits(value.to_bits().into()), 2 + kind.precision().min(53) as usize * 59 / 196);
    // The nearest six digits are quicker to find, and if they do not read back, none do. A width is how many zeros may
    // stand in for an exponent.
    let short = exact(&format!("{value:.5e}")).then(|| format!("{llvm:#width$.6}", width = 0));
    short.filter(exact).or_else(|| Some(format!("{llvm:3.digits$}")).filter(exact))
}

impl Printer {
    pub(super) fn float(&mut self, bits: u128, kind: FloatKind) {
        match decimal(bits, kind) {
            Some(text) => self.text(&text),
            None => _ = write!(self, "0x{bits:0width$X}", width = kind.width().div_ceil(4) as usize),
        }
    }

    #[inline]
    pub(super) fn int(&mut self, value: &Int) {
        match value.to_i64() {
            Some(small) => self.print(small),
            None => self.display(value),
        }
    }

    fn number(&mut self, bytes: &[u8], ty: Type) {
        let bits = Int::from_bytes(bytes);
        match (ty.float_kind(), ty.int_width().unwrap_or(0)) {
            (Some(kind), _) => self.float(bits.to_u128().unwrap_or(0), kind),
            (_, 1) => self.print(!bits.is_zero()),
            _ if ty.is_unsigned() => self.int(&bits),
            (_, width) => self.int(&bits.signed(width)),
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
