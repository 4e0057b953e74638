//! Builds records: collects each field's last expression, then evaluates them all.

use std::cell::Cell;

use super::{Env, Evaluator, Lazy, default_of};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::tree::{Arguments, Assignment, Body, Check, Expr, Item};
use crate::tablegen::types::{Class, Type};
use crate::tablegen::{Failure, Field, Name, Record, Result, Value, ValueKind, fail, limits};

#[derive(Default)]
pub(super) struct Building {
    pub record: Option<&'static Record>,
    slots: Vec<Slot>,
    checks: Vec<(&'static Check, Env)>,
}

struct Slot {
    name: Name,
    ty: Type,
    may_wait: bool,
    state: State,
    /// Assignments to some of the bits, after the last one to the whole field.
    patches: Vec<(&'static Assignment, Env)>,
}

#[derive(Clone, Copy)]
enum State {
    Pending(&'static Expr, Env),
    Running,
    Done(Value),
}

impl Building {
    fn find(&self, name: Name) -> Option<usize> {
        let slots = &self.slots[..];
        let mut index = 0;
        // The reader's hottest loop. An iterator would triple its cost in an unoptimised build script.
        while index < slots.len() {
            if slots[index].name == name {
                return Some(index);
            }
            index += 1;
        }
        None
    }
}

impl Evaluator<'_> {
    pub(super) fn anonymous_name(&mut self) -> &'static str {
        loop {
            let name = format!("anonymous_{}", self.reader.anonymous);
            self.reader.anonymous += 1;
            if !self.reader.records.contains_key(name.as_str()) {
                return self.reader.arena.alloc_str(&name);
            }
        }
    }

    /// Makes the record of a `def` from its body and those that its `defm`s add.
    pub(super) fn define(&mut self, name: Option<&'static str>, span: Span, bodies: &[(Body, Env)]) -> Result<()> {
        if let Some(name) = name
            && let Err(earlier) = self.reader.free_name(name, span)
        {
            let error = Diagnostic::error(span, format!("`{name}` is already defined"));
            return Err(error.note(earlier, "the first definition is here").into());
        }
        let mut classes = Vec::new();
        for item in bodies.iter().flat_map(|(body, _)| *body) {
            if let Item::Inherit(class, _) = item {
                classes.extend(class.lineage.get());
            }
        }
        let record = self.build(name, span, self.keep(&classes), bodies)?;
        if let Some(Field { name, value, .. }) =
            record.fields().iter().find(|field| !field.may_wait && !field.value.is_concrete())
        {
            let message =
                format!("the field `{name}` of `{}` depends on itself, or on something that is `?`", record.label());
            return Err(Diagnostic::error(span, message).note(value.span, "its value comes from here").into());
        }
        self.reader.records.insert(record.name, record);
        self.progress.defined.push(record);
        Ok(())
    }

    pub(super) fn instance(
        &mut self,
        class: &'static Class,
        arguments: Arguments,
        env: Env,
        span: Span,
    ) -> Result<Value> {
        let mut values = Vec::with_capacity(arguments.len());
        for argument in arguments {
            // No concrete value is `Unresolved`, so that can stand for an argument left to its default.
            let Some(argument) = argument else {
                values.push(ValueKind::Unresolved.at(span));
                continue;
            };
            let value = self.value(argument, env)?;
            if !self.admit(value.kind, span)?.is_concrete() {
                return Ok(ValueKind::Unresolved.at(span));
            }
            values.push(value);
        }
        let key = (std::ptr::from_ref(class).addr(), self.keep(&values));
        if let Some(record) = self.reader.instances.get(&key) {
            return Ok(ValueKind::Record(record).at(span));
        }
        let mut inner = None;
        for (index, parameter) in class.parameters.get().iter().enumerate() {
            let given = values.get(index).filter(|value| !matches!(value.kind, ValueKind::Unresolved));
            inner = self.bind(
                inner,
                parameter.variable,
                given.map_or(default_of(parameter, inner), |value| Lazy::Done(*value)),
            );
        }
        let built = self.build(None, span, class.lineage.get(), &[(class.body.get(), inner)]);
        let record = built.map_err(|failure| match failure {
            Failure::Mistake(diagnostic) => diagnostic.blame(&self.reader.sources, span).into(),
            other => other,
        })?;
        self.reader.records.insert(record.name, record);
        self.reader.instances.insert(key, record);
        Ok(ValueKind::Record(record).at(span))
    }

