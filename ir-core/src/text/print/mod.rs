//! Printing.

mod affine;
mod aliases;
mod attrs;
mod data;
mod format;
mod names;
mod number;
mod op;
mod output;
mod parallel;
mod parts;
mod printable;
mod types;

use std::fmt::{self, Write};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub use self::op::OpPrinter;
pub(crate) use self::output::Piece;
pub use self::printable::Printable;
use crate::{AffineExpr, AffineMap, Attr, IntegerSet, Loc, Type};

/// How IR is printed.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PrintOptions {
    /// Print each op in the generic form.
    pub generic: bool,
    /// Print each op's location.
    pub debug_info: bool,
    /// Print maps and sets where they are used, and not as aliases.
    pub local_scope: bool,
    /// Leave out the elements of constants that have more than this many.
    pub elide_larger_than: Option<usize>,
}

/// Prints text, types and attributes.
pub struct Printer {
    done: Vec<output::Done>,
    out: String,
    parts: parts::Parts,
    options: PrintOptions,
    aliases: aliases::Aliases,
    distinct: IndexSet<u64, FxBuildHasher>,
    indent: usize,
}

impl AsMut<Printer> for Printer {
    fn as_mut(&mut self) -> &mut Printer {
        self
    }
}

impl Write for Printer {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.out.push_str(text);
        Ok(())
    }
}

impl Printer {
    fn new(options: PrintOptions) -> Self {
        let (done, out, parts, aliases, distinct, indent) = Default::default();
        Printer { done, out, parts, options, aliases, distinct, indent }
    }

    /// Prints a string, number, type or attribute; a slice of them with commas between; or a tuple of them in a row.
    #[inline]
    pub fn print(&mut self, item: impl Printable<Printer>) {
        item.print_to(self);
    }

    /// Prints anything that can be displayed.
    pub fn display(&mut self, item: impl fmt::Display) {
        _ = write!(self, "{item}");
    }

    #[inline]
    fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    /// Starts a new line, at the current indentation.
    #[inline]
    pub fn newline(&mut self) {
        const SPACES: &str = "                                ";
        self.out.push('\n');
        let mut left = self.indent;
        while left > 0 {
            self.out.push_str(&SPACES[..left.min(SPACES.len())]);
            left = left.saturating_sub(SPACES.len());
        }
    }

    /// Prints each item, with commas between.
    fn separated<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            self.text(if index > 0 { ", " } else { "" });
            print(self, item);
        }
    }

    /// Prints bytes in quotes, with escapes.
    pub fn string(&mut self, bytes: impl AsRef<[u8]>) {
        self.out.push('"');
        for byte in bytes.as_ref() {
            match byte {
                b'\\' => self.text("\\\\"),
                b' '..=b'~' if *byte != b'"' => self.out.push(char::from(*byte)),
                _ => _ = write!(self, "\\{byte:02X}"),
            }
        }
        self.out.push('"');
    }

    /// Prints a word bare, and anything else in quotes.
    pub fn keyword_or_string(&mut self, text: &str) {
        if super::is_word(text) { self.text(text) } else { self.string(text) }
    }

    /// Prints `@name`, with quotes if it needs them.
    pub fn symbol_name(&mut self, name: &str) {
        self.text("@");
        self.keyword_or_string(name);
    }
}

macro_rules! displayed {
    ($($ty:ty: $print:expr;)*) => {$(
        impl fmt::Display for $ty {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                let mut printer = Printer::new(PrintOptions { local_scope: true, ..PrintOptions::default() });
                let print: fn(&mut Printer, $ty) = $print;
                printer.parts.is_inside = true;
                print(&mut printer, *self);
                f.write_str(&printer.out)
            }
        }
    )*};
}
displayed! {
    Type: Printer::ty;
    Attr: Printer::attr;
    Loc: Printer::location;
    AffineExpr: Printer::affine_expr;
    AffineMap: Printer::affine_map;
    IntegerSet: Printer::integer_set;
}

macro_rules! debugged {
    ($($ty:ty),*) => {$(
        impl fmt::Debug for $ty {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}
debugged!(Type, Attr, AffineExpr, AffineMap, IntegerSet);
