//! Source patterns.

use terrace_ods::model::Op;
use terrace_ods::schema::{Arity, Part, Primitive, Step, Term};
use terrace_ods::source::Span;
use terrace_ods::tablegen::{Dag, DagArg, ValueKind};

use super::entity::{Entity, Kind, part_of, split_index};
use super::{
    Compiler, MOST_EITHERS, Result, check_place_count, counted, fail, fail_with_help, operator, operator_of_class,
    wrong_count,
};

pub(super) fn apply(primitive: Primitive, args: &[Term]) -> Term {
    Term::Apply(primitive, args.to_vec().leak())
}

impl Compiler<'_, '_> {
    /// Matches the arguments of the op in `variable`.
    pub(super) fn match_op(&mut self, dag: &'static Dag, op: &'static Op, variable: u16) -> Result<()> {
        self.matched_ops += 1;
        let mut args = Vec::new();
        for arg in dag.args {
            match arg.value.dag().map(|inner| (operator(inner), inner.args)) {
                Some(("either", &[first, second])) => {
                    let mut both = op.arguments.iter().skip(args.len()).take(2);
                    if both.any(|argument| matches!(part_of(argument.kind), Part::Slot(_))) {
                        return fail(arg.span, "`either` swaps two operands, and one of these is an attribute");
                    }
                    args.extend(if self.next_swap(arg.span)? { [second, first] } else { [first, second] });
                }
                Some(("either", _)) => return fail(arg.span, "`either` takes two operands"),
                Some((what @ ("region" | "successor"), names)) => {
                    self.match_places(what, names, op, variable, arg.span)?
                }
                _ => args.push(*arg),
            }
        }
        if args.len() != op.arguments.len() {
            return wrong_count(dag, op, args.len());
        }
        if let Some(name) = dag.operator.name.filter(|name| *name != "_") {
            let results = self.take_results(variable, op);
            self.bind(split_index(name).0, Entity::new(variable, Kind::Op(results)), dag.operator.span)?;
        }
        for (arg, declared) in args.into_iter().zip(&op.arguments) {
            if !arg.value.is_unset() || arg.name.is_some_and(|name| name != "_") {
                let part = part_of(declared.kind);
                let entity = self.take(variable, op, part);
                self.match_argument(arg, entity, Some((op, part)))?;
            }
        }
        Ok(())
    }

    fn next_swap(&mut self, span: Span) -> Result<bool> {
        self.eithers += 1;
        if self.eithers > MOST_EITHERS {
            return fail(span, format!("a rule may use `either` at most {MOST_EITHERS} times"));
        }
        Ok(self.swaps >> (self.eithers - 1) & 1 == 1)
    }

    /// Binds the root's regions or its successors, as `what` says.
    fn match_places(&mut self, what: &str, args: &[DagArg], op: &Op, variable: u16, span: Span) -> Result<()> {
        if variable != 0 || check_place_count(what, op, args.len(), span)? {
            return fail(span, format!("only the root's {what}s can be bound, and only if none is variadic"));
        }
        for (arg, index) in args.iter().zip(0..) {
            let (ValueKind::Unset, Some(name)) = (arg.value.kind, arg.name) else {
                return fail(arg.span, "expected a `$name`");
            };
            let entity = match what {
                "region" => Entity::new(self.step(Step::Let(Term::Region(index))), Kind::Region(index)),
                _ => Entity::new(0, Kind::Successor(index)),
            };
            self.bind(name, entity, arg.span)?;
        }
        Ok(())
    }

