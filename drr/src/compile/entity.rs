//! What a rule's names and variables stand for.

use itertools::Itertools;
use terrace_ods::diagnostic::Diagnostic;
use terrace_ods::model::{ArgumentKind, Op};
use terrace_ods::schema::{Arity, Constraint, Part, Presence, Step, Term, ValueGroup};
use terrace_ods::source::Span;

use super::{Compiler, Result, counted, fail};
use crate::overlap::{Subject, overlap};

pub(super) const VALUE: &str = "::terrace::Value";
pub(super) const ATTR: &str = "::terrace::Attr";

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Value(Arity),
    Attr {
        optional: bool,
    },
    /// An op, and its declared results.
    Op(Vec<Entity>),
    /// What a snippet with several results gave.
    Several(Vec<Entity>),
    /// One of the root's regions or successors.
    Region(u16),
    Successor(u16),
    /// What a snippet gave.
    Unknown,
}

#[derive(Clone, Debug)]
pub(super) struct Entity {
    pub variable: u16,
    pub kind: Kind,
    /// What is known of the attribute, or of the value's type.
    pub constraints: Vec<&'static Constraint>,
    /// A result of the root, which the rule removes.
    pub is_replaced: bool,
}

impl Kind {
    pub fn describe(&self) -> &'static str {
        match self {
            Kind::Value(Arity::One) => "a value",
            Kind::Value(Arity::Optional) => "an optional value",
            Kind::Value(_) => "a list of values",
            Kind::Attr { optional: false } => "an attribute",
            Kind::Attr { optional: true } => "an optional attribute",
            Kind::Op(_) => "an op without results",
            Kind::Region(_) => "a region",
            Kind::Successor(_) => "a successor",
            Kind::Several(_) | Kind::Unknown => "a snippet's result",
        }
    }

    /// The type that a snippet sees.
    pub fn rust_type(&self) -> &'static str {
        match self {
            Kind::Value(Arity::One) => VALUE,
            Kind::Value(Arity::Optional) => "Option<::terrace::Value>",
            Kind::Value(_) => "::std::vec::Vec<::terrace::Value>",
            Kind::Attr { optional: false } => ATTR,
            Kind::Attr { optional: true } => "Option<::terrace::Attr>",
            Kind::Op(_) => "::terrace::Op",
            Kind::Region(_) => "::terrace::Region",
            Kind::Successor(_) | Kind::Several(_) | Kind::Unknown => "::terrace::define::Datum",
        }
    }
}

impl Entity {
    pub fn new(variable: u16, kind: Kind) -> Self {
        Entity { variable, kind, constraints: Vec::new(), is_replaced: false }
    }

    /// What `op` declares about one of its parts.
    pub fn declared(variable: u16, op: &Op, part: Part) -> Self {
        let values = |group: &ValueGroup| (Kind::Value(group.arity), group.constraint);
        let (kind, constraint) = match part {
            Part::Operand(group) => values(&op.schema.operands[usize::from(group)]),
            Part::Result(group) => values(&op.schema.results[usize::from(group)]),
            Part::Slot(index) => {
                let slot = op.schema.slots[usize::from(index)];
                (Kind::Attr { optional: slot.presence == Presence::Optional }, slot.constraint)
            }
        };
        Entity { constraints: vec![constraint], ..Entity::new(variable, kind) }
    }

    pub fn forget_types(&mut self) {
        match &mut self.kind {
            Kind::Value(_) => self.constraints.clear(),
            Kind::Op(results) => results.iter_mut().for_each(Entity::forget_types),
            _ => {}
        }
    }

