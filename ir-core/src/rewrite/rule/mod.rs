//! Runs the rules that specs declare.

mod build;
mod tree;

pub(crate) use self::build::Translate;
pub(crate) use self::tree::RuleTree;
use crate::define::{Datum, OpDef, Scope};
use crate::schema::{Arity, Part, RuleSchema, Step, Term};
use crate::{Ir, Op, Value};

pub(crate) struct Rule {
    pub schema: &'static RuleSchema,
    /// For each step of `rewriting`, the op that it makes, if that is registered.
    makes: Vec<Option<&'static OpDef>>,
}

/// The values of a rule's variables.
pub(crate) struct Match(Vec<Datum>);

#[inline]
fn take(ir: &Ir, op: Op, part: Part) -> Datum {
    Scope::reading(ir, op).evaluate(&match part {
        Part::Operand(group) if op.def(ir).schema.operands[usize::from(group)].arity == Arity::One => {
            return Datum::Value(op.single_operand(ir, group.into()));
        }
        Part::Operand(group) => Term::Operand(group),
        Part::Result(group) => Term::Result(group),
        Part::Slot(index) => Term::Slot(index),
    })
}

fn values(datum: &Datum) -> impl Iterator<Item = Value> {
    datum.items().iter().filter_map(|item| if let Datum::Value(value) = item { Some(*value) } else { None })
}

/// Runs a step that makes no op. `None` means that its test failed.
fn run(scope: &mut Scope, step: &Step) -> Option<Datum> {
    let variable = |index: u16| &scope.variables[usize::from(index)];
    let test = |holds: bool| holds.then_some(Datum::Nothing);
    match *step {
        Step::Take { op, part } => Some(take(scope.ir(), variable(op).get(), part)),
        Step::Definer { value, name } => {
            let Datum::Value(value) = variable(value) else { return None };
            value.defining_op(scope.ir()).filter(|op| op.name(scope.ir()) == name).map(Datum::Op)
        }
        Step::AnyDefiner { value } => values(variable(value)).next()?.defining_op(scope.ir()).map(Datum::Op),
        Step::Equals { subject, ref constant } => {
            let subject = match *variable(subject) {
                Datum::Value(value) => Datum::Type(value.ty(scope.ir())),
                ref other => other.clone(),
            };
            test(subject == scope.evaluate(constant))
        }
        Step::Same { first, second, .. } => test(variable(first) == variable(second)),
        Step::Require { ref holds, .. } => test(scope.evaluate(holds).is_true()),
        Step::Let(ref term) => Some(scope.evaluate(term)),
        Step::Concat(parts) => {
            Some(Datum::List(parts.iter().flat_map(|part| variable(*part).items()).cloned().collect()))
        }
        Step::Create(_) => None,
    }
}

impl Rule {
    pub fn new(schema: &'static RuleSchema) -> Self {
        let made = |step: &Step| if let Step::Create(new) = step { OpDef::named(new.name) } else { None };
        Rule { schema, makes: schema.rewriting.iter().map(made).collect() }
    }

    /// Matches an op of the rule's root kind. A failure gives the step that failed: see [`Rule::explain`].
    pub fn try_match(&self, ir: &Ir, op: Op) -> Result<Match, &'static Step> {
        let mut scope = Scope::reading(ir, op);
        scope.variables.reserve(1 + self.schema.matching.len() + self.schema.rewriting.len());
        scope.variables.push(Datum::Op(op));
        for step in self.schema.matching {
            let value = run(&mut scope, step).ok_or(step)?;
            scope.variables.push(value);
        }
        Ok(Match(scope.variables))
    }

    /// Matches and rewrites. Returns whether the IR changed.
    pub fn apply(&self, ir: &mut Ir, op: Op) -> bool {
        let rewritten = self.try_match(ir, op).ok().and_then(|found| self.build(ir, op, found, &mut build::Unchanged));
        rewritten.map(|values| ir.replace(op, &values)).is_some()
    }

    /// Why the rule did not match, for a user.
    pub fn explain(step: &Step) -> String {
        match step {
            Step::Definer { name, .. } => format!("an operand does not come from '{name}'"),
            Step::Equals { constant: Term::Type(text), .. } => format!("a value's type is not `{text}`"),
            Step::Equals { constant: Term::Attr(text), .. } => format!("an attribute is not `{text}`"),
            Step::Same { name, .. } => format!("the two uses of `${name}` differ"),
            Step::Require { summary, .. } => format!("this does not hold: {summary}"),
            _ => "an operand does not come from an op".to_owned(),
        }
    }
}
