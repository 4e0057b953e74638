//! Types. Their kinds are declared in the prelude's `BuiltinTypes.td`.

use std::num::NonZeroU32;
use std::sync::LazyLock;

use crate::define::{Datum, Interface, Param, Scope, TypeType};
use crate::intern::Interner;
use crate::{AffineExpr, AffineKind, AffineOperator, Attr, AttrKind, FloatKind, MemRefType, TypeKind};

/// A size, stride or offset that is known only at run time.
pub const DYNAMIC: i64 = i64::MIN;

/// An interned type. Equal types have equal ids.
///
/// ```
/// # use terrace_ir_core::*;
/// let rows = Type::tensor(&[DYNAMIC, 4], Type::F32);
/// assert_eq!(rows.to_string(), "tensor<?x4xf32>");
/// assert_eq!((rows.rank(), rows.element()), (Some(2), Type::F32));
/// assert!(rows.is::<RankedTensorType>());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(pub(crate) NonZeroU32);

/// What an integer type says of its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// Nothing, as in `i32`: each op decides.
    Signless,
    /// As in `si32`.
    Signed,
    /// As in `ui32`.
    Unsigned,
}

macro_rules! common_types {
    ($($id:literal $name:ident $kind:expr,)*) => {
        impl Type {$(
            /// The builtin type of this name.
            pub const $name: Type = Type(NonZeroU32::new($id).unwrap());
        )*}

        static TYPES: LazyLock<Interner<TypeKind>> = LazyLock::new(|| {
            let types = Interner::new();
            $(assert_eq!(types.intern($kind).get(), $id);)*
            types
        });
    };
}
common_types! {
    1 I1 TypeKind::Integer(1, Signedness::Signless),
    2 I8 TypeKind::Integer(8, Signedness::Signless),
    3 I16 TypeKind::Integer(16, Signedness::Signless),
    4 I32 TypeKind::Integer(32, Signedness::Signless),
    5 I64 TypeKind::Integer(64, Signedness::Signless),
    6 INDEX TypeKind::Index,
    7 F32 TypeKind::Float(FloatKind::F32),
    8 F64 TypeKind::Float(FloatKind::F64),
    9 NONE TypeKind::None,
}

impl Type {
    /// Interns the type, without checking it.
    pub fn new(kind: TypeKind) -> Type {
        Type(TYPES.intern(kind))
    }

