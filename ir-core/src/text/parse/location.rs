//! Locations.

use super::{Parser, nested};
use crate::{AttrKind, Error, Loc, LocKind, Position, Result};

impl Parser {
    /// `loc(…)`, if it comes next.
    pub fn maybe_location(&mut self) -> Result<Option<Loc>> {
        self.eat("loc").then(|| self.parenthesized_location()).transpose()
    }

    /// Moves past a `loc(…)` that comes next, and gives the place of its `(`. It is read at the end of the file,
    /// since it may use aliases that come later.
    pub(super) fn skip_location(&mut self) -> Result<Option<usize>> {
        if !self.eat("loc") {
            return Ok(None);
        } else if !self.sees("(") {
            return Err(self.expected("'('"));
        }
        let start = self.at;
        self.advance(self.balanced(0)?);
        Ok(Some(start))
    }

    pub(super) fn parenthesized_location(&mut self) -> Result<Loc> {
        self.expect("(")?;
        let loc = nested(self, Parser::location)?;
        self.expect(")")?;
        Ok(loc)
    }

    fn line_or_column(&mut self) -> Result<u32> {
        let loc = self.loc();
        self.integer()?.try_into().map_err(|_| Error::new(loc, "expected a line or column"))
    }

    fn location(&mut self) -> Result<Loc> {
        let start = self.loc();
        let kind = if self.eat("unknown") {
            LocKind::Unknown
        } else if self.eat("callsite") {
            self.expect("(")?;
            let callee = nested(self, Parser::location)?;
            self.expect("at")?;
            let caller = nested(self, Parser::location)?;
            self.expect(")")?;
            LocKind::CallSite { callee, caller }
        } else if self.eat("fused") {
            let metadata = self.sees("<").then(|| self.angled(Parser::attr)).transpose()?;
            match (&self.list("[", "]", |p| nested(p, Parser::location))?[..], metadata) {
                ([], None) => LocKind::Unknown,
                ([only], None) => return Ok(*only),
                (parts, _) => LocKind::Fused(parts.into(), metadata),
            }
        } else if self.sees("#") {
            let AttrKind::Location(loc) = self.attr()?.kind() else {
                return Err(Error::new(start, "this is no location"));
            };
            return Ok(*loc);
        } else if self.sees("\"") {
            self.named_location()?
        } else {
            return Err(self.expected("a location"));
        };
        Ok(Loc::new(kind))
    }

    fn named_location(&mut self) -> Result<LocKind> {
        let file = self.string()?;
        if !self.eat(":") {
            return Ok(LocKind::Named(
                file,
                if self.sees("(") { self.parenthesized_location()? } else { Loc::UNKNOWN },
            ));
        }
        let line = self.line_or_column()?;
        let start = Position { file, line, column: if self.eat(":") { self.line_or_column()? } else { 0 } };
        if !self.eat("to") {
            return Ok(LocKind::File(start));
        }
        let end_line = if self.sees(":") { line } else { self.line_or_column()? };
        self.expect(":")?;
        Ok(LocKind::Range(start, end_line, self.line_or_column()?))
    }
}
