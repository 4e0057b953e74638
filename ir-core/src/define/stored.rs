//! How terms see the parameters of builtin types and attributes.

use super::{Datum, IntoDatum};
use crate::{AffineMap, Attr, FloatKind, Int, IntegerSet, Loc, Name, Signedness, Type};

pub(crate) trait Stored {
    /// Nothing, for what no term can hold.
    fn datum(&self) -> Option<Datum> {
        None
    }
}

macro_rules! as_they_are {
    ($($rust:ty),*) => {$(
        impl Stored for $rust {
            fn datum(&self) -> Option<Datum> {
                Some(self.into_datum())
            }
        }
    )*};
}
as_they_are!(bool, u32, u64, i64, Type, Attr, Loc, AffineMap);

impl Stored for u128 {}
impl Stored for Int {}
impl Stored for IntegerSet {}
impl Stored for FloatKind {}
impl Stored for Box<[u8]> {}
impl Stored for Box<[(Name, Attr)]> {}

impl Stored for Name {
    fn datum(&self) -> Option<Datum> {
        Some(Datum::Str(self.as_str()))
    }
}

impl Stored for Signedness {
    fn datum(&self) -> Option<Datum> {
        Some(Datum::Str(match self {
            Signedness::Signless => "signless",
            Signedness::Signed => "signed",
            Signedness::Unsigned => "unsigned",
        }))
    }
}

impl<T: Stored> Stored for Option<T> {
    fn datum(&self) -> Option<Datum> {
        self.as_ref()?.datum()
    }
}

impl<T: Stored> Stored for Box<[T]> {
    fn datum(&self) -> Option<Datum> {
        self.iter().map(T::datum).collect::<Option<_>>().map(Datum::List)
    }
}