    /// What it is made of.
    #[inline]
    pub fn kind(self) -> &'static TypeKind {
        TYPES.get(self.0)
    }

    /// A signless integer type.
    pub fn integer(width: u32) -> Type {
        Type::new(TypeKind::Integer(width, Signedness::Signless))
    }

    /// The type of a function.
    pub fn function(inputs: &[Type], results: &[Type]) -> Type {
        Type::new(TypeKind::Function { inputs: inputs.into(), results: results.into() })
    }

    /// A vector with no scalable dimension.
    pub fn vector(shape: &[i64], element: Type) -> Type {
        Type::new(TypeKind::Vector { shape: shape.into(), scalable: vec![false; shape.len()].into(), element })
    }

    /// A tensor with a rank and no encoding. A size may be [`DYNAMIC`].
    pub fn tensor(shape: &[i64], element: Type) -> Type {
        Type::new(TypeKind::Tensor { shape: shape.into(), element, encoding: None })
    }

    /// `tensor<*x…>`.
    pub fn unranked_tensor(element: Type) -> Type {
        Type::new(TypeKind::UnrankedTensor(element))
    }

    /// A memref with a rank, in row-major order and the default memory space. A size may be [`DYNAMIC`].
    pub fn memref(shape: &[i64], element: Type) -> Type {
        Type::new(TypeKind::MemRef { shape: shape.into(), element, layout: None, space: None })
    }

    /// The name of the definition, such as `builtin.tensor` or `toy.struct`.
    pub fn name(self) -> &'static str {
        self.kind().def().schema.name
    }

    /// The type as a `T`, if it is one.
    pub fn cast<T: TypeType>(self) -> Option<T> {
        (self.kind().def() == T::def()).then(|| T::wrap(self))
    }

    /// Whether it is a `T`.
    pub fn is<T: TypeType>(self) -> bool {
        self.cast::<T>().is_some()
    }

    /// Its handle for an interface, if it implements that.
    pub fn interface<I: Interface<Subject = Type>>(self) -> Option<I> {
        self.kind().def().implementations().find(self)
    }

    /// The parameters of a dialect's type.
    pub fn params(self) -> &'static [Param] {
        if let TypeKind::Dialect(_, params) = self.kind() { params } else { &[] }
    }

    /// Whether it is an integer of any width and sign. `index` is not one.
    pub fn is_integer(self) -> bool {
        matches!(self.kind(), TypeKind::Integer(..))
    }

    /// Whether it is an integer such as `ui32`.
    pub fn is_unsigned(self) -> bool {
        matches!(self.kind(), TypeKind::Integer(_, Signedness::Unsigned))
    }

    /// Whether it is a vector.
    pub fn is_vector(self) -> bool {
        matches!(self.kind(), TypeKind::Vector { .. })
    }

    /// Whether it is a tensor, with or without a rank.
    pub fn is_tensor(self) -> bool {
        matches!(self.kind(), TypeKind::Tensor { .. } | TypeKind::UnrankedTensor(_))
    }

    /// Whether it is a memref, with or without a rank.
    pub fn is_memref(self) -> bool {
        matches!(self.kind(), TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. })
    }

    /// Whether it is a vector, tensor or memref.
    pub fn is_shaped(self) -> bool {
        self.element() != self
    }

    /// The format of a float.
    pub fn float_kind(self) -> Option<FloatKind> {
        if let TypeKind::Float(kind) = self.kind() { Some(*kind) } else { None }
    }

    /// The width of an integer type; 64 for `index`.
    #[inline]
    pub fn int_width(self) -> Option<u32> {
        match self.kind() {
            TypeKind::Integer(width, _) => Some(*width),
            TypeKind::Index => Some(64),
            _ => None,
        }
    }

    /// The width of an integer, index or float type.
    pub fn bit_width(self) -> Option<u32> {
        self.int_width().or_else(|| Some(self.float_kind()?.width()))
    }

    /// The element type of a shaped type, or else the type itself.
    pub fn element(self) -> Type {
        match self.kind() {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::UnrankedTensor(element)
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => *element,
            _ => self,
        }
    }

    /// The same shape with another element type; that type itself for a scalar.
    pub fn with_element(self, new: Type) -> Type {
        let mut kind = self.kind().clone();
        match &mut kind {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::UnrankedTensor(element)
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => *element = new,
            _ => return new,
        }
        Type::new(kind)
    }

    /// The sizes of a ranked type.
    pub fn shape(self) -> Option<&'static [i64]> {
        match self.kind() {
            TypeKind::Vector { shape, .. } | TypeKind::Tensor { shape, .. } | TypeKind::MemRef { shape, .. } => {
                Some(shape)
            }
            _ => None,
        }
    }

    /// How many dimensions a shaped type has, if that is known.
    pub fn rank(self) -> Option<usize> {
        self.shape().map(<[i64]>::len)
    }

    /// The sizes, if all are known.
    pub fn static_shape(self) -> Option<&'static [i64]> {
        self.shape().filter(|shape| !shape.contains(&DYNAMIC))
    }

    /// How many elements a static shape has, if that fits an `i64`.
    pub fn element_count(self) -> Option<i64> {
        self.static_shape()?.iter().try_fold(1i64, |count, size| count.checked_mul(*size))
    }

    /// Whether two types could have one shape at run time.
    pub fn has_compatible_shape(self, other: Type) -> bool {
        let agree = |(a, b): (&i64, &i64)| a == b || *a == DYNAMIC || *b == DYNAMIC;
        match (self.shape(), other.shape()) {
            (Some(left), Some(right)) => left.len() == right.len() && left.iter().zip(right).all(agree),
            _ => self.is_shaped() == other.is_shaped(),
        }
    }

    /// The inputs of a function type; none for any other.
    pub fn inputs(self) -> &'static [Type] {
        if let TypeKind::Function { inputs, .. } = self.kind() { inputs } else { &[] }
    }

    /// The results of a function type; none for any other.
    pub fn results(self) -> &'static [Type] {
        if let TypeKind::Function { results, .. } = self.kind() { results } else { &[] }
    }

    /// The layout of a memref, unless it is the identity.
    pub fn layout(self) -> Option<Attr> {
        if let TypeKind::MemRef { layout, .. } = self.kind() { *layout } else { None }
    }

    /// The memory space of a memref, unless it is the default.
    pub fn memory_space(self) -> Option<Attr> {
        match self.kind() {
            TypeKind::MemRef { space, .. } | TypeKind::UnrankedMemRef { space, .. } => *space,
            _ => None,
        }
    }

    /// The strides and offset of a ranked memref, if its layout has them.
    pub fn strides(self) -> Option<(Vec<i64>, i64)> {
        let TypeKind::MemRef { shape, layout, .. } = self.kind() else { return None };
        let (mut strides, mut offset) = (vec![0; shape.len()], 0);
        match layout.map(Attr::kind) {
            None => {
                let mut running = 1;
                for (stride, size) in strides.iter_mut().zip(shape).rev() {
                    *stride = running;
                    running = dynamic_product(running, *size);
                }
            }
            Some(AttrKind::Strided { strides, offset }) => return Some((strides.to_vec(), *offset)),
            Some(AttrKind::AffineMap(map)) if map.results.len() == 1 => {
                gather_strides(map.results[0], 1, &mut strides, &mut offset)?;
            }
            Some(_) => return None,
        }
        Some((strides, offset))
    }
}

