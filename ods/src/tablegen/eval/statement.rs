//! Loops, conditions, multiclasses and checks.

use super::{Env, Evaluator, Lazy};
use crate::diagnostic::{Diagnostic, Level};
use crate::source::Span;
use crate::tablegen::tree::{Body, Check, Expr, Statement};
use crate::tablegen::{Result, Value, ValueKind, fail, limits};

/// What the enclosing `defm`s add to each record, outermost first.
type Extras = Vec<(Body, Env)>;

impl Evaluator<'_> {
    pub fn run(&mut self, statements: &'static [Statement]) -> Result<()> {
        self.statements(statements, None, &mut Vec::new())
    }

    fn statements(&mut self, statements: &'static [Statement], mut env: Env, extras: &mut Extras) -> Result<()> {
        for statement in statements {
            match statement {
                Statement::Def { name, span, body } => {
                    let name = name.as_ref().map(|name| self.name(name, env)).transpose()?;
                    let bodies: Vec<_> = std::iter::once((*body, env)).chain(extras.iter().rev().copied()).collect();
                    self.at_site(*span, |this| this.define(name, *span, &bodies))?;
                }
                Statement::Defm { name, span, multiclasses, extra } => {
                    let name = match name {
                        Some(name) => self.name(name, env)?,
                        None => self.anonymous_name(),
                    };
                    extras.push((extra, env));
                    for (multiclass, arguments) in *multiclasses {
                        let named =
                            self.bind(None, multiclass.name_variable, Lazy::Done(ValueKind::String(name).at(*span)));
                        let inner = self.bind_arguments(named, multiclass.parameters, arguments, env);
                        self.at_site(*span, |this| this.statements(multiclass.body, inner, extras))?;
                    }
                    extras.pop();
                }
                Statement::Define(variable, value) => env = self.bind(env, *variable, Lazy::Pending(value, env)),
                Statement::Foreach(variable, ranges, body) => {
                    for item in self.ranges(ranges, env)? {
                        self.descend(item.span)?;
                        self.statements(body, self.bind(env, *variable, Lazy::Done(item)), extras)?;
                        self.depth -= 1;
                    }
                }
                Statement::If(condition, then, otherwise) => {
                    let branch = if self.known_int(condition, env)? != 0 { then } else { otherwise };
                    self.descend(condition.span)?;
                    self.statements(branch, env, extras)?;
                    self.depth -= 1;
                }
                Statement::Check(check) => self.check(check, env)?,
            }
        }
        Ok(())
    }

    fn at_site(&mut self, span: Span, run: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let outer = self.site;
        self.site.get_or_insert(span);
        self.descend(span)?;
        run(self)?;
        self.depth -= 1;
        self.site = outer;
        Ok(())
    }

    fn name(&mut self, expr: &'static Expr, env: Env) -> Result<&'static str> {
        self.value(expr, env)?.str().map_or_else(|| fail(expr.span, "this record's name has no value"), Ok)
    }

    pub(super) fn known_int(&mut self, expr: &'static Expr, env: Env) -> Result<i64> {
        self.value(expr, env)?.int().map_or_else(|| fail(expr.span, "this needs a value, and depends on `?`"), Ok)
    }

    pub(super) fn check(&mut self, check: &'static Check, env: Env) -> Result<()> {
        let text = |value: Value| match value.kind {
            ValueKind::Record(record) => record.to_string(),
            _ => value.str().map_or_else(|| value.to_string(), str::to_owned),
        };
        match check {
            Check::Assert { condition, message } if self.known_int(condition, env)? == 0 => {
                let mut error =
                    Diagnostic::error(condition.span, format!("assertion failed: {}", text(self.value(message, env)?)));
                let user = self.building.record.map(|record| record.span).or(self.site);
                if let Some(user) = user.filter(|_| !self.reader.sources.is_library(condition.span)) {
                    error = error.note(user, "while making this record");
                }
                Err(error.into())
            }
            Check::Dump(message) if self.reader.diagnostics.len() < limits::DIAGNOSTICS / 2 => {
                let note = Diagnostic::error(message.span, text(self.value(message, env)?));
                self.reader.diagnostics.push(Diagnostic { level: Level::Note, ..note });
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
