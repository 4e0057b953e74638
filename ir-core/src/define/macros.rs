//! The impls that every generated struct has.

/// Includes the code that the build script generated from a spec: `include_spec!("Toy")` for `Toy.td`.
#[macro_export]
macro_rules! include_spec {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __wrapper {
    ($name:ident, $raw:ty) => {
        impl ::core::ops::Deref for $name {
            type Target = $raw;
            #[inline]
            fn deref(&self) -> &$raw {
                &self.0
            }
        }
        impl ::core::convert::From<$name> for $raw {
            #[inline]
            fn from(wrapper: $name) -> $raw {
                wrapper.0
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __op_type {
    ($name:ident, $def:path) => {
        $crate::__wrapper!($name, $crate::Op);
        impl ::core::marker::Copy for $name {}
        impl ::core::clone::Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }
        impl ::core::cmp::Eq for $name {}
        impl ::core::cmp::PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                ::core::cmp::PartialEq::eq(&self.0, &other.0)
            }
        }
        impl ::core::hash::Hash for $name {
            #[inline]
            fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
                ::core::hash::Hash::hash(&self.0, state)
            }
        }
        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(&self.0, f)
            }
        }
        impl $crate::define::OpType for $name {
            #[inline]
            fn def() -> &'static $crate::define::OpDef {
                &$def
            }
            #[inline]
            fn wrap(op: $crate::Op) -> Self {
                Self(op)
            }
            #[inline]
            fn op(self) -> $crate::Op {
                self.0
            }
        }
        $crate::define::submit! { $crate::define::Entry::Op(&$def) }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __data_type {
    ($name:ident, $def:path, $raw:ident, $trait:ident, $def_type:ident) => {
        $crate::__wrapper!($name, $crate::$raw);
        impl $crate::define::$trait for $name {
            #[inline]
            fn def() -> &'static $crate::define::$def_type {
                &$def
            }
            #[inline]
            fn wrap(raw: $crate::$raw) -> Self {
                Self(raw)
            }
        }
        impl $crate::define::hook::Wraps<$crate::$raw> for $name {
            fn wrap_raw(raw: $crate::$raw) -> Self {
                Self(raw)
            }
        }
        impl $crate::define::IntoParam for $name {
            fn into_param(self) -> $crate::define::Param {
                $crate::define::Param::$raw(self.0)
            }
        }
        impl $crate::define::FromParam for $name {
            fn from_param(param: $crate::define::Param) -> Self {
                Self($crate::define::FromParam::from_param(param))
            }
        }
        impl $crate::define::IntoDatum for $name {
            fn into_datum(self) -> $crate::define::Datum {
                $crate::define::Datum::$raw(self.0)
            }
        }
        impl $crate::define::FromDatum for $name {
            fn from_datum(datum: &$crate::define::Datum) -> ::core::option::Option<Self> {
                <$crate::$raw as $crate::define::FromDatum>::from_datum(datum)?.cast()
            }
        }
        impl ::core::fmt::Display for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&self.0, f)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __type_type {
    ($name:ident, $def:path) => {
        $crate::__data_type!($name, $def, Type, TypeType, TypeDef);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __attr_type {
    ($name:ident, $def:path) => {
        $crate::__data_type!($name, $def, Attr, AttrType, AttrDef);
        impl $crate::define::FromAttr for $name {
            fn from_attr(attr: $crate::Attr) -> ::core::option::Option<Self> {
                attr.cast()
            }
        }
        impl $crate::define::IntoAttr for $name {
            fn into_attr(self, _: ::core::option::Option<$crate::Type>) -> $crate::Attr {
                self.0
            }
        }
    };
}
