//! Tensors and vectors of constants.

use crate::{Attr, AttrKind, Int, Type, TypeKind};

/// A `dense<…>` attribute of integers, floats or complex numbers. A splat holds one element, whatever its shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dense(pub(crate) Attr);

impl From<Dense> for Attr {
    fn from(dense: Dense) -> Attr {
        dense.0
    }
}

/// The type of the numbers in an element, and how many there are.
pub(crate) fn parts(element: Type) -> (Type, usize) {
    if let TypeKind::Complex(part) = element.kind() { (*part, 2) } else { (element, 1) }
}

/// How many bytes an element takes.
pub(crate) fn element_size(element: Type) -> Option<usize> {
    let (part, count) = parts(element);
    Some(part.bit_width()?.div_ceil(8).max(1) as usize * count)
}

impl Dense {
    /// `bytes` holds every element of the shape, or one for all.
    pub(crate) fn from_bytes(ty: Type, mut bytes: Vec<u8>) -> Dense {
        let size = element_size(ty.element()).expect("dense elements are numbers");
        if ty.element_count() == Some(0) {
            bytes.clear();
        } else if bytes.len() > size && bytes[size..] == bytes[..bytes.len() - size] {
            bytes.truncate(size);
        }
        Dense(Attr::new(AttrKind::Dense(ty, bytes.into())))
    }

    /// From integer or float attributes: every element of the shape, or one for all.
    #[track_caller]
    pub fn new(ty: Type, elements: impl IntoIterator<Item = Attr>) -> Dense {
        let width = parts(ty.element()).0.bit_width().expect("dense elements are numbers");
        let mut bytes = Vec::new();
        for element in elements {
            for part in element.as_array().unwrap_or(&[element]) {
                match part.kind() {
                    AttrKind::Integer(value, _) => value.write_bytes(width, &mut bytes),
                    AttrKind::Float(bits, _) => Int::from(*bits).write_bytes(width, &mut bytes),
                    _ => panic!("{element} is not a number"),
                }
            }
        }
        Dense::checked(ty, bytes)
    }

    /// For a type with float elements.
    #[track_caller]
    pub fn from_f64(ty: Type, values: &[f64]) -> Dense {
        let kind = ty.element().float_kind().expect("the elements are floats");
        let mut bytes = Vec::new();
        values.iter().for_each(|value| Int::from(kind.encode(*value)).write_bytes(kind.width(), &mut bytes));
        Dense::checked(ty, bytes)
    }

    #[track_caller]
    fn checked(ty: Type, bytes: Vec<u8>) -> Dense {
        let count = bytes.len() / element_size(ty.element()).unwrap_or(1);
        assert!(count == 1 || ty.element_count() == Some(count as i64), "{count} elements do not fill {ty}");
        Dense::from_bytes(ty, bytes)
    }

    fn contents(self) -> (Type, &'static [u8]) {
        let AttrKind::Dense(ty, bytes) = self.0.kind() else { unreachable!("`Dense` holds dense attributes") };
        (*ty, bytes)
    }

    /// The tensor or vector type.
    pub fn ty(self) -> Type {
        self.contents().0
    }

    /// The stored elements, little-endian.
    pub fn bytes(self) -> &'static [u8] {
        self.contents().1
    }

    /// How many elements there are, even if only one is stored.
    pub fn len(self) -> usize {
        self.ty().element_count().map_or(usize::MAX, |count| count as usize)
    }

    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        self.bytes().is_empty()
    }

    /// Whether all elements are the same, and so only one is stored.
    pub fn is_splat(self) -> bool {
        Some(self.bytes().len()) == element_size(self.ty().element())
    }

    /// An element, by its place in row-major order. A complex number is an array of two.
    pub fn get(self, index: usize) -> Attr {
        let ((part, count), size) = (parts(self.ty().element()), element_size(self.ty().element()).unwrap_or(1));
        let bytes = &self.bytes()[if self.is_splat() { 0 } else { index * size }..][..size];
        let number = |bytes| match Int::from_bytes(bytes) {
            bits if part.float_kind().is_some() => Attr::new(AttrKind::Float(bits.to_u128().unwrap_or(0), part)),
            value => Attr::int(value, part),
        };
        if count == 1 { number(bytes) } else { Attr::array(&[number(&bytes[..size / 2]), number(&bytes[size / 2..])]) }
    }

    /// The elements, in row-major order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Attr> {
        (0..self.len()).map(move |index| self.get(index))
    }

    /// The same elements in another shape, if it has as many.
    pub fn reshape(self, ty: Type) -> Option<Dense> {
        let fits = ty.element() == self.ty().element() && ty.element_count()? == self.ty().element_count()?;
        fits.then(|| Dense(Attr::new(AttrKind::Dense(ty, self.bytes().into()))))
    }

    /// A splat's element in any other static shape.
    pub fn resize_splat(self, ty: Type) -> Option<Dense> {
        let fits = self.is_splat() && ty.element() == self.ty().element() && ty.static_shape().is_some();
        fits.then(|| Dense::from_bytes(ty, self.bytes().into()))
    }
}
