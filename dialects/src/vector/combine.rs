//! What the kinds of combining mean.

use terrace::{Attr, Dense, Ir, Type, Value};

use super::CombiningKind;
use crate::arith::{AtomicRMWKind, ConstantOp};

impl CombiningKind {
    /// The same as a kind of `arith`, if it works on such elements.
    fn on(self, element: Type) -> Option<AtomicRMWKind> {
        let is_float = element.float_kind().is_some();
        let kind = match self {
            Self::Add if is_float => AtomicRMWKind::AddF,
            Self::Mul if is_float => AtomicRMWKind::MulF,
            Self::Add => AtomicRMWKind::AddI,
            Self::Mul => AtomicRMWKind::MulI,
            Self::MinUi => AtomicRMWKind::MinU,
            Self::MinSi => AtomicRMWKind::MinS,
            Self::MaxUi => AtomicRMWKind::MaxU,
            Self::MaxSi => AtomicRMWKind::MaxS,
            Self::And => AtomicRMWKind::AndI,
            Self::Or => AtomicRMWKind::OrI,
            Self::Xor => AtomicRMWKind::XOrI,
            Self::MinNumF => AtomicRMWKind::MinNumF,
            Self::MaxNumF => AtomicRMWKind::MaxNumF,
            Self::MinimumF => AtomicRMWKind::MinimumF,
            Self::MaximumF => AtomicRMWKind::MaximumF,
        };
        kind.accepts(if element == Type::INDEX { Type::I64 } else { element }).then_some(kind)
    }

    /// The kind that combines such elements as one of `arith` does.
    #[cfg(feature = "linalg")]
    pub(crate) fn like(kind: AtomicRMWKind, element: Type) -> Option<Self> {
        use CombiningKind::*;
        let all = [Add, Mul, MinUi, MinSi, MaxUi, MaxSi, And, Or, Xor, MinNumF, MaxNumF, MinimumF, MaximumF];
        all.into_iter().find(|own| own.on(element) == Some(kind))
    }

    pub(crate) fn accepts(self, element: Type) -> bool {
        self.on(element).is_some()
    }

    /// How `arith` combines values with such elements. It has no ops for integers with a sign in their type.
    pub(crate) fn combiner(self, element: Type) -> Option<Combiner> {
        let (neutral, emit) = self.on(element)?.reduction(if element == Type::INDEX { Type::I64 } else { element })?;
        Some(Combiner { neutral: neutral.as_int().map_or(neutral, |bits| Attr::int(bits.clone(), element)), emit })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Combiner {
    neutral: Attr,
    pub emit: fn(&mut Ir, Value, Value) -> Value,
}

impl Combiner {
    /// The number or vector that changes nothing.
    pub fn neutral(self, ir: &mut Ir, ty: Type) -> Value {
        ConstantOp::emit(ir, if ty.is_vector() { Dense::new(ty, [self.neutral]).into() } else { self.neutral })
    }
}
