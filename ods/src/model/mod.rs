//! The checked model: records in, schema tables out, and a diagnostic for each structural mistake.
//!
//! A definition with a mistake is still entered as far as it is understood, so that what uses it reports no more.

mod attribute;
mod code;
mod conversion;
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
mod term;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use self::attribute::{Access, Attribute};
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
pub use self::term::{Named, Snippet, TermScope};
use crate::diagnostic::Diagnostic;
use crate::schema::Constraint;
use crate::source::Span;
use crate::tablegen::{Reader, Record};

/// Definitions by their records, in source order.
pub type Table<T> = IndexMap<&'static Record, T, FxBuildHasher>;

pub struct Model<'r> {
    pub reader: &'r Reader,
    pub dialects: Table<Dialect>,
    pub enums: Table<Enum>,
    pub interfaces: Table<Interface>,
    /// Types and attributes.
    pub data: Table<Data>,
    pub ops: Table<Op>,
    pub passes: Table<Pass>,
    /// The model's own; the reader keeps those of TableGen.
    pub diagnostics: Vec<Diagnostic>,
    /// The definition being checked. It takes the blame for a mistake that shows in another file.
    pub site: Span,
    constraints: FxHashMap<&'static Record, &'static Constraint>,
}

impl<'r> Model<'r> {
    pub fn new(reader: &'r Reader) -> Self {
        let mut model = Model {
            reader,
            dialects: Table::default(),
            enums: Table::default(),
            interfaces: Table::default(),
            data: Table::default(),
            ops: Table::default(),
            passes: Table::default(),
            diagnostics: Vec::new(),
            site: Span::default(),
            constraints: FxHashMap::default(),
        };
        model.interfaces = model.read_all("Interface", Model::read_interface);
        model.dialects = model.read_all("Dialect", Model::read_dialect);
        model.enums = model.read_all("EnumInfo", Model::read_enum);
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

    /// Records a mistake in the definition at `site`.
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
        self.diagnostics.push(diagnostic);
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    fn records_of(&self, class: &'static str) -> impl Iterator<Item = &'static Record> + use<'r> {
        self.reader.records().filter(move |record| record.is_a(class))
    }

    fn read_all<T>(&mut self, class: &'static str, read: fn(&mut Self, &'static Record) -> Option<T>) -> Table<T> {
        let records = self.records_of(class);
        let entry = |record: &'static Record| {
            self.site = record.site;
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
