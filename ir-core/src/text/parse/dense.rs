//! `dense<…>` and `sparse<…>`. The type comes after the elements, so they are skipped and then read.

use super::types::check_parameter;
use super::{Parser, nested};
use crate::builtin::dense::{element_size, parts};
use crate::{Attr, AttrKind, Dense, DenseElementsAttr, Error, Int, Loc, Result, Type};

/// The elements that a literal held, and the shape of its brackets.
#[derive(Default)]
struct Literal {
    bytes: Vec<u8>,
    strings: Vec<Attr>,
    shape: Vec<i64>,
    /// How many brackets are around each element.
    rank: Option<usize>,
}

impl Parser {
    pub(super) fn elements_type(&mut self, known: Option<Type>) -> Result<Type> {
        let loc = self.loc();
        let ty = known.map_or_else(|| self.colon_type(), Ok)?;
        check_parameter(loc, "the type of elements", ty, DenseElementsAttr::TY).map(|()| ty)
    }

    /// Reads `<…> : type`, by calling `read` inside the brackets with the type.
    fn with_elements_type<T>(
        &mut self,
        known: Option<Type>,
        read: impl FnOnce(&mut Self, Type) -> Result<T>,
    ) -> Result<T> {
        let (start, mut length) = (self.at, 0);
        if !self.sees("<") {
            return Err(self.expected("'<'"));
        }
        loop {
            let Some(distance) = memchr::memchr3(b'>', b'"', b'/', &self.rest()[length..]) else {
                return Err(self.error("the elements have no closing '>'"));
            };
            length += distance;
            match self.ahead(length) {
                b'>' => break,
                b'"' => length += self.string_length(length)?,
                _ => length = self.run(length, |byte| byte != b'\n'),
            }
        }
        self.advance(length + 1);
        let ty = self.elements_type(known)?;
        let end = (std::mem::replace(&mut self.at, start), self.last_end);
        let value = self.angled(|p| read(p, ty))?;
        (self.at, self.last_end) = end;
        Ok(value)
    }

    fn scalar(&mut self, ty: Type, bytes: &mut Vec<u8>) -> Result<()> {
        let width = ty.bit_width().unwrap_or(0);
        if let Some(truth) = ["false", "true"].into_iter().position(|word| width == 1 && self.eat(word)) {
            bytes.push(truth as u8);
        } else if let Some(kind) = ty.float_kind() {
            bytes.extend(&self.number()?.float_bits(kind)?.to_le_bytes()[..width.div_ceil(8) as usize]);
        } else {
            self.number()?.int_of(ty)?.write_bytes(width, bytes);
        }
        Ok(())
    }

    fn literal(&mut self, element: Type, depth: usize, out: &mut Literal) -> Result<()> {
        let ragged = |loc| Error::new(loc, "the elements' brackets are not all of one shape");
        let loc = self.loc();
        if self.sees("[") {
            if out.shape.len() == depth {
                out.shape.push(-1);
            }
            let count = nested(self, |p| p.list("[", "]", |p| p.literal(element, depth + 1, out)))?.len() as i64;
            let first = std::mem::replace(&mut out.shape[depth], count);
            let fits = (first == -1 || first == count) && out.rank.is_none_or(|rank| depth < rank);
            return if fits { Ok(()) } else { Err(ragged(loc)) };
        } else if *out.rank.get_or_insert(depth) != depth || out.shape.len() != depth {
            return Err(ragged(loc));
        }
        match parts(element) {
            (part, _) if part.bit_width().is_none() => out.strings.push(Attr::string(self.string_bytes()?)),
            (part, 1) => self.scalar(part, &mut out.bytes)?,
            (part, _) => {
                for before in ["(", ","] {
                    self.expect(before)?;
                    self.scalar(part, &mut out.bytes)?;
                }
                self.expect(")")?;
            }
        }
        Ok(())
    }

