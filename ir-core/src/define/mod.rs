//! What definitions are made of: the statics that generated code declares, and the hooks that users implement.

mod broadcast;
mod convert;
mod data;
mod datum;
mod dialect;
mod generated;
pub mod hook;
mod interface;
mod macros;
mod op;
mod pass;
mod primitive;
pub(crate) mod registry;
mod scope;

pub use inventory::submit;

pub use self::broadcast::broadcasts;
pub use self::convert::{FromAttr, FromParam, IntoAttr, IntoParam};
pub use self::data::{AttrDef, AttrType, DataDef, DataHooks, Param, TypeDef, TypeType};
pub use self::datum::{Datum, FromDatum, IntoData, IntoDatum};
pub use self::dialect::{DialectDef, DialectHooks, DialectType};
pub use self::generated::{exact_type, read_enum, required, valid, write_enum};
pub(crate) use self::interface::Implementations;
pub use self::interface::{Attachment, Implementation, Interface};
pub use self::op::{OpDef, OpHooks, OpType};
pub use self::pass::{FromOption, PassDef, PassType, Statistic};
pub use self::registry::{Entry, register};
pub(crate) use self::scope::Draft;
pub use self::scope::{Directive, NativeFn, Scope, attr, ty};
pub use crate::rewrite::DeclaredConversion;
pub use crate::{__attr_type as attr_type, __op_type as op_type, __type_type as type_type};
pub use crate::{__bit_enum_type as bit_enum_type, __enum_type as enum_type};
