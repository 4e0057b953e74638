//! Attributes.

use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;

use super::scan::{Number, NumberForm};
use super::{Parser, nested};
use crate::{Attr, AttrKind, DYNAMIC, Error, FloatKind, Int, Name, Result, Signedness, Type, TypeKind, limits};

const ATTRIBUTE_KEYWORDS: [&str; 12] = [
    "true",
    "false",
    "unit",
    "affine_map",
    "affine_set",
    "array",
    "dense",
    "dense_resource",
    "sparse",
    "strided",
    "loc",
    "distinct",
];

impl Number {
    pub(super) fn float_bits(self, kind: FloatKind) -> Result<u128> {
        let mistake = match self.form {
            NumberForm::Float => {
                let magnitude: f64 =
                    self.text.parse().map_err(|_| Error::new(self.loc, "invalid floating-point number"))?;
                return Ok(kind.encode(if self.negative { -magnitude } else { magnitude }));
            }
            NumberForm::Decimal => "a floating-point value needs a '.': this is an integer",
            NumberForm::Hex if self.negative => "a floating-point value in hexadecimal has no sign",
            NumberForm::Hex => {
                let bits = self.magnitude()?;
                match bits.to_u128().filter(|_| bits == bits.unsigned(kind.width())) {
                    Some(bits) => return Ok(bits),
                    None => "the hexadecimal value has more bits than its type",
                }
            }
        };
        Err(Error::new(self.loc, mistake))
    }

    /// The value, if it is in the type's range. A signless type takes both the signed and the unsigned one.
    pub(super) fn int_of(self, ty: Type) -> Result<Int> {
        let (width, signedness) = match ty.kind() {
            TypeKind::Integer(width, signedness) => (*width, *signedness),
            TypeKind::Index => (64, Signedness::Signed),
            _ => return Err(Error::new(self.loc, format!("a number cannot have the type '{ty}'"))),
        };
        if width > limits::LITERAL_WIDTH {
            return Err(Error::new(
                self.loc,
                format!("a constant's width is limited to {} bits", limits::LITERAL_WIDTH),
            ));
        }
        let value = self.value()?;
        let fits = signedness != Signedness::Unsigned && value.signed(width) == value
            || signedness != Signedness::Signed && value.unsigned(width) == value;
        if fits { Ok(value) } else { Err(Error::new(self.loc, format!("the integer is out of range for '{ty}'"))) }
    }

    fn attr_of(self, ty: Type) -> Result<Attr> {
        match ty.float_kind() {
            Some(kind) => Ok(Attr::new(AttrKind::Float(self.float_bits(kind)?, ty))),
            None => Ok(Attr::int(self.int_of(ty)?, ty)),
        }
    }
}

impl Parser {
    /// Whether an attribute comes next.
    pub fn sees_attr(&self) -> bool {
        matches!(self.peek(), b'#' | b'"' | b'@' | b'[')
            || self.sees("{")
            || self.sees_number()
            || ATTRIBUTE_KEYWORDS.contains(&self.peek_keyword())
            || self.sees_type()
    }

    /// Reads any attribute.
    pub fn attr(&mut self) -> Result<Attr> {
        self.attr_of(None)
    }

    /// An attribute that, if `ty` is given, is written without its `: type`.
    pub fn attr_of(&mut self, ty: Option<Type>) -> Result<Attr> {
        if self.sees_number() {
            let number = self.number()?;
            let default = if number.form == NumberForm::Float { Type::F64 } else { Type::I64 };
            return number.attr_of(self.trailing_type(ty)?.unwrap_or(default));
        }
        nested(self, |p| p.other_attr(ty))
    }

    pub(super) fn trailing_type(&mut self, known: Option<Type>) -> Result<Option<Type>> {
        if known.is_none() && self.eat(":") { self.ty().map(Some) } else { Ok(known) }
    }

