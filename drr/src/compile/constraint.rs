//! Constraints on one entity or on several, and constants.

use itertools::Itertools;
use terrace_ods::model::{Access, Op, TermScope};
use terrace_ods::schema::{Arity, Constraint, Part, Primitive, Step, Term};
use terrace_ods::tablegen::{DagArg, Record, Value, ValueKind};

use super::entity::{Entity, Kind};
use super::native::positional;
use super::source::apply;
use super::{Compiler, Result, fail, fail_with_help, operator_of_class};

impl Compiler<'_, '_> {
    /// The attribute that `value` stands for, if it is a constant, and what is known of its kind.
    pub(super) fn constant(
        &mut self,
        value: Value,
        declared: Option<(&Op, Part)>,
    ) -> Option<(Term, &'static Constraint)> {
        let slot =
            declared.and_then(
                |(op, part)| if let Part::Slot(index) = part { op.attributes.get(usize::from(index)) } else { None },
            );
        let is_enum = slot.is_some_and(|slot| matches!(slot.access, Access::Enum(_) | Access::WrappedEnum { .. }));
        let (attr, written) = match value.kind {
            ValueKind::Record(record) if record.is_a("ConstantAttr") => (record.record("attr")?, record.get("value")?),
            ValueKind::Record(record) if record.is_a("EnumCase") && is_enum => {
                (slot?.root, Value { span: value.span, ..record.get("symbol")? })
            }
            ValueKind::Record(record) if record.is_a("EnumCase") && record.is_a("Attr") => {
                (record, Value { kind: ValueKind::String(record.int("value").to_string().leak()), ..value })
            }
            ValueKind::Int(number) => {
                (slot?.root, Value { kind: ValueKind::String(number.to_string().leak()), ..value })
            }
            ValueKind::String(_) | ValueKind::Code(_) => (slot?.root, value),
            _ => return None,
        };
        Some((Term::Attr(self.model.constant(attr, written)?), self.model.constraint(attr)))
    }

    /// Requires what `value` says of one entity.
    pub(super) fn constrain(
        &mut self,
        value: Value,
        entity: &mut Entity,
        declared: Option<(&'static Op, Part)>,
    ) -> Result<()> {
        let (subject, span) = (Term::Variable(entity.variable), value.span);
        if let Some((constant, kind)) = self.constant(value, declared) {
            if !matches!(entity.kind, Kind::Attr { .. } | Kind::Unknown) {
                return fail(span, format!("a constant attribute cannot match {}", entity.kind.describe()));
            }
            entity.kind = Kind::Attr { optional: false };
            entity.narrow(&[kind], span)?;
            self.step(Step::Equals { subject: entity.variable, constant });
            return Ok(());
        }
        let record = value.record().filter(|record| record.is_a("Constraint") || record.name == "absent");
        let Some(record) = record else {
            let message = format!("expected a `$name`, a constraint or an op here, found `{}`", label(value));
            return match value.record().filter(|record| record.is_a("Op")) {
                Some(op) => {
                    fail_with_help(span, message, format!("an op goes in parentheses, as in `({} …)`", op.name))
                }
                None => fail(span, message),
            };
        };
        match (
            &entity.kind,
            record.is_a("TypeConstraint"),
            record.is_a("AttrConstraint") || record.is_a("PropConstraint"),
        ) {
            (Kind::Value(Arity::Optional) | Kind::Attr { optional: true }, ..) if record.name == "absent" => {
                let holds = apply(Primitive::Not, &[apply(Primitive::IsPresent, &[subject])]);
                self.step(Step::Require { holds, summary: "an optional argument is absent" });
                Ok(())
            }
            _ if record.name == "absent" => {
                super::fail_own(span, "the rule can never match: this argument is never absent")
            }
            (Kind::Value(_) | Kind::Unknown, true, _) => self.constrain_type(record, entity, value),
            (Kind::Attr { .. } | Kind::Unknown, _, true) => self.constrain_attr(record, entity, value),
            (kind, true, _) => {
                fail(span, format!("`{}` is a constraint on a type, and this is {}", record.label(), kind.describe()))
            }
            (kind, _, true) => fail(
                span,
                format!("`{}` is a constraint on an attribute, and this is {}", record.label(), kind.describe()),
            ),
            (kind, ..) => {
                let holds =
                    self.model.predicate(record, TermScope { this: Some(kind.rust_type()), ..TermScope::default() });
                self.step(Step::Require { holds: apply(Primitive::With, &[subject, holds]), summary: summary(record) });
                Ok(())
            }
        }
    }

    /// Notes a constraint, and returns it unless it is known to hold already.
    fn new_constraint(
        &mut self,
        record: &'static Record,
        entity: &mut Entity,
        value: Value,
    ) -> Result<Option<&'static Constraint>> {
        let constraint = self.model.constraint(record);
        let is_known = constraint.holds == Term::Bool(true)
            || entity.constraints.iter().any(|known| std::ptr::eq(*known, constraint));
        entity.narrow(&[constraint], value.span)?;
        Ok((!is_known).then_some(constraint))
    }

