//! Rules that undo each other, or grow a term without end.
//!
//! The set is run on the most general term that a rule matches, from the outside in and from the inside out. The
//! rule loops if both ways keep coming back to it. Rules that only reorder or distribute soon run out of term.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use terrace_ods::diagnostic::Diagnostic;

use super::{Graph, RuleSet};
use crate::overlap::Answer;

/// How often a rule must fire on its own smallest term.
const RETURNS: usize = 12;
/// A loop that takes longer than this to show is left to the driver.
const MOST_STEPS: usize = 400;
const TERMS_SHOWN: usize = 4;

/// Applies the first rule that matches. `None` if there is none, or if it is not certain which that is.
fn step(set: &RuleSet, graph: &mut Graph, inside_out: bool) -> Option<usize> {
    let mut ops = graph.live_ops();
    if inside_out {
        ops.reverse();
    }
    for op in ops {
        for position in set.candidates(graph.name(op), graph) {
            let rule = &set.rules[position].schema;
            match graph.matches(rule, op) {
                (Answer::No, _) => {}
                (Answer::Maybe, _) => return None,
                (Answer::Yes, variables) => {
                    graph.rewrite(rule, variables);
                    return Some(position);
                }
            }
        }
    }
    None
}

/// The rules of one turn of the loop, from `start` on.
fn turn(set: &RuleSet, start: usize, inside_out: bool) -> Option<Vec<usize>> {
    let mut graph = Graph::matched_by(set.rules[start], set.ops)?;
    let (mut fired, mut returns) = (Vec::new(), 0);
    for _ in 0..MOST_STEPS {
        let rule = step(set, &mut graph, inside_out)?;
        if rule == start {
            returns += 1;
            if returns == RETURNS {
                return Some(fired);
            }
            fired.clear();
        }
        fired.push(rule);
    }
    None
}

fn example(set: &RuleSet, start: usize, steps: usize) -> Option<String> {
    let mut graph = Graph::matched_by(set.rules[start], set.ops)?;
    let mut terms = vec![graph.show()];
    for _ in 0..steps.clamp(2, TERMS_SHOWN) {
        step(set, &mut graph, false)?;
        terms.push(graph.show());
    }
    Some(terms.join(" → ") + " → …")
}

pub(super) fn find(set: &RuleSet) -> Vec<Diagnostic> {
    let (mut diagnostics, mut reported) = (Vec::new(), FxHashSet::default());
    for start in 0..set.rules.len() {
        if reported.contains(&set.rules[start].record.span) {
            continue;
        }
        let Some(fired) = turn(set, start, false).filter(|_| turn(set, start, true).is_some()) else { continue };
        // The rule that was written last is the likeliest to be new.
        let rules = fired.iter().map(|position| set.rules[*position]).unique_by(|rule| rule.record.name);
        let rules = rules.sorted_by_key(|rule| rule.record.span).collect_vec();
        reported.extend(rules.iter().map(|rule| rule.record.span));
        let Some((last, others)) = rules.split_last() else { continue };
        let message = match others {
            [] => format!("{} never ends: it matches its own result", last.title()),
            _ => format!(
                "these rules rewrite each other's results without end: {}",
                rules.iter().map(|rule| rule.title()).join(", ")
            ),
        };
        let mut diagnostic = Diagnostic::error(last.record.span, message);
        diagnostic.help = example(set, start, fired.len()).map(|terms| format!("for example, {terms}"));
        diagnostics.push(
            others
                .iter()
                .fold(diagnostic, |diagnostic, rule| diagnostic.note(rule.record.span, "this rule is in the loop")),
        );
    }
    diagnostics
}