    fn other_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let (loc, word) = (self.loc(), self.peek_keyword());
        if ATTRIBUTE_KEYWORDS.contains(&word) {
            self.advance(word.len());
        }
        Ok(match (self.peek(), word) {
            (_, "true" | "false") => Attr::bool(word == "true"),
            (_, "unit") => Attr::unit(),
            (_, "affine_map") => self.angled(Parser::affine_map)?.into(),
            (_, "affine_set") => self.angled(Parser::integer_set)?.into(),
            (_, "array") => self.angled(Parser::dense_array)?,
            (_, "dense") => self.dense(loc, ty)?,
            (_, "sparse") => self.sparse(loc, ty)?,
            (_, "dense_resource") => {
                let key = self.angled(Parser::keyword_or_string)?;
                Attr::new(AttrKind::DenseResource(self.elements_type(ty)?, key.into()))
            }
            (_, "strided") => self.angled(Parser::strided)?,
            (_, "loc") => Attr::new(AttrKind::Location(self.parenthesized_location()?)),
            (_, "distinct") => self.distinct()?,
            (b'#', _) => self.dialect_attr(ty)?,
            (b'[', _) => Attr::array(&self.list("[", "]", Parser::attr)?),
            (b'{', _) => Attr::dictionary(self.entries()?),
            (b'"', _) => {
                let bytes = self.string_bytes()?;
                Attr::new(AttrKind::String(bytes.into(), self.trailing_type(ty)?.filter(|ty| *ty != Type::NONE)))
            }
            (b'@', _) => {
                let (root, mut nested) = (self.symbol_name()?, Vec::new());
                while self.eat("::") {
                    nested.push(self.symbol_name()?);
                }
                Attr::new(AttrKind::SymbolRef(root, nested.into()))
            }
            _ if self.sees_type() => Attr::of_type(self.ty()?),
            _ => return Err(self.expected("an attribute")),
        })
    }

    /// `<…>`.
    pub fn angled<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect("<")?;
        let value = read(self)?;
        self.expect(">")?;
        Ok(value)
    }

    /// `{name = value, flag}`.
    pub(super) fn entries(&mut self) -> Result<Vec<(Name, Attr)>> {
        let entries = self.list("{", "}", |p| {
            if p.peek_keyword().is_empty() && !p.sees("\"") {
                return Err(p.expected("an attribute's name"));
            }
            let (loc, name) = (p.loc(), p.keyword_or_string()?);
            if name.is_empty() {
                return Err(Error::new(loc, "an attribute's name cannot be empty"));
            }
            Ok((loc, Name::new(name), if p.eat("=") { p.attr()? } else { Attr::unit() }))
        })?;
        if entries.len() > 1
            && let Some((loc, name, _)) = entries.iter().duplicates_by(|(_, name, _)| *name).next()
        {
            return Err(Error::new(*loc, format!("duplicate key '{name}' in a dictionary")));
        }
        Ok(entries.into_iter().map(|(_, name, attr)| (name, attr)).collect())
    }

    /// Reads `{name = value, …}`, if a brace comes next.
    pub fn maybe_dictionary(&mut self) -> Result<Option<Attr>> {
        self.sees("{").then(|| self.entries().map(Attr::dictionary)).transpose()
    }

    fn array_element(&mut self, element: Type) -> Result<i64> {
        if let Some(truth) = ["false", "true"].into_iter().position(|word| element == Type::I1 && self.eat(word)) {
            return Ok(truth as i64);
        }
        let number = self.number()?;
        match (element.float_kind(), element.int_width()) {
            (Some(kind), _) => Ok(number.float_bits(kind)? as i64),
            (_, Some(1)) => Err(Error::new(number.loc, "expected 'true' or 'false'")),
            _ => Ok(Attr::int(number.int_of(element)?, element)
                .as_int()
                .and_then(|value| value.signed(64).to_i64())
                .unwrap_or(0)),
        }
    }

    fn dense_array(&mut self) -> Result<Attr> {
        let element = self.constrained_type("an array's element", crate::DenseArrayAttr::ELEMENT)?;
        let values = if self.eat(":") { self.separated(|p| p.array_element(element))? } else { Vec::new() };
        Ok(Attr::dense_array(element, &values))
    }

    /// A dense array, as `[1, 2]`.
    pub fn bracketed_array(&mut self, element: Type) -> Result<Attr> {
        Ok(Attr::dense_array(element, &self.list("[", "]", |p| p.array_element(element))?))
    }

    fn strided(&mut self) -> Result<Attr> {
        let number = |p: &mut Parser| if p.eat("?") { Ok(DYNAMIC) } else { p.integer() };
        let (strides, mut offset) = (self.list("[", "]", number)?.into(), 0);
        if self.eat(",") {
            self.expect("offset")?;
            self.expect(":")?;
            offset = number(self)?;
        }
        Ok(Attr::new(AttrKind::Strided { strides, offset }))
    }

    fn distinct(&mut self) -> Result<Attr> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        self.expect("[")?;
        let (loc, number) = (self.loc(), self.integer()?);
        self.expect("]")?;
        let inner = self.angled(|p| if p.sees(">") { Ok(Attr::unit()) } else { p.attr() })?;
        let fresh = || Attr::new(AttrKind::Distinct(NEXT.fetch_add(1, Ordering::Relaxed), inner));
        let attr = *self.distinct.entry(number).or_insert_with(fresh);
        match attr.kind() {
            AttrKind::Distinct(_, first) if *first == inner => Ok(attr),
            _ => Err(Error::new(loc, format!("distinct[{number}] refers to another attribute before this"))),
        }
    }
}
