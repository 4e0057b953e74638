//! The values that fields hold.

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::Record;
use crate::source::Span;

/// A value, with the expression that wrote it. Equality ignores the span.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub kind: ValueKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueKind {
    Unset,
    /// An `int` or a `bit`.
    Int(i64),
    /// Least significant first.
    Bits(&'static [Value]),
    String(&'static str),
    /// A string written as `[{ … }]`.
    Code(&'static str),
    List(&'static [Value]),
    Dag(&'static Dag),
    Record(&'static Record),
    /// A reference to a field that has no value.
    Variable(&'static str),
    /// One bit of a field that has no value.
    VariableBit(&'static str, u32),
    /// An operator applied to something that has no value.
    Unresolved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dag {
    pub operator: DagArg,
    pub args: &'static [DagArg],
}

#[derive(Clone, Copy, Debug)]
pub struct DagArg {
    pub value: Value,
    pub name: Option<&'static str>,
    /// The `$name`, or else the value.
    pub span: Span,
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.kind.hash(state);
    }
}

impl PartialEq for DagArg {
    fn eq(&self, other: &Self) -> bool {
        (self.value, self.name) == (other.value, other.name)
    }
}

impl Eq for DagArg {}

impl Hash for DagArg {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.value, self.name).hash(state);
    }
}

impl ValueKind {
    pub(super) fn at(self, span: Span) -> Value {
        Value { kind: self, span }
    }
}

impl Value {
    pub fn is_unset(self) -> bool {
        matches!(self.kind, ValueKind::Unset)
    }

    pub fn int(self) -> Option<i64> {
        match self.kind {
            ValueKind::Int(value) => Some(value),
            ValueKind::Bits(bits) if bits.len() <= 64 => {
                bits.iter().rev().try_fold(0i64, |high, bit| Some(high << 1 | bit.int()?))
            }
            _ => None,
        }
    }

    pub fn str(self) -> Option<&'static str> {
        match self.kind {
            ValueKind::String(text) | ValueKind::Code(text) => Some(text),
            _ => None,
        }
    }

    pub fn list(self) -> Option<&'static [Value]> {
        if let ValueKind::List(items) = self.kind { Some(items) } else { None }
    }

    pub fn dag(self) -> Option<&'static Dag> {
        if let ValueKind::Dag(dag) = self.kind { Some(dag) } else { None }
    }

    pub fn record(self) -> Option<&'static Record> {
        if let ValueKind::Record(record) = self.kind { Some(record) } else { None }
    }

    /// Whether nothing in the value waits for a field that has no value. Bits may wait.
    pub(super) fn is_concrete(self) -> bool {
        match self.kind {
            ValueKind::Variable(_) | ValueKind::VariableBit(..) | ValueKind::Unresolved => false,
            ValueKind::Bits(bits) => bits.iter().all(|bit| bit.kind != ValueKind::Unresolved),
            ValueKind::List(items) => items.iter().all(|item| item.is_concrete()),
            ValueKind::Dag(dag) => {
                dag.operator.value.is_concrete() && dag.args.iter().all(|arg| arg.value.is_concrete())
            }
            _ => true,
        }
    }

    /// Whether the value as a whole is missing, so that an operator can do nothing with it.
    pub(super) fn is_unknown(self) -> bool {
        matches!(
            self.kind,
            ValueKind::Unset | ValueKind::Variable(_) | ValueKind::VariableBit(..) | ValueKind::Unresolved
        )
    }
}

impl Display for DagArg {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.value)?;
        self.name.map_or(Ok(()), |name| write!(f, ":${name}"))
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            ValueKind::Unset | ValueKind::Unresolved => f.write_str("?"),
            ValueKind::Int(value) => write!(f, "{value}"),
            ValueKind::Bits(bits) => write!(f, "{{ {} }}", bits.iter().rev().format(", ")),
            ValueKind::String(text) => write!(f, "\"{text}\""),
            ValueKind::Code(text) => write!(f, "[{{{text}}}]"),
            ValueKind::List(items) => write!(f, "[{}]", items.iter().format(", ")),
            ValueKind::Dag(Dag { operator, args: [] }) => write!(f, "({operator})"),
            ValueKind::Dag(Dag { operator, args }) => write!(f, "({operator} {})", args.iter().format(", ")),
            ValueKind::Record(record) => f.write_str(record.name),
            ValueKind::Variable(name) => f.write_str(name),
            ValueKind::VariableBit(name, bit) => write!(f, "{name}{{{bit}}}"),
        }
    }
}
