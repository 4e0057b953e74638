//! Binds names and checks types, turning syntax into a tree.
//!
//! A statement outside any loop, `if` or multiclass runs as soon as it is resolved, so the next can name its records.

mod expression;
mod operation;
mod record;
mod statement;

use super::eval::{Evaluator, Progress};
use super::syntax::{Node, Rule, Statements};
use super::tree::{Assignment, Expr, ExprKind, Variable};
use super::types::{Class, Type};
use super::{Failure, Name, Reader, Result, Value, ValueKind, fail, limits};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub(super) fn file(reader: &mut Reader, mut statements: Statements) -> Result<()> {
    let mut resolver = Resolver {
        progress: Progress::new(reader.arena),
        reader,
        locals: Vec::new(),
        block_start: 0,
        depth: 0,
        lets: Vec::new(),
        record: None,
        multiclass_name: None,
        used_name: false,
    };
    while let Some(statement) = statements.parse_next()? {
        resolver.run_all([statement])?;
    }
    Ok(())
}

struct Resolver<'a> {
    reader: &'a mut Reader,
    progress: Progress,
    locals: Vec<Local>,
    /// Where the locals of the innermost block begin.
    block_start: usize,
    /// How many blocks are open.
    depth: usize,
    /// The assignments of the enclosing `let … in`s.
    lets: Vec<Assignment>,
    record: Option<RecordScope>,
    multiclass_name: Option<Variable>,
    /// Set when an expression uses a multiclass's `NAME`.
    used_name: bool,
}

#[derive(Clone, Copy)]
struct Local {
    name: Name,
    value: Expr,
    uses_name: bool,
}

/// The class or record being read.
struct RecordScope {
    class: Option<&'static Class>,
    /// The name by which a record can refer to itself.
    own_name: Option<&'static str>,
    fields: Vec<(Name, Type)>,
    /// Locals from here on hide fields; those before are hidden by fields.
    locals_start: usize,
}

fn constant(kind: ValueKind, ty: Type, span: Span) -> Expr {
    Expr { kind: ExprKind::Constant(kind), ty, span }
}

