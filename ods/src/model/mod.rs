//! The checked model: records in, schema tables out, and a diagnostic for each structural mistake.
//!
//! A definition with a mistake is still entered as far as it is understood, so that what uses it reports no more.

mod attribute;
mod builtin;
mod code;
mod conversion;
mod cpp;
mod data;
mod dialect;
mod enums;
mod format;
mod infer;
mod interface;
mod names;
mod op;
mod op_traits;
mod pass;
mod skipped;
mod term;

use std::cell::OnceCell;
use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use self::attribute::{Access, Attribute};
pub use self::builtin::Builtin;
pub use self::code::{Builder, Code, Parameter, Syntax};
pub use self::conversion::Conversion;
pub use self::data::{Data, Param, ParamType};
pub use self::dialect::Dialect;
pub use self::enums::{Case, Enum};
pub use self::format::Directive;
pub use self::interface::{Implemented, Interface, Method, Receiver, Subject};
pub use self::names::snake_case;
pub use self::op::{Argument, ArgumentKind, Derived, Hook, Op, Variable};
pub use self::pass::{Pass, PassField};
pub use self::skipped::Skipped;
pub use self::term::{Named, Snippet, TermScope};
use crate::diagnostic::{Diagnostic, Level};
use crate::schema::{Constraint, Term};
use crate::source::Span;
use crate::tablegen::{Reader, Record};

/// Definitions by their records, in source order.
pub type Table<T> = IndexMap<&'static Record, T, FxBuildHasher>;

pub struct Model<'r> {
    pub reader: &'r Reader,
    pub dialects: Table<Dialect>,
    pub enums: Table<Enum>,
    pub interfaces: Table<Interface>,
    pub builtins: Table<Builtin>,
    /// The types and attributes of dialects.
    pub data: Table<Data>,
    pub ops: Table<Op>,
    pub passes: Table<Pass>,
    /// The model's own; the reader keeps those of TableGen.
    pub diagnostics: Vec<Diagnostic>,
    pub skipped: Vec<Skipped>,
    /// Each type and attribute that a foreign spec writes in MLIR's syntax, which only the core can check.
    pub literals: Vec<(Term, Span)>,
    /// The definition being checked. It takes the blame for a mistake that shows in another file.
    owner: Option<&'static Record>,
    site: Span,
    /// Each with the range of `skipped` that it left out.
    constraints: FxHashMap<&'static Record, (&'static Constraint, Range<usize>)>,
    /// The records that a type's name in a string may mean.
    spellings: OnceCell<FxHashMap<&'static str, Vec<&'static Record>>>,
    /// For each file that is foreign, the Rust that stands in for its code.
    supplied: Vec<Option<&'r [String]>>,
    has_foreign_files: bool,
}

impl<'r> Model<'r> {
    pub fn new(reader: &'r Reader) -> Self {
        let supplied: Vec<_> =
            reader.sources.files().iter().map(|file| reader.search.foreign.supplied_for(file)).collect();
        let mut model = Model {
            reader,
            dialects: Table::default(),
            enums: Table::default(),
            interfaces: Table::default(),
            builtins: Table::default(),
            data: Table::default(),
            ops: Table::default(),
            passes: Table::default(),
            diagnostics: Vec::new(),
            skipped: Vec::new(),
            literals: Vec::new(),
            owner: None,
            site: Span::default(),
            spellings: OnceCell::new(),
            has_foreign_files: supplied.iter().any(Option::is_some),
            supplied,
            constraints: FxHashMap::default(),
        };
        model.interfaces = model.read_all("Interface", Model::read_interface);
        model.dialects = model.read_all("Dialect", Model::read_dialect);
        model.enums = model.read_all("EnumInfo", Model::read_enum);
        model.builtins = model.read_all("BuiltinDef", Model::read_builtin);
        model.data = model.read_all("AttrOrTypeDef", Model::read_data);
        model.ops = model.read_all("Op", Model::read_op);
        model.passes = model.read_all("PassBase", Model::read_pass);
        model.check_unique_names();
        model.check_unused_constraints();
        model
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Starts on a definition.
    pub fn enter(&mut self, record: &'static Record) {
        (self.owner, self.site) = (Some(record), record.site);
    }

    /// The diagnostic, or just a warning if MLIR would accept what it points at.
    pub fn softened(&self, diagnostic: Diagnostic) -> Diagnostic {
        let is_excused = self.is_foreign(diagnostic.span) && self.reader.search.foreign.is_lenient();
        if diagnostic.is_own && is_excused { Diagnostic { level: Level::Warning, ..diagnostic } } else { diagnostic }
    }

    /// Records a mistake in the current definition.
    pub fn report(&mut self, mut diagnostic: Diagnostic) {
        let sources = &self.reader.sources;
        let file = |span| sources.place(span).file_index;
        if file(diagnostic.span) != file(self.site) && !sources.is_library(self.site) {
            let cause = std::mem::replace(&mut diagnostic.span, self.site);
            diagnostic.notes.insert(0, (cause, "it comes from here".to_owned()));
        } else if diagnostic.span.end < self.site.start {
            diagnostic.notes.push((self.site, "in this definition".to_owned()));
        }
        diagnostic.notes.retain(|(span, _)| !sources.is_library(*span));
        self.diagnostics.push(self.softened(diagnostic));
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    fn own_error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message).own());
    }

    fn literal(&mut self, term: Term, span: Span) {
        if self.in_foreign() {
            self.literals.push((term, if self.reader.sources.is_library(span) { self.site } else { span }));
        }
    }

    fn records_of(&self, class: &'static str) -> impl Iterator<Item = &'static Record> + use<'r> {
        self.reader.records().filter(move |record| record.is_a(class))
    }

    fn read_all<T>(&mut self, class: &'static str, read: fn(&mut Self, &'static Record) -> Option<T>) -> Table<T> {
        let records = self.records_of(class);
        let entry = |record: &'static Record| {
            self.enter(record);
            Some((record, read(self, record)?))
        };
        records.filter_map(entry).collect()
    }
}

/// Tables borrow for the life of the process, as records do.
fn keep<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn keep_all<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Vec::from_iter(items).leak()
}
