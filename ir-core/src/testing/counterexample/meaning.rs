//! Runs a program through its ops' `Evaluate` hooks.

use std::fmt;

use itertools::Itertools;

use super::shape::Program;
use super::values::{is_poison, values};
use crate::schema::Traits;
use crate::testing::samples::meets;
use crate::{Attr, AttrKind, Evaluation, Ir, List, Op, Type, Value};

/// A value, or nothing for poison.
pub(super) type Scalar = Option<Attr>;

#[derive(PartialEq)]
pub(super) enum Outcome {
    Values(List<Scalar>),
    Undefined,
    /// The hook of the op with this name cannot tell.
    Unknown(&'static str),
}

pub(super) fn show(scalars: &[Scalar]) -> String {
    let one = |scalar: &Scalar| match scalar.map(|attr| (attr, attr.as_f64().zip(attr.ty()))) {
        None => "poison".to_owned(),
        Some((_, Some((number, ty)))) => format!("{number:?} : {ty}"),
        Some((attr, None)) => attr.to_string(),
    };
    scalars.iter().map(one).join(", ")
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Outcome::Values(values) => f.write_str(&show(values)),
            Outcome::Undefined => f.write_str("undefined behaviour"),
            Outcome::Unknown(_) => f.write_str("unknown"),
        }
    }
}

impl Outcome {
    /// Undefined behaviour may become anything, poison any value, and a NaN any NaN.
    pub fn may_become(&self, after: &Outcome) -> bool {
        let is_nan = |scalar: &Scalar| scalar.and_then(Attr::as_f64).is_some_and(f64::is_nan);
        match (self, after) {
            (Outcome::Values(old), Outcome::Values(new)) => {
                old.iter().zip(new).all(|(old, new)| old.is_none() || old == new || is_nan(old) && is_nan(new))
            }
            _ => *self == Outcome::Undefined,
        }
    }
}

pub(super) fn run(Program { ir, host, .. }: &Program, inputs: &[Scalar]) -> Outcome {
    let region = host.region(ir, 0);
    let mut known: Vec<(Value, Scalar)> = region.arguments(ir).into_iter().zip(inputs.iter().copied()).collect();
    let mut operands = List::new();
    for op in region.ops(ir) {
        let find = |value| known.iter().find(|(other, _)| *other == value).and_then(|(_, scalar)| *scalar);
        operands = op.iter_operands(ir).map(find).collect();
        if op.next(ir).is_some() {
            let results = match step(ir, op, &operands) {
                Outcome::Values(results) => results,
                other => return other,
            };
            known.extend(op.iter_results(ir).zip(results));
        }
    }
    Outcome::Values(operands)
}

fn step(ir: &Ir, op: Op, operands: &[Scalar]) -> Outcome {
    let poison = || Outcome::Values(smallvec::smallvec![None; op.result_count(ir)]);
    if op.has(ir, Traits::CONSTANT_LIKE) && op.def(ir).hooks.evaluate.is_none() {
        return match op.constant_value(ir) {
            Some(attr) if is_poison(attr) => poison(),
            Some(attr)
                if op.result(ir, 0).ty(ir).bit_width().is_none() || attr.ty() == Some(op.result(ir, 0).ty(ir)) =>
            {
                Outcome::Values(smallvec::smallvec![Some(attr)])
            }
            _ => Outcome::Unknown(op.name(ir)),
        };
    }
    // An operand of any type can only be passed on, so a token can show where its poison goes.
    let token = Attr::new(AttrKind::Opaque("test.poison".into(), None));
    let is_passed_on = |index: usize| {
        let mut groups = op.def(ir).schema.operands.iter().enumerate();
        groups.any(|(at, group)| op.operand_range(ir, at).contains(&index) && meets(group.constraint, Type::NONE))
    };
    let given = |(index, scalar): (usize, &Scalar)| scalar.or_else(|| is_passed_on(index).then_some(token));
    let given: List<Scalar> = operands.iter().enumerate().map(given).collect();
    let Some(plain) = given.iter().copied().collect::<Option<List<Attr>>>() else {
        return if may_be_undefined(ir, op, &given) { Outcome::Undefined } else { poison() };
    };
    match op.evaluate(ir, &plain) {
        Evaluation::Values(results) => {
            Outcome::Values(results.into_iter().map(|it| (it != token).then_some(it)).collect())
        }
        Evaluation::Poison => poison(),
        Evaluation::Undefined => Outcome::Undefined,
        Evaluation::Unknown if plain.contains(&token) => poison(),
        Evaluation::Unknown => Outcome::Unknown(op.name(ir)),
    }
}

/// Poison may be any value, so a division by it is undefined.
fn may_be_undefined(ir: &Ir, op: Op, operands: &[Scalar]) -> bool {
    let choices =
        |(scalar, value): (&Scalar, Value)| scalar.map_or_else(|| values(value.ty(ir)).to_vec(), |it| vec![it]);
    let all = || operands.iter().zip(op.iter_operands(ir)).map(choices).multi_cartesian_product().take(256);
    !op.has(ir, Traits::SPECULATABLE) && all().any(|operands| op.evaluate(ir, &operands) == Evaluation::Undefined)
}
