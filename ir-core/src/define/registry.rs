//! Every definition that is linked into the process. Generated code submits its own, so none can be forgotten.

use std::sync::{LazyLock, PoisonError, RwLock, RwLockReadGuard};

use rustc_hash::FxHashMap;

use super::{Attachment, AttrDef, DialectDef, NativeFn, OpDef, OpHooks, PassDef, TypeDef};
use crate::schema::{Constraint, OpSchema, Presence, Slot, Term, Traits};
use crate::{Name, PatternSet};

#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Entry {
    Dialect(&'static DialectDef),
    Op(&'static OpDef),
    Type(&'static TypeDef),
    Attr(&'static AttrDef),
    Pass(&'static PassDef),
    Attach(Attachment),
    /// Adds patterns to the set with that name; `""` is canonicalization. `origin` orders entries of equal benefit.
    Patterns {
        set: &'static str,
        origin: &'static str,
        add: &'static (dyn Fn(&mut PatternSet) + Sync),
    },
    /// A spec, by its include path, for the dialects that are loaded at run time.
    Spec(&'static str, &'static str),
    /// A compiled constraint that those may use too, by its Rust.
    Snippet(&'static str, &'static NativeFn),
}

inventory::collect!(Entry);

type AddPatterns = &'static (dyn Fn(&mut PatternSet) + Sync);

#[derive(Default)]
pub(crate) struct Registry {
    pub dialects: FxHashMap<&'static str, &'static DialectDef>,
    pub ops: FxHashMap<&'static str, &'static OpDef>,
    pub types: FxHashMap<&'static str, &'static TypeDef>,
    pub attrs: FxHashMap<&'static str, &'static AttrDef>,
    pub passes: FxHashMap<&'static str, &'static PassDef>,
    pub attachments: Vec<Attachment>,
    pub patterns: Vec<(&'static str, &'static str, AddPatterns)>,
    unregistered: FxHashMap<&'static str, &'static OpDef>,
    /// Names that two definitions claim.
    pub clashes: Vec<&'static str>,
}

static REGISTRY: LazyLock<RwLock<Registry>> = LazyLock::new(|| {
    let mut registry = Registry::default();
    inventory::iter::<Entry>().for_each(|entry| registry.add(*entry));
    RwLock::new(registry)
});

pub(crate) fn read() -> RwLockReadGuard<'static, Registry> {
    REGISTRY.read().unwrap_or_else(PoisonError::into_inner)
}

/// Adds a definition that was made at run time.
#[doc(hidden)]
pub fn register(entry: Entry) {
    REGISTRY.write().unwrap_or_else(PoisonError::into_inner).add(entry);
}

impl Registry {
    fn add(&mut self, entry: Entry) {
        let clash = match entry {
            Entry::Dialect(def) => self.dialects.insert(def.schema.name, def).map(|old| old.schema.name),
            Entry::Op(def) => self.ops.insert(def.schema.name, def).map(|old| old.schema.name),
            Entry::Type(def) => self.types.insert(def.schema.name, def).map(|old| old.schema.name),
            Entry::Attr(def) => self.attrs.insert(def.schema.name, def).map(|old| old.schema.name),
            Entry::Pass(def) => self.passes.insert(def.schema.argument, def).map(|old| old.schema.argument),
            Entry::Attach(attachment) => return self.attachments.push(attachment),
            Entry::Patterns { set, origin, add } => return self.patterns.push((set, origin, add)),
            Entry::Spec(..) | Entry::Snippet(..) => None,
        };
        self.clashes.extend(clash);
    }
}

/// The slot in which an unregistered op keeps its `<{…}>`.
const PROPERTIES: Slot = Slot {
    name: "<properties>",
    constraint: &Constraint { summary: "", holds: Term::Bool(true) },
    presence: Presence::Optional,
};

/// The definition of an op that no dialect declares.
pub(crate) fn unregistered(name: &str) -> &'static OpDef {
    let name = Name::new(name).as_str();
    let schema = OpSchema { name, traits: Traits::UNREGISTERED, slots: &[PROPERTIES], ..OpSchema::EMPTY };
    let mut registry = REGISTRY.write().unwrap_or_else(PoisonError::into_inner);
    registry.unregistered.entry(name).or_insert_with(|| Box::leak(Box::new(OpDef::new(schema, OpHooks::NONE, &[]))))
}