    fn constrain_type(&mut self, record: &'static Record, entity: &mut Entity, value: Value) -> Result<()> {
        if let Kind::Unknown = entity.kind {
            entity.kind = Kind::Value(Arity::One);
        }
        let Some(&Constraint { summary, holds }) = self.new_constraint(record, entity, value)? else { return Ok(()) };
        let exact = self.model.buildable_type(record).filter(|_| matches!(entity.kind, Kind::Value(Arity::One)));
        let types = apply(Primitive::TypeOf, &[Term::Variable(entity.variable)]);
        let require = Step::Require { holds: apply(Primitive::All, &[types, holds]), summary };
        // A type that is spelled out is a key in the decision tree.
        self.step(exact.map_or(require, |text| Step::Equals { subject: entity.variable, constant: Term::Type(text) }));
        Ok(())
    }

    fn constrain_attr(&mut self, record: &'static Record, entity: &mut Entity, value: Value) -> Result<()> {
        let (subject, was_optional) =
            (Term::Variable(entity.variable), matches!(entity.kind, Kind::Attr { optional: true }));
        let (present, optional) = (apply(Primitive::IsPresent, &[subject]), was_optional && record.flag("isOptional"));
        entity.kind = Kind::Attr { optional };
        if was_optional && !optional {
            self.step(Step::Require { holds: present, summary: "an optional attribute is present" });
        }
        if let Some(&Constraint { summary, holds }) = self.new_constraint(record, entity, value)? {
            let holds = apply(Primitive::With, &[subject, holds]);
            let holds = if optional { apply(Primitive::If, &[present, holds, Term::Bool(true)]) } else { holds };
            self.step(Step::Require { holds, summary });
        }
        Ok(())
    }

    /// One of a rule's further constraints.
    pub(super) fn require(&mut self, value: Value) -> Result<()> {
        let Some(dag) = value.dag() else { return fail(value.span, "expected a constraint and its arguments") };
        if operator_of_class(dag, "TermOperator").is_some() {
            let (holds, summary) = (self.term(value), self.model.reader.sources.text(value.span));
            self.step(Step::Require { holds, summary });
            return Ok(());
        }
        let Some(record) = operator_of_class(dag, "Constraint") else {
            return fail(
                dag.operator.value.span,
                format!("expected a constraint, found `{}`", label(dag.operator.value)),
            );
        };
        let this = match dag.args {
            [only] if dag.operator.name.is_none() && only.value.is_unset() => *only,
            _ => dag.operator,
        };
        if record.is_a("AttrTypeConstraint") {
            let (Some(name), true) = (this.name, dag.args.len() == usize::from(dag.operator.name.is_none())) else {
                return fail(
                    value.span,
                    format!("`{}` is a constraint on one entity, as in `({0}:$name)`", record.label()),
                );
            };
            let mut entity = self.lookup(name, this.span)?;
            self.constrain(dag.operator.value, &mut entity, None)?;
            self.names
                .iter_mut()
                .filter(|(_, known)| known.variable == entity.variable)
                .for_each(|(_, known)| *known = entity.clone());
            return Ok(());
        }
        let this = this.name.map(|name| self.lookup(name, this.span)).transpose()?;
        let args: Vec<_> = dag.args.iter().map(|arg| self.constraint_argument(*arg)).try_collect()?;
        let names = positional(args);
        let scope =
            TermScope { this: this.as_ref().map(|this| this.kind.rust_type()), names: &names, ..TermScope::default() };
        let holds = self.model.predicate(record, scope);
        let holds = this.map_or(holds, |this| apply(Primitive::With, &[Term::Variable(this.variable), holds]));
        self.step(Step::Require { holds, summary: summary(record) });
        Ok(())
    }

    fn constraint_argument(&mut self, arg: DagArg) -> Result<(Term, &'static str)> {
        if arg.value.dag().is_some() {
            return fail(arg.span, "a constraint's argument is a bound name or a constant");
        }
        self.snippet_argument(arg)
    }
}

fn summary(record: &Record) -> &'static str {
    Some(record.str("summary")).filter(|summary| !summary.is_empty()).unwrap_or(record.label())
}

pub(super) fn label(value: Value) -> String {
    value.record().map_or_else(|| value.to_string(), |record| record.label().to_owned())
}
