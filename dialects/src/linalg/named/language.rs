//! What the definition of a named op may use.

use std::ops::{Add, Div, Mul, Neg, Sub};

use terrace::{AffineExpr, Attr, Type};

use crate::linalg::{ElementwiseKind, TypeFn};

/// The most axes that a window has.
pub(super) const AXES: usize = 8;

/// The type `i32`, for [`cast_to`].
pub const I32: Type = Type::I32;
/// The type `i64`, for [`cast_to`].
pub const I64: Type = Type::I64;
/// The type `f32`, for [`cast_to`].
pub const F32: Type = Type::F32;
/// The type `f64`, for [`cast_to`].
pub const F64: Type = Type::F64;

#[doc(hidden)]
pub fn counter(position: usize) -> AffineExpr {
    AffineExpr::dim(position as u32)
}

/// The index along an axis of a sliding window: `output * stride + window * dilation`.
pub fn slide(axis: u32, output: AffineExpr, window: AffineExpr) -> AffineExpr {
    assert!((axis as usize) < AXES, "a window has at most {AXES} axes");
    output * AffineExpr::symbol(2 * axis) + window * AffineExpr::symbol(2 * axis + 1)
}

/// How an element is computed. The operators work on floats and on signed integers; on `i1`, `+` is or and `*` is and.
#[derive(Clone, Copy)]
pub struct Scalar(pub(super) &'static Node);

pub(super) enum Node {
    Operand(usize),
    Counter(usize),
    Constant(Attr),
    /// Without a type it converts to that of the init, and without a function by the op's `cast`.
    Cast(Scalar, Option<Type>, Option<TypeFn>),
    Apply(ElementwiseKind, Vec<Scalar>),
}

impl Scalar {
    /// Definitions last as long as the process.
    fn new(node: Node) -> Scalar {
        Scalar(Box::leak(Box::new(node)))
    }

    #[doc(hidden)]
    pub fn operand(position: usize) -> Scalar {
        Scalar::new(Node::Operand(position))
    }

    fn apply(function: ElementwiseKind, arguments: impl IntoIterator<Item = Scalar>) -> Scalar {
        Scalar::new(Node::Apply(function, arguments.into_iter().collect()))
    }
}

/// The counter of a loop, as an `index`.
pub fn index(position: usize) -> Scalar {
    Scalar::new(Node::Counter(position))
}

/// An `i64`.
pub fn int(value: i64) -> Scalar {
    Scalar::new(Node::Constant(Attr::int(value, Type::I64)))
}

/// An `f64`.
pub fn float(value: f64) -> Scalar {
    Scalar::new(Node::Constant(Attr::float(value, Type::F64)))
}

/// Converts to the init's element type. Integers are signed, unless the op's `cast` attribute says otherwise.
pub fn cast(value: Scalar) -> Scalar {
    Scalar::new(Node::Cast(value, None, None))
}

/// Converts to the init's type, reading integers as unsigned.
pub fn cast_unsigned(value: Scalar) -> Scalar {
    Scalar::new(Node::Cast(value, None, Some(TypeFn::CastUnsigned)))
}

/// Converts to this type.
pub fn cast_to(ty: Type, value: Scalar) -> Scalar {
    Scalar::new(Node::Cast(value, Some(ty), None))
}

macro_rules! functions {
    ($($name:ident($($argument:ident),+) $kind:ident,)*) => {$(
        /// The function of this name, as `linalg.elementwise` has it.
        pub fn $name($($argument: Scalar),+) -> Scalar {
            Scalar::apply(ElementwiseKind::$kind, [$($argument),+])
        }
    )*};
}
functions! {
    abs(x) Abs, ceil(x) Ceil, erf(x) Erf, exp(x) Exp, floor(x) Floor, log(x) Log, reciprocal(x) Reciprocal,
    round(x) Round, rsqrt(x) Rsqrt, sqrt(x) Sqrt, square(x) Square, tanh(x) Tanh, div_unsigned(a, b) DivUnsigned,
    max(a, b) MaxSigned, min(a, b) MinSigned, max_unsigned(a, b) MaxUnsigned, min_unsigned(a, b) MinUnsigned,
    powf(a, b) Powf, select(condition, a, b) Select,
}

macro_rules! operators {
    ($($operator:ident $method:ident)*) => {$(
        impl $operator for Scalar {
            type Output = Scalar;

            fn $method(self, other: Scalar) -> Scalar {
                Scalar::apply(ElementwiseKind::$operator, [self, other])
            }
        }
    )*};
}
operators!(Add add Sub sub Mul mul Div div);

impl Neg for Scalar {
    type Output = Scalar;

    fn neg(self) -> Scalar {
        Scalar::apply(ElementwiseKind::Negf, [self])
    }
}