    /// The words for what this is and for `others`, if it is certain that it cannot meet them.
    pub fn conflict(&self, others: &[&'static Constraint]) -> Option<(String, String)> {
        let subject = if let Kind::Attr { .. } = self.kind { Subject::Attr } else { Subject::Type };
        let terms = self.constraints.iter().chain(others).map(|constraint| &constraint.holds).collect_vec();
        let words = |constraints: &[&Constraint]| {
            constraints
                .iter()
                .filter(|constraint| constraint.holds != Term::Bool(true))
                .map(|constraint| constraint.summary)
                .unique()
                .join(" and ")
        };
        (!self.constraints.is_empty() && !overlap(subject, &terms)).then(|| (words(&self.constraints), words(others)))
    }

    /// Adds what a source pattern asks for.
    pub fn narrow(&mut self, others: &[&'static Constraint], span: Span) -> Result<()> {
        if let Some((known, wanted)) = self.conflict(others) {
            return super::fail_own(
                span,
                format!("the rule can never match: this is {known}, and would have to be {wanted}"),
            );
        }
        self.constraints.extend(others);
        Ok(())
    }
}

pub(super) fn part_of(kind: ArgumentKind) -> Part {
    match kind {
        ArgumentKind::Operand(group) => Part::Operand(group),
        ArgumentKind::Slot(index) => Part::Slot(index),
    }
}

/// Splits `name__2` into the name of an op and the position of one of its results.
pub(super) fn split_index(name: &'static str) -> (&'static str, Option<usize>) {
    let indexed = name.rsplit_once("__").and_then(|(base, index)| Some((base, Some(index.parse().ok()?))));
    indexed.unwrap_or((name, None))
}

impl Compiler<'_, '_> {
    pub(super) fn take(&mut self, variable: u16, op: &Op, part: Part) -> Entity {
        let taken = self.step(Step::Take { op: variable, part });
        Entity { is_replaced: variable == 0 && matches!(part, Part::Result(_)), ..Entity::declared(taken, op, part) }
    }

    pub(super) fn take_results(&mut self, variable: u16, op: &Op) -> Vec<Entity> {
        (0..op.schema.results.len() as u16).map(|group| self.take(variable, op, Part::Result(group))).collect()
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|(known, _)| *known == name)
    }

    /// What a name is bound to, with an op as itself.
    pub(super) fn named(&self, name: &'static str, span: Span) -> Result<Entity> {
        let (base, index) = if self.find(name).is_some() { (name, None) } else { split_index(name) };
        let Some(position) = self.find(base) else {
            let known = || self.names.iter().map(|(name, _)| *name);
            let mut mistake =
                Diagnostic::error(span, format!("`${name}` is not bound by the source pattern or an earlier result"));
            if !self.names.is_empty() {
                mistake = mistake.help(format!("the names so far are `${}`", known().format("`, `$")));
            }
            return Err(if name.len() > 1 { mistake.suggest(name, known()) } else { mistake }.into());
        };
        pick(self.names[position].1.clone(), index, span)
    }

    /// An op stands for its results, if it has any.
    pub(super) fn values_of(&mut self, entity: Entity) -> Entity {
        match &entity.kind {
            Kind::Op(results) | Kind::Several(results) if !results.is_empty() => match &results[..] {
                [only] => only.clone(),
                _ => self.concat(results),
            },
            _ => entity,
        }
    }

    pub(super) fn concat(&mut self, parts: &[Entity]) -> Entity {
        let variable = self.step(Step::Concat(parts.iter().map(|part| part.variable).collect_vec().leak()));
        Entity {
            is_replaced: parts.iter().any(|part| part.is_replaced),
            ..Entity::new(variable, Kind::Value(Arity::Variadic))
        }
    }

    pub(super) fn lookup(&mut self, name: &'static str, span: Span) -> Result<Entity> {
        let entity = self.named(name, span)?;
        self.datum_of(entity, span)
    }

    /// What a snippet or a constraint sees of an entity.
    pub(super) fn datum_of(&mut self, entity: Entity, span: Span) -> Result<Entity> {
        if let Kind::Successor(_) = entity.kind {
            return fail(span, "a successor can only be passed on with `(successor …)`");
        }
        Ok(self.values_of(entity))
    }
}

/// One result of an op or a snippet, if `index` asks for one.
pub(super) fn pick(entity: Entity, index: Option<usize>, span: Span) -> Result<Entity> {
    match (&entity.kind, index) {
        (_, None) => Ok(entity),
        (Kind::Op(results) | Kind::Several(results), Some(index)) => match results.get(index) {
            Some(result) => Ok(result.clone()),
            None => fail(span, format!("there is no result {index}: this has {}", counted(results.len(), "result"))),
        },
        (kind, _) => fail(span, format!("`__` picks a result of an op, and this is {}", kind.describe())),
    }
}
