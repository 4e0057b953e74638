//! Turns one `Pattern` record into steps, and finds the mistakes that show in it alone.

mod constraint;
mod entity;
mod native;
mod result;
mod source;

use rustc_hash::FxHashMap;
use terrace_ods::diagnostic::Diagnostic;
use terrace_ods::model::{Model, Op};
use terrace_ods::schema::{OpSchema, RuleSchema, Step};
use terrace_ods::source::Span;
use terrace_ods::tablegen::{Dag, DagArg, Record, Value};

use self::entity::Entity;
use crate::Rule;

/// `docs/limits.md` lists these.
const MOST_STEPS: usize = 10_000;
const MOST_NESTING: usize = 100;
const MOST_EITHERS: u32 = 8;

/// The ops that rules name, by their records' names.
pub(crate) type Ops = FxHashMap<&'static str, &'static Op>;

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

fn fail<T>(span: Span, message: impl Into<String>) -> Result<T> {
    Err(Diagnostic::error(span, message).into())
}

fn fail_with_help<T>(span: Span, message: impl Into<String>, help: impl Into<String>) -> Result<T> {
    Err(Diagnostic::error(span, message).help(help).into())
}

/// A mistake that MLIR would not report.
fn fail_own<T>(span: Span, message: impl Into<String>) -> Result<T> {
    Err(Diagnostic::error(span, message).own().into())
}

/// The name of a dag's operator.
fn operator(dag: &Dag) -> &'static str {
    dag.operator.value.record().map_or("", |record| record.name)
}

fn operator_of_class(dag: &Dag, class: &str) -> Option<&'static Record> {
    dag.operator.value.record().filter(|record| record.is_a(class))
}

/// A whole pattern, as if it were an argument.
fn as_argument(value: Value) -> DagArg {
    DagArg { value, name: None, span: value.span }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

struct Compiler<'a, 'r> {
    model: &'a mut Model<'r>,
    ops: &'a mut Ops,
    steps: Vec<Step>,
    names: Vec<(&'static str, Entity)>,
    /// A bit for each `either`, set if its operands are swapped in this variant.
    swaps: u32,
    eithers: u32,
    matched_ops: i32,
    depth: usize,
    /// The root's regions that a new op has taken.
    moved: Vec<u16>,
}

pub(crate) fn rule(model: &mut Model, ops: &mut Ops, record: &'static Record) -> Vec<Rule> {
    model.enter(record);
    let (mut variants, reported, skipped) = (Vec::new(), model.diagnostics.len(), model.skipped.len());
    let mut eithers = 0;
    for swaps in 0.. {
        let mut compiler = Compiler {
            model,
            ops,
            steps: Vec::new(),
            names: Vec::new(),
            swaps,
            eithers: 0,
            matched_ops: 0,
            depth: 0,
            moved: Vec::new(),
        };
        let compiled = compiler.rule(record);
        eithers = eithers.max(compiler.eithers);
        match compiled {
            // Without one of its conditions or results the rule would be wrong, so it is off.
            _ if model.skipped.len() > skipped => return Vec::new(),
            Ok(rule) => variants.push(rule),
            // The other order of an `either` may be one that the operands' types rule out.
            Err(_) if eithers <= MOST_EITHERS && (!variants.is_empty() || swaps + 1 < 1 << eithers) => {}
            Err(mistake) => model.report(*mistake),
        }
        if model.diagnostics.len() > reported {
            return Vec::new();
        }
        if swaps + 1 >= 1 << eithers {
            break;
        }
    }
    variants
}

impl Compiler<'_, '_> {
    fn rule(&mut self, record: &'static Record) -> Result<Rule> {
        let Some(source) = record.dag("sourcePattern") else {
            return fail(record.span, "the rule has no source pattern");
        };
        let root = self.op(source)?;
        self.match_op(source, root, 0)?;
        for constraint in record.list("constraints") {
            self.require(*constraint)?;
        }
        let names = self.names.iter().map(|(name, entity)| (*name, entity.variable)).collect();
        if record.flag("convertsTypes") {
            self.names.iter_mut().for_each(|(_, entity)| entity.forget_types());
        }
        let matching = self.steps.len();
        let replacements = self.replace(record, root)?;
        let (matching, rewriting) = std::mem::take(&mut self.steps).leak().split_at(matching);
        let place = self.model.reader.sources.place(record.site);
        let (line, column) = place.position();
        let file = place.file.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let place = format!("{file}:{line}:{column}").leak();
        let schema = RuleSchema {
            name: if record.anonymous { place } else { record.name },
            place,
            set: record.str("ruleSet"),
            root: root.schema.name,
            benefit: self.matched_ops.saturating_add(added_benefit(record)?),
            converts_types: record.flag("convertsTypes"),
            matching,
            rewriting,
            replacements: replacements.leak(),
        };
        Ok(Rule { record, schema, names })
    }

    /// Adds a step, and returns the variable that it defines.
    fn step(&mut self, step: Step) -> u16 {
        self.steps.push(step);
        self.steps.len() as u16
    }

    /// Compiles one argument, within the limits.
    fn nested<T>(&mut self, span: Span, compile: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MOST_NESTING || self.steps.len() > MOST_STEPS {
            return fail(span, format!("a rule may nest {MOST_NESTING} deep and have {MOST_STEPS} steps"));
        }
        self.depth += 1;
        let compiled = compile(self);
        self.depth -= 1;
        compiled
    }

    fn op(&mut self, dag: &Dag) -> Result<&'static Op> {
        let Some(op) = dag.operator.value.record().and_then(|record| self.model.ops.get(record)) else {
            let found = dag.operator.value.record().map_or("?", Record::label);
            return fail(dag.operator.value.span, format!("expected an op here, and `{found}` is not one"));
        };
        Ok(self.ops.entry(op.record.name).or_insert_with(|| Box::leak(Box::new(op.clone()))))
    }
}

fn added_benefit(record: &Record) -> Result<i32> {
    let amount = match record.dag("benefitDelta") {
        Some(dag @ Dag { args: [amount], .. }) if operator(dag) == "addBenefit" => amount.value.int(),
        _ => None,
    };
    amount
        .and_then(|amount| amount.try_into().ok())
        .map_or_else(|| fail(record.span_of("benefitDelta"), "expected `(addBenefit 1)`, with any 32-bit number"), Ok)
}

/// A mistake for an op that is given `given` arguments.
fn wrong_count<T>(dag: &Dag, op: &Op, given: usize) -> Result<T> {
    let names = op.arguments.iter().map(|argument| match argument.variable.name {
        "" => "$_".to_owned(),
        name => format!("${name}"),
    });
    let message = format!("`{}` has {}, and is given {given}", op.record.name, counted(op.arguments.len(), "argument"));
    let form = format!("{} {}", op.record.name, names.collect::<Vec<_>>().join(", "));
    fail_with_help(dag.operator.value.span, message, format!("write it as `({})`", form.trim_end()))
}

/// Checks how many regions or successors an op is given. Returns whether its last one is variadic.
fn check_place_count(what: &str, op: &Op, given: usize, span: Span) -> Result<bool> {
    let OpSchema { regions, successors, .. } = op.schema;
    let (count, variadic) = match what {
        "region" => (regions.len(), regions.last().is_some_and(|last| last.variadic)),
        _ => (successors.len(), successors.last().is_some_and(|last| last.variadic)),
    };
    if given != count && !(variadic && given + 1 >= count) {
        return fail(span, format!("`{}` has {}, and is given {given}", op.record.name, counted(count, what)));
    }
    Ok(variadic)
}
