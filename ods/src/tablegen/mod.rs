//! The TableGen reader: text in, records out.
//!
//! Each top-level statement is resolved (names bound, types checked) and then run. A field keeps its expression and
//! environment until its record is complete, which gives late binding without rewriting any trees.
//!
//! Everything lives in one arena that is never freed, so values are `Copy` and tables can borrow from them.

mod eval;
mod json;
pub mod limits;
mod operator;
mod preprocess;
mod record;
mod resolve;
mod syntax;
mod tree;
mod types;
mod value;

use bumpalo::Bump;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub use self::record::{Field, Record};
use self::tree::Multiclass;
use self::types::{Class, Type};
pub use self::value::{Dag, DagArg, Value, ValueKind};
use crate::diagnostic::Diagnostic;
use crate::source::{SearchPath, SourceFile, Sources, Span};

/// Why a statement did not finish.
enum Failure {
    Mistake(Box<Diagnostic>),
    /// A limit was reached, so reading stops.
    Fatal(Box<Diagnostic>),
    /// It uses something whose own mistake is already reported.
    Consequence,
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Failure::Mistake(Box::new(diagnostic))
    }
}

type Result<T> = std::result::Result<T, Failure>;

fn fail<T>(span: Span, message: impl Into<String>) -> Result<T> {
    Err(Diagnostic::error(span, message).into())
}

fn fatal<T>(span: Span, message: impl Into<String>) -> Result<T> {
    Err(Failure::Fatal(Box::new(Diagnostic::error(span, message))))
}

/// An interned name, compared by address.
#[derive(Clone, Copy, Debug)]
struct Name(&'static str);

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

/// Reads files into records. Later files see what earlier ones defined.
#[derive(Clone)]
pub struct Reader {
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
    pub(crate) search: SearchPath,
    macros: FxHashSet<&'static str>,
    arena: &'static Bump,
    names: FxHashSet<&'static str>,
    classes: IndexMap<&'static str, &'static Class, FxBuildHasher>,
    /// Where each class is defined.
    class_spans: FxHashMap<&'static str, Span>,
    multiclasses: FxHashMap<&'static str, &'static Multiclass>,
    aliases: FxHashMap<&'static str, Type>,
    globals: FxHashMap<&'static str, (Value, Type, Span)>,
    records: IndexMap<&'static str, &'static Record, FxBuildHasher>,
    /// Anonymous records by class and arguments: equal ones are the same record.
    instances: FxHashMap<(usize, &'static [Value]), &'static Record>,
    /// Names whose definitions failed.
    broken: FxHashSet<&'static str>,
    anonymous: usize,
    variables: u32,
}

impl Reader {
    /// `macros` are defined as if by `#define`.
    pub fn new(search: SearchPath, macros: &[String]) -> Self {
        Reader {
            sources: Sources::default(),
            diagnostics: Vec::new(),
            search,
            macros: macros.iter().map(|name| &*name.clone().leak()).collect(),
            arena: Box::leak(Box::default()),
            names: FxHashSet::from_iter(["NAME"]),
            classes: IndexMap::default(),
            class_spans: FxHashMap::default(),
            multiclasses: FxHashMap::default(),
            aliases: FxHashMap::default(),
            globals: FxHashMap::default(),
            records: IndexMap::default(),
            instances: FxHashMap::default(),
            broken: FxHashSet::default(),
            anonymous: 0,
            variables: 0,
        }
    }

    /// Reads `file` and what it includes. Mistakes go to `diagnostics`; a statement with one defines nothing.
    pub fn read(&mut self, file: SourceFile) {
        stacker::grow(limits::STACK, || {
            if let Err(failure) = self.read_statements(file) {
                self.report(failure, None);
            }
        });
    }

    /// The same, unless an earlier file has included it.
    pub fn read_once(&mut self, file: SourceFile) {
        if self.sources.files().iter().all(|known| known.origin != file.origin) {
            self.read(file);
        }
    }

    fn read_statements(&mut self, file: SourceFile) -> Result<()> {
        let base = self.sources.length();
        let text = preprocess::run(file, &self.search, &mut self.macros, &mut self.sources)?;
        resolve::file(self, syntax::Statements::new(text, base))
    }

    fn report(&mut self, failure: Failure, statement: Option<Span>) {
        if let Failure::Mistake(diagnostic) | Failure::Fatal(diagnostic) = failure {
            let blamed = statement.unwrap_or(diagnostic.span);
            self.diagnostics.push(diagnostic.blame(&self.sources, blamed));
        }
    }

    /// Whether a definition at `new` replaces the one at `old`. A spec may reuse any name of the library, so the
    /// library can grow, and can have names that MLIR has not.
    fn may_replace(&self, old: Span, new: Span) -> bool {
        self.sources.is_library(old) && !self.sources.is_library(new)
    }

    /// Makes a name of a record or a global free for a definition at `span`, or gives the place of what has it.
    fn free_name(&mut self, name: &str, span: Span) -> std::result::Result<(), Span> {
        let (record, global) = (self.record(name), self.globals.get(name));
        match record.map(|record| record.span).or(global.map(|(.., span)| *span)) {
            Some(old) if !self.may_replace(old, span) => return Err(old),
            Some(_) => _ = self.globals.remove(name),
            None => {}
        }
        if let Some(index) = record.and_then(|_| self.records.get_index_of(name)) {
            let hidden = format!("{name} of the library").leak();
            self.records.replace_index(index, hidden).expect("no name in a spec has a space");
        }
        Ok(())
    }

    /// The names of the definitions that had a mistake.
    pub(crate) fn broken_names(&self) -> impl Iterator<Item = &'static str> {
        self.broken.iter().copied()
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Every record, in the order of definition.
    pub fn records(&self) -> impl Iterator<Item = &'static Record> + '_ {
        self.records.values().copied()
    }

    pub fn record(&self, name: &str) -> Option<&'static Record> {
        self.records.get(name).copied()
    }

    fn name(&mut self, text: &'static str) -> Name {
        Name(self.names.get(text).copied().unwrap_or_else(|| {
            self.names.insert(text);
            text
        }))
    }
}
