//! Statements and expressions, with names bound and types checked.

use super::operator::Operator;
use super::types::{Class, Type};
use super::{Name, ValueKind};
use crate::source::Span;

/// A template parameter, a `defvar` or a loop variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Variable(pub u32);

#[derive(Clone, Copy)]
pub(super) struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(super) enum ExprKind {
    Constant(ValueKind),
    Variable(Variable),
    /// A field of the record being built.
    Field(Name),
    /// The record being built.
    This,
    /// The name of the record being built.
    RecordName,
    Convert(&'static Expr),
    /// Most significant first; each part is a bit or some bits.
    Bits(&'static [Expr]),
    List(&'static [Expr]),
    /// The operator, then the arguments.
    Dag(&'static [DagItem]),
    Instance(&'static Class, Arguments),
    Access(&'static Expr, Name),
    SelectBits(&'static Expr, &'static [u32]),
    Element(&'static Expr, &'static Expr),
    Slice(&'static Expr, &'static [Range]),
    /// An operator, with its type argument if it takes one.
    Apply(Operator, &'static Type, &'static [Expr]),
    /// `!foreach`, `!filter` or `!foldl`: the variables, and the operands that are values.
    Iterate(Operator, [Variable; 2], &'static [Expr]),
}

#[derive(Clone, Copy)]
pub(super) struct DagItem {
    pub value: Expr,
    pub name: Option<&'static str>,
    pub span: Span,
}

/// From one integer to another, both included; or one integer, or a list of them.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub first: Expr,
    pub last: Option<Expr>,
}

/// One for each parameter; `None` takes the default.
pub(super) type Arguments = &'static [Option<Expr>];

#[derive(Clone, Copy)]
pub(super) struct Parameter {
    pub name: Name,
    pub variable: Variable,
    pub ty: Type,
    pub default: Option<Expr>,
}

#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub field: Name,
    /// The bits that are set, least significant first, if not the whole field.
    pub bits: Option<&'static [u32]>,
    pub value: Expr,
    pub span: Span,
}

/// One step of building a record.
#[derive(Clone, Copy)]
pub(super) enum Item {
    Inherit(&'static Class, Arguments),
    Declare { name: Name, may_wait: bool, value: Expr, ty: Type },
    Assign(Assignment),
    Define(Variable, Expr),
    Check(Check),
}

#[derive(Clone, Copy)]
pub(super) enum Check {
    Assert { condition: Expr, message: Expr },
    Dump(Expr),
}

pub(super) type Body = &'static [Item];

pub(super) struct Multiclass {
    pub name_variable: Variable,
    pub parameters: &'static [Parameter],
    pub body: &'static [Statement],
}

#[derive(Clone, Copy)]
pub(super) enum Statement {
    Def {
        /// `None` for an anonymous record.
        name: Option<Expr>,
        span: Span,
        body: Body,
    },
    Defm {
        name: Option<Expr>,
        span: Span,
        multiclasses: &'static [(&'static Multiclass, Arguments)],
        /// The classes and `let`s that each record gets after its own body.
        extra: Body,
    },
    /// A `defvar` inside a block.
    Define(Variable, Expr),
    Foreach(Variable, &'static [Range], &'static [Statement]),
    If(Expr, &'static [Statement], &'static [Statement]),
    Check(Check),
}
