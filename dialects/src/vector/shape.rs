//! The dimensions of vectors. A number counts as having none.

use terrace::{Attr, List, Type, TypeKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dim {
    pub size: i64,
    /// Whether the size is multiplied by `vscale`.
    pub is_scalable: bool,
}

impl Dim {
    pub const UNIT: Dim = Dim::fixed(1);

    pub const fn fixed(size: i64) -> Dim {
        Dim { size, is_scalable: false }
    }
}

pub(crate) fn dims(ty: Type) -> List<Dim> {
    let TypeKind::Vector { shape, scalable, .. } = ty.kind() else { return List::new() };
    shape
        .iter()
        .zip(scalable.iter())
        .map(|(size, is_scalable)| Dim { size: *size, is_scalable: *is_scalable })
        .collect()
}

pub(crate) fn sizes(ty: Type) -> &'static [i64] {
    ty.shape().filter(|_| ty.is_vector()).unwrap_or(&[])
}

pub(crate) fn is_scalable(ty: Type) -> bool {
    dims(ty).iter().any(|dim| dim.is_scalable)
}

pub(crate) fn vector_of(dims: &[Dim], element: Type) -> Type {
    let (shape, scalable) = (dims.iter().map(|dim| dim.size), dims.iter().map(|dim| dim.is_scalable));
    Type::new(TypeKind::Vector { shape: shape.collect(), scalable: scalable.collect(), element })
}

/// The same, or without dimensions the element.
pub(crate) fn part_of(dims: &[Dim], element: Type) -> Type {
    if dims.is_empty() { element } else { vector_of(dims, element) }
}

/// How many elements there are, with `vscale` as 1.
pub(crate) fn count(sizes: &[i64]) -> i64 {
    sizes.iter().fold(1, |count, size| count.saturating_mul(*size))
}

/// The position of the element that has this place in the order.
pub(crate) fn position(sizes: &[i64], mut place: i64) -> List<i64> {
    let mut position = List::from_slice(sizes);
    for index in position.iter_mut().rev() {
        (*index, place) = (place % *index, place / *index);
    }
    position
}

pub(crate) fn place(sizes: &[i64], position: &[i64]) -> i64 {
    sizes.iter().zip(position).fold(0, |place, (size, index)| place.wrapping_mul(*size).wrapping_add(*index))
}

/// Every position, in order.
pub(crate) fn positions(sizes: &[i64]) -> impl Iterator<Item = List<i64>> + Clone {
    (0..count(sizes)).map(|place| position(sizes, place))
}

/// The entries at these places.
pub(crate) fn pick<T: Copy>(all: &[T], places: &[usize]) -> List<T> {
    places.iter().map(|place| all[*place]).collect()
}

/// Whether `from` becomes `to` by new dimensions in front, and by stretching those of size 1.
pub(crate) fn broadcasts(from: &[Dim], to: &[Dim]) -> bool {
    from.len() <= to.len() && from.iter().rev().zip(to.iter().rev()).all(|(from, to)| from == to || *from == Dim::UNIT)
}

pub(crate) fn integers(list: &[Attr]) -> List<i64> {
    list.iter().filter_map(|entry| entry.as_i64()).collect()
}

pub(crate) fn integer_attrs(list: &[i64]) -> List<Attr> {
    list.iter().map(|entry| Attr::int(*entry, Type::I64)).collect()
}
