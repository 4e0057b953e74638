//! Looks for inputs on which a rewrite changes what a program computes.
//!
//! A [`Shape`] is a few ops with their types and attributes left open. The search gives it types, then attributes,
//! rewrites it, and runs both programs on each input.

mod meaning;
mod search;
mod shape;
mod values;

use itertools::Itertools;
use rayon::prelude::*;

use self::search::{Rewrite, Search};
use self::shape::Shape;
use super::report::{Report, Verdict};
use super::{all_ops, caught};
use crate::define::{OpDef, registry};
use crate::rewrite::pattern::{Action, Pattern};
use crate::rewrite::rule::Rule;
use crate::schema::{Step, Traits};
use crate::{DialectType, Ir, Op, PatternSet};

/// Tries each rule, canonicalization pattern and folder whose root is an op of the dialect, through the ops' `Evaluate`
/// hooks: on every value at small widths, and on edge values and seeded ones at full width.
pub fn check_rewrites<D: DialectType>() -> Report {
    check_everything(|def| def.dialect_name() == D::def().schema.name)
}

/// [`check_rewrites`] for every dialect that is linked in.
pub fn check_all_rewrites() -> Report {
    check_everything(|_| true)
}

/// The same for the patterns of one set, whatever their roots.
pub fn check_rule_set(set: &PatternSet) -> Report {
    Report::of(check_patterns(set, |_| true))
}

fn check_everything(wanted: impl Fn(&OpDef) -> bool + Sync) -> Report {
    let mut set = PatternSet::canonicalization();
    let names = registry::read().patterns.iter().map(|(name, ..)| *name).sorted().dedup().collect_vec();
    names.into_iter().filter(|name| !name.is_empty()).for_each(|name| _ = set.add_named(name));
    let folds = |def: &&OpDef| {
        let by_trait = def.schema.traits.intersects(Traits::IDEMPOTENT | Traits::INVOLUTION | Traits::COMMUTATIVE);
        wanted(def) && (by_trait || def.hooks.fold.is_some()) && !def.schema.traits.contains(Traits::CONSTANT_LIKE)
    };
    let fold =
        |def: &'static OpDef| (format!("the folder of '{}'", def.schema.name), check_code(def, &|ir, op| ir.fold(op)));
    let mut verdicts = check_patterns(&set, &wanted);
    verdicts.par_extend(all_ops().into_par_iter().filter(folds).map(fold));
    Report::of(verdicts)
}

fn check_patterns(set: &PatternSet, wanted: impl Fn(&OpDef) -> bool + Sync) -> Vec<(String, Verdict)> {
    let verdict = |pattern: &Pattern| match (&pattern.action, pattern.root) {
        (Action::Rule(rule), _) => check_rule(rule),
        (Action::Rewrite(rewrite), Some(root)) => check_code(root, &|ir, op| {
            ir.stand_at(op);
            rewrite(op, ir).is_some()
        }),
        (Action::Rewrite(_), None) => Verdict::Untried("it has no root op".to_owned()),
        (Action::Convert(_), _) => Verdict::Untried("it runs only in a conversion".to_owned()),
    };
    let name = |pattern: &Pattern| match pattern.name == pattern.place {
        true => format!("the rule at {}", pattern.place),
        false => format!("{} ({})", pattern.name, pattern.place),
    };
    let chosen = set.patterns.par_iter().filter(|pattern| pattern.root.is_none_or(&wanted));
    let verdicts: Vec<_> = chosen.map(|pattern| (name(pattern), verdict(pattern))).collect();
    // `either` makes several patterns of one rule, and the worst of them speaks for it.
    let rank = |verdict: &Verdict| match verdict {
        Verdict::Untried(_) => 0,
        Verdict::Passed => 1,
        Verdict::Failed(_) => 2,
    };
    let merge = |first: (String, Verdict), next: (String, Verdict)| match first.0 == next.0 {
        true => Ok(if rank(&next.1) > rank(&first.1) { next } else { first }),
        false => Err((first, next)),
    };
    verdicts.into_iter().coalesce(merge).collect()
}

fn has_meaning(def: &OpDef) -> bool {
    let is_plain = def.schema.regions.is_empty() && def.schema.successors.is_empty();
    is_plain && (def.hooks.evaluate.is_some() || def.schema.traits.contains(Traits::CONSTANT_LIKE))
}

fn without_meaning(name: &str) -> Verdict {
    Verdict::Untried(format!("'{name}' has no `Evaluate` hook"))
}

fn check_rule(rule: &Rule) -> Verdict {
    let schema = rule.schema;
    let named = schema.matching.iter().chain(schema.rewriting).filter_map(|step| match step {
        Step::Definer { name, .. } => Some(*name),
        Step::Create(new) => Some(new.name),
        _ => None,
    });
    if let Some(name) = [schema.root].into_iter().chain(named).find(|name| !OpDef::named(name).is_some_and(has_meaning))
    {
        return without_meaning(name);
    }
    // A lowering is tried on the types that it leaves as they are, and may well panic on the others.
    let apply = |ir: &mut Ir, op: Op| match schema.converts_types {
        true => {
            let host = op.parent(ir).unwrap_or(op);
            caught(|| rule.apply(ir, op) && ir.verify(host).is_ok()) == Ok(true)
        }
        false => rule.apply(ir, op),
    };
    let mut search = Search::new(schema.name, &apply);
    let outcome = Shape::of_rule(schema).iter().try_for_each(|shape| search.thoroughly(shape));
    search.verdict(
        outcome,
        match schema.converts_types {
            true => "it needs its type converter",
            false => "no sample matched it",
        },
    )
}

/// Code does not say what it looks for, so it is offered its op on inputs, on constants and on each neighbouring op.
fn check_code(root: &'static OpDef, rewrite: &Rewrite) -> Verdict {
    if !has_meaning(root) {
        return without_meaning(root.schema.name);
    }
    let is_neighbour = |def: &&OpDef| def.dialect_name() == root.dialect_name() && def.hooks.evaluate.is_some();
    let neighbours = all_ops().into_iter().filter(is_neighbour).filter(|def| has_meaning(def));
    let mut search = Search::new(root.schema.name, rewrite);
    let outcome = Shape::flat(root).iter().try_for_each(|shape| search.thoroughly(shape)).and_then(|()| {
        neighbours.flat_map(|inner| Shape::nested(root, inner)).try_for_each(|shape| search.if_promising(&shape))
    });
    search.verdict(outcome, "it fired on no sample")
}
