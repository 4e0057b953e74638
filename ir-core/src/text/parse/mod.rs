//! Reading. There is no token stream: each step looks at the bytes, which lets dialects steer it and keeps it fast.

mod affine;
mod attrs;
mod data;
mod dense;
mod file;
mod format;
mod location;
mod op;
mod parallel;
mod region;
mod resources;
mod scan;
mod types;
mod values;
mod verbatim;

use rustc_hash::FxHashMap;

pub(crate) use self::data::default_param;
pub use self::op::OpParser;
pub use self::region::Argument;
pub use self::values::Operand;
use crate::define::Datum;
use crate::{Attr, Error, Loc, Name, Result, Source, Type, limits};

/// What [`Ir::parse`](crate::Ir::parse) accepts.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ParseOptions {
    /// Accept ops, types and attributes of dialects that are not linked in.
    pub allow_unregistered: bool,
}

/// What an alias stands for, and how large that is written out.
#[derive(Clone)]
struct Alias {
    value: Datum,
    parts: u64,
    depth: u32,
}

/// Reads tokens, types and attributes. It always stands at the start of a token.
pub struct Parser {
    /// The file up to the end of the part to read.
    text: &'static str,
    at: usize,
    /// Where the last token ended.
    last_end: usize,
    start: Loc,
    options: ParseOptions,
    /// By name, with its `#` or `!`.
    aliases: FxHashMap<&'static str, Alias>,
    distinct: FxHashMap<i64, Attr>,
    named_types: FxHashMap<(&'static str, Name), Type>,
    /// The types that mean the same wherever they stand, by the kind that a text leaves out, if any, and that text.
    known_types: FxHashMap<(&'static str, &'static str), Type>,
    depth: u32,
    deepest: u32,
    parts: u64,
}

impl AsMut<Parser> for Parser {
    fn as_mut(&mut self) -> &mut Parser {
        self
    }
}

impl Parser {
    fn new(text: &'static str, at: usize, start: Loc, options: ParseOptions) -> Parser {
        let (aliases, distinct, named_types, known_types, depth, deepest, parts) = Default::default();
        let mut parser = Parser {
            text,
            at,
            last_end: at,
            start,
            options,
            aliases,
            distinct,
            named_types,
            known_types,
            depth,
            deepest,
            parts,
        };
        parser.advance(0);
        parser
    }

    fn for_source(source: &'static Source, range: std::ops::Range<usize>, options: ParseOptions) -> Parser {
        Parser::new(&source.text()[..range.end], range.start, source.loc(0), options)
    }

    /// Reads all of a short text that is in no file.
    fn whole<T>(text: &str, read: impl FnOnce(&mut Parser) -> Result<T>) -> Result<T> {
        let mut parser = Parser::new(Name::new(text).as_str(), 0, Loc::UNKNOWN, ParseOptions::default());
        let value = read(&mut parser)?;
        if parser.at_end() { Ok(value) } else { Err(parser.error("expected the end of the text")) }
    }

    #[inline]
    fn loc_at(&self, offset: usize) -> Loc {
        if self.start == Loc::UNKNOWN { Loc::UNKNOWN } else { Loc(self.start.0 + offset as u32) }
    }

    /// The place of the next token.
    #[inline]
    pub fn loc(&self) -> Loc {
        self.loc_at(self.at)
    }

    /// An error at the next token.
    #[cold]
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::new(self.loc(), message)
    }

    /// An error about something that is missing. If the line ends first, that is its place.
    #[cold]
    pub fn expected(&self, what: impl std::fmt::Display) -> Error {
        let line_ends = self.at_end() || self.text[self.last_end..self.at].contains('\n');
        let place = if line_ends && self.last_end > 0 { self.last_end } else { self.at };
        Error::new(self.loc_at(place), format!("expected {what}"))
    }

    /// As in MLIR, a missing keyword or number is reported at what stands in its place, on whichever line.
    #[cold]
    fn expected_word(&self, what: impl std::fmt::Display) -> Error {
        if self.at_end() { self.expected(what) } else { self.error(format!("expected {what}")) }
    }

    fn check_depth(&mut self, depth: u32) -> Result<()> {
        self.deepest = self.deepest.max(depth);
        if depth > limits::NESTING {
            return Err(self.error(format!("nesting is past the limit of {} levels", limits::NESTING)));
        }
        Ok(())
    }

    /// What an alias stands for. `name` includes the `#` or `!`.
    fn alias(&mut self, name: &str, loc: Loc) -> Result<Datum> {
        let Some(alias) = self.aliases.get(name).cloned() else {
            return Err(Error::new(loc, format!("undefined alias '{name}'")));
        };
        self.parts = self.parts.saturating_add(alias.parts);
        self.check_depth(self.depth + alias.depth).map_err(|error| Error::new(loc, error.message()))?;
        Ok(alias.value)
    }

    /// The first type of this kind that the text gave this name. A dialect asks, to refuse a second meaning.
    pub fn first_named(&mut self, name: Name, ty: Type) -> Type {
        *self.named_types.entry((ty.name(), name)).or_insert(ty)
    }

    /// `open item, item close`, with any number of items.
    pub fn list<T>(&mut self, open: &str, close: &str, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        list(self, open, close, item)
    }

    /// One item or more, with commas between.
    pub fn separated<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        separated(self, item)
    }
}

/// Reads one level deeper, within the limit.
#[inline]
fn nested<P: AsMut<Parser>, T>(p: &mut P, read: impl FnOnce(&mut P) -> Result<T>) -> Result<T> {
    let parser = p.as_mut();
    parser.check_depth(parser.depth + 1)?;
    (parser.depth, parser.parts) = (parser.depth + 1, parser.parts.saturating_add(1));
    let value = if parser.depth.is_multiple_of(4) { crate::with_stack(|| read(p)) } else { read(p) };
    p.as_mut().depth -= 1;
    value
}

fn separated<P: AsMut<Parser>, T>(p: &mut P, mut item: impl FnMut(&mut P) -> Result<T>) -> Result<Vec<T>> {
    let mut items = vec![item(p)?];
    while p.as_mut().eat(",") {
        items.push(item(p)?);
    }
    Ok(items)
}

fn list<P: AsMut<Parser>, T>(
    p: &mut P,
    open: &str,
    close: &str,
    item: impl FnMut(&mut P) -> Result<T>,
) -> Result<Vec<T>> {
    p.as_mut().expect(open)?;
    let items = if p.as_mut().sees(close) { Vec::new() } else { separated(p, item)? };
    p.as_mut().expect(close)?;
    Ok(items)
}

/// A type or attribute that a spec writes. It may be of a dialect that is not there.
pub(crate) fn read_literal(text: &str, is_type: bool) -> Result<Datum> {
    Parser::whole(text, |p| {
        p.options.allow_unregistered = true;
        if is_type { p.ty().map(Datum::Type) } else { p.attr().map(Datum::Attr) }
    })
}

impl std::str::FromStr for Type {
    type Err = Error;

    fn from_str(text: &str) -> Result<Type> {
        Parser::whole(text, Parser::ty)
    }
}

impl std::str::FromStr for Attr {
    type Err = Error;

    fn from_str(text: &str) -> Result<Attr> {
        Parser::whole(text, Parser::attr)
    }
}
