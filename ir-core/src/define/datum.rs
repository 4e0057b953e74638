//! The values of terms, which also pass to and from snippets and custom directives.

use super::Param;
use crate::{AffineMap, Attr, Block, Dense, List, Loc, Name, Op, Operand, Region, Type, Value};

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Datum {
    #[default]
    Nothing,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(&'static str),
    Type(Type),
    Attr(Attr),
    Value(Value),
    Op(Op),
    Region(Region),
    Block(Block),
    Loc(Loc),
    /// An operand's name, while its op is parsed.
    Operand(Operand),
    List(Vec<Datum>),
}

impl Datum {
    /// The value as a `T`, which it must be.
    #[track_caller]
    pub fn get<T: FromDatum>(&self) -> T {
        match T::from_datum(self) {
            Some(value) => value,
            None => panic!("a snippet or directive takes {self:?} as a `{}`", std::any::type_name::<T>()),
        }
    }

    /// Nothing is an empty list, and a single value a list of one.
    pub fn items(&self) -> &[Datum] {
        match self {
            Datum::Nothing => &[],
            Datum::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn is_true(&self) -> bool {
        *self == Datum::Bool(true)
    }

    pub(crate) fn types(&self) -> List<Type> {
        self.items().iter().filter_map(Type::from_datum).collect()
    }

    pub(crate) fn to_param(&self) -> Param {
        match self {
            Datum::Bool(value) => Param::Int((*value).into()),
            Datum::Int(value) => Param::Int(*value),
            Datum::Float(value) => Param::Float(value.to_bits()),
            Datum::Str(text) => Param::Str(Name::new(text)),
            Datum::Type(ty) => Param::Type(*ty),
            Datum::Attr(attr) => Param::Attr(*attr),
            Datum::List(items) => Param::list(&items.iter().map(Datum::to_param).collect::<Vec<_>>()),
            _ => Param::Absent,
        }
    }
}

pub trait FromDatum: Sized {
    fn from_datum(datum: &Datum) -> Option<Self>;
}

pub trait IntoDatum {
    fn into_datum(self) -> Datum;
}

macro_rules! variants {
    ($($variant:ident $rust:ty,)*) => {$(
        impl FromDatum for $rust {
            #[inline]
            fn from_datum(datum: &Datum) -> Option<Self> {
                if let Datum::$variant(value) = datum { Some(*value) } else { None }
            }
        }

        impl IntoDatum for $rust {
            #[inline]
            fn into_datum(self) -> Datum {
                Datum::$variant(self)
            }
        }
    )*};
}
variants! { Type Type, Attr Attr, Value Value, Op Op, Region Region, Block Block, Loc Loc, Operand Operand, }

/// Plain values, which an attribute of their kind also gives.
macro_rules! plain {
    ($($rust:ty: $pattern:pat => $from:expr, $into:expr;)*) => {$(
        impl FromDatum for $rust {
            #[allow(unreachable_patterns)]
            fn from_datum(datum: &Datum) -> Option<Self> {
                match datum {
                    Datum::Attr(attr) => super::FromAttr::from_attr(*attr),
                    $pattern => $from,
                    _ => None,
                }
            }
        }

        impl IntoDatum for $rust {
            fn into_datum(self) -> Datum {
                let into: fn(Self) -> Datum = $into;
                into(self)
            }
        }
    )*};
}
plain! {
    bool: datum @ (Datum::Bool(_) | Datum::Int(_)) => Some(!matches!(datum, Datum::Bool(false) | Datum::Int(0))), Datum::Bool;
    f64: Datum::Float(value) => Some(*value), Datum::Float;
    i64: Datum::Int(value) => Some(*value), Datum::Int;
    u64: Datum::Int(value) => Some(*value as u64), |value| Datum::Int(value as i64);
    i32: Datum::Int(value) => Some(*value as i32), |value| Datum::Int(value.into());
    u32: Datum::Int(value) => Some(*value as u32), |value| Datum::Int(value.into());
    usize: Datum::Int(value) => Some(*value as usize), |value| Datum::Int(value as i64);
    &'static str: Datum::Str(text) => Some(text), Datum::Str;
    Dense: Datum::Nothing => None, |dense| Datum::Attr(dense.into());
    AffineMap: Datum::Nothing => None, |map| Datum::Attr(map.into());
}

impl FromDatum for Datum {
    fn from_datum(datum: &Datum) -> Option<Self> {
        Some(datum.clone())
    }
}

impl IntoDatum for Datum {
    fn into_datum(self) -> Datum {
        self
    }
}

impl IntoDatum for () {
    fn into_datum(self) -> Datum {
        Datum::Nothing
    }
}

impl IntoDatum for Param {
    fn into_datum(self) -> Datum {
        match self {
            Param::Absent => Datum::Nothing,
            Param::Int(value) => Datum::Int(value),
            Param::Float(bits) => Datum::Float(f64::from_bits(bits)),
            Param::Str(text) => Datum::Str(text.as_str()),
            Param::Type(ty) => Datum::Type(ty),
            Param::Attr(attr) => Datum::Attr(attr),
            Param::List(items) => items.into_datum(),
        }
    }
}

impl<T: FromDatum> FromDatum for Option<T> {
    fn from_datum(datum: &Datum) -> Option<Self> {
        if *datum == Datum::Nothing { Some(None) } else { T::from_datum(datum).map(Some) }
    }
}

impl<T: IntoDatum> IntoDatum for Option<T> {
    fn into_datum(self) -> Datum {
        self.map_or(Datum::Nothing, T::into_datum)
    }
}

impl<T: FromDatum> FromDatum for Vec<T> {
    fn from_datum(datum: &Datum) -> Option<Self> {
        datum.items().iter().map(T::from_datum).collect()
    }
}

impl<T: FromDatum> FromDatum for List<T> {
    fn from_datum(datum: &Datum) -> Option<Self> {
        datum.items().iter().map(T::from_datum).collect()
    }
}

impl<T: IntoDatum> IntoDatum for Vec<T> {
    fn into_datum(self) -> Datum {
        Datum::List(self.into_iter().map(T::into_datum).collect())
    }
}

impl<T: IntoDatum> IntoDatum for List<T> {
    fn into_datum(self) -> Datum {
        Datum::List(self.into_iter().map(T::into_datum).collect())
    }
}

impl<T: IntoDatum + Clone> IntoDatum for &[T] {
    fn into_datum(self) -> Datum {
        Datum::List(self.iter().cloned().map(T::into_datum).collect())
    }
}

/// A tuple, as one datum for each of its parts.
pub trait IntoData {
    fn into_data(self) -> Vec<Datum>;
}

macro_rules! tuples {
    ($(($($part:ident $index:tt)*))*) => {$(
        impl<$($part: IntoDatum),*> IntoData for ($($part,)*) {
            fn into_data(self) -> Vec<Datum> {
                vec![$(self.$index.into_datum()),*]
            }
        }
    )*};
}
tuples! {
    () (A 0) (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3) (A 0 B 1 C 2 D 3 E 4) (A 0 B 1 C 2 D 3 E 4 F 5)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6) (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7)
}