    /// `declared` is the op's part that `entity` is, unless it came from a list or a snippet.
    pub(super) fn match_argument(
        &mut self,
        arg: DagArg,
        mut entity: Entity,
        declared: Option<(&'static Op, Part)>,
    ) -> Result<()> {
        self.nested(arg.span, |this| {
            match arg.value.kind {
                ValueKind::Unset => {}
                ValueKind::Dag(dag) => this.match_dag(dag, &mut entity)?,
                _ => this.constrain(arg.value, &mut entity, declared)?,
            }
            arg.name.map_or(Ok(()), |name| this.bind(name, entity, arg.span))
        })
    }

    fn match_dag(&mut self, dag: &'static Dag, entity: &mut Entity) -> Result<()> {
        let span = dag.operator.value.span;
        match (operator(dag), &entity.kind) {
            ("variadic", Kind::Value(Arity::Variadic | Arity::Nested(_))) => return self.match_list(dag, entity),
            ("variadic", kind) => {
                return fail(span, format!("`variadic` matches a list of values, and this is {}", kind.describe()));
            }
            (_, Kind::Value(Arity::One | Arity::Optional) | Kind::Unknown) => entity.kind = Kind::Value(Arity::One),
            (_, Kind::Value(_)) => {
                return fail_with_help(
                    span,
                    "an op cannot define a whole list of values",
                    "match each with `(variadic …)`",
                );
            }
            (_, kind) => return fail(span, format!("an op defines a value, and this is {}", kind.describe())),
        }
        if let Some(native) = operator_of_class(dag, "NativeCodeCall") {
            return self.match_native(native, dag, entity);
        }
        let op = self.op(dag)?;
        match op.schema.results {
            [] => {
                return super::fail_own(span, format!("the rule can never match: `{}` has no results", op.record.name));
            }
            [only] => entity.narrow(&[only.constraint], span)?,
            _ => {}
        }
        let variable = self.step(Step::Definer { value: entity.variable, name: op.schema.name });
        self.match_op(dag, op, variable)?;
        // `$op__1` says which of the op's results the operand is.
        if let Some(name) = dag.operator.name.filter(|name| split_index(name).1.is_some()) {
            let result = self.named(name, dag.operator.span)?;
            self.step(Step::Same { first: result.variable, second: entity.variable, name });
        }
        Ok(())
    }

    fn match_list(&mut self, dag: &'static Dag, list: &Entity) -> Result<()> {
        let (whole, count) = (Term::Variable(list.variable), dag.args.len());
        let holds = apply(Primitive::Equal, &[apply(Primitive::Length, &[whole]), Term::Int(count as i64)]);
        self.step(Step::Require {
            holds,
            summary: format!("a variadic operand has {}", counted(count, "value")).leak(),
        });
        for (arg, index) in dag.args.iter().zip(0..) {
            let variable = self.step(Step::Let(apply(Primitive::At, &[whole, Term::Int(index)])));
            self.match_argument(*arg, Entity { variable, kind: Kind::Value(Arity::One), ..list.clone() }, None)?;
        }
        dag.operator.name.map_or(Ok(()), |name| self.bind(name, list.clone(), dag.operator.span))
    }

    /// Binds a name. One that is bound already asks for the two to be equal.
    pub(super) fn bind(&mut self, name: &'static str, entity: Entity, span: Span) -> Result<()> {
        if name == "_" {
            return Ok(());
        }
        let Some(position) = self.find(name).or_else(|| self.find(split_index(name).0)) else {
            self.names.push((name, entity));
            return Ok(());
        };
        let mut pair = [self.named(name, span)?, entity];
        if !pair.iter().all(|entity| matches!(entity.kind, Kind::Op(_))) {
            pair = pair.map(|entity| self.values_of(entity));
        }
        let [mut first, second] = pair;
        let is_list = |arity: &Arity| matches!(arity, Arity::Variadic | Arity::Nested(_));
        match (&first.kind, &second.kind) {
            (Kind::Value(left), Kind::Value(right)) if is_list(left) == is_list(right) => {}
            (Kind::Attr { .. }, Kind::Attr { .. })
            | (Kind::Op(_), Kind::Op(_))
            | (Kind::Unknown, _)
            | (_, Kind::Unknown) => {}
            (left, right) => {
                return fail(span, format!("`${name}` is {} here, and {} before", right.describe(), left.describe()));
            }
        }
        first.narrow(&second.constraints, span)?;
        self.step(Step::Same { first: first.variable, second: second.variable, name });
        if self.names[position].1.variable == first.variable {
            self.names[position].1 = first;
        }
        Ok(())
    }
}
