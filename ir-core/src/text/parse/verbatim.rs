//! Types and attributes whose syntax is foreign code. They are kept as text.

use std::fmt::Write;

use super::Parser;
use crate::define::Datum;
use crate::{Error, Name, Result, limits};

impl Parser {
    /// What follows a mnemonic: `<…>` right after it, or in `!dialect<mnemonic …>` all before the last `>`.
    pub(super) fn verbatim_body(&mut self, wrapped: bool) -> Result<Name> {
        let (start, mut length) = (self.last_end, 0);
        while wrapped && self.ahead(length) != b'>' {
            length = self.balanced(length)?;
        }
        if !wrapped && self.sees("<") && self.at == start {
            length = self.balanced(0)?;
        }
        if length == 0 {
            return Ok(Name::new(""));
        }
        let space = if self.at > start { " " } else { "" };
        self.text_with_aliases_written_out(space, length)
    }

    /// The same where the mnemonic is left out, which only works for `<…>`.
    pub(super) fn stripped_verbatim_body(&mut self, name: &str) -> Result<Name> {
        if !self.sees("<") {
            return Err(self.error(format!("the syntax of '{name}' needs code, so write it with its dialect's prefix")));
        }
        self.text_with_aliases_written_out("", self.balanced(0)?)
    }

    /// Takes that many bytes. An alias would not mean the same in the output, so it is replaced.
    pub(super) fn text_with_aliases_written_out(&mut self, before: &str, length: usize) -> Result<Name> {
        let (loc, end, mut text) = (self.loc(), self.at + length, before.to_owned());
        while let Some(distance) = memchr::memchr3(b'#', b'!', b'"', &self.text.as_bytes()[self.at..end]) {
            text.push_str(&self.text[self.at..self.at + distance]);
            self.at += distance;
            let length = if self.peek() == b'"' { self.string_length(0)? } else { self.prefixed_length().unwrap_or(1) };
            let token = &self.text[self.at..end.min(self.at + length)];
            if self.aliases.contains_key(token) && self.ahead(length) != b'<' {
                _ = match self.alias(token, loc)? {
                    Datum::Type(ty) => write!(text, "{ty}"),
                    attr => write!(text, "{}", attr.get::<crate::Attr>()),
                };
            } else {
                text.push_str(token);
            }
            self.at += token.len();
            if text.len() as u64 > limits::EXPANDED_PARTS {
                return Err(Error::new(
                    loc,
                    format!("written out, this is past the limit of {} bytes", limits::EXPANDED_PARTS),
                ));
            }
        }
        text.push_str(&self.text[self.at..end]);
        self.advance(end - self.at);
        Ok(Name::new(text.trim_end()))
    }
}
