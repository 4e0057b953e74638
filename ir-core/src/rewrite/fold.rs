//! Folding: replacing an op by constants or by values that exist already.

use crate::schema::Traits;
use crate::{AnyCastOpInterface, Attr, Dense, Ir, List, Op, Value};

/// What an op's results equal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Folded {
    /// A value that is already there.
    Value(Value),
    /// A constant, which the op's dialect materializes.
    Attr(Attr),
    /// One of the others for each result.
    Many(Vec<Folded>),
}

impl From<Value> for Folded {
    fn from(value: Value) -> Self {
        Folded::Value(value)
    }
}

impl From<Attr> for Folded {
    fn from(attr: Attr) -> Self {
        Folded::Attr(attr)
    }
}

impl Folded {
    pub(crate) fn parts(&self) -> &[Folded] {
        if let Folded::Many(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    pub(crate) fn as_attr(&self) -> Option<Attr> {
        if let [Folded::Attr(attr)] = self.parts() { Some(*attr) } else { None }
    }
}

/// What a pure op computes from scalars.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Evaluation {
    /// One for each result.
    Values(List<Attr>),
    /// A result is poison.
    Poison,
    /// The program's behaviour is undefined.
    Undefined,
    /// The hook cannot tell.
    Unknown,
}

impl From<Attr> for Evaluation {
    fn from(attr: Attr) -> Self {
        Evaluation::Values(smallvec::smallvec![attr])
    }
}

impl From<Option<Attr>> for Evaluation {
    fn from(attr: Option<Attr>) -> Self {
        attr.map_or(Evaluation::Unknown, Evaluation::from)
    }
}

impl Op {
    /// What the op computes from these scalars, in place of its operands or their elements.
    pub fn evaluate(self, ir: &Ir, operands: &[Attr]) -> Evaluation {
        self.def(ir).hooks.evaluate.map_or(Evaluation::Unknown, |evaluate| evaluate(self, ir, operands))
    }

    /// Evaluates numbers, or dense constants element by element.
    fn evaluate_constants(self, ir: &Ir, constants: &[Attr]) -> Option<Folded> {
        let values = |operands: &[Attr]| match self.evaluate(ir, operands) {
            Evaluation::Values(values) => Some(values),
            _ => None,
        };
        let is_number = |attr: &Attr| attr.as_int().is_some() || attr.as_f64().is_some();
        let types = self.result_types(ir);
        if constants.iter().all(is_number) && !types.iter().any(|ty| ty.is_shaped()) {
            let values = values(constants)?;
            return Some(if let [only] = values[..] {
                only.into()
            } else {
                Folded::Many(values.into_iter().map(Folded::Attr).collect())
            });
        }
        let count = types.first()?.element_count()? as usize;
        if !constants.iter().all(|attr| is_number(attr) || attr.as_dense().is_some_and(|dense| dense.len() == count)) {
            return None;
        }
        let all_splat = constants.iter().all(|attr| is_number(&attr.scalar()));
        let element = |index| {
            constants.iter().map(|attr| attr.as_dense().map_or(*attr, |dense| dense.get(index))).collect::<List<_>>()
        };
        let rows: Vec<_> =
            (0..if all_splat { 1 } else { count }).map(|index| values(&element(index))).collect::<Option<_>>()?;
        let column =
            |(result, ty)| Folded::Attr(Dense::new(ty, rows.iter().map(|row: &List<Attr>| row[result])).into());
        Some(Folded::Many(types.into_iter().enumerate().map(column).collect()))
    }

    fn fold_by_traits(self, ir: &Ir) -> Option<Folded> {
        let traits = self.def(ir).schema.traits;
        if traits.intersects(Traits::IDEMPOTENT | Traits::INVOLUTION) && self.result_count(ir) == 1 {
            let same_kind = |inner: &Op| inner.def(ir) == self.def(ir) && inner.raw_slots(ir) == self.raw_slots(ir);
            return match self.operands(ir)[..] {
                [a, b] if a == b && traits.contains(Traits::IDEMPOTENT) => Some(a.into()),
                [a] if traits.contains(Traits::IDEMPOTENT) => a.defining_op(ir).filter(same_kind).map(|_| a.into()),
                [a] => a.defining_op(ir).filter(same_kind).map(|inner| inner.operand(ir, 0).into()),
                _ => None,
            };
        }
        let is_identity =
            self.interface::<AnyCastOpInterface>(ir).is_some() && self.operand_types(ir) == self.result_types(ir);
        is_identity.then(|| Folded::Many(self.iter_operands(ir).map(Folded::Value).collect()))
    }

