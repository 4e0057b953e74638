//! The definition of a kind of op.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::{DialectDef, Implementation, Implementations, registry};
use crate::schema::{OpSchema, Presence, Term, Traits};
use crate::{Attr, Evaluation, Folded, Ir, List, Op, OpParser, OpPrinter, OpState, PatternSet, Result, Type, Value};

/// A generated op struct.
pub trait OpType: Copy + Send + Sync + 'static {
    /// Its definition.
    fn def() -> &'static OpDef;
    /// The caller knows that the op is of this kind.
    #[doc(hidden)]
    fn wrap(op: Op) -> Self;
    /// The handle that does not know the op's kind.
    fn op(self) -> Op;
}

/// The code that an op's declaration asks for. The thunks are in [`super::hook`].
#[doc(hidden)]
#[derive(Clone, Copy)]
#[allow(clippy::type_complexity)]
pub struct OpHooks {
    pub verify: Option<fn(Op, &Ir) -> Result<()>>,
    pub verify_regions: Option<fn(Op, &Ir) -> Result<()>>,
    pub fold: Option<fn(Op, &Ir, &[Option<Attr>]) -> Option<Folded>>,
    pub evaluate: Option<fn(Op, &Ir, &[Attr]) -> Evaluation>,
    pub parse: Option<fn(&mut OpParser) -> Result<()>>,
    pub print: Option<fn(Op, &mut OpPrinter)>,
    pub canonicalize: Option<fn(&mut PatternSet)>,
    pub infer_types: Option<fn(&Ir, &OpState) -> Result<List<Type>, String>>,
    pub result_name: Option<fn(Op, &Ir, usize, &mut String)>,
    pub argument_name: Option<fn(Op, &Ir, Value, &mut String)>,
}

impl OpHooks {
    pub const NONE: OpHooks = OpHooks {
        verify: None,
        verify_regions: None,
        fold: None,
        evaluate: None,
        parse: None,
        print: None,
        canonicalize: None,
        infer_types: None,
        result_name: None,
        argument_name: None,
    };
}

/// A kind of op. Two are equal only if they are the same one.
pub struct OpDef {
    /// What its declaration states.
    pub schema: OpSchema,
    pub(crate) hooks: OpHooks,
    declared: &'static [Implementation],
    derived: OnceLock<Derived>,
}

/// What is worked out on first use.
struct Derived {
    dialect_name: &'static str,
    dialect: Option<&'static DialectDef>,
    defaults: Box<[Option<Attr>]>,
    implementations: Implementations,
    only_signature_matters: bool,
}

/// Whether a term's value follows from types and attributes alone.
fn reads_only_signature(term: &Term) -> bool {
    match term {
        Term::Op | Term::Operand(_) | Term::Result(_) | Term::Region(_) | Term::Native(..) => false,
        Term::Apply(_, args) => args.iter().all(reads_only_signature),
        _ => true,
    }
}

impl OpDef {
    #[doc(hidden)]
    pub const fn new(schema: OpSchema, hooks: OpHooks, interfaces: &'static [Implementation]) -> Self {
        OpDef { schema, hooks, declared: interfaces, derived: OnceLock::new() }
    }

    /// A registered op, by name.
    pub fn named(name: &str) -> Option<&'static OpDef> {
        registry::read().ops.get(name).copied()
    }

    #[inline]
    fn derived(&self) -> &Derived {
        self.derived.get_or_init(|| {
            let default = |presence| match presence {
                Presence::Default(text) | Presence::OptionalDefault(text) => Some(super::attr(text)),
                Presence::Required | Presence::Optional => None,
            };
            let dialect_name = self.schema.name.split_once('.').map_or("", |(dialect, _)| dialect);
            Derived {
                dialect_name,
                dialect: DialectDef::named(dialect_name),
                defaults: self.schema.slots.iter().map(|slot| default(slot.presence)).collect(),
                implementations: Implementations::new(self.schema.name, self.declared),
                only_signature_matters: self
                    .schema
                    .conditions
                    .iter()
                    .all(|condition| reads_only_signature(&condition.holds)),
            }
        })
    }

    /// The part of its name before the first dot.
    #[inline]
    pub fn dialect_name(&self) -> &'static str {
        self.derived().dialect_name
    }

    /// Its dialect, if that is registered.
    pub fn dialect(&self) -> Option<&'static DialectDef> {
        self.derived().dialect
    }

    #[inline]
    pub(crate) fn default(&self, slot: usize) -> Option<Attr> {
        self.derived().defaults[slot]
    }

    pub(crate) fn implementations(&self) -> &Implementations {
        &self.derived().implementations
    }

    #[inline]
    pub(crate) fn only_signature_matters(&self) -> bool {
        self.derived().only_signature_matters
    }

    #[inline]
    pub(crate) fn slot_named(&self, name: &str) -> Option<usize> {
        self.schema.slots.iter().position(|slot| slot.name == name)
    }

    #[inline]
    pub(crate) fn operand_sizes_slot(&self) -> Option<usize> {
        self.schema.traits.contains(Traits::OPERAND_SEGMENTS).then(|| self.slot_named("operandSegmentSizes"))?
    }

    #[inline]
    pub(crate) fn result_sizes_slot(&self) -> Option<usize> {
        self.schema.traits.contains(Traits::RESULT_SEGMENTS).then(|| self.slot_named("resultSegmentSizes"))?
    }
}

impl PartialEq for OpDef {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for OpDef {}

impl Hash for OpDef {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl fmt::Debug for OpDef {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.schema.name)
    }
}
