//! Result patterns.

use itertools::Itertools;
use terrace_ods::model::{Op, TermScope};
use terrace_ods::schema::{Arity, NewOp, Part, Presence, Primitive, ResultTypes, Step, Term};
use terrace_ods::source::Span;
use terrace_ods::tablegen::{Dag, DagArg, Record, Value, ValueKind};

use super::constraint::label;
use super::entity::{Entity, Kind, part_of, pick, split_index};
use super::source::apply;
use super::{
    Compiler, Result, as_argument, check_place_count, counted, fail, fail_with_help, operator, operator_of_class,
    wrong_count,
};

/// The place that something is built for.
type Place = Option<(&'static Op, Part)>;

/// Checks that `given` can stand where `wanted` is declared. `what` names that place.
fn check_fit(given: &Entity, wanted: &Entity, what: &str, span: Span) -> Result<()> {
    let fits = match (&given.kind, &wanted.kind) {
        (Kind::Unknown, _) => true,
        (Kind::Value(has), Kind::Value(needs)) => {
            has == needs || *has == Arity::One || !matches!(needs, Arity::One | Arity::Optional)
        }
        (Kind::Attr { optional: may_lack }, Kind::Attr { optional }) => *optional || !may_lack,
        _ => false,
    };
    if !fits {
        return super::fail_own(
            span,
            format!("{what} is {}, and this is {}", wanted.kind.describe(), given.kind.describe()),
        );
    }
    if given.is_replaced {
        return super::fail_own(span, "this is a result of the op that the rule replaces, so nothing new can use it");
    }
    match given.conflict(&wanted.constraints) {
        Some((has, needs)) => super::fail_own(span, format!("{what} is {needs}, and this is {has}")),
        None => Ok(()),
    }
}

/// Whether an op can be made without this argument.
fn may_leave_out(op: &Op, part: Part) -> bool {
    match part {
        Part::Slot(index) => op.schema.slots[usize::from(index)].presence != Presence::Required,
        Part::Operand(group) | Part::Result(group) => op.schema.operands[usize::from(group)].arity != Arity::One,
    }
}

impl Compiler<'_, '_> {
    /// Builds the results and supplemental patterns, and returns the variables that replace the root's results.
    pub(super) fn replace(&mut self, record: &'static Record, root: &'static Op) -> Result<Vec<u16>> {
        let (patterns, needed) = (record.list("resultPatterns"), root.schema.results.len());
        let counts: Vec<usize> = patterns.iter().map(|pattern| self.count_values(*pattern)).try_collect()?;
        let mut left: usize = counts.iter().sum();
        if left < needed {
            let span = patterns.last().map_or(record.span, |last| last.span);
            let (needed, given) = (counted(needed, "result"), counted(left, "value"));
            return fail(
                span,
                format!("`{}` has {needed}, and the rule gives {given} to replace them", root.record.name),
            );
        }
        let mut replacements = Vec::new();
        for (pattern, count) in patterns.iter().zip(counts) {
            let first = needed.checked_sub(left).filter(|_| count > 0).map(|first| first as u16);
            left -= count;
            if first.is_none() && left < needed && count > 0 {
                return fail(
                    pattern.span,
                    "only some of these results would replace the root's: pick them with `$name__0`",
                );
            }
            let values = self.build_pattern(*pattern, first.map(|first| (root, first)))?;
            for (value, group) in values.iter().zip(first.into_iter().flat_map(|first| first..)) {
                let what = format!("the result of `{}` that this replaces", root.record.name);
                let mut wanted = Entity::declared(0, root, Part::Result(group));
                if record.flag("convertsTypes") {
                    wanted.forget_types();
                }
                check_fit(value, &wanted, &what, pattern.span)?;
                replacements.push(value.variable);
            }
        }
        for pattern in record.list("supplementalPatterns") {
            self.build_pattern(*pattern, None)?;
        }
        Ok(replacements)
    }

    /// How many declared values a result pattern gives.
    fn count_values(&mut self, pattern: Value) -> Result<usize> {
        let Some(dag) = pattern.dag() else { return fail(pattern.span, "expected a result pattern") };
        Ok(match operator_of_class(dag, "NativeCodeCall") {
            _ if operator(dag) == "replaceWithValue" => dag.args.len(),
            _ if dag.operator.name.is_some_and(|name| split_index(name).1.is_some()) => 1,
            Some(native) => native.int("numReturns").clamp(0, i64::from(u16::MAX)) as usize,
            None => self.op(dag)?.schema.results.len(),
        })
    }

    /// `replaces` is the root and the first of its results that the pattern's values replace, if they do.
    fn build_pattern(&mut self, pattern: Value, replaces: Option<(&'static Op, u16)>) -> Result<Vec<Entity>> {
        let Some(dag) = pattern.dag() else { return fail(pattern.span, "expected a result pattern") };
        let place = |offset: u16| replaces.map(|(root, first)| (root, Part::Result(first + offset)));
        if operator(dag) == "replaceWithValue" {
            let value =
                |(arg, offset): (&DagArg, u16)| self.build(*arg, place(offset)).map(|entity| self.values_of(entity));
            return dag.args.iter().zip(0..u16::MAX).map(value).collect();
        }
        let entity = self.build(as_argument(pattern), place(0))?;
        Ok(match entity.kind {
            Kind::Op(results) | Kind::Several(results) => results,
            _ => vec![entity],
        })
    }

    /// Builds one argument or pattern.
    pub(super) fn build(&mut self, arg: DagArg, place: Place) -> Result<Entity> {
        let wanted = place.map(|(op, part)| Entity::declared(0, op, part).kind);
        self.nested(arg.span, |this| match (arg.value.kind, arg.name) {
            (ValueKind::Unset, Some(name)) => this.named(name, arg.span),
            (ValueKind::Dag(dag), _) => this.build_dag(dag, arg, place, wanted.as_ref()),
            (ValueKind::Record(native), name) if native.is_a("NativeCodeCall") => {
                let subject = name.map(|name| this.lookup(name, arg.span)).transpose()?;
                this.call_native(native, &[], subject, wanted.as_ref())
            }
            (_, name) => match (this.constant(arg.value, place), name) {
                (Some((constant, kind)), _) => {
                    let variable = this.step(Step::Let(constant));
                    Ok(Entity { constraints: vec![kind], ..Entity::new(variable, Kind::Attr { optional: false }) })
                }
                // A constraint repeated from the source pattern says nothing new.
                (None, Some(name)) if arg.value.record().is_some_and(|record| record.is_a("Constraint")) => {
                    this.named(name, arg.span)
                }
                _ => fail(
                    arg.value.span,
                    format!("expected a `$name`, a constant attribute or an op, found `{}`", label(arg.value)),
                ),
            },
        })
    }

    fn build_dag(&mut self, dag: &'static Dag, arg: DagArg, place: Place, wanted: Option<&Kind>) -> Result<Entity> {
        let (name, span) = (dag.operator.name.or(arg.name).filter(|name| *name != "_"), dag.operator.span);
        let (name, index) = name.map(split_index).unzip();
        let index = index.flatten();
        // `(Op:$name__1 …)` after `(Op:$name__0 …)` picks another result of the same op.
        if let Some(position) = name.and_then(|name| self.find(name)) {
            return match index {
                Some(_) => pick(self.names[position].1.clone(), index, span),
                None => fail(span, format!("`${}` is already bound", self.names[position].0)),
            };
        }
        let entity = if let Some(native) = operator_of_class(dag, "NativeCodeCall") {
            self.call_native(native, dag.args, None, wanted)?
        } else if operator_of_class(dag, "TermOperator").is_some() {
            let term = self.term(arg.value);
            Entity::new(self.step(Step::Let(term)), Kind::Unknown)
        } else if operator(dag) == "variadic" {
            self.build_list(dag, place)?
        } else {
            let replaces = place
                .and_then(|(_, part)| if let (Part::Result(first), None) = (part, index) { Some(first) } else { None });
            self.build_op(dag, replaces)?
        };
        self.names.extend(name.map(|name| (name, entity.clone())));
        pick(entity, index, span)
    }

    fn build_list(&mut self, dag: &'static Dag, place: Place) -> Result<Entity> {
        let mut wanted = place.map_or(Entity::new(0, Kind::Unknown), |(op, part)| Entity::declared(0, op, part));
        wanted.kind = Kind::Value(Arity::Variadic);
        let mut parts = Vec::new();
        for arg in dag.args {
            let part = self.build(*arg, None)?;
            parts.push(self.values_of(part));
            check_fit(&parts[parts.len() - 1], &wanted, "the list", arg.span)?;
        }
        Ok(self.concat(&parts))
    }

    /// `replaces` is the first of the root's results that the op's results replace, if they do.
    fn build_op(&mut self, dag: &'static Dag, replaces: Option<u16>) -> Result<Entity> {
        let (op, span) = (self.op(dag)?, dag.operator.value.span);
        let is_directive = |arg: &&DagArg| {
            arg.value.dag().is_some_and(|dag| {
                matches!(operator(dag), "returnType" | "location" | "attributesOf" | "region" | "successor")
            })
        };
        let (args, directives) =
            dag.args.split_at(dag.args.len() - dag.args.iter().rev().take_while(is_directive).count());
        let inherits = directives.iter().filter_map(|arg| arg.value.dag()).any(|dag| operator(dag) == "attributesOf");
        let may_omit = |part| may_leave_out(op, part) || (inherits && matches!(part, Part::Slot(_)));
        if args.len() > op.arguments.len()
            || !op.arguments[args.len()..].iter().all(|rest| may_omit(part_of(rest.kind)))
        {
            return wrong_count(dag, op, args.len());
        }
        let mut given = Vec::new();
        for (arg, declared) in args.iter().zip(&op.arguments) {
            let (part, what) =
                (part_of(declared.kind), format!("`${}` of `{}`", declared.variable.name, op.record.name));
            if arg.value.record().is_some_and(|record| record.name == "absent") {
                if !may_omit(part) {
                    return fail(arg.span, format!("{what} is required"));
                }
                continue;
            }
            let entity = self.build(*arg, Some((op, part)))?;
            let (entity, mut wanted) = (self.values_of(entity), Entity::declared(0, op, part));
            if let Kind::Attr { optional } = &mut wanted.kind {
                *optional = may_leave_out(op, part);
            }
            check_fit(&entity, &wanted, &what, arg.span)?;
            given.push((part, entity));
        }
        let mut new = NewOp {
            name: op.schema.name,
            arguments: given.iter().map(|(part, entity)| (*part, entity.variable)).collect_vec().leak(),
            result_types: replaces.map_or(ResultTypes::Inferred, ResultTypes::OfRoot),
            regions: &[],
            successors: &[],
            attributes_of: None,
            location: &[],
        };
        for directive in directives.iter().filter_map(|arg| arg.value.dag()) {
            self.directive(directive, op, &mut new)?;
        }
        check_place_count("successor", op, new.successors.len(), span)?;
        if new.result_types == ResultTypes::Inferred && !op.infers_results() {
            if self.model.in_foreign() {
                self.model.skip(span, format!("the builder of `{}`", op.record.name), "`(returnType …)`");
            }
            let message = format!("nothing says what type this `{}` gives", op.record.name);
            return fail_with_help(
                span,
                message,
                "end its arguments with `(returnType $value)`, or with a type in place of the value",
            );
        }
        let variable = self.step(Step::Create(Box::leak(Box::new(new))));
        let mut results = self.take_results(variable, op);
        for (result, declared) in results.iter_mut().zip(op.schema.results) {
            let source = given.iter().find(|(part, _)| matches!((*part, declared.inferred), (Part::Operand(a), Some(Term::OperandType(b))) if a == b));
            result.constraints.extend(source.iter().flat_map(|(_, operand)| &operand.constraints));
        }
        Ok(Entity::new(variable, Kind::Op(results)))
    }

    fn directive(&mut self, dag: &'static Dag, op: &Op, new: &mut NewOp) -> Result<()> {
        let span = dag.operator.span;
        let named = |this: &Self, arg: &DagArg| match (arg.value.kind, arg.name) {
            (ValueKind::Unset, Some(name)) => this.named(name, arg.span),
            _ => fail(arg.span, "expected a `$name`"),
        };
        match (operator(dag), dag.args) {
            ("returnType", args) => {
                let mut types: Vec<Term> = args.iter().map(|arg| self.result_type(*arg)).try_collect()?;
                if matches!(op.schema.results, [only] if only.arity != Arity::One) && types.len() != 1 {
                    types = vec![apply(Primitive::List, &types)];
                }
                if types.len() != op.schema.results.len() {
                    let (has, given) = (counted(op.schema.results.len(), "result"), counted(types.len(), "type"));
                    return fail(span, format!("`{}` has {has}, and is given {given}", op.record.name));
                }
                new.result_types = ResultTypes::Given(types.leak());
            }
            ("location", args) => {
                let place = |arg: &DagArg| match arg.value.str() {
                    Some(name) => Ok(Term::Str(name)),
                    _ => match self.build(*arg, None)? {
                        Entity { kind: Kind::Attr { .. } | Kind::Region(_) | Kind::Successor(_), .. } => {
                            fail(arg.span, "only an op or a value has a location")
                        }
                        entity => Ok(Term::Variable(entity.variable)),
                    },
                };
                new.location = args.iter().map(place).collect::<Result<Vec<_>>>()?.leak();
            }
            ("attributesOf", [arg]) => match named(self, arg)? {
                Entity { kind: Kind::Op(_), variable, .. } => new.attributes_of = Some(variable),
                _ => return fail(arg.span, "expected the name of an op, as bound by `(SomeOp:$name …)`"),
            },
            ("attributesOf", _) => return fail(span, "`attributesOf` takes the name of one op"),
            ("successor", args) => {
                let position = |arg: &DagArg| match named(self, arg)?.kind {
                    Kind::Successor(index) => Ok(index),
                    kind => fail(arg.span, format!("expected a successor, and this is {}", kind.describe())),
                };
                new.successors = args.iter().map(position).collect::<Result<Vec<_>>>()?.leak();
            }
            (_, args) => {
                check_place_count("region", op, args.len(), span)?;
                let first = self.moved.len();
                for arg in args {
                    match named(self, arg)?.kind {
                        Kind::Region(index) if !self.moved.contains(&index) => self.moved.push(index),
                        Kind::Region(_) => return fail(arg.span, "this region has already moved into another op"),
                        kind => return fail(arg.span, format!("expected a region, and this is {}", kind.describe())),
                    }
                }
                new.regions = self.moved[first..].to_vec().leak();
            }
        }
        Ok(())
    }

    fn result_type(&mut self, arg: DagArg) -> Result<Term> {
        match arg.value.kind {
            ValueKind::String(text) | ValueKind::Code(text) if text.contains('$') || text.contains("::") => Ok(self
                .model
                .snippet(arg.value, TermScope { mutates: true, ..TermScope::default() }, Some("::terrace::Type"))),
            ValueKind::String(text) | ValueKind::Code(text) => Ok(Term::Type(text)),
            ValueKind::Record(record) if record.is_a("TypeConstraint") => self.exact_type(arg.value),
            _ => {
                let entity = self.build(arg, None)?;
                match self.values_of(entity) {
                    Entity { kind: Kind::Value(_) | Kind::Unknown, variable, .. } => Ok(Term::Variable(variable)),
                    Entity { kind: Kind::Attr { .. }, variable, .. } => {
                        Ok(apply(Primitive::TypeOf, &[Term::Variable(variable)]))
                    }
                    other => fail(arg.span, format!("{} has no type", other.kind.describe())),
                }
            }
        }
    }

    pub(super) fn exact_type(&mut self, value: Value) -> Result<Term> {
        let text = value.record().and_then(|record| self.model.buildable_type(record));
        text.map_or_else(
            || fail(value.span, format!("`{}` allows more than one type", label(value))),
            |text| Ok(Term::Type(text)),
        )
    }
}
