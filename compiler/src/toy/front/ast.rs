//! A Toy program, as written.

use terrace::Loc;

/// A parsed Toy file. It displays as the tutorial's dump.
pub struct Program {
    pub(super) items: Vec<Item>,
    pub(super) loc: Loc,
}

pub(super) enum Item {
    Struct { name: &'static str, members: Vec<Variable>, loc: Loc },
    Function(Function),
}

pub(super) struct Function {
    pub name: &'static str,
    pub parameters: Vec<Variable>,
    pub body: Vec<Statement>,
    pub loc: Loc,
}

pub(super) struct Variable {
    pub name: &'static str,
    pub ty: VariableType,
    pub loc: Loc,
}

pub(super) enum VariableType {
    /// With no sizes, any shape.
    Tensor(Vec<i64>),
    Struct(&'static str),
}

pub(super) enum Statement {
    Declare(Variable, Expr),
    Return(Option<Expr>, Loc),
    Expr(Expr),
}

pub(super) struct Expr {
    pub kind: ExprKind,
    pub loc: Loc,
    /// How many levels of expressions it has.
    pub depth: usize,
}

pub(super) enum ExprKind {
    /// With no sizes, a lone number. The elements are in row-major order.
    Literal {
        shape: Vec<i64>,
        elements: Vec<f64>,
    },
    StructLiteral(Vec<Expr>),
    Variable(&'static str),
    /// `+`, `-`, `*` or `.`.
    Binary(char, Box<[Expr; 2]>),
    Call(&'static str, Vec<Expr>),
}