impl MemRefType {
    /// Whether a memref can have such elements. A tensor can have more kinds.
    pub fn can_hold(element: Type) -> bool {
        Scope::detached().satisfies(Datum::Type(element), &MemRefType::ELEMENT.holds)
    }

    /// Whether the attribute can be a memory space.
    pub fn can_be_in(space: Attr) -> bool {
        use crate::AttrKind::{Dialect, Dictionary, Integer, Opaque, String};
        matches!(space.kind(), Integer(..) | String(..) | Dictionary(_) | Dialect(..) | Opaque(..))
    }
}

fn dynamic_product(a: i64, b: i64) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { a.checked_mul(b).unwrap_or(DYNAMIC) }
}

fn gather_strides(expr: AffineExpr, scale: i64, strides: &mut [i64], offset: &mut i64) -> Option<()> {
    let add = |total: &mut i64, term: i64| {
        *total =
            if *total == DYNAMIC || term == DYNAMIC { DYNAMIC } else { total.checked_add(term).unwrap_or(DYNAMIC) };
    };
    match expr.kind() {
        AffineKind::Dim(dim) => add(strides.get_mut(dim as usize)?, scale),
        AffineKind::Symbol(_) => *offset = DYNAMIC,
        AffineKind::Constant(value) => add(offset, dynamic_product(scale, value)),
        AffineKind::Binary(AffineOperator::Add, left, right) => {
            gather_strides(left, scale, strides, offset)?;
            gather_strides(right, scale, strides, offset)?;
        }
        AffineKind::Binary(AffineOperator::Mul, left, right) if right.is_symbolic() => {
            gather_strides(left, dynamic_product(scale, right.as_constant().unwrap_or(DYNAMIC)), strides, offset)?;
        }
        AffineKind::Binary(..) => return None,
    }
    Some(())
}