    /// What the op folds to, given which operands are constant.
    pub fn fold_with(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let hooks = &self.def(ir).hooks;
        let evaluated = || self.evaluate_constants(ir, &constants.iter().copied().collect::<Option<List<_>>>()?);
        let folded = hooks.evaluate.and_then(|_| evaluated()).or_else(|| hooks.fold?(self, ir, constants));
        let fits = |(part, result): (&Folded, Value)| match part {
            Folded::Value(value) => value.ty(ir) == result.ty(ir) && value.defining_op(ir) != Some(self),
            Folded::Attr(_) => true,
            Folded::Many(_) => false,
        };
        let is_whole = |folded: &Folded| {
            folded.parts().len() == self.result_count(ir) && folded.parts().iter().zip(self.iter_results(ir)).all(fits)
        };
        folded.or_else(|| self.fold_by_traits(ir)).filter(is_whole)
    }
}

impl Ir {
    /// Folds an op if it can, and says whether anything changed. Constants move to the right of a commutative op.
    pub fn fold(&mut self, op: Op) -> bool {
        if op.has(self, Traits::CONSTANT_LIKE) || op.result_count(self) == 0 {
            return false;
        }
        let (def, by_traits) = (op.def(self), Traits::COMMUTATIVE | Traits::IDEMPOTENT | Traits::INVOLUTION);
        let has_hook = def.hooks.fold.is_some() || def.hooks.evaluate.is_some();
        if !has_hook && !def.schema.traits.intersects(by_traits) && op.interface::<AnyCastOpInterface>(self).is_none() {
            return false;
        }
        let mut constants: List<Option<Attr>> = op.iter_operands(self).map(|operand| operand.constant(self)).collect();
        let reorders = op.has(self, Traits::COMMUTATIVE) && !constants.is_sorted_by_key(Option::is_some);
        if reorders {
            let mut operands = op.operands(self);
            operands.sort_by_key(|operand| operand.constant(self).is_some());
            constants.sort_by_key(Option::is_some);
            operands.into_iter().enumerate().for_each(|(index, operand)| op.set_operand(self, index, operand));
        }
        let Some(folded) = op.fold_with(self, &constants) else { return reorders };
        let materialize = op.def(self).dialect().and_then(|dialect| dialect.hooks.materialize_constant);
        let (mut values, mut made) = (List::new(), List::new());
        self.stand_at(op);
        for (part, result) in folded.parts().iter().zip(op.iter_results(self)) {
            values.extend(match (part, materialize) {
                (Folded::Value(value), _) => Some(*value),
                (Folded::Attr(attr), Some(materialize)) => {
                    materialize(self, *attr, result.ty(self)).inspect(|value| made.push(*value))
                }
                _ => None,
            });
        }
        if values.len() < op.result_count(self) {
            made.into_iter()
                .filter_map(|value| value.defining_op(self))
                .collect::<List<_>>()
                .into_iter()
                .for_each(|op| self.erase(op));
            return reorders;
        }
        self.replace(op, &values);
        true
    }

    /// The result of an op that was just made, or what it folds to.
    pub fn folded(&mut self, value: Value) -> Value {
        let Some(op) = value.defining_op(self).filter(|op| !op.is_used(self) && op.result_count(self) == 1) else {
            return value;
        };
        let constants: List<Option<Attr>> = op.iter_operands(self).map(|operand| operand.constant(self)).collect();
        let materialize = op.def(self).dialect().and_then(|dialect| dialect.hooks.materialize_constant);
        let simpler = match op.fold_with(self, &constants).as_ref().map(Folded::parts) {
            Some([Folded::Value(existing)]) => Some(*existing),
            Some([Folded::Attr(attr)]) => materialize.and_then(|materialize| materialize(self, *attr, value.ty(self))),
            _ => None,
        };
        simpler.inspect(|_| self.erase(op)).unwrap_or(value)
    }
}
