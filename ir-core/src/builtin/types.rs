//! Types.

use std::num::NonZeroU32;
use std::sync::LazyLock;

use crate::define::{Interface, Param, TypeDef, TypeType};
use crate::intern::Interner;
use crate::{AffineExpr, AffineKind, AffineOperator, Attr, AttrKind, FloatKind, Name};

/// A size, stride or offset that is known only at run time.
pub const DYNAMIC: i64 = i64::MIN;

/// An interned type. Equal types have equal ids.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(pub(crate) NonZeroU32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    Signless,
    Signed,
    Unsigned,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TypeKind {
    Integer(u32, Signedness),
    Index,
    Float(FloatKind),
    None,
    Complex(Type),
    Tuple(Box<[Type]>),
    Function {
        inputs: Box<[Type]>,
        results: Box<[Type]>,
    },
    Vector {
        shape: Box<[i64]>,
        scalable: Box<[bool]>,
        element: Type,
    },
    Tensor {
        shape: Box<[i64]>,
        element: Type,
        encoding: Option<Attr>,
    },
    UnrankedTensor(Type),
    /// An identity layout is no layout.
    MemRef {
        shape: Box<[i64]>,
        element: Type,
        layout: Option<Attr>,
        space: Option<Attr>,
    },
    UnrankedMemRef {
        element: Type,
        space: Option<Attr>,
    },
    Dialect(&'static TypeDef, Box<[Param]>),
    /// A type of an unknown dialect: its text after the `!`.
    Opaque(Name),
}

macro_rules! common_types {
    ($($id:literal $name:ident $kind:expr,)*) => {
        impl Type { $(pub const $name: Type = Type(NonZeroU32::new($id).unwrap());)* }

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
    pub fn new(kind: TypeKind) -> Type {
        Type(TYPES.intern(kind))
    }

    #[inline]
    pub fn kind(self) -> &'static TypeKind {
        TYPES.get(self.0)
    }

    /// A signless integer type.
    pub fn integer(width: u32) -> Type {
        Type::new(TypeKind::Integer(width, Signedness::Signless))
    }

    pub fn function(inputs: &[Type], results: &[Type]) -> Type {
        Type::new(TypeKind::Function { inputs: inputs.into(), results: results.into() })
    }

    pub fn vector(shape: &[i64], element: Type) -> Type {
        Type::new(TypeKind::Vector { shape: shape.into(), scalable: vec![false; shape.len()].into(), element })
    }

    pub fn tensor(shape: &[i64], element: Type) -> Type {
        Type::new(TypeKind::Tensor { shape: shape.into(), element, encoding: None })
    }

    pub fn unranked_tensor(element: Type) -> Type {
        Type::new(TypeKind::UnrankedTensor(element))
    }

    pub fn memref(shape: &[i64], element: Type) -> Type {
        Type::new(TypeKind::MemRef { shape: shape.into(), element, layout: None, space: None })
    }

    /// The name of the definition, such as `builtin.tensor` or `toy.struct`.
    pub fn name(self) -> &'static str {
        match self.kind() {
            TypeKind::Integer(..) => "builtin.integer",
            TypeKind::Index => "builtin.index",
            TypeKind::Float(_) => "builtin.float",
            TypeKind::None => "builtin.none",
            TypeKind::Complex(_) => "builtin.complex",
            TypeKind::Tuple(_) => "builtin.tuple",
            TypeKind::Function { .. } => "builtin.function",
            TypeKind::Vector { .. } => "builtin.vector",
            TypeKind::Tensor { .. } => "builtin.tensor",
            TypeKind::UnrankedTensor(_) => "builtin.unranked_tensor",
            TypeKind::MemRef { .. } => "builtin.memref",
            TypeKind::UnrankedMemRef { .. } => "builtin.unranked_memref",
            TypeKind::Dialect(def, _) => def.schema.name,
            TypeKind::Opaque(_) => "builtin.opaque",
        }
    }

    pub fn cast<T: TypeType>(self) -> Option<T> {
        matches!(self.kind(), TypeKind::Dialect(def, _) if *def == T::def()).then(|| T::wrap(self))
    }

    pub fn is<T: TypeType>(self) -> bool {
        self.cast::<T>().is_some()
    }

    pub fn interface<I: Interface<Subject = Type>>(self) -> Option<I> {
        let TypeKind::Dialect(def, _) = self.kind() else { return None };
        def.implementations().find(self)
    }

    /// The parameters of a dialect's type.
    pub fn params(self) -> &'static [Param] {
        if let TypeKind::Dialect(_, params) = self.kind() { params } else { &[] }
    }

    pub fn is_integer(self) -> bool {
        matches!(self.kind(), TypeKind::Integer(..))
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self.kind(), TypeKind::Integer(_, Signedness::Unsigned))
    }

    pub fn is_vector(self) -> bool {
        matches!(self.kind(), TypeKind::Vector { .. })
    }

    pub fn is_tensor(self) -> bool {
        matches!(self.kind(), TypeKind::Tensor { .. } | TypeKind::UnrankedTensor(_))
    }

    pub fn is_memref(self) -> bool {
        matches!(self.kind(), TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. })
    }

    /// Whether it is a vector, tensor or memref.
    pub fn is_shaped(self) -> bool {
        self.element() != self
    }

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

    pub fn layout(self) -> Option<Attr> {
        if let TypeKind::MemRef { layout, .. } = self.kind() { *layout } else { None }
    }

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
