//! `NativeCodeCall`, in source patterns and in results, and terms over a rule's names.

use itertools::Itertools;
use terrace_ods::model::{Named, TermScope};
use terrace_ods::schema::{Arity, Primitive, Step, Term};
use terrace_ods::tablegen::{Dag, DagArg, Record, Value, ValueKind};

use super::entity::{Entity, Kind, VALUE};
use super::source::apply;
use super::{Compiler, Result, fail};

const MOST_RETURNED: i64 = 1_000;

/// Names terms `$0`, `$1` and so on.
pub(super) fn positional(args: Vec<(Term, &'static str)>) -> Vec<Named> {
    args.into_iter()
        .enumerate()
        .map(|(index, (term, rust_type))| Named { name: index.to_string().leak(), term, rust_type })
        .collect()
}

fn expression(native: &Record) -> Result<Value> {
    native.text("expression").map_or_else(|| fail(native.span, "this `NativeCodeCall` has no code"), Ok)
}

impl Compiler<'_, '_> {
    /// A term such as `(_type_of $x)`, in which the rule's names are in scope.
    pub(super) fn term(&mut self, value: Value) -> Term {
        let mut names = Vec::new();
        for (name, entity) in self.names.clone() {
            let entity = self.values_of(entity);
            names.push(Named { name, term: Term::Variable(entity.variable), rust_type: entity.kind.rust_type() });
        }
        self.model.term(value, TermScope { names: &names, ..TermScope::default() })
    }

    /// What a snippet is given for one argument, and its Rust type.
    pub(super) fn snippet_argument(&mut self, arg: DagArg) -> Result<(Term, &'static str)> {
        Ok(match arg.value.kind {
            ValueKind::Int(number) => (Term::Int(number), "i64"),
            ValueKind::String(text) | ValueKind::Code(text) => (Term::Str(text), "&'static str"),
            ValueKind::Record(record) if record.is_a("TypeConstraint") => {
                (self.exact_type(arg.value)?, "::terrace::Type")
            }
            _ => {
                let entity = self.build(arg, None)?;
                let entity = self.datum_of(entity, arg.span)?;
                (Term::Variable(entity.variable), entity.kind.rust_type())
            }
        })
    }

    pub(super) fn match_native(&mut self, native: &'static Record, dag: &'static Dag, operand: &Entity) -> Result<()> {
        let definer = Term::Variable(self.step(Step::AnyDefiner { value: operand.variable }));
        let scope = TermScope { this: Some("::terrace::Op"), ..TermScope::default() };
        let call = match native.get("term") {
            Some(term) => self.model.term(term, scope),
            None => self.model.named_snippet(native, expression(native)?, scope, dag.args.is_empty().then_some("bool")),
        };
        let (call, summary) =
            (apply(Primitive::With, &[definer, call]), format!("`{}` matches", native.label()).leak());
        let found = if dag.args.is_empty() { None } else { Some(self.step(Step::Let(call))) };
        let holds = found.map_or(call, |found| apply(Primitive::IsPresent, &[Term::Variable(found)]));
        self.step(Step::Require { holds, summary });
        let kind = if native.flag("bindsAttributes") { Kind::Attr { optional: false } } else { Kind::Unknown };
        for ((arg, index), found) in dag.args.iter().zip(0..).cartesian_product(found) {
            let variable = match dag.args {
                [_] => found,
                _ => self.step(Step::Let(apply(Primitive::At, &[Term::Variable(found), Term::Int(index)]))),
            };
            self.match_argument(*arg, Entity::new(variable, kind.clone()), None)?;
        }
        dag.operator.name.map_or(Ok(()), |name| self.bind(name, operand.clone(), dag.operator.span))
    }

    /// Calls a snippet in a result. `this` is its `$_self`, and `wanted` what its place needs.
    pub(super) fn call_native(
        &mut self,
        native: &'static Record,
        args: &[DagArg],
        this: Option<Entity>,
        wanted: Option<&Kind>,
    ) -> Result<Entity> {
        let (code, count) = (expression(native)?, native.int("numReturns"));
        if !(0..=MOST_RETURNED).contains(&count) {
            return fail(native.span_of("numReturns"), format!("a snippet gives from 0 to {MOST_RETURNED} values"));
        }
        let mut names = positional(args.iter().map(|arg| self.snippet_argument(*arg)).try_collect()?);
        if code.str().is_some_and(|text| text.contains("$_loc")) && !self.model.is_foreign(code.span) {
            let term =
                self.model.snippet(Value { kind: ValueKind::String("ir.loc()"), ..code }, TermScope::default(), None);
            names.push(Named { name: "_loc", term, rust_type: "::terrace::Loc" });
        }
        // A required argument's type is stated, so that rustc checks the snippet against it.
        let kind = match wanted {
            Some(kind @ (Kind::Value(Arity::One) | Kind::Attr { optional: false })) if count == 1 => kind.clone(),
            _ => Kind::Unknown,
        };
        let returns = match count {
            0 => Some("()"),
            1 => (!matches!(kind, Kind::Unknown)).then(|| kind.rust_type()),
            _ => Some(&*format!("::std::vec::Vec<{VALUE}>").leak()),
        };
        let scope = TermScope {
            this: this.as_ref().map(|this| this.kind.rust_type()),
            names: &names,
            mutates: true,
            values: None,
        };
        let call = self.model.named_snippet(native, code, scope, returns);
        let variable = self
            .step(Step::Let(this.map_or(call, |this| apply(Primitive::With, &[Term::Variable(this.variable), call]))));
        if count == 1 {
            return Ok(Entity::new(variable, kind));
        }
        let at = |index| apply(Primitive::At, &[Term::Variable(variable), Term::Int(index)]);
        let parts = (0..count).map(|index| Entity::new(self.step(Step::Let(at(index))), Kind::Value(Arity::One)));
        Ok(Entity::new(variable, Kind::Several(parts.collect())))
    }
}