impl Resolver<'_> {
    fn keep<T: Copy>(&self, items: &[T]) -> &'static [T] {
        self.reader.arena.alloc_slice_copy(items)
    }

    fn boxed<T>(&self, item: T) -> &'static T {
        self.reader.arena.alloc(item)
    }

    fn evaluator(&mut self) -> Evaluator<'_> {
        Evaluator::new(self.reader, &mut self.progress)
    }

    fn evaluate(&mut self, expr: Expr) -> Result<Value> {
        let expr = self.boxed(expr);
        self.evaluator().value(expr, None)
    }

    /// Runs `read` in a new block, and restores the scope even after a mistake.
    fn scoped<T>(&mut self, span: Span, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth > limits::NESTING {
            return fail(span, format!("nesting is deeper than {} levels", limits::NESTING));
        }
        let outer = std::mem::replace(&mut self.block_start, self.locals.len());
        let lets = self.lets.len();
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        self.lets.truncate(lets);
        self.locals.truncate(std::mem::replace(&mut self.block_start, outer));
        result
    }

    fn bind(&mut self, name: &Node, value: Expr, uses_name: bool) -> Result<()> {
        let interned = self.reader.name(name.text());
        if self.locals[self.block_start..].iter().any(|local| local.name == interned) {
            return fail(name.span(), format!("`{}` is already defined here", name.text()));
        }
        if self.locals.len() >= limits::FIELDS {
            return fail(name.span(), format!("more than {} variables are in scope", limits::FIELDS));
        }
        self.locals.push(Local { name: interned, value, uses_name });
        Ok(())
    }

    fn new_variable(&mut self) -> Variable {
        self.reader.variables += 1;
        Variable(self.reader.variables)
    }

    fn bind_variable(&mut self, name: &Node, ty: Type, uses_name: bool) -> Result<Variable> {
        let variable = self.new_variable();
        self.bind(name, Expr { kind: ExprKind::Variable(variable), ty, span: name.span() }, uses_name)?;
        Ok(variable)
    }

    /// Looks `name` up among variables, fields and template parameters.
    fn local(&mut self, name: Name, span: Span) -> Option<Expr> {
        let found = self.locals.iter().rposition(|local| local.name == name);
        if let Some(record) = &self.record
            && found.is_none_or(|index| index < record.locals_start)
        {
            if let Some(&(_, ty)) = record.fields.iter().find(|field| field.0 == name) {
                return Some(Expr { kind: ExprKind::Field(name), ty, span });
            }
            if record.class.is_some() && name.0 == "NAME" {
                return Some(Expr { kind: ExprKind::RecordName, ty: Type::String, span });
            }
        }
        let local = self.locals[found?];
        self.used_name |= local.uses_name;
        Some(used_at(local.value, span))
    }

    fn global(&mut self, name: &'static str, span: Span) -> Result<Expr> {
        if let Some(record) = self.reader.record(name) {
            return Ok(constant(ValueKind::Record(record), Type::Record(record.classes), span));
        }
        if let Some(&(value, ty, _)) = self.reader.globals.get(name) {
            return Ok(used_at(constant(value.kind, ty, value.span), span));
        }
        if self.record.as_ref().is_some_and(|record| record.own_name == Some(name)) {
            return Ok(Expr { kind: ExprKind::This, ty: Type::Any, span });
        }
        if self.reader.classes.contains_key(name) {
            let error = Diagnostic::error(span, format!("`{name}` is a class, and a value is expected"));
            return Err(error.help(format!("give it its arguments, as in `{name}<…>`")).into());
        }
        let fields = self.record.iter().flat_map(|record| &record.fields).map(|field| field.0.0);
        let locals = self.locals.iter().map(|local| local.name.0).chain(fields);
        let globals = self.reader.records.keys().chain(self.reader.globals.keys()).copied();
        Err(self.unknown(name, span, format!("`{name}` is not defined"), locals.chain(globals)))
    }

    fn unknown<'n>(&self, name: &str, span: Span, message: String, known: impl Iterator<Item = &'n str>) -> Failure {
        if self.reader.broken.contains(name) {
            return Failure::Consequence;
        }
        Diagnostic::error(span, message).suggest(name, known).into()
    }

    fn class(&self, name: &Node) -> Result<&'static Class> {
        let text = name.text();
        match self.reader.classes.get(text) {
            Some(_) if self.reader.broken.contains(text) => Err(Failure::Consequence),
            Some(class) => Ok(class),
            None if self.reader.records.contains_key(text) => {
                fail(name.span(), format!("`{text}` is a record, and a class is expected"))
            }
            None => {
                let known = self.reader.classes.keys().copied();
                Err(self.unknown(text, name.span(), format!("there is no class `{text}`"), known))
            }
        }
    }

    fn type_name(&mut self, node: Node) -> Result<Type> {
        let inner = node.children().one();
        Ok(match (inner.rule(), inner.text()) {
            (Rule::type_name, _) => {
                let element = self.type_name(inner)?;
                Type::List(self.boxed(element))
            }
            (Rule::integer, _) => match expression::integer(&inner)? {
                width if (0..=limits::FIELDS as i64).contains(&width) => Type::Bits(width as u32),
                _ => return fail(inner.span(), format!("a width must be from 0 to {}", limits::FIELDS)),
            },
            (_, "bit") => Type::Bit,
            (_, "int") => Type::Int,
            (_, "string" | "code") => Type::String,
            (_, "dag") => Type::Dag,
            (_, name) => match self.reader.aliases.get(name) {
                Some(ty) => *ty,
                None => self.class(&inner)?.ty(),
            },
        })
    }
}

/// A variable's value where it is used. Text keeps its own place, since mistakes inside it are reported there.
fn used_at(value: Expr, span: Span) -> Expr {
    match value.kind {
        ExprKind::Constant(ValueKind::String(_) | ValueKind::Code(_)) => value,
        _ => Expr { span, ..value },
    }
}
