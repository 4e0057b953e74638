//! Rules that never fire, because one that is tried earlier matches whatever they do.

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use terrace_ods::diagnostic::Diagnostic;
use terrace_ods::model::Snippet;
use terrace_ods::schema::{Step, Term};

use super::{Graph, RuleSet};
use crate::Rule;
use crate::overlap::Answer;

/// A hash of what a term asks, whatever it asks it of.
fn shape(term: &Term) -> u64 {
    match term {
        Term::Variable(_) => 0,
        Term::Apply(primitive, args) => {
            FxBuildHasher.hash_one((*primitive as u8, args.iter().map(shape).collect_vec()))
        }
        Term::Native(link, _) => FxBuildHasher.hash_one(link.get::<Snippet>().map(|snippet| snippet.code.text)),
        _ => FxBuildHasher.hash_one(format!("{term:?}")),
    }
}

fn conditions(rule: &Rule) -> Vec<u64> {
    let condition = |step: &Step| match step {
        Step::Require { holds: term, .. } | Step::Equals { constant: term, .. } => Some(shape(term)),
        _ => None,
    };
    rule.schema.matching.iter().filter_map(condition).collect()
}

fn winner<'a>(set: &RuleSet<'a>, conditions: &[Vec<u64>], position: usize) -> Option<&'a Rule> {
    let rule = set.rules[position];
    let mut graph = Graph::matched_by(rule, set.ops)?;
    let earlier = set.candidates(rule.schema.root, &graph).into_iter().take_while(|other| *other < position);
    // A rule with a condition that this one lacks cannot be sure to match, and is quick to rule out.
    let no_stricter =
        earlier.filter(|other| conditions[*other].iter().all(|asked| conditions[position].contains(asked)));
    no_stricter
        .map(|other| set.rules[other])
        .find(|other| other.record != rule.record && graph.matches(&other.schema, 0).0 == Answer::Yes)
}

pub(super) fn find(set: &RuleSet) -> Vec<Diagnostic> {
    let conditions = set.rules.iter().copied().map(conditions).collect_vec();
    let mut diagnostics = Vec::new();
    // A rule with `either` is of use as long as one order of its operands is.
    for (record, variants) in &(0..set.rules.len()).chunk_by(|position| set.rules[*position].record) {
        let winners: Option<Vec<_>> =
            variants.map(|position| Some((set.rules[position], winner(set, &conditions, position)?))).collect();
        let Some(&[(rule, winner), ..]) = winners.as_deref() else { continue };
        let (own, other) = (rule.schema.benefit, winner.schema.benefit);
        let why = if own == other {
            "it comes first, with the same benefit".into()
        } else {
            format!("its benefit is {other}, against {own}")
        };
        let message = format!("{} never fires: {} matches whatever it does", rule.title(), winner.title());
        diagnostics.push(
            Diagnostic::error(record.span, message)
                .note(winner.record.span, format!("this rule is tried first: {why}"))
                .help(format!(
                    "remove it, or raise its benefit by {} with `addBenefit`",
                    i64::from(other) - i64::from(own) + 1
                )),
        );
    }
    diagnostics
}
