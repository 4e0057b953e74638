//! Helpers that keep generated accessors and enums short.

use std::fmt;

use super::FromAttr;
use crate::schema::EnumSchema;
use crate::{Ir, Op, TypeType, Value};

/// The value of an attribute that a valid op has.
#[doc(hidden)]
#[inline]
#[track_caller]
pub fn required<T: FromAttr>(op: Op, ir: &Ir, slot: usize) -> T {
    match op.slot(ir, slot).and_then(T::from_attr) {
        Some(value) => value,
        None => panic!("'{}' has no valid attribute '{}'", op.name(ir), op.def(ir).schema.slots[slot].name),
    }
}

/// The type of a valid op's operand or result.
#[doc(hidden)]
#[track_caller]
pub fn exact_type<T: TypeType>(value: Value, ir: &Ir) -> T {
    match value.ty(ir).cast() {
        Some(ty) => ty,
        None => panic!("'{}' is not a '{}'", value.ty(ir), T::def().schema.name),
    }
}

#[doc(hidden)]
#[track_caller]
pub fn valid<T>(made: Result<T, String>) -> T {
    match made {
        Ok(value) => value,
        Err(reason) => panic!("{reason}"),
    }
}

/// Writes the case with this value, or else the single cases that make it up.
#[doc(hidden)]
pub fn write_enum(schema: &EnumSchema, bits: u64, f: &mut fmt::Formatter) -> fmt::Result {
    let exact = schema.cases.iter().find(|(_, value)| *value == bits);
    let parts =
        schema.cases.iter().filter(|(_, value)| exact.is_none() && value.is_power_of_two() && bits & value != 0);
    let spellings: Vec<&str> = exact.into_iter().chain(parts).map(|(spelling, _)| *spelling).collect();
    f.write_str(&spellings.join(schema.separator.unwrap_or("")))
}

#[doc(hidden)]
pub fn read_enum(schema: &EnumSchema, text: &str) -> Result<u64, String> {
    let case = |text: &str| {
        let found = schema.cases.iter().find(|(spelling, _)| *spelling == text.trim());
        found.map(|(_, value)| *value).ok_or_else(|| format!("'{text}' is not a case of {}", schema.name))
    };
    match schema.separator {
        Some(separator) => text.split(separator.trim()).try_fold(0, |bits, part| Ok(bits | case(part)?)),
        None => case(text),
    }
}

/// Gives an op, type, attribute or dialect an interface that its declaration does not list:
/// `attach!(AddOp: AnyShapeInference)`, beside the `impl ShapeInference for AddOp`.
#[macro_export]
macro_rules! attach {
    ($owner:ty: $($handle:ty),+) => {
        $($crate::define::submit! { $crate::define::Entry::Attach(<$handle>::__attachment::<$owner>()) })+
    };
}

/// The conversions of an enum that has `bits` and `from_bits`.
#[doc(hidden)]
#[macro_export]
macro_rules! __enum_type {
    ($name:ident, $schema:expr) => {
        impl $crate::define::FromAttr for $name {
            fn from_attr(attr: $crate::Attr) -> Option<Self> {
                Self::from_bits(<u64 as $crate::define::FromAttr>::from_attr(attr)?)
            }
        }
        impl $crate::define::IntoAttr for $name {
            fn into_attr(self, ty: Option<$crate::Type>) -> $crate::Attr {
                $crate::define::IntoAttr::into_attr(self.bits(), ty)
            }
        }
        impl $crate::define::FromParam for $name {
            fn from_param(param: $crate::define::Param) -> Self {
                Self::from_bits($crate::define::FromParam::from_param(param))
                    .expect("a parameter is a case of its enum")
            }
        }
        impl $crate::define::IntoParam for $name {
            fn into_param(self) -> $crate::define::Param {
                $crate::define::IntoParam::into_param(self.bits())
            }
        }
        impl $crate::define::FromDatum for $name {
            fn from_datum(datum: &$crate::define::Datum) -> Option<Self> {
                Self::from_bits($crate::define::FromDatum::from_datum(datum)?)
            }
        }
        impl $crate::define::IntoDatum for $name {
            fn into_datum(self) -> $crate::define::Datum {
                $crate::define::IntoDatum::into_datum(self.bits())
            }
        }
        impl $crate::define::FromOption for $name {
            fn from_option(text: &str) -> ::core::result::Result<Self, String> {
                text.parse()
            }
        }
        impl ::core::str::FromStr for $name {
            type Err = String;
            fn from_str(text: &str) -> ::core::result::Result<Self, String> {
                Ok(Self::from_bits($crate::define::read_enum($schema, text)?).expect("the table has only cases"))
            }
        }
        impl ::core::fmt::Display for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter) -> ::core::fmt::Result {
                $crate::define::write_enum($schema, self.bits(), f)
            }
        }
    };
}

/// The operations of a set of bits.
#[doc(hidden)]
#[macro_export]
macro_rules! __bit_enum_type {
    ($name:ident) => {
        impl $name {
            /// Whether it has every bit of `other`.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }
        }
        impl ::core::ops::BitOr for $name {
            type Output = Self;
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }
        impl ::core::ops::BitAnd for $name {
            type Output = Self;
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }
        impl ::core::ops::Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }
    };
}
