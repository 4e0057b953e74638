//! The tree as text, as the tutorial's `-emit=ast` writes it.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;
use terrace::{Loc, with_stack};

use super::ast::*;

/// `@file:line:column`.
fn at(loc: Loc) -> String {
    loc.position().map_or_else(String::new, |at| format!("@{}:{}:{}", at.file, at.line, at.column))
}

/// As C's `%e` writes it.
fn scientific(value: f64) -> String {
    let text = format!("{value:.6e}");
    let parts = text.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?)));
    parts.map_or_else(|| text.clone(), |(digits, exponent)| format!("{digits}e{exponent:+03}"))
}

fn literal(shape: &[i64], elements: &[f64]) -> String {
    let Some((rows, inner)) = shape.split_first() else { return elements.iter().copied().map(scientific).collect() };
    let mut rows = elements.chunks(elements.len() / *rows as usize).map(|row| with_stack(|| literal(inner, row)));
    format!("<{}>[ {}]", shape.iter().format(", "), rows.join(", "))
}

struct Dumper<'a, 'b>(&'a mut Formatter<'b>);

impl Dumper<'_, '_> {
    fn line(&mut self, depth: usize, text: impl Display) -> fmt::Result {
        writeln!(self.0, "{:1$}{text}", "", 2 * depth)
    }

    fn variable(&mut self, depth: usize, Variable { name, ty, loc }: &Variable) -> fmt::Result {
        let ty = match ty {
            VariableType::Tensor(shape) => shape.iter().join(", "),
            VariableType::Struct(name) => name.to_string(),
        };
        self.line(depth, format_args!("VarDecl {name}<{ty}> {}", at(*loc)))
    }

    fn exprs(&mut self, depth: usize, exprs: &[Expr]) -> fmt::Result {
        with_stack(|| exprs.iter().try_for_each(|expr| self.expr(depth, expr)))
    }

    fn expr(&mut self, depth: usize, expr: &Expr) -> fmt::Result {
        let at = at(expr.loc);
        match &expr.kind {
            ExprKind::Literal { shape, elements } => self.line(
                depth,
                format_args!("{}{} {at}", if shape.is_empty() { "" } else { "Literal: " }, literal(shape, elements)),
            ),
            ExprKind::StructLiteral(members) => {
                write!(self.0, "{:1$}Struct Literal: ", "", 2 * depth)?;
                self.exprs(depth + 1, members)?;
                self.line(depth, format_args!(" {at}"))
            }
            ExprKind::Variable(name) => self.line(depth, format_args!("var: {name} {at}")),
            ExprKind::Binary(operator, operands) => {
                self.line(depth, format_args!("BinOp: {operator} {at}"))?;
                self.exprs(depth + 1, &operands[..])
            }
            ExprKind::Call(name, arguments) => {
                let head = if *name == "print" { "Print".to_owned() } else { format!("Call '{name}'") };
                self.line(depth, format_args!("{head} [ {at}"))?;
                self.exprs(depth + 1, arguments)?;
                self.line(depth, "]")
            }
        }
    }

    fn function(&mut self, function: &Function) -> fmt::Result {
        self.line(2, "Function ")?;
        self.line(3, format_args!("Proto '{}' {}", function.name, at(function.loc)))?;
        self.line(
            3,
            format_args!("Params: [{}]", function.parameters.iter().map(|parameter| parameter.name).format(", ")),
        )?;
        self.line(3, "Block {")?;
        for statement in &function.body {
            match statement {
                Statement::Declare(variable, value) => self.variable(4, variable).and_then(|()| self.expr(5, value))?,
                Statement::Return(Some(value), _) => self.line(4, "Return").and_then(|()| self.expr(5, value))?,
                Statement::Return(None, _) => self.line(4, "Return").and_then(|()| self.line(5, "(void)"))?,
                Statement::Expr(expr) => self.expr(4, expr)?,
            }
        }
        self.line(3, "} // Block")
    }
}

impl Display for Program {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut dumper = Dumper(f);
        dumper.line(1, "Module:")?;
        self.items.iter().try_for_each(|item| match item {
            Item::Function(function) => dumper.function(function),
            Item::Struct { name, members, loc } => {
                dumper.line(2, format_args!("Struct: {name} {}", at(*loc)))?;
                dumper.line(3, "Variables: [")?;
                members.iter().try_for_each(|member| dumper.variable(4, member))?;
                dumper.line(3, "]")
            }
        })
    }
}
