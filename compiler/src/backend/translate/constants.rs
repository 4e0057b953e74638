//! Attributes, as constants.

use inkwell::types::{BasicTypeEnum, VectorType};
use inkwell::values::BasicValueEnum;
use terrace::{Attr, AttrKind, Dense, Int, Type};
use terrace_dialects::llvm::{ArrayType, StructType};

use super::{Outcome, Translator, raw, refuse, unsupported};

/// A splat other than zero is written out, so its size has a limit.
const LARGEST_SPLAT: usize = 1 << 28;

fn mismatch<T>(ty: Type) -> Outcome<T> {
    refuse(format_args!("has a value that does not fit '{ty}'"))
}

/// How many numbers an array or vector holds.
fn element_count(ty: Type) -> Option<usize> {
    match ty.cast::<ArrayType>() {
        Some(array) => element_count(array.element_type())?.checked_mul(array.num_elements() as usize),
        None => Some(ty.element_count().unwrap_or(1) as usize),
    }
}

/// A sparse constant with its zeros written out.
fn densify(ty: Type, indices: Attr, values: Attr) -> Outcome<Attr> {
    let count =
        ty.element_count().and_then(|count| usize::try_from(count).ok()).filter(|count| *count <= LARGEST_SPLAT);
    let (Some(count), Some(shape), Some(indices), Some(values)) =
        (count, ty.shape(), indices.as_dense(), values.as_dense())
    else {
        return unsupported(format_args!("a sparse constant of type '{ty}'"));
    };
    let zero =
        if ty.element().float_kind().is_some() { Attr::float(0.0, ty.element()) } else { Attr::int(0, ty.element()) };
    let mut elements = vec![zero; count];
    // The first value for a place is the one that counts.
    for entry in (0..indices.len() / shape.len().max(1)).rev() {
        let coordinate = |dimension: usize| indices.get(entry * shape.len() + dimension).as_i64().unwrap_or(0);
        let place = shape.iter().enumerate().fold(0, |place, (dimension, size)| place * size + coordinate(dimension));
        elements[place as usize] = values.get(entry);
    }
    Ok(Dense::new(ty, elements).into())
}

impl<'c> Translator<'_, 'c> {
    pub(super) fn constant(&mut self, value: Attr, ty: Type) -> Outcome<BasicValueEnum<'c>> {
        let translated = self.sized_type(ty)?;
        match (value.kind(), value.as_dense()) {
            (AttrKind::Integer(number, given), _) => {
                // `true` is one, in any width.
                let is_unsigned = given.int_width() == Some(1);
                self.number(
                    &if is_unsigned { number.unsigned(1) } else { number.clone() },
                    ty,
                    translated.is_int_type(),
                )
            }
            (AttrKind::Float(bits, given), _) => {
                self.number(&Int::from(*bits), ty, given.bit_width() == ty.bit_width())
            }
            (AttrKind::String(bytes, _), _) => Ok(self.context.const_string(bytes, false).into()),
            (AttrKind::Array(members), _) => terrace::with_stack(|| self.aggregate(members, ty)),
            (_, Some(dense)) if translated.is_scalable_vector_type() => self.scalable_splat(dense.get(0), ty),
            (AttrKind::Sparse { ty: shape, indices, values }, _) => {
                self.constant(densify(*shape, *indices, *values)?, ty)
            }
            (_, Some(dense)) if element_count(ty) != Some(dense.len()) => mismatch(ty),
            (_, Some(dense)) if dense.bytes().iter().all(|byte| *byte == 0) => Ok(translated.const_zero()),
            (_, Some(dense)) if dense.is_splat() && dense.len() > LARGEST_SPLAT => {
                unsupported(format_args!("a splat of more than {LARGEST_SPLAT} elements"))
            }
            (_, Some(dense)) => self.elements(dense, 0, ty),
            _ => match value.name() {
                "llvm.zero" => Ok(translated.const_zero()),
                "llvm.undef" => Ok(raw::undefined(translated)),
                "llvm.poison" => Ok(raw::poison(translated)),
                kind => unsupported(format_args!("a constant of the kind '{kind}'")),
            },
        }
    }

    fn scalable_splat(&mut self, element: Attr, ty: Type) -> Outcome<BasicValueEnum<'c>> {
        let (element, vector) = (self.constant(element, ty.element())?, self.ty(ty)?.into_scalable_vector_type());
        let (int, empty) = (self.context.i32_type(), vector.get_poison());
        let first = self.builder.build_insert_element(empty, element, int.const_zero(), "")?;
        Ok(self
            .builder
            .build_shuffle_vector(first, empty, int.scalable_vec_type(vector.get_size()).const_zero(), "")?
            .into())
    }

    /// The integer or float with these bits.
    fn number(&mut self, bits: &Int, ty: Type, fits: bool) -> Outcome<BasicValueEnum<'c>> {
        let Some(width) = ty.bit_width().filter(|_| fits) else { return mismatch(ty) };
        let number =
            self.ty(Type::integer(width))?.into_int_type().const_int_arbitrary_precision(&bits.to_words(width));
        let ty = self.ty(ty)?;
        Ok(self.builder.build_bit_cast(number, ty, "")?)
    }

    fn aggregate(&mut self, members: &[Attr], ty: Type) -> Outcome<BasicValueEnum<'c>> {
        let types = match (ty.cast::<ArrayType>(), ty.cast::<StructType>()) {
            (Some(array), _) if array.num_elements() == members.len() as u64 => {
                vec![array.element_type(); members.len()]
            }
            (_, Some(record)) if record.body().len() == members.len() => record.body(),
            _ => return mismatch(ty),
        };
        let member = |(member, ty): (&Attr, Type)| {
            let value = self.constant(*member, ty)?;
            if value.get_type() == self.ty(ty)? { Ok(value) } else { mismatch(ty) }
        };
        let values = members.iter().zip(types).map(member).collect::<Outcome<Vec<_>>>()?;
        Ok(match self.ty(ty)? {
            BasicTypeEnum::ArrayType(array) => raw::array(array.get_element_type(), &values),
            record => record.into_struct_type().const_named_struct(&values).into(),
        })
    }

    /// The part of the elements, from `start` on, that fills the type.
    fn elements(&mut self, dense: Dense, start: usize, ty: Type) -> Outcome<BasicValueEnum<'c>> {
        let (inner, count) = match (ty.cast::<ArrayType>(), self.ty(ty)?) {
            (Some(array), _) => (array.element_type(), array.num_elements() as usize),
            (_, BasicTypeEnum::VectorType(vector)) => (ty.element(), vector.get_size() as usize),
            _ => return self.constant(dense.get(start), ty),
        };
        let (translated, step) = (self.ty(inner)?, element_count(inner).unwrap_or(0));
        let given = dense.ty().element();
        if let Some(bits @ (8 | 16 | 32 | 64)) = inner.bit_width().filter(|_| given == inner && !ty.is_vector()) {
            let size = bits as usize / 8;
            return Ok(match dense.is_splat() {
                true => raw::array_of_bytes(translated, &dense.bytes().repeat(count)),
                false => raw::array_of_bytes(translated, &dense.bytes()[start * size..][..count * size]),
            });
        }
        let values = match dense.is_splat() {
            true => vec![self.elements(dense, 0, inner)?; count],
            false => {
                (0..count).map(|index| self.elements(dense, start + index * step, inner)).collect::<Outcome<_>>()?
            }
        };
        Ok(if ty.is_vector() { VectorType::const_vector(&values).into() } else { raw::array(translated, &values) })
    }
}
