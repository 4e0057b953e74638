//! Tokens.

use super::Parser;
use crate::text::{SUFFIX, WORD, is_in, is_word_start};
use crate::{Error, Int, Loc, Name, Result, limits};

/// A number as written, before its type is known.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub text: &'static str,
    pub negative: bool,
    pub form: NumberForm,
    pub loc: Loc,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum NumberForm {
    Decimal,
    Hex,
    Float,
}

impl Number {
    pub fn magnitude(self) -> Result<Int> {
        let value = match self.form {
            _ if self.text.len() > limits::LITERAL_WIDTH as usize / 3 => {
                return Err(Error::new(
                    self.loc,
                    format!("the number is past the limit of {} bits", limits::LITERAL_WIDTH),
                ));
            }
            NumberForm::Decimal => Int::parse(self.text, 10),
            NumberForm::Hex => Int::parse(&self.text[2..], 16),
            NumberForm::Float => None,
        };
        value.ok_or_else(|| Error::new(self.loc, "expected an integer, not a floating-point number"))
    }

    pub fn value(self) -> Result<Int> {
        self.magnitude().map(|magnitude| if self.negative { -&magnitude } else { magnitude })
    }
}

impl Parser {
    /// The byte that far ahead, or 0 past the end.
    #[inline]
    pub(super) fn ahead(&self, distance: usize) -> u8 {
        self.text.as_bytes().get(self.at + distance).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn peek(&self) -> u8 {
        self.ahead(0)
    }

    #[inline]
    pub(super) fn rest(&self) -> &'static [u8] {
        &self.text.as_bytes()[self.at..]
    }

    pub(super) fn at_end(&self) -> bool {
        self.at >= self.text.len()
    }

    /// Moves past a token of that length, and the space and comments after it.
    #[inline]
    pub(super) fn advance(&mut self, length: usize) {
        let bytes = self.text.as_bytes();
        let mut at = self.at + length;
        self.last_end = at;
        loop {
            match bytes.get(at) {
                Some(b' ' | b'\n' | b'\t' | b'\r') => at += 1,
                Some(b'/') if bytes.get(at + 1) == Some(&b'/') => {
                    at = memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
                }
                _ => break,
            }
        }
        self.at = at;
    }

