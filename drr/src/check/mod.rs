//! Checks across the rules of a set. They run the rules on symbolic terms, and report only what is certain.

mod graph;
mod loops;
mod shadows;

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use terrace_ods::diagnostic::Diagnostic;
use terrace_ods::schema::{OpSchema, Step, Term};

use self::graph::Graph;
use crate::Rule;

/// The rules of one set, in the order in which they are tried.
struct RuleSet<'a> {
    rules: Vec<&'a Rule>,
    ops: &'a FxHashMap<&'static str, &'static OpSchema>,
    /// The rules for each root, under the last op or constant that they ask for, or else under `""`.
    index: FxHashMap<&'static str, FxHashMap<&'static str, Vec<usize>>>,
}

impl<'a> RuleSet<'a> {
    fn new(mut rules: Vec<&'a Rule>, ops: &'a FxHashMap<&'static str, &'static OpSchema>) -> Self {
        rules.sort_by_key(|rule| Reverse(rule.schema.benefit));
        let mut index = FxHashMap::<_, FxHashMap<_, Vec<_>>>::default();
        for (position, rule) in rules.iter().enumerate() {
            let key = rule.schema.matching.iter().rev().find_map(|step| match step {
                Step::Definer { name: text, .. } | Step::Equals { constant: Term::Attr(text), .. } => Some(*text),
                _ => None,
            });
            index.entry(rule.schema.root).or_default().entry(key.unwrap_or("")).or_default().push(position);
        }
        RuleSet { rules, ops, index }
    }

    /// In order, the rules that ask for nothing that the graph surely lacks.
    fn candidates(&self, root: &str, graph: &Graph) -> Vec<usize> {
        let Some(by_key) = self.index.get(root) else { return Vec::new() };
        match graph.mentioned() {
            Some(keys) => keys.chain([""]).filter_map(|key| by_key.get(key)).flatten().copied().sorted().collect(),
            None => by_key.values().flatten().copied().sorted().collect(),
        }
    }
}

pub(crate) fn across(rules: &[Rule], ops: &FxHashMap<&'static str, &'static OpSchema>) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for (_, rules) in &rules.iter().sorted_by_key(|rule| rule.schema.set).chunk_by(|rule| rule.schema.set) {
        let set = RuleSet::new(rules.collect(), ops);
        diagnostics.extend(shadows::find(&set));
        diagnostics.extend(loops::find(&set));
    }
    diagnostics
}
