//! The code in foreign specs. None of it is dropped without an entry here.

use itertools::Itertools;

use super::names::op_rust_name;
use super::term::apply;
use super::{Hook, Model};
use crate::diagnostic::{Diagnostic, Level};
use crate::foreign::Purpose;
use crate::schema::{Link, Primitive, Term};
use crate::source::Span;
use crate::tablegen::Record;

/// A snippet or hook that does not run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Skipped {
    /// The op, type, rule or other definition that goes without it.
    pub owner: &'static Record,
    pub span: Span,
    pub what: String,
    /// The Rust that takes its place.
    pub replacement: String,
}

/// What the `Link` of a skipped snippet holds, until [`relax`] takes it out.
struct Unknown;

pub(super) const UNKNOWN: Term = Term::Native(Link(&Unknown), &[]);

pub(super) fn is_unknown(term: &Term) -> bool {
    match term {
        Term::Native(link, args) => link.get::<Unknown>().is_some() || args.iter().any(is_unknown),
        Term::Apply(_, args) => args.iter().any(is_unknown),
        _ => false,
    }
}

/// The condition, with each skipped part taken to be whatever makes the whole `wanted`.
pub(super) fn relax(term: Term, wanted: bool) -> Term {
    match term {
        _ if !is_unknown(&term) => term,
        Term::Apply(primitive @ (Primitive::And | Primitive::Or), parts) => {
            apply(primitive, parts.iter().map(|part| relax(*part, wanted)))
        }
        Term::Apply(Primitive::Not, [inner]) => apply(Primitive::Not, [relax(*inner, !wanted)]),
        Term::Apply(primitive @ (Primitive::With | Primitive::All | Primitive::Any), [subject, inner])
            if !is_unknown(subject) =>
        {
            apply(primitive, [*subject, relax(*inner, wanted)])
        }
        _ => Term::Bool(wanted),
    }
}

impl Model<'_> {
    pub fn is_foreign(&self, span: Span) -> bool {
        self.has_foreign_files && self.supplied[self.reader.sources.place(span).file_index].is_some()
    }

    /// Whether the definition being checked is foreign.
    pub fn in_foreign(&self) -> bool {
        self.is_foreign(self.site)
    }

    pub(super) fn purpose(&self) -> Purpose {
        self.reader.search.foreign.purpose
    }

    pub(super) fn is_for_rust(&self) -> bool {
        matches!(self.purpose(), Purpose::Build)
    }

    /// Whether the definition being checked is held only to MLIR's checks.
    pub(super) fn is_lenient(&self) -> bool {
        self.in_foreign() && self.reader.search.foreign.is_lenient()
    }

    /// Whether a string of code cannot run. The prelude has none that ops use, so what it gives them was theirs.
    pub(super) fn is_foreign_code(&self, span: Span) -> bool {
        self.is_foreign(span) || self.in_foreign() && self.reader.sources.is_prelude(span)
    }

    pub(super) fn is_supplied(&self, span: Span, item: &str) -> bool {
        let supplied = self.supplied[self.reader.sources.place(span).file_index];
        supplied.is_some_and(|items| items.iter().any(|known| known == item))
    }

    pub fn skip(&mut self, span: Span, what: impl Into<String>, replacement: impl Into<String>) {
        let span = if self.reader.sources.is_library(span) { self.site } else { span };
        let skipped =
            self.owner.map(|owner| Skipped { owner, span, what: what.into(), replacement: replacement.into() });
        self.skipped.extend(skipped);
    }

    /// Whether the Rust `item` that the spec asks for at `span` can be called. If not, it is noted.
    pub(super) fn has_rust(&mut self, span: Span, what: &str, item: String) -> bool {
        let is_there = !self.in_foreign() || self.is_supplied(self.site, &item);
        if !is_there {
            self.skip(span, what, item);
        }
        is_there
    }

    pub(super) fn has_hook(&mut self, span: Span, what: &str, hook: Hook, owner: &str) -> bool {
        self.has_rust(span, what, format!("impl {hook:?} for {owner}"))
    }

    /// Notes code that only C++ callers use, unless the crate has an `impl` block for the current definition.
    pub(super) fn skip_helper(&mut self, span: Span, what: &str) {
        let name = match self.owner {
            Some(op) if op.is_a("Op") => op_rust_name(op),
            Some(data) if data.is_a("AttrOrTypeDef") => data.str("cppClassName").to_owned(),
            other => other.map_or(String::new(), |other| other.name.replace('_', "")),
        };
        self.has_rust(span, what, format!("impl {name}"));
    }

    /// What only C++ can have: it is skipped in a foreign spec, and a mistake in any other.
    pub(super) fn refuse_or_skip(&mut self, mistake: Diagnostic, what: &str, replacement: &str) {
        if self.in_foreign() { self.skip(mistake.span, what, replacement) } else { self.report(mistake) }
    }

    /// Reads something that a spec for C++ may give as code. There, a mistake in it means that it is.
    pub(super) fn unless_code<T>(&mut self, span: Span, what: &str, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let (reported, literals) = (self.diagnostics.len(), self.literals.len());
        let value = read(self);
        if self.diagnostics.len() == reported || !self.is_lenient() {
            return Some(value);
        }
        self.diagnostics.truncate(reported);
        self.literals.truncate(literals);
        self.skip(span, what, "the same, as IR writes it");
        None
    }

    /// Each piece of skipped code once, however many definitions share it.
    pub fn distinct_skipped(&self) -> impl Iterator<Item = &Skipped> {
        self.skipped.iter().unique_by(|skipped| (skipped.span, &skipped.what))
    }

    /// The one warning that counts what was skipped.
    pub fn skipped_warning(&self) -> Option<Diagnostic> {
        let first = self.skipped.first()?;
        let generic = self.ops.values().filter(|op| self.is_foreign(op.record.site) && op.lost_syntax()).count();
        let rules = self.skipped.iter().map(|it| it.owner).filter(|owner| owner.is_a("Pattern")).unique().count();
        let message = format!(
            "skipped {} snippets and hooks; ops left in generic form: {generic}, rules switched off: {rules}; \
             `terrace-tblgen --port-report` lists them",
            self.distinct_skipped().count()
        );
        Some(Diagnostic { level: Level::Warning, ..Diagnostic::error(first.span, message) })
    }
}
