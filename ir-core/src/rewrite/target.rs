//! Which ops may stay after a conversion.

use rustc_hash::FxHashMap;

use crate::define::{DialectType, OpDef, OpType};
use crate::{Ir, Op};

type Test = Box<dyn Fn(Op, &Ir) -> bool + Send + Sync>;

/// Says which ops are legal and which are not. What it says of an op counts before what it says of its dialect.
#[derive(Default)]
pub struct ConversionTarget {
    ops: FxHashMap<&'static OpDef, Test>,
    dialects: FxHashMap<&'static str, bool>,
}

impl ConversionTarget {
    /// A target that says nothing of any op yet.
    pub fn new() -> Self {
        ConversionTarget::default()
    }

    /// The ops of a dialect may stay.
    #[must_use]
    pub fn legal_dialect<D: DialectType>(mut self) -> Self {
        self.dialects.insert(D::def().schema.name, true);
        self
    }

    /// The ops of a dialect must go.
    #[must_use]
    pub fn illegal_dialect<D: DialectType>(mut self) -> Self {
        self.dialects.insert(D::def().schema.name, false);
        self
    }

    /// The ops of one kind may stay, whatever holds for their dialect.
    #[must_use]
    pub fn legal<T: OpType>(self) -> Self {
        self.legal_if::<T>(|_, _| true)
    }

    /// The ops of one kind must go, whatever holds for their dialect.
    #[must_use]
    pub fn illegal<T: OpType>(self) -> Self {
        self.legal_if::<T>(|_, _| false)
    }

    /// Ops of this kind are legal where the test holds, and illegal elsewhere.
    #[must_use]
    pub fn legal_if<T: OpType>(mut self, test: impl Fn(T, &Ir) -> bool + Send + Sync + 'static) -> Self {
        self.ops.insert(T::def(), Box::new(move |op, ir| test(T::wrap(op), ir)));
        self
    }

    /// Nothing if the target does not mention the op.
    pub fn is_legal(&self, ir: &Ir, op: Op) -> Option<bool> {
        let def = op.def(ir);
        self.ops.get(def).map(|test| test(op, ir)).or_else(|| self.dialects.get(def.dialect_name()).copied())
    }
}