    fn hex_elements(&mut self, ty: Type, size: usize) -> Result<Attr> {
        let (loc, text, count) = (self.loc(), self.string_bytes()?, ty.element_count().unwrap_or(0) as usize);
        let bytes = const_hex::decode(&text).ok().filter(|_| text.starts_with(b"0x"));
        let mut bytes = bytes.ok_or_else(|| Error::new(loc, "expected '0x' and pairs of hexadecimal digits"))?;
        let width = parts(ty.element()).0.bit_width().unwrap_or(8);
        let packed = ty.element().int_width() == Some(1);
        if packed && matches!(bytes[..], [0 | 0xff]) {
            bytes[0] &= 1;
        } else if packed && bytes.len() == count.div_ceil(8) {
            bytes = (0..count).map(|index| bytes[index / 8] >> (index % 8) & 1).collect();
        } else if packed && bytes.len() == count && bytes.iter().all(|byte| *byte <= 1) {
            // MLIR after 22, and so JAX, gives each boolean a byte.
        } else if packed || bytes.len() != size && Some(bytes.len()) != count.checked_mul(size) {
            return Err(Error::new(loc, format!("{} bytes are not the elements of '{ty}'", bytes.len())));
        } else if !width.is_multiple_of(8) {
            let parts = std::mem::take(&mut bytes);
            parts
                .chunks(width.div_ceil(8) as usize)
                .for_each(|part| Int::from_bytes(part).write_bytes(width, &mut bytes));
        }
        Ok(Dense::from_bytes(ty, bytes).into())
    }

    /// Elements of the type that `shaped` gives for the shape of their brackets.
    fn elements(&mut self, loc: Loc, element: Type, shaped: impl Fn(Option<&[i64]>) -> Type) -> Result<Attr> {
        if let Some(size) = element_size(element).filter(|_| self.sees("\"")) {
            return self.hex_elements(shaped(None), size);
        }
        let (mut out, empty) = (Literal::default(), self.sees(">"));
        if !empty {
            self.literal(element, 0, &mut out)?;
        }
        let ty = shaped(Some(&out.shape[..]).filter(|shape| !shape.is_empty()));
        if empty && ty.element_count() != Some(0) || !out.shape.is_empty() && ty.shape() != Some(&out.shape) {
            return Err(Error::new(
                loc,
                format!("the elements have the shape {:?}, which is not that of '{ty}'", out.shape),
            ));
        }
        if element_size(element).is_some() {
            return Ok(Dense::from_bytes(ty, out.bytes).into());
        } else if out.strings.windows(2).all(|pair| pair[0] == pair[1]) {
            out.strings.truncate(1);
        }
        Ok(Attr::new(AttrKind::DenseStrings(ty, out.strings.into())))
    }

    pub(super) fn dense(&mut self, loc: Loc, known: Option<Type>) -> Result<Attr> {
        self.with_elements_type(known, |p, ty| p.elements(loc, ty.element(), |_| ty))
    }

    pub(super) fn sparse(&mut self, loc: Loc, known: Option<Type>) -> Result<Attr> {
        self.with_elements_type(known, |p, ty| {
            let (shape, empty) = (ty.shape().unwrap_or(&[]), p.sees(">"));
            let default = [i64::from(!empty), shape.len() as i64];
            let indices = p.elements(loc, Type::I64, |found| Type::tensor(found.unwrap_or(&default), Type::I64))?;
            let index_shape = indices.ty().and_then(Type::shape).unwrap_or(&[]);
            if !empty {
                p.expect(",")?;
            }
            let values =
                p.elements(loc, ty.element(), |found| Type::tensor(found.unwrap_or(&index_shape[..1]), ty.element()))?;
            let ranks_fit = index_shape[1..] == [shape.len() as i64] || index_shape.len() == 1 && shape.len() == 1;
            if !ranks_fit || values.ty().and_then(Type::shape) != Some(&index_shape[..1]) {
                return Err(Error::new(loc, format!("the indices and values do not fit each other and '{ty}'")));
            }
            let inside = |(index, size): (Attr, &i64)| index.as_i64().is_some_and(|index| (0..*size).contains(&index));
            if !indices.as_dense().is_some_and(|indices| indices.iter().zip(shape.iter().cycle()).all(inside)) {
                return Err(Error::new(loc, format!("an index is outside '{ty}'")));
            }
            Ok(Attr::new(AttrKind::Sparse { ty, indices, values }))
        })
    }
}
