//! What definitions are made of: the statics that generated code declares, and the hooks that users implement.

mod broadcast;
mod convert;
mod data;
#[doc(hidden)]
mod datum;
mod dialect;
mod generated;
#[doc(hidden)]
pub mod hook;
mod interface;
mod macros;
mod op;
mod pass;
mod primitive;
pub(crate) mod registry;
mod scope;
mod stored;

pub use self::convert::{FromAttr, IntoAttr};
pub use self::data::{AttrDef, AttrType, DataDef, TypeDef, TypeType};
pub use self::dialect::{DialectDef, DialectType};
pub(crate) use self::interface::Implementations;
pub use self::interface::Interface;
pub use self::op::{OpDef, OpType};
pub use self::pass::{FromOption, PassType, Statistic};
pub(crate) use self::scope::Draft;
pub(crate) use self::stored::Stored;
// What only generated code names.
#[doc(hidden)]
pub use {
    self::convert::{FromParam, IntoParam},
    self::data::{DataHooks, Param},
    self::datum::{Datum, FromDatum, IntoData, IntoDatum},
    self::dialect::DialectHooks,
    self::generated::{exact_type, read_enum, required, valid, write_enum},
    self::interface::{Attachment, Implementation},
    self::op::OpHooks,
    self::pass::PassDef,
    self::registry::{Entry, register},
    self::scope::{Directive, NativeFn, Scope, attr, ty},
    crate::rewrite::DeclaredConversion,
    crate::{__attr_type as attr_type, __op_type as op_type, __type_type as type_type},
    crate::{__bit_enum_type as bit_enum_type, __enum_type as enum_type},
    inventory::submit,
};
