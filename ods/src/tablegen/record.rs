//! Finished records.

use std::cell::Cell;
use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::types::{Class, Type};
use super::{Dag, Value, ValueKind};
use crate::source::Span;

/// A record. Two are equal only if they are the same one.
pub struct Record {
    pub name: &'static str,
    /// The name in the `def`, or the expression that made an anonymous record.
    pub span: Span,
    /// The outermost `def` or `defm` that led to the record.
    pub site: Span,
    pub anonymous: bool,
    /// Each class after its own superclasses.
    pub(super) classes: &'static [&'static Class],
    /// Set last, so that a record's fields can name the record.
    pub(super) fields: Cell<&'static [Field]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: &'static str,
    pub value: Value,
    pub(super) ty: Type,
    /// Declared with the `field` keyword, which lets it stay unresolved.
    pub(super) may_wait: bool,
}

/// The typed getters give an empty value for a field that is absent or unset.
impl Record {
    pub fn is_a(&self, class: &str) -> bool {
        self.classes.iter().any(|known| known.name == class)
    }

    pub fn class_names(&self) -> impl DoubleEndedIterator<Item = &'static str> {
        self.classes.iter().map(|class| class.name)
    }

    /// The name to show a user: an anonymous record goes by its class.
    pub fn label(&self) -> &'static str {
        self.class_names().next_back().filter(|_| self.anonymous).unwrap_or(self.name)
    }

    pub fn fields(&self) -> &'static [Field] {
        self.fields.get()
    }

    pub(super) fn field(&self, name: &str) -> Option<&'static Field> {
        self.fields().iter().find(|field| field.name == name)
    }

    /// A field's value, if it has one.
    pub fn get(&self, name: &str) -> Option<Value> {
        self.field(name).map(|field| field.value).filter(|value| !value.is_unset())
    }

    /// Where a field got its value, or else the record's own place.
    pub fn span_of(&self, name: &str) -> Span {
        self.get(name).map_or(self.span, |value| value.span)
    }

    pub fn str(&self, name: &str) -> &'static str {
        self.get(name).and_then(Value::str).unwrap_or("")
    }

    /// A string field that holds more than white space.
    pub fn text(&self, name: &str) -> Option<Value> {
        self.get(name).filter(|value| value.str().is_some_and(|text| !text.trim().is_empty()))
    }

    pub fn int(&self, name: &str) -> i64 {
        self.get(name).and_then(Value::int).unwrap_or(0)
    }

    pub fn flag(&self, name: &str) -> bool {
        self.int(name) != 0
    }

    pub fn list(&self, name: &str) -> &'static [Value] {
        self.get(name).and_then(Value::list).unwrap_or(&[])
    }

    pub fn dag(&self, name: &str) -> Option<&'static Dag> {
        self.get(name)?.dag()
    }

    pub fn record(&self, name: &str) -> Option<&'static Record> {
        self.get(name)?.record()
    }

    pub fn records(&self, name: &str) -> impl Iterator<Item = &'static Record> + use<> {
        self.list(name).iter().filter_map(|value| value.record())
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Record {}

impl Hash for Record {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The record in full, as `!repr` gives it.
impl Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {{", self.name)?;
        if !self.classes.is_empty() {
            write!(f, "\t// {}", self.class_names().format(" "))?;
        }
        writeln!(f)?;
        for field in self.fields().iter().sorted_by_key(|field| !field.may_wait) {
            let keyword = if field.may_wait { "field " } else { "" };
            let ty: &dyn Display = if let ValueKind::Code(_) = field.value.kind { &"code" } else { &field.ty };
            writeln!(f, "  {keyword}{ty} {} = {};", field.name, field.value)?;
        }
        writeln!(f, "}}")
    }
}