    #[inline]
    pub(super) fn take(&mut self, length: usize) -> &'static str {
        let token = &self.text[self.at..self.at + length];
        self.advance(length);
        token
    }

    /// Where the run of bytes that `belongs` accepts, from that far ahead, ends.
    #[inline]
    pub(super) fn run(&self, from: usize, belongs: impl Fn(u8) -> bool) -> usize {
        let rest = self.rest();
        let mut length = from;
        while rest.get(length).is_some_and(|byte| belongs(*byte)) {
            length += 1;
        }
        length
    }

    /// The word that comes next, or an empty string.
    #[inline]
    pub fn peek_keyword(&self) -> &'static str {
        if is_word_start(self.peek()) {
            &self.text[self.at..self.at + self.run(1, |byte| is_in(byte, WORD))]
        } else {
            ""
        }
    }

    /// Whether that keyword or punctuation comes next.
    #[inline]
    pub fn sees(&self, token: &str) -> bool {
        match *token.as_bytes() {
            [b'-'] => self.peek() == b'-' && self.ahead(1) != b'>',
            [b'{'] => self.peek() == b'{' && !self.rest().starts_with(b"{-#"),
            [only] if !is_word_start(only) => self.peek() == only,
            [first, ..] => {
                let whole = || !is_word_start(first) || !is_in(self.ahead(token.len()), WORD);
                self.peek() == first && self.rest().starts_with(token.as_bytes()) && whole()
            }
            [] => true,
        }
    }

    /// Moves past the keyword or punctuation, if it comes next.
    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let seen = self.sees(token);
        if seen {
            self.advance(token.len());
        }
        seen
    }

    /// Reads this token, or fails and names it.
    #[inline]
    pub fn expect(&mut self, token: &str) -> Result<()> {
        match self.eat(token) {
            true => Ok(()),
            false if token.starts_with(char::is_alphabetic) => Err(self.expected_word(format_args!("'{token}'"))),
            false => Err(self.expected(format_args!("'{token}'"))),
        }
    }

    /// Reads a bare word.
    pub fn keyword(&mut self) -> Result<&'static str> {
        match self.peek_keyword().len() {
            0 => Err(self.expected("a keyword")),
            length => Ok(self.take(length)),
        }
    }

    /// A keyword or a string.
    pub fn keyword_or_string(&mut self) -> Result<&'static str> {
        if self.sees("\"") { self.string().map(Name::as_str) } else { self.keyword() }
    }

    /// The length of the name that starts with the next byte, which is `%`, `^`, `#` or `!`.
    #[inline]
    pub(super) fn prefixed_length(&self) -> Result<usize> {
        match self.ahead(1) {
            b'0'..=b'9' => Ok(self.run(2, |byte| byte.is_ascii_digit())),
            first if is_in(first, SUFFIX) => Ok(self.run(2, |byte| is_in(byte, SUFFIX))),
            _ => Err(self.error(format!("expected a name after '{}'", char::from(self.peek())))),
        }
    }

    /// A name with its prefix.
    #[inline]
    pub(super) fn prefixed(&mut self, prefix: u8, what: &str) -> Result<&'static str> {
        if self.peek() != prefix {
            return Err(self.expected(what));
        }
        Ok(self.take(self.prefixed_length()?))
    }

    /// Whether a number comes next.
    pub fn sees_number(&self) -> bool {
        self.peek().is_ascii_digit() || self.sees("-")
    }

    #[inline]
    pub(super) fn number(&mut self) -> Result<Number> {
        let negative = self.eat("-");
        let (loc, digit) = (self.loc(), |byte: u8| byte.is_ascii_digit());
        let (mut length, mut form) = (self.run(0, digit), NumberForm::Decimal);
        if length == 0 {
            return Err(self.expected_word("a number"));
        } else if self.rest().starts_with(b"0x") && self.ahead(2).is_ascii_hexdigit() {
            (length, form) = (self.run(2, |byte| byte.is_ascii_hexdigit()), NumberForm::Hex);
        } else if self.ahead(length) == b'.' {
            (length, form) = (self.run(length + 1, digit), NumberForm::Float);
            let digits = length + 1 + usize::from(matches!(self.ahead(length + 1), b'+' | b'-'));
            if matches!(self.ahead(length), b'e' | b'E') && digit(self.ahead(digits)) {
                length = self.run(digits, digit);
            }
        }
        Ok(Number { text: self.take(length), negative, form, loc })
    }

    /// Reads an integer, with or without a minus.
    pub fn integer(&mut self) -> Result<i64> {
        let number = self.number()?;
        number.value()?.to_i64().ok_or_else(|| Error::new(number.loc, "the integer does not fit 64 bits"))
    }

    /// An integer of any size.
    pub fn int(&mut self) -> Result<Int> {
        self.number()?.value()
    }

    /// Reads a float, with or without a minus.
    pub fn float(&mut self) -> Result<f64> {
        let number = self.number()?;
        if number.form == NumberForm::Decimal {
            return Ok(number.value()?.to_f64());
        }
        Ok(f64::from_bits(number.float_bits(crate::FloatKind::F64)? as u64))
    }

    /// The length of the string that starts that far ahead, with its quotes.
    pub(super) fn string_length(&self, from: usize) -> Result<usize> {
        let (rest, mut length) = (&self.rest()[from..], 1);
        loop {
            match rest.get(length..).and_then(|tail| memchr::memchr3(b'"', b'\\', b'\n', tail)) {
                Some(distance) if rest[length + distance] == b'"' => return Ok(length + distance + 1),
                Some(distance) if rest[length + distance] == b'\\' => length += distance + 2,
                _ => return Err(Error::new(self.loc_at(self.at + from), "the string has no closing '\"'")),
            }
        }
    }

    pub(super) fn string_bytes(&mut self) -> Result<std::borrow::Cow<'static, [u8]>> {
        if self.peek() != b'"' {
            return Err(self.expected("a string"));
        }
        let (start, length) = (self.at + 1, self.string_length(0)?);
        let raw = &self.take(length).as_bytes()[1..length - 1];
        if memchr::memchr(b'\\', raw).is_none() {
            return Ok(raw.into());
        }
        let (mut bytes, mut rest) = (Vec::new(), raw);
        loop {
            let hex = |digit: &u8| char::from(*digit).to_digit(16).unwrap_or(0) as u8;
            let (byte, length) = match rest {
                [] => return Ok(bytes.into()),
                [b'\\', b'n', ..] => (b'\n', 2),
                [b'\\', b't', ..] => (b'\t', 2),
                [b'\\', same @ (b'"' | b'\\'), ..] => (*same, 2),
                [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                    (hex(high) << 4 | hex(low), 3)
                }
                [b'\\', ..] => {
                    return Err(Error::new(self.loc_at(start + raw.len() - rest.len()), "unknown escape in a string"));
                }
                [byte, ..] => (*byte, 1),
            };
            bytes.push(byte);
            rest = &rest[length..];
        }
    }

    /// A string, which must be UTF-8.
    pub fn string(&mut self) -> Result<Name> {
        let loc = self.loc();
        str::from_utf8(&self.string_bytes()?).map(Name::new).map_err(|_| Error::new(loc, "this string must be UTF-8"))
    }

    /// `@name` or `@"name"`.
    pub fn symbol_name(&mut self) -> Result<Name> {
        if self.peek() != b'@' || !(is_word_start(self.ahead(1)) || self.ahead(1) == b'"') {
            return Err(self.expected("a symbol's name, such as '@f'"));
        }
        self.at += 1;
        self.keyword_or_string().map(Name::new)
    }

    /// Where the brackets that open that far ahead are balanced.
    pub(super) fn balanced(&self, from: usize) -> Result<usize> {
        let (mut length, mut closers) = (from, Vec::new());
        loop {
            match self.ahead(length) {
                b'"' => length += self.string_length(length)? - 1,
                b'-' if self.ahead(length + 1) == b'>' => length += 1,
                b'(' => closers.push(b')'),
                open @ (b'<' | b'[' | b'{') => closers.push(open + 2),
                close if Some(&close) == closers.last() => drop(closers.pop()),
                b')' | b'>' | b']' | b'}' | 0 => return Err(self.error("the brackets here are not balanced")),
                _ => {}
            }
            length += 1;
            if closers.is_empty() {
                return Ok(length);
            }
        }
    }
}
