//! Interfaces: tables of functions, found by the kind of an op, type, attribute or dialect.

use std::any::{Any, TypeId};

use super::registry;
use crate::{Ir, Op, Result};

/// A generated `Any…` handle: something, with the functions of one interface.
pub trait Interface: Copy {
    /// `Op`, `Type`, `Attr` or `&'static DialectDef`.
    type Subject;
    #[doc(hidden)]
    type Vtable: 'static;
    #[doc(hidden)]
    fn wrap(subject: Self::Subject, vtable: &'static Self::Vtable) -> Self;
}

#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Implementation {
    pub name: &'static str,
    pub vtable: &'static (dyn Any + Send + Sync),
    /// An op interface's `verify`.
    pub verify: Option<fn(Op, &Ir) -> Result<()>>,
}

impl Implementation {
    /// For an interface without a trait, which only constraints ask about.
    pub const fn name_only(name: &'static str) -> Self {
        Implementation { name, vtable: &(), verify: None }
    }
}

/// An implementation that another crate adds.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Attachment {
    /// Gives the name of the op, type, attribute or dialect.
    pub to: fn() -> &'static str,
    pub implementation: Implementation,
}

pub(crate) struct Implementations(Box<[(TypeId, Implementation)]>);

impl Implementations {
    pub(super) fn new(owner: &str, declared: &[Implementation]) -> Self {
        let registry = registry::read();
        let attached = registry.attachments.iter().filter(|attachment| (attachment.to)() == owner);
        let all = declared.iter().chain(attached.map(|attachment| &attachment.implementation));
        Implementations(all.map(|found| ((found.vtable as &dyn Any).type_id(), *found)).collect())
    }

    #[inline]
    pub(crate) fn find<I: Interface>(&self, subject: I::Subject) -> Option<I> {
        let (_, found) = self.0.iter().find(|(id, _)| *id == TypeId::of::<I::Vtable>())?;
        Some(I::wrap(subject, (found.vtable as &dyn Any).downcast_ref()?))
    }

    /// Runs each interface's own checks of an op.
    #[inline]
    pub(crate) fn verify(&self, op: Op, ir: &Ir) -> Result<()> {
        self.0.iter().filter_map(|(_, found)| found.verify).try_for_each(|verify| verify(op, ir))
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(_, found)| found.name == name)
    }
}
