//! Runs statements and evaluates expressions.

mod dag;
mod expression;
mod operation;
mod record;
mod statement;

use std::cell::Cell;

use bumpalo::Bump;

use self::record::Building;
use super::tree::{Arguments, Expr, ExprKind, Parameter, Variable};
use super::types::Type;
use super::{Reader, Record, Result, Value, ValueKind, fail, fatal, limits};
use crate::source::Span;

/// What the statements of one file have cost and defined so far.
pub(super) struct Progress {
    steps: u64,
    /// The step at which the limits are next checked.
    checkpoint: u64,
    memory_limit: usize,
    /// The records made by a `def`, from which a `defset` takes its members.
    pub defined: Vec<&'static Record>,
}

impl Progress {
    pub fn new(arena: &Bump) -> Self {
        Progress {
            steps: 0,
            checkpoint: 0,
            memory_limit: arena.allocated_bytes() + limits::MEMORY,
            defined: Vec::new(),
        }
    }
}

pub(super) struct Evaluator<'a> {
    reader: &'a mut Reader,
    progress: &'a mut Progress,
    depth: usize,
    /// The outermost `def` or `defm` being run.
    site: Option<Span>,
    /// The record whose fields expressions see.
    building: Building,
}

/// The variables in scope, newest first.
pub(super) type Env = Option<&'static Binding>;

pub(super) struct Binding {
    variable: Variable,
    state: Cell<Lazy>,
    outer: Env,
}

/// An argument may use fields that a later `let` changes, so it is evaluated when first needed.
#[derive(Clone, Copy)]
enum Lazy {
    Pending(&'static Expr, Env),
    Done(Value),
}

impl<'a> Evaluator<'a> {
    pub fn new(reader: &'a mut Reader, progress: &'a mut Progress) -> Self {
        Evaluator { reader, progress, depth: 0, site: None, building: Building::default() }
    }

    fn keep<T: Copy>(&self, items: &[T]) -> &'static [T] {
        self.reader.arena.alloc_slice_copy(items)
    }

    fn spend(&mut self, steps: usize, span: Span) -> Result<()> {
        self.progress.steps += steps as u64;
        if self.progress.steps < self.progress.checkpoint {
            return Ok(());
        }
        self.progress.checkpoint = self.progress.steps + 1024;
        if self.progress.steps > limits::STEPS {
            return fatal(span, format!("evaluation takes more than {} steps", limits::STEPS));
        }
        if self.reader.arena.allocated_bytes() > self.progress.memory_limit {
            return fatal(span, format!("the records take more than {} MiB", limits::MEMORY >> 20));
        }
        Ok(())
    }

    /// Goes one level deeper. An evaluator is dropped after a failure, so only success needs to come back up.
    fn descend(&mut self, span: Span) -> Result<()> {
        self.depth += 1;
        if self.depth > limits::RECURSION {
            return fatal(
                span,
                format!("evaluation is deeper than {} levels: does a class use itself without end?", limits::RECURSION),
            );
        }
        self.spend(1, span)
    }

    fn bind(&self, outer: Env, variable: Variable, state: Lazy) -> Env {
        Some(self.reader.arena.alloc(Binding { variable, state: Cell::new(state), outer }))
    }

    fn bind_arguments(
        &self,
        mut inner: Env,
        parameters: &'static [Parameter],
        arguments: Arguments,
        caller: Env,
    ) -> Env {
        for (index, parameter) in parameters.iter().enumerate() {
            let state = match arguments.get(index) {
                Some(Some(argument)) => Lazy::Pending(argument, caller),
                _ => default_of(parameter, inner),
            };
            inner = self.bind(inner, parameter.variable, state);
        }
        inner
    }

    fn variable(&mut self, variable: Variable, mut env: Env, span: Span) -> Result<Value> {
        while let Some(binding) = env {
            if binding.variable.0 == variable.0 {
                let value = match binding.state.get() {
                    Lazy::Done(value) => return Ok(value),
                    Lazy::Pending(expr, env) => self.value(expr, env)?,
                };
                binding.state.set(Lazy::Done(value));
                return Ok(value);
            }
            self.progress.steps += 1;
            env = binding.outer;
        }
        fail(span, "a constant is needed here")
    }

    pub fn convert(&mut self, value: Value, ty: Type) -> Result<Value> {
        let converted = ty.convert(value, self.reader.arena);
        let converted = converted.map_or_else(|| fail(value.span, format!("`{value}` does not fit `{ty}`")), Ok)?;
        self.admit(converted.kind, value.span)
    }

    /// Charges for a new value, and refuses one too large or deep to walk. Sharing can make both cheap to build.
    fn admit(&mut self, kind: ValueKind, span: Span) -> Result<Value> {
        let mut parts = 0;
        match kind {
            ValueKind::List(items) => check_length(items.len(), span)?,
            ValueKind::Dag(dag) => check_length(dag.args.len(), span)?,
            _ => {}
        }
        if !measure(kind, 0, &mut parts) {
            let (parts, levels) = (limits::PARTS, limits::NESTING);
            return fatal(span, format!("this value has more than {parts} parts or {levels} levels"));
        }
        self.spend(parts, span)?;
        Ok(kind.at(span))
    }
}

fn default_of(parameter: &'static Parameter, env: Env) -> Lazy {
    const UNSET: &Expr =
        &Expr { kind: ExprKind::Constant(ValueKind::Unset), ty: Type::Any, span: Span { start: 0, end: 0 } };
    // A class that was used while only declared has no arguments for the parameters that it got later.
    Lazy::Pending(parameter.default.as_ref().unwrap_or(UNSET), env)
}

fn measure(kind: ValueKind, depth: usize, parts: &mut usize) -> bool {
    *parts += 1;
    let fits = match kind {
        _ if depth > limits::NESTING + 1 => false,
        ValueKind::String(text) | ValueKind::Code(text) => {
            *parts += text.len() / 16;
            true
        }
        ValueKind::List(items) | ValueKind::Bits(items) => {
            items.iter().all(|item| measure(item.kind, depth + 1, parts))
        }
        ValueKind::Dag(dag) => {
            measure(dag.operator.value.kind, depth + 1, parts)
                && dag.args.iter().all(|arg| measure(arg.value.kind, depth + 1, parts))
        }
        _ => true,
    };
    fits && *parts <= limits::PARTS
}

fn check_length(length: usize, span: Span) -> Result<()> {
    if length > limits::LIST {
        return fatal(span, format!("a list or range has at most {} elements", limits::LIST));
    }
    Ok(())
}
