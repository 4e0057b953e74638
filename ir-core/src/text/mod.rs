//! MLIR's text form, custom and generic.

mod function;
mod parse;
mod print;

pub use self::function::{
    parse_function, parse_function_body, parse_function_header, print_function, print_function_body,
    print_function_header,
};
pub use self::parse::{Argument, OpParser, Operand, ParseOptions, Parser};
pub(crate) use self::parse::{default_param, read_literal};
pub(crate) use self::print::Piece;
pub use self::print::{OpPrinter, PrintOptions, Printable, Printer};

/// The text of a `{-# … #-}` section.
pub(crate) type Resource = &'static str;

fn is_word_start(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

const WORD: u8 = 1;
/// What may follow `%`, `^`, `#` or `!`.
const SUFFIX: u8 = 2;

static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0u8);
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | b'.' => WORD | SUFFIX,
            b'-' => SUFFIX,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline]
fn is_in(byte: u8, class: u8) -> bool {
    CLASSES[usize::from(byte)] & class != 0
}

/// Whether the text can be written without quotes.
fn is_word(text: &str) -> bool {
    text.bytes().next().is_some_and(is_word_start) && text.bytes().all(|byte| is_in(byte, WORD))
}
