//! Types.

use rustc_hash::FxHashMap;

use super::{Parser, nested};
use crate::define::{IntoDatum, Scope};
use crate::schema::Constraint;
use crate::{Attr, AttrKind, ComplexType, DYNAMIC, Error, FloatKind, List, Loc, MemRefType, RankedTensorType, Result};
use crate::{Name, Signedness, Type, TypeKind, VectorType, limits};

const LONGEST_RECALLED: usize = 160;

fn integer_keyword(word: &str) -> Option<(&str, Signedness)> {
    let prefixes = [("i", Signedness::Signless), ("si", Signedness::Signed), ("ui", Signedness::Unsigned)];
    let found = prefixes.into_iter().find_map(|(prefix, signedness)| Some((word.strip_prefix(prefix)?, signedness)));
    found.filter(|(digits, _)| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Holds a parameter of a builtin type or attribute to what its spec says.
pub(super) fn check_parameter(loc: Loc, what: &str, value: impl IntoDatum, constraint: &Constraint) -> Result<()> {
    match Scope::detached().satisfies(value.into_datum(), &constraint.holds) {
        true => Ok(()),
        false => Err(Error::new(loc, format!("{what} must be {}", constraint.summary))),
    }
}

impl Parser {
    /// Whether a type comes next.
    pub fn sees_type(&self) -> bool {
        let word = self.peek_keyword();
        matches!(self.peek(), b'(' | b'!')
            || matches!(word, "index" | "none" | "complex" | "tuple" | "vector" | "tensor" | "memref")
            || integer_keyword(word).is_some()
            || FloatKind::named(word).is_some()
    }

    /// Reads any type.
    #[inline]
    pub fn ty(&mut self) -> Result<Type> {
        let word = self.peek_keyword();
        let common = match word {
            "i64" => Type::I64,
            "i32" => Type::I32,
            "index" => Type::INDEX,
            "f64" => Type::F64,
            "f32" => Type::F32,
            "i1" => Type::I1,
            "i8" => Type::I8,
            _ => return self.recalled_type("", |p| p.other_type(word)),
        };
        self.advance(word.len());
        Ok(common)
    }

    /// The text up to the `>` that ends a short type, unless it has names, whose meaning may depend on the place.
    fn plain_type_text(&self) -> Option<&'static str> {
        let mut open = 0;
        for (index, byte) in self.rest().iter().take(LONGEST_RECALLED).enumerate() {
            match byte {
                b'<' => open += 1,
                b'>' if open == 1 => return Some(&self.text[self.at..=self.at + index]),
                b'>' if open > 1 => open -= 1,
                b'!' if index == 0 => {}
                b' ' | b',' | b')' if open == 0 => return None,
                b'>' | b'"' | b'#' | b'!' | b'/' | b'\n' => return None,
                _ => {}
            }
        }
        None
    }

    /// A module has few types, and spells each many times.
    pub(super) fn recalled_type(&mut self, kind: &str, read: impl FnOnce(&mut Self) -> Result<Type>) -> Result<Type> {
        let text = self.plain_type_text().filter(|_| !self.sees("("));
        let known: &FxHashMap<(&str, &str), Type> = &self.known_types;
        if let Some((length, ty)) = text.and_then(|text| Some((text.len(), *known.get(&(kind, text))?))) {
            self.parts = self.parts.saturating_add(1);
            self.advance(length);
            return Ok(ty);
        }
        let (start, ty) = (self.at, nested(self, read)?);
        if let Some(text) = text.filter(|text| start + text.len() == self.last_end) {
            self.known_types.insert((Name::new(kind).as_str(), text), ty);
        }
        Ok(ty)
    }

    /// One type or more, with commas between.
    pub fn types(&mut self) -> Result<List<Type>> {
        let mut types = List::new();
        loop {
            types.push(self.ty()?);
            if !self.eat(",") {
                return Ok(types);
            }
        }
    }

    /// `: type`.
    pub fn colon_type(&mut self) -> Result<Type> {
        self.expect(":")?;
        self.ty()
    }

    fn parenthesized_types(&mut self) -> Result<List<Type>> {
        self.expect("(")?;
        let types = if self.sees(")") { List::new() } else { self.types()? };
        self.expect(")")?;
        Ok(types)
    }

    /// `-> type`, `-> (types)` or nothing.
    pub fn arrow_types(&mut self) -> Result<List<Type>> {
        match self.eat("->") {
            false => Ok(List::new()),
            true if self.sees("(") => self.parenthesized_types(),
            true => Ok(smallvec::smallvec![self.ty()?]),
        }
    }

    /// The inputs and results of a function type.
    pub fn signature(&mut self) -> Result<(List<Type>, List<Type>)> {
        if !self.sees("(") {
            let (loc, ty) = (self.loc(), self.ty()?);
            let TypeKind::Function { inputs, results } = ty.kind() else {
                return Err(Error::new(loc, "expected a function type"));
            };
            return Ok((inputs[..].into(), results[..].into()));
        }
        let inputs = self.parenthesized_types()?;
        if !self.sees("->") {
            return Err(self.expected("'->' in a function type"));
        }
        Ok((inputs, self.arrow_types()?))
    }

    fn other_type(&mut self, word: &'static str) -> Result<Type> {
        let loc = self.loc();
        if self.sees("(") {
            return self.signature().map(|(inputs, results)| Type::function(&inputs, &results));
        } else if self.sees("!") {
            return self.dialect_type();
        } else if !self.sees_type() {
            return Err(self.expected("a type"));
        }
        self.advance(word.len());
        if let Some((digits, signedness)) = integer_keyword(word) {
            let too_wide = || Error::new(loc, format!("integer width is limited to {} bits", limits::INTEGER_WIDTH));
            let width = digits.parse().ok().filter(|width| *width <= limits::INTEGER_WIDTH).ok_or_else(too_wide)?;
            return Ok(Type::new(TypeKind::Integer(width, signedness)));
        } else if let Some(kind) = FloatKind::named(word) {
            return Ok(Type::new(TypeKind::Float(kind)));
        } else if word == "none" {
            return Ok(Type::NONE);
        }
        self.expect("<")?;
        let kind = match word {
            "complex" => TypeKind::Complex(self.constrained_type("a part of a complex number", ComplexType::ELEMENT)?),
            "tuple" => TypeKind::Tuple(if self.sees(">") { Box::default() } else { self.types()?[..].into() }),
            "vector" => self.vector_type()?,
            "tensor" => self.tensor_type()?,
            _ => self.memref_type()?,
        };
        self.expect(">")?;
        Ok(Type::new(kind))
    }

    pub(super) fn constrained_type(&mut self, what: &str, constraint: &Constraint) -> Result<Type> {
        let (loc, ty) = (self.loc(), self.ty()?);
        check_parameter(loc, what, ty, constraint).map(|()| ty)
    }

    /// A size, read as decimal even if an `x` follows a zero.
    fn size(&mut self) -> Result<i64> {
        let (loc, length) = (self.loc(), self.run(0, |byte| byte.is_ascii_digit()));
        self.take(length).parse().map_err(|_| Error::new(loc, "expected a size that fits 63 bits"))
    }

    fn times(&mut self) -> Result<()> {
        if self.peek() != b'x' {
            return Err(self.expected("'x' after a size"));
        }
        self.advance(1);
        Ok(())
    }

    /// Sizes, each followed by `x`; nothing for `*x`.
    fn dimensions(&mut self) -> Result<Option<Box<[i64]>>> {
        if self.eat("*") {
            return self.times().map(|()| None);
        }
        let mut shape = List::new();
        while self.peek().is_ascii_digit() || self.sees("?") {
            shape.push(if self.eat("?") { DYNAMIC } else { self.size()? });
            self.times()?;
        }
        Ok(Some(shape[..].into()))
    }

    fn vector_type(&mut self) -> Result<TypeKind> {
        let (loc, mut shape, mut scalable) = (self.loc(), Vec::new(), Vec::new());
        while self.peek().is_ascii_digit() || self.sees("[") {
            scalable.push(self.eat("["));
            shape.push(self.size()?);
            if scalable.last() == Some(&true) {
                self.expect("]")?;
            }
            self.times()?;
        }
        check_parameter(loc, "a vector's sizes", &shape[..], VectorType::SHAPE)?;
        if shape.iter().try_fold(1i64, |count, size| count.checked_mul(*size)).is_none() {
            return Err(Error::new(loc, "a vector has more elements than 63 bits can count"));
        }
        let element = self.constrained_type("a vector's element", VectorType::ELEMENT)?;
        Ok(TypeKind::Vector { shape: shape.into(), scalable: scalable.into(), element })
    }

    fn tensor_type(&mut self) -> Result<TypeKind> {
        let shape = self.dimensions()?;
        let element = self.constrained_type("a tensor's element", RankedTensorType::ELEMENT)?;
        let Some(shape) = shape else { return Ok(TypeKind::UnrankedTensor(element)) };
        Ok(TypeKind::Tensor { shape, element, encoding: self.eat(",").then(|| self.attr()).transpose()? })
    }

    fn memref_type(&mut self) -> Result<TypeKind> {
        let shape = self.dimensions()?;
        let element = self.constrained_type("a memref's element", MemRefType::ELEMENT)?;
        let (mut layout, mut space) = (None::<Attr>, None::<Attr>);
        while self.eat(",") {
            let (loc, attr) = (self.loc(), self.attr()?);
            let rank = match attr.kind() {
                AttrKind::AffineMap(map) => Some(map.dims as usize),
                AttrKind::Strided { strides, .. } => Some(strides.len()),
                _ if MemRefType::can_be_in(attr) => None,
                _ => return Err(Error::new(loc, format!("{attr} is neither a layout nor a memory space"))),
            };
            let mistake = match (rank, &shape) {
                _ if space.is_some() => "the memory space must come last",
                (None, _) => {
                    space = Some(attr);
                    continue;
                }
                (Some(_), None) => "an unranked memref has no layout",
                (Some(rank), Some(shape)) if rank != shape.len() => "the layout's rank is not that of the memref",
                _ if layout.replace(attr).is_some() => "a memref has one layout",
                _ => continue,
            };
            return Err(Error::new(loc, mistake));
        }
        let layout = layout.filter(|layout| !layout.as_affine_map().is_some_and(|map| map.is_identity()));
        let space = space.filter(|space| space.as_i64() != Some(0));
        Ok(match shape {
            Some(shape) => TypeKind::MemRef { shape, element, layout, space },
            None => TypeKind::UnrankedMemRef { element, space },
        })
    }
}
