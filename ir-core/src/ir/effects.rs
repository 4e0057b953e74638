//! What ops do to memory.

use super::{Ir, Op, Step, Value};
pub use crate::schema::EffectKind as AccessKind;
use crate::schema::{EffectTarget, Effects, Traits};
use crate::{AnyVolatileOpInterface, Attr, List};

/// One effect of an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// What is done to the memory.
    pub kind: AccessKind,
    /// Nothing if it may touch any memory.
    pub on: Option<Value>,
}

impl Op {
    /// The op's effects, without those of the ops inside it; nothing if they are unknown.
    pub fn own_effects(self, ir: &Ir) -> Option<List<Access>> {
        let schema = &self.def(ir).schema;
        let Effects::Known(effects) = schema.effects else {
            return schema.traits.contains(Traits::RECURSIVE_EFFECTS).then(List::new);
        };
        if self.interface::<AnyVolatileOpInterface>(ir).is_some_and(|access| access.is_volatile(ir)) {
            return None;
        }
        let mut accesses = List::new();
        for effect in effects {
            let on = |value| Access { kind: effect.kind, on: Some(value) };
            match effect.on {
                EffectTarget::Anything => accesses.push(Access { kind: effect.kind, on: None }),
                EffectTarget::Operand(group) => {
                    let counts =
                        |value: &Value| !schema.traits.contains(Traits::BUFFER_EFFECTS) || value.ty(ir).is_memref();
                    accesses.extend(self.operand_group(ir, group.into()).into_iter().filter(counts).map(on))
                }
                EffectTarget::Result(group) => accesses.extend(self.result_group(ir, group.into()).into_iter().map(on)),
            }
        }
        Some(accesses)
    }

    /// Whether `holds` is true of this op, and of the nested ops that `nested` makes count.
    #[inline]
    fn holds_throughout(self, ir: &Ir, nested: Traits, holds: impl Fn(Op) -> bool) -> bool {
        let mut all = holds(self);
        if all && self.has(ir, nested) {
            self.walk(ir, |op| {
                all = holds(op);
                match all {
                    true if op.has(ir, nested) => Step::Enter,
                    true => Step::Skip,
                    false => Step::Stop,
                }
            });
        }
        all
    }

    /// Whether every effect is known and `allowed`, those of nested ops included.
    #[inline]
    pub fn all_effects(self, ir: &Ir, allowed: impl Fn(Op, Access) -> bool) -> bool {
        self.holds_throughout(ir, Traits::RECURSIVE_EFFECTS, |op| match op.def(ir).schema.effects {
            Effects::Known([]) => true,
            _ => op.own_effects(ir).is_some_and(|effects| effects.iter().all(|access| allowed(op, *access))),
        })
    }

    /// Whether it is known to have no effect, nor any op inside it. It may still trap or never end.
    #[inline]
    pub fn has_no_effect(self, ir: &Ir) -> bool {
        self.all_effects(ir, |_, _| false)
    }

    /// Whether it may run where it otherwise would not: it has no effect and no undefined behaviour, and it ends.
    pub fn is_pure(self, ir: &Ir) -> bool {
        let either = Traits::SPECULATABLE | Traits::RECURSIVELY_SPECULATABLE;
        let speculatable = |op: Op| op.def(ir).schema.traits.intersects(either);
        self.has_no_effect(ir) && self.holds_throughout(ir, Traits::RECURSIVELY_SPECULATABLE, speculatable)
    }

    /// Whether it could be erased if its results were unused.
    #[inline]
    pub fn is_removable(self, ir: &Ir) -> bool {
        let harmless = |op: Op, access: Access| match access.kind {
            AccessKind::Read => true,
            AccessKind::Allocate => access.on.is_some_and(|value| value.defining_op(ir) == Some(op)),
            AccessKind::Free | AccessKind::Write => false,
        };
        !self.def(ir).schema.traits.intersects(Traits::TERMINATOR | Traits::SYMBOL) && self.all_effects(ir, harmless)
    }

    /// Whether it is unused, and can be erased.
    #[inline]
    pub fn is_dead(self, ir: &Ir) -> bool {
        !self.is_used(ir) && self.is_removable(ir)
    }

    /// The value of a constant-like op: what it folds to, or else its first attribute.
    #[inline]
    pub(crate) fn constant_value(self, ir: &Ir) -> Option<Attr> {
        match self.def(ir).hooks.fold {
            Some(fold) => fold(self, ir, &[])?.as_attr(),
            None => self.raw_slots(ir).first().and_then(|_| self.slot(ir, 0)),
        }
    }
}
