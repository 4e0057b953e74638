//! The definition of a dialect.

use std::sync::OnceLock;

use super::{Implementation, Implementations, Interface, registry};
use crate::schema::DialectSchema;
use crate::{Attr, AttrSite, Ir, Name, Op, Result, Type, Value};

/// A generated dialect struct.
pub trait DialectType: 'static {
    /// Its definition.
    fn def() -> &'static DialectDef;
}

#[doc(hidden)]
#[derive(Clone, Copy)]
#[allow(clippy::type_complexity)]
pub struct DialectHooks {
    pub materialize_constant: Option<fn(&mut Ir, Attr, Type) -> Option<Value>>,
    pub verify_attr: Option<fn(&Ir, Op, AttrSite, Name, Attr) -> Result<()>>,
}

impl DialectHooks {
    pub const NONE: DialectHooks = DialectHooks { materialize_constant: None, verify_attr: None };
}

/// The definition of a dialect.
pub struct DialectDef {
    /// What its declaration states.
    pub schema: DialectSchema,
    pub(crate) hooks: DialectHooks,
    declared: &'static [Implementation],
    implementations: OnceLock<Implementations>,
}

impl DialectDef {
    #[doc(hidden)]
    pub const fn new(schema: DialectSchema, hooks: DialectHooks, interfaces: &'static [Implementation]) -> Self {
        DialectDef { schema, hooks, declared: interfaces, implementations: OnceLock::new() }
    }

    /// The one that is registered under this name.
    pub fn named(name: &str) -> Option<&'static DialectDef> {
        registry::read().dialects.get(name).copied()
    }

    /// Its handle for an interface, if it implements that.
    pub fn interface<I: Interface<Subject = &'static DialectDef>>(&'static self) -> Option<I> {
        self.implementations.get_or_init(|| Implementations::new(self.schema.name, self.declared)).find(self)
    }
}

impl std::fmt::Debug for DialectDef {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.schema.name)
    }
}