    fn build(
        &mut self,
        name: Option<&'static str>,
        span: Span,
        classes: &'static [&'static Class],
        bodies: &[(Body, Env)],
    ) -> Result<&'static Record> {
        let (anonymous, name) = (name.is_none(), name.unwrap_or_else(|| self.anonymous_name()));
        let site = self.site.unwrap_or(span);
        let record = &*self.reader.arena.alloc(Record { name, span, site, anonymous, classes, fields: Cell::new(&[]) });
        let fields = classes.last().map_or(0, |class| class.fields.borrow().len());
        let building = Building { record: Some(record), slots: Vec::with_capacity(fields), checks: Vec::new() };
        let outer = std::mem::replace(&mut self.building, building);
        for (body, env) in bodies {
            self.collect(body, *env, span)?;
        }
        let mut fields = Vec::with_capacity(self.building.slots.len());
        for index in 0..self.building.slots.len() {
            let value = self.force(index, span)?;
            let Slot { name, ty, may_wait, .. } = self.building.slots[index];
            fields.push(Field { name: name.0, value, ty, may_wait });
        }
        self.settle_bits(&mut fields);
        record.fields.set(self.keep(&fields));
        for (check, env) in std::mem::take(&mut self.building.checks) {
            self.check(check, env)?;
        }
        self.building = outer;
        Ok(record)
    }

    fn collect(&mut self, body: Body, mut env: Env, span: Span) -> Result<()> {
        self.descend(span)?;
        self.spend(body.len() * (1 + self.building.slots.len() / 64), span)?;
        for item in body {
            match item {
                Item::Inherit(class, arguments) => {
                    self.collect(
                        class.body.get(),
                        self.bind_arguments(None, class.parameters.get(), arguments, env),
                        span,
                    )?;
                }
                &Item::Declare { name, may_wait, ref value, ty } => match self.building.find(name) {
                    Some(index) => self.building.slots[index].set(value, env),
                    None if self.building.slots.len() >= limits::FIELDS => {
                        return fail(span, format!("a record has at most {} fields", limits::FIELDS));
                    }
                    None => self.building.slots.push(Slot {
                        name,
                        ty,
                        may_wait,
                        state: State::Pending(value, env),
                        patches: Vec::new(),
                    }),
                },
                Item::Assign(assignment) => self.assign(assignment, env)?,
                Item::Define(variable, value) => env = self.bind(env, *variable, Lazy::Pending(value, env)),
                Item::Check(check) => self.building.checks.push((check, env)),
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn assign(&mut self, assignment: &'static Assignment, env: Env) -> Result<()> {
        let Assignment { field, bits, ref value, span } = *assignment;
        let Some(index) = self.building.find(field) else {
            let error = Diagnostic::error(span, format!("there is no field `{}` to set", field.0));
            return Err(error.suggest(field.0, self.building.slots.iter().map(|slot| slot.name.0)).into());
        };
        let slot = &mut self.building.slots[index];
        match (bits, slot.ty) {
            (None, _) => slot.set(value, env),
            (Some(bits), Type::Bits(width)) if bits.iter().all(|bit| *bit < width) => {
                slot.patches.push((assignment, env))
            }
            (Some(_), ty) => return fail(span, format!("`{ty} {}` does not have these bits", field.0)),
        }
        Ok(())
    }

    fn force(&mut self, index: usize, span: Span) -> Result<Value> {
        let slot = &mut self.building.slots[index];
        let (expr, env) = match slot.state {
            State::Done(value) => return Ok(value),
            State::Running => return Ok(ValueKind::Variable(slot.name.0).at(span)),
            State::Pending(expr, env) => (expr, env),
        };
        slot.state = State::Running;
        let ty = slot.ty;
        let mut value = self.value(expr, env)?;
        // A `let` around a `defm`, or a second parent's field of the same name, was not checked against this type.
        if matches!(ty, Type::Bits(_)) || !expr.ty.is_a(ty) {
            value = self.convert(value, ty)?;
        }
        if let ValueKind::Bits(bits) = value.kind {
            let mut bits = bits.to_vec();
            for (assignment, env) in std::mem::take(&mut self.building.slots[index].patches) {
                let positions = assignment.bits.unwrap_or_default();
                let part = self.value(&assignment.value, env)?;
                if let ValueKind::Bits(part) = self.convert(part, Type::Bits(positions.len() as u32))?.kind {
                    positions.iter().zip(part).for_each(|(position, bit)| bits[*position as usize] = *bit);
                }
            }
            value.kind = ValueKind::Bits(self.keep(&bits));
        }
        self.building.slots[index].state = State::Done(value);
        Ok(value)
    }

    /// A field of the record being built, as its other fields see it: what is unset stays a reference.
    pub(super) fn field(&mut self, name: Name, span: Span) -> Result<Value> {
        let Some(index) = self.building.find(name) else {
            return fail(span, format!("the field `{}` has no value here", name.0));
        };
        let value = self.force(index, span)?;
        Ok(match value.kind {
            ValueKind::Unset => ValueKind::Variable(name.0).at(span),
            ValueKind::Bits(bits) => {
                let refer = |(bit, index): (&Value, u32)| {
                    if bit.is_unset() { ValueKind::VariableBit(name.0, index).at(span) } else { *bit }
                };
                ValueKind::Bits(self.keep(&bits.iter().zip(0..).map(refer).collect::<Vec<_>>())).at(value.span)
            }
            _ => value,
        })
    }

    /// Fills in the bits that were taken from a field while that field was itself being evaluated.
    fn settle_bits(&mut self, fields: &mut [Field]) {
        for index in 0..fields.len() {
            let ValueKind::Bits(bits) = fields[index].value.kind else { continue };
            let source = |bit: &Value| {
                let ValueKind::VariableBit(name, position) = bit.kind else { return None };
                let ValueKind::Bits(bits) = fields.iter().find(|field| field.name == name)?.value.kind else {
                    return None;
                };
                bits.get(position as usize).copied().filter(|bit| !bit.is_unset())
            };
            const LONGEST_CHAIN: usize = 16;
            let settle =
                |bit: &Value| std::iter::successors(Some(*bit), source).take(LONGEST_CHAIN).last().unwrap_or(*bit);
            let settled: Vec<_> = bits.iter().map(settle).collect();
            fields[index].value.kind = ValueKind::Bits(self.keep(&settled));
        }
    }
}

impl Slot {
    fn set(&mut self, value: &'static Expr, env: Env) {
        self.state = State::Pending(value, env);
        self.patches.clear();
    }
}
