//! Rust values as attributes and as parameters.

use super::Param;
use crate::{AffineMap, Attr, Dense, Int, IntegerSet, Name, SymbolRef, Type};

/// What an attribute's accessor returns.
pub trait FromAttr: Sized {
    /// Nothing if the attribute is of another kind.
    fn from_attr(attr: Attr) -> Option<Self>;
}

/// What a builder takes for an attribute.
pub trait IntoAttr {
    /// `ty` is the type of the value, or of a dense array's elements, if the declaration fixes it.
    fn into_attr(self, ty: Option<Type>) -> Attr;
}

macro_rules! attributes {
    ($($rust:ty: $from:expr, $into:expr;)*) => {$(
        impl FromAttr for $rust {
            #[inline]
            fn from_attr(attr: Attr) -> Option<Self> {
                let from: fn(Attr) -> Option<Self> = $from;
                from(attr)
            }
        }

        impl IntoAttr for $rust {
            #[inline]
            fn into_attr(self, ty: Option<Type>) -> Attr {
                let into: fn(Self, Option<Type>) -> Attr = $into;
                into(self, ty)
            }
        }
    )*};
}
attributes! {
    Attr: Some, |attr, _| attr;
    bool: Attr::as_bool, |value, _| Attr::bool(value);
    f64: Attr::as_f64, |value, ty| Attr::float(value, ty.unwrap_or(Type::F64));
    f32: |attr| Some(attr.as_f64()? as f32), |value, ty| Attr::float(value.into(), ty.unwrap_or(Type::F32));
    Int: |attr| attr.as_int().cloned(), |value, ty| Attr::int(value, ty.unwrap_or(Type::I64));
    Type: Attr::as_type, |ty, _| Attr::of_type(ty);
    Name: |attr| attr.as_symbol().map(|symbol| symbol.root), |name, _| Attr::symbol(name);
    SymbolRef: Attr::as_symbol, |symbol, _| Attr::symbol(symbol);
    Dense: Attr::as_dense, |dense, _| dense.into();
    AffineMap: Attr::as_affine_map, |map, _| map.into();
    IntegerSet: Attr::as_integer_set, |set, _| set.into();
}

/// Bytes that are not UTF-8 read as replacement characters.
impl FromAttr for &'static str {
    fn from_attr(attr: Attr) -> Option<Self> {
        attr.as_str().or_else(|| Some(Name::new(&String::from_utf8_lossy(attr.as_bytes()?)).as_str()))
    }
}

impl IntoAttr for &str {
    fn into_attr(self, _: Option<Type>) -> Attr {
        Attr::string(self)
    }
}

impl FromAttr for &'static [i64] {
    fn from_attr(attr: Attr) -> Option<Self> {
        attr.as_dense_array()
    }
}

impl IntoAttr for &[i64] {
    fn into_attr(self, ty: Option<Type>) -> Attr {
        Attr::dense_array(ty.unwrap_or(Type::I64), self)
    }
}

impl FromAttr for &'static [Attr] {
    fn from_attr(attr: Attr) -> Option<Self> {
        attr.as_array()
    }
}

impl IntoAttr for &[Attr] {
    fn into_attr(self, _: Option<Type>) -> Attr {
        Attr::array(self)
    }
}

/// What a parameter's accessor returns. It panics on a parameter of another kind.
pub trait FromParam {
    #[doc(hidden)]
    fn from_param(param: Param) -> Self;
}

/// What `get` takes for a parameter.
pub trait IntoParam {
    #[doc(hidden)]
    fn into_param(self) -> Param;
}

macro_rules! parameters {
    ($($rust:ty: $variant:ident, $from:expr, $into:expr;)*) => {$(
        impl FromParam for $rust {
            #[allow(clippy::redundant_closure_call)]
            fn from_param(param: Param) -> Self {
                let Param::$variant(value) = param else { panic!("{param:?} is no {}", stringify!($rust)) };
                $from(value)
            }
        }

        impl IntoParam for $rust {
            #[allow(clippy::redundant_closure_call)]
            fn into_param(self) -> Param {
                Param::$variant($into(self))
            }
        }
    )*};
}
parameters! {
    bool: Int, |value| value != 0, i64::from;
    f64: Float, f64::from_bits, f64::to_bits;
    Name: Str, Name::from, Name::from;
    Type: Type, Type::from, Type::from;
    Attr: Attr, Attr::from, Attr::from;
}

macro_rules! integers {
    ($($rust:ty),*) => {
        attributes! {$(
            $rust: |attr| {
                let (value, width) = (attr.as_int()?, attr.ty()?.int_width()?);
                Some(if <$rust>::MIN == 0 { value.unsigned(width) } else { value.clone() }.signed(64).to_i64()? as $rust)
            }, |value, ty| Attr::int(value as i128, ty.unwrap_or(Type::I64));
        )*}
        parameters! { $($rust: Int, |value: i64| value as $rust, |value: $rust| value as i64;)* }
    };
}
integers!(i8, i16, i32, i64, u8, u16, u32, u64, usize);

impl FromParam for &'static str {
    fn from_param(param: Param) -> Self {
        Name::from_param(param).as_str()
    }
}

impl IntoParam for &str {
    fn into_param(self) -> Param {
        Param::Str(self.into())
    }
}

impl IntoParam for Param {
    fn into_param(self) -> Param {
        self
    }
}

impl<T: FromParam> FromParam for Option<T> {
    fn from_param(param: Param) -> Self {
        (param != Param::Absent).then(|| T::from_param(param))
    }
}

impl<T: IntoParam> IntoParam for Option<T> {
    fn into_param(self) -> Param {
        self.map_or(Param::Absent, T::into_param)
    }
}

impl<T: FromParam> FromParam for Vec<T> {
    fn from_param(param: Param) -> Self {
        if let Param::List(items) = param { items.iter().copied().map(T::from_param).collect() } else { Vec::new() }
    }
}

impl<T: IntoParam + Clone> IntoParam for &[T] {
    fn into_param(self) -> Param {
        Param::list(&self.iter().cloned().map(T::into_param).collect::<Vec<_>>())
    }
}
