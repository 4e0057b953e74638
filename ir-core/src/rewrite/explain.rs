//! `--explain-rewrites`: which patterns fired, and why one did not.

use std::fmt::Write;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::pattern::{Action, Pattern, PatternSet};
use super::rule::Rule;
use crate::{Ir, Loc, Op};

#[derive(Default)]
pub(crate) struct Explanation {
    /// The one pattern to follow, whose failures are shown too.
    watched: Option<String>,
    lines: String,
    /// The driver tries an op again and again, but each failure is told once.
    failures: FxHashSet<String>,
    /// How often each pattern fired, by its name and place.
    counts: IndexMap<(&'static str, String), u64>,
}

fn place(loc: Loc) -> String {
    loc.position().map_or_else(|| "<unknown>".to_owned(), |at| format!("{}:{}:{}", at.file, at.line, at.column))
}

impl Explanation {
    pub(crate) fn new(watched: Option<String>) -> Self {
        Explanation { watched, ..Explanation::default() }
    }

    pub(super) fn meet(&mut self, set: &PatternSet) {
        set.patterns
            .iter()
            .for_each(|pattern| _ = self.counts.entry((pattern.name, pattern.place.clone())).or_default());
    }

    pub(crate) fn report(self) -> String {
        let mut text = self.lines;
        let wanted = |name: &str| self.watched.as_ref().is_none_or(|watched| watched == name);
        let (fired, idle): (Vec<_>, Vec<_>) =
            self.counts.iter().filter(|((name, _), _)| wanted(name)).partition(|(_, count)| **count > 0);
        if let Some(watched) = self.watched.as_ref().filter(|_| fired.is_empty() && idle.is_empty()) {
            let near = crate::error::suggestion(watched, self.counts.keys().map(|(name, _)| *name));
            _ = writeln!(text, "no pass used a pattern named '{watched}'{near}");
        }
        for ((name, place), count) in fired.into_iter().sorted_by_key(|(_, count)| std::cmp::Reverse(**count)) {
            _ = writeln!(text, "{count:6} {name} ({place})");
        }
        if !idle.is_empty() {
            _ = writeln!(text, "never fired: {}", idle.iter().map(|((name, _), _)| name).unique().format(", "));
        }
        text
    }
}

/// Tries a pattern through `attempt`, and notes what came of it if an explanation is being made.
#[inline]
pub(super) fn explained<C: AsMut<Ir>>(
    context: &mut C,
    pattern: &Pattern,
    op: Op,
    attempt: impl FnOnce(&mut C) -> bool,
) -> bool {
    let ir = context.as_mut();
    if ir.explanation.is_none() {
        return attempt(context);
    }
    let (name, at) = (op.name(ir), place(op.loc(ir)));
    let why = match &pattern.action {
        Action::Rule(rule) => rule.try_match(ir, op).err().map(Rule::explain),
        _ => None,
    };
    let fired = attempt(context);
    let Some(explanation) = &mut context.as_mut().explanation else { return fired };
    *explanation.counts.entry((pattern.name, pattern.place.clone())).or_default() += u64::from(fired);
    let watched = explanation.watched.as_ref().map(|watched| watched == pattern.name);
    if fired && watched != Some(false) {
        _ = writeln!(explanation.lines, "{at}: {} ({}) fired on '{name}'", pattern.name, pattern.place);
    } else if watched == Some(true) {
        let why = why.as_deref().unwrap_or("the pattern declined");
        let line = format!("{at}: {} ({}) did not fire on '{name}': {why}\n", pattern.name, pattern.place);
        if explanation.failures.insert(line.clone()) {
            explanation.lines += &line;
        }
    }
    fired
}

impl AsMut<Ir> for Ir {
    fn as_mut(&mut self) -> &mut Ir {
        self
    }
}
