//! Rules that never fire, because one that is tried earlier matches whatever they do.

use itertools::Itertools;
use terrace_ods::diagnostic::Diagnostic;

use super::{Graph, RuleSet};
use crate::Rule;
use crate::overlap::Answer;

fn winner<'a>(set: &RuleSet<'a>, position: usize) -> Option<&'a Rule> {
    let rule = set.rules[position];
    let mut graph = Graph::matched_by(rule, set.ops)?;
    let earlier = set.candidates(rule.schema.root, &graph).into_iter().take_while(|other| *other < position);
    earlier
        .map(|other| set.rules[other])
        .find(|other| other.record != rule.record && graph.matches(&other.schema, 0).0 == Answer::Yes)
}

pub(super) fn find(set: &RuleSet) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    // A rule with `either` is of use as long as one order of its operands is.
    for (record, variants) in &(0..set.rules.len()).chunk_by(|position| set.rules[*position].record) {
        let winners: Option<Vec<_>> =
            variants.map(|position| Some((set.rules[position], winner(set, position)?))).collect();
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
