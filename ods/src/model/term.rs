//! Predicates and dags to terms.

use itertools::Itertools;

use super::code::placeholders;
use super::skipped::{UNKNOWN, relax};
use super::{Code, Model, Syntax, keep, keep_all, snake_case};
use crate::diagnostic::Diagnostic;
use crate::foreign::Purpose;
use crate::schema::{Constraint, Link, Primitive, Term};
use crate::source::Span;
use crate::tablegen::{Dag, DagArg, Record, Value, ValueKind};

/// How deep terms may nest, and how many nodes one may have.
const DEPTH: usize = 200;
const SIZE: usize = 100_000;

/// What a `Term::Native` of the model links to.
#[derive(Clone, Debug)]
pub struct Snippet {
    pub code: Code,
    /// The placeholder, without its `$`, and the Rust type of each argument.
    pub params: Vec<(&'static str, &'static str)>,
    /// The Rust type of the result, if it must be one.
    pub returns: Option<&'static str>,
    /// Whether `ir` is `&mut Ir`.
    pub mutates: bool,
}

impl Snippet {
    /// For a test of one type or attribute, what it can be found by once it is compiled.
    pub fn key(&self) -> Option<String> {
        let ([("_self", subject)], Some("bool")) = (&self.params[..], self.returns) else { return None };
        Some(format!("{subject} {}", self.code.text))
    }
}

/// What `$name` stands for.
#[derive(Clone, Copy, Debug)]
pub struct Named {
    pub name: &'static str,
    pub term: Term,
    /// Its type in a snippet, such as `::terrace::Value`.
    pub rust_type: &'static str,
}

/// What a term may mention.
#[derive(Clone, Copy, Debug, Default)]
pub struct TermScope<'a> {
    /// The Rust type of `$_self`, if there is one.
    pub this: Option<&'static str>,
    pub names: &'a [Named],
    /// The numbers of declared operands and results, in a trait of an op.
    pub values: Option<(u16, u16)>,
    /// Whether snippets may change the IR.
    pub mutates: bool,
}

impl TermScope<'_> {
    /// Whether the term is the type of an operand or result that is neither optional nor variadic.
    fn is_single(&self, term: Term) -> bool {
        self.names.iter().any(|named| named.rust_type == VALUE && apply(Primitive::TypeOf, [named.term]) == term)
    }
}

pub(super) const VALUE: &str = "::terrace::Value";
pub(super) const TYPE: &str = "::terrace::Type";
pub(super) const TYPES: &str = "::std::vec::Vec<::terrace::Type>";
pub(super) const ATTR: &str = "::terrace::Attr";
pub(super) const VALUES: &str = "::std::vec::Vec<::terrace::Value>";

/// Each operator, its primitive, and its number of arguments if that is fixed.
const PRIMITIVES: &[(&str, Primitive, Option<usize>)] = &[
    ("_and", Primitive::And, None),
    ("_or", Primitive::Or, None),
    ("_not", Primitive::Not, Some(1)),
    ("_if", Primitive::If, Some(3)),
    ("_with", Primitive::With, Some(2)),
    ("_all", Primitive::All, Some(2)),
    ("_any", Primitive::Any, Some(2)),
    ("_map", Primitive::Map, Some(2)),
    ("_list", Primitive::List, None),
    ("_equal", Primitive::Equal, None),
    ("_all_same", Primitive::AllSame, None),
    ("_less", Primitive::Less, Some(2)),
    ("_less_or_equal", Primitive::LessOrEqual, Some(2)),
    ("_add", Primitive::Add, Some(2)),
    ("_multiply", Primitive::Multiply, Some(2)),
    ("_bit_and", Primitive::BitAnd, Some(2)),
    ("_is_present", Primitive::IsPresent, Some(1)),
    ("_is", Primitive::Is, Some(2)),
    ("_implements", Primitive::Implements, Some(2)),
    ("_field", Primitive::Field, Some(2)),
    ("_type_of", Primitive::TypeOf, Some(1)),
    ("_element_type", Primitive::ElementType, Some(1)),
    ("_shape", Primitive::Shape, Some(1)),
    ("_element_count", Primitive::ElementCount, Some(1)),
    ("_bit_width", Primitive::BitWidth, Some(1)),
    ("_length", Primitive::Length, Some(1)),
    ("_at", Primitive::At, Some(2)),
    ("_compatible_shapes", Primitive::CompatibleShapes, None),
    ("_with_element_type", Primitive::WithElementType, Some(2)),
    ("_use_count", Primitive::UseCount, Some(1)),
    ("_constant_of", Primitive::ConstantOf, Some(1)),
    ("_is_sorted", Primitive::IsSorted, Some(2)),
    ("_broadcasts", Primitive::Broadcasts, None),
];

/// Applies a primitive, leaving out what cannot matter.
pub(super) fn apply(primitive: Primitive, args: impl IntoIterator<Item = Term>) -> Term {
    let args = Vec::from_iter(args);
    match (primitive, &args[..]) {
        (Primitive::And | Primitive::Or, _) => {
            let neutral = Term::Bool(primitive == Primitive::And);
            let flat = args.iter().flat_map(|arg| match arg {
                Term::Apply(inner, parts) if *inner == primitive => parts,
                _ => std::slice::from_ref(arg),
            });
            let parts: Vec<Term> = flat.copied().filter(|part| *part != neutral).collect();
            match parts[..] {
                [] => neutral,
                [only] => only,
                _ => parts
                    .iter()
                    .copied()
                    .find(|part| matches!(part, Term::Bool(_)))
                    .unwrap_or(Term::Apply(primitive, parts.leak())),
            }
        }
        (Primitive::With, &[_, constant @ (Term::Bool(_) | Term::Type(_))]) => constant,
        (Primitive::With, &[Term::This, only] | &[only, Term::This]) | (Primitive::Map, &[only, Term::This]) => only,
        (Primitive::Not, &[Term::Bool(known)]) => Term::Bool(!known),
        (Primitive::TypeOf, &[Term::Operand(group)]) => Term::OperandType(group),
        (Primitive::TypeOf, &[Term::Result(group)]) => Term::ResultType(group),
        _ => Term::Apply(primitive, args.leak()),
    }
}

/// The Rust type of what a constraint is asked about.
fn subject_of(constraint: &Record) -> Option<&'static str> {
    let subjects = [
        ("TypeConstraint", TYPE),
        ("AttrConstraint", ATTR),
        ("PropConstraint", ATTR),
        ("RegionConstraint", "::terrace::Region"),
    ];
    subjects.iter().find(|(class, _)| constraint.is_a(class)).map(|(_, ty)| *ty)
}

impl Model<'_> {
    /// The table for a type, attribute, property or region constraint.
    pub fn constraint(&mut self, record: &'static Record) -> &'static Constraint {
        if let Some((known, range)) = self.constraints.get(record).cloned() {
            let again = self.skipped[range].to_vec();
            again.into_iter().for_each(|it| self.skip(it.span, it.what, it.replacement));
            return known;
        }
        let skipped = self.skipped.len();
        let holds = self.predicate(record, TermScope { this: subject_of(record), ..TermScope::default() });
        let summary =
            Some(record.str("summary").trim()).filter(|summary| !summary.is_empty()).unwrap_or(record.label());
        let constraint = keep(Constraint { summary, holds });
        self.constraints.insert(record, (constraint, skipped..self.skipped.len()));
        constraint
    }

    /// The term of a `Pred`, or of the `predicate` of a constraint or trait. What is skipped lets all through.
    pub fn predicate(&mut self, record: &'static Record, scope: TermScope) -> Term {
        relax(Translator { model: self, depth: 0, size: 0 }.record(record, record.span, scope), true)
    }

    /// The term that a value such as `(_element_type $_self)` stands for.
    pub fn term(&mut self, value: Value, scope: TermScope) -> Term {
        Translator { model: self, depth: 0, size: 0 }.value(value, scope, None)
    }

    /// The term that runs a string of Rust, whose placeholders are those of `scope`.
    pub fn snippet(&mut self, value: Value, scope: TermScope, returns: Option<&'static str>) -> Term {
        let value = spread_arguments(value, scope.names);
        let text = value.str().unwrap_or("");
        let this = scope.this.map(|rust_type| Named { name: "_self", term: Term::This, rust_type });
        let names: Vec<Named> = this.into_iter().chain(scope.names.iter().copied()).collect();
        match text.trim() {
            "true" => return Term::Bool(true),
            "false" => return Term::Bool(false),
            "$_self" if this.is_some() => return Term::This,
            _ => {}
        }
        if self.is_foreign_code(value.span) && !self.is_supplied_call(value) {
            if let Some(term) = super::cpp::element_type(text).filter(|_| scope.this == Some(TYPE)) {
                return term;
            }
            self.skip(value.span, "a snippet", "a term, or a Rust expression");
            return UNKNOWN;
        }
        let known: Vec<&str> = names.iter().map(|named| named.name).chain(["_builder"]).collect();
        let code = self.code(value, Syntax::Body, &known);
        let used = placeholders(text).map(|range| &text[range.start + 1..range.end]).unique();
        let used: Vec<&Named> = used.filter_map(|name| names.iter().find(|named| named.name == name)).collect();
        let params = used.iter().map(|named| (named.name, named.rust_type)).collect();
        let snippet = keep(Snippet { code, params, returns, mutates: scope.mutates });
        let link = match self.purpose() {
            Purpose::Load { compiled, .. } => snippet.key().and_then(|key| compiled(&key)),
            _ => Some(Link(snippet)),
        };
        let Some(link) = link else {
            self.skip(value.span, "a snippet of a bundled spec", "a term");
            return UNKNOWN;
        };
        Term::Native(link, keep_all(used.iter().map(|named| named.term)))
    }

    /// The same for the code of a named record. In a foreign spec, a function of the record's name may stand for it.
    pub fn named_snippet(
        &mut self,
        record: &Record,
        value: Value,
        scope: TermScope,
        returns: Option<&'static str>,
    ) -> Term {
        if record.anonymous || !self.is_foreign(record.site) {
            return self.snippet(value, scope, returns);
        }
        let name = snake_case(record.name);
        let ir = if scope.mutates { "&mut Ir" } else { "&Ir" };
        let ir = (!record.is_a("AttrTypeConstraint")).then_some(("_builder", ir));
        let numbered = scope.names.iter().filter(|named| named.name.parse::<u32>().is_ok());
        let numbered = numbered.map(|named| (named.name, named.rust_type));
        let parameters = ir.into_iter().chain(scope.this.map(|this| ("_self", this))).chain(numbered).collect_vec();
        if !self.is_supplied(record.site, &format!("fn {name}")) {
            let (inputs, output) = (parameters.iter().map(|(_, ty)| ty).join(", "), returns.unwrap_or("_"));
            let signature =
                format!("fn {name}({inputs}) -> {output}").replace("::terrace::", "").replace("::std::vec::", "");
            self.skip(value.span, format!("the code of `{}`", record.name), signature);
            return UNKNOWN;
        }
        let arguments = parameters.iter().map(|(name, _)| format!("${name}")).join(", ");
        self.snippet(Value { kind: ValueKind::String(format!("{name}({arguments})").leak()), ..value }, scope, returns)
    }

    fn is_supplied_call(&self, value: Value) -> bool {
        let call = value.str().and_then(|text| text.split_once('('));
        call.is_some_and(|(name, _)| self.is_supplied(self.site, &format!("fn {name}")))
    }

    /// A constraint that nothing uses yet is still the user's, and may hold a mistake.
    pub(super) fn check_unused_constraints(&mut self) {
        for record in self.records_of("AttrTypeConstraint").filter(|record| !record.anonymous) {
            let is_checked = !self.reader.sources.is_library(record.site) && !self.is_foreign(record.site);
            if is_checked && self.diagnostics.is_empty() {
                self.enter(record);
                self.constraint(record);
            }
        }
    }
}

/// Writes out each `$1...` as the numbered arguments from that one on.
fn spread_arguments(value: Value, names: &[Named]) -> Value {
    let Some(written) = value.str().filter(|text| text.contains("...")) else { return value };
    let mut text = written.to_owned();
    for range in placeholders(written).collect_vec().into_iter().rev() {
        if let (Ok(first), true) =
            (written[range.start + 1..range.end].parse::<usize>(), written[range.end..].starts_with("..."))
        {
            let numbers = names.iter().filter_map(|named| named.name.parse::<usize>().ok());
            let spread = numbers.filter(|number| *number >= first).map(|number| format!("${number}")).join(", ");
            text.replace_range(range.start..range.end + 3, &spread);
        }
    }
    Value { kind: ValueKind::String(text.leak()), ..value }
}

struct Translator<'m, 'r> {
    model: &'m mut Model<'r>,
    depth: usize,
    size: usize,
}

impl Translator<'_, '_> {
    fn fail(&mut self, span: Span, message: impl Into<String>) -> Term {
        self.model.error(span, message);
        Term::Bool(true)
    }

    fn record(&mut self, record: &'static Record, span: Span, scope: TermScope) -> Term {
        let scope = TermScope { this: subject_of(record).or(scope.this), ..scope };
        if self.model.is_foreign(record.site)
            && let Some(term) = self.foreign_record(record, scope)
        {
            return term;
        }
        match record.get("term").or_else(|| record.get("predicate")) {
            Some(value) => self.value(value, scope, Some("bool")),
            None => self.fail(span, format!("`{}` is not a predicate or a constraint", record.label())),
        }
    }

    /// The term of a foreign constraint, where that is not just what its predicate says.
    fn foreign_record(&mut self, record: &'static Record, scope: TermScope) -> Option<Term> {
        if record.is_a("AttrOrTypeDef") && record.str("mnemonic").is_empty() {
            self.model.skip(record.site, format!("`{}`, which has no mnemonic", record.name), "a mnemonic");
            return Some(UNKNOWN);
        } else if record.is_a("Interface") && record.is_a("AttrTypeConstraint") {
            // C++ may attach it to the types and attributes of other dialects.
            let dialect = apply(Primitive::Field, [Term::This, Term::Str("dialect")]);
            let others = ["builtin", "llvm"].map(|name| apply(Primitive::Equal, [dialect, Term::Str(name)]));
            let own = apply(Primitive::Implements, [Term::This, Term::Str(record.str("cppInterfaceName"))]);
            self.model.skip(record.site, format!("the external models of `{}`", record.name), "`attach!`");
            return Some(apply(Primitive::Or, [own].into_iter().chain(others)));
        }
        let code = record.record("predicate").unwrap_or(record).get("predExpr")?;
        match self.model.isa_classes(code.str()?) {
            Some(classes) if !classes.contains(&record) && self.depth < DEPTH => {
                self.depth += 1;
                let terms: Vec<_> = classes.into_iter().map(|class| self.record(class, code.span, scope)).collect();
                self.depth -= 1;
                Some(apply(Primitive::Or, terms))
            }
            _ if record.is_a("Constraint") => Some(self.model.named_snippet(record, code, scope, Some("bool"))),
            _ => None,
        }
    }

    fn value(&mut self, value: Value, scope: TermScope, returns: Option<&'static str>) -> Term {
        self.size += 1;
        if self.size > SIZE {
            return Term::Bool(true);
        }
        if self.depth == DEPTH || self.size == SIZE {
            self.size = SIZE;
            return self.fail(
                value.span,
                format!("a constraint may nest {DEPTH} deep and have {SIZE} parts, and this has more"),
            );
        }
        self.depth += 1;
        let term = match value.kind {
            ValueKind::Int(number) => Term::Int(number),
            ValueKind::String(text) | ValueKind::Code(text) => Term::Str(text),
            ValueKind::Record(record) => self.record(record, value.span, scope),
            ValueKind::Dag(dag) => self.dag(dag, scope, returns),
            _ => self.fail(value.span, format!("`{value}` is not a term")),
        };
        self.depth -= 1;
        term
    }

    fn named(&mut self, name: &str, span: Span, scope: TermScope) -> Term {
        match scope.names.iter().find(|named| named.name == name) {
            _ if name == "_self" && scope.this.is_some() => Term::This,
            Some(named) => named.term,
            None => {
                let what = if scope.values.is_some() { "operand, result or attribute" } else { "value here" };
                let names = || scope.names.iter().map(|named| named.name).filter(|name| !name.starts_with('_'));
                let mut mistake = Diagnostic::error(span, format!("there is no {what} named `{name}`"));
                if names().count() > 1 {
                    mistake = mistake.help(format!("the names are `{}`", names().format("`, `")));
                }
                self.model.report(mistake.suggest(name, names()));
                Term::Bool(true)
            }
        }
    }

    /// Adds the terms for one argument. Lists, `(_operands)` and `(_results)` give several.
    fn splice(&mut self, arg: DagArg, scope: TermScope, terms: &mut Vec<Term>) {
        let inner = arg.value.dag().map(|dag| (operator(dag), dag.args));
        match (arg.value.kind, arg.name, inner, scope.values) {
            (ValueKind::Unset, Some(name), ..) => terms.push(self.named(name, arg.span, scope)),
            (ValueKind::List(items), ..) => {
                items
                    .iter()
                    .for_each(|&value| self.splice(DagArg { value, name: None, span: value.span }, scope, terms));
            }
            (_, _, Some((side @ ("_operands" | "_results"), args)), Some((operands, results))) => {
                let each = self.arguments(args, TermScope { this: Some(TYPE), ..scope }).pop().unwrap_or(Term::This);
                let (count, types): (_, fn(u16) -> Term) =
                    if side == "_operands" { (operands, Term::OperandType) } else { (results, Term::ResultType) };
                terms.extend((0..count).map(|group| apply(Primitive::Map, [types(group), each])));
            }
            _ => terms.push(self.value(arg.value, scope, None)),
        }
    }

    fn arguments(&mut self, args: &[DagArg], scope: TermScope) -> Vec<Term> {
        let mut terms = Vec::new();
        args.iter().for_each(|&arg| self.splice(arg, scope, &mut terms));
        terms
    }

    fn dag(&mut self, dag: &Dag, scope: TermScope, returns: Option<&'static str>) -> Term {
        let (name, span) = (operator(dag), dag.operator.span);
        let first = dag.args.first().map(|arg| arg.value);
        if let Some(&(_, primitive, count)) = PRIMITIVES.iter().find(|(known, ..)| *known == name) {
            let mut args = self.arguments(&dag.args[..dag.args.len().min(1)], scope);
            let rebinds = matches!(primitive, Primitive::With | Primitive::All | Primitive::Any | Primitive::Map);
            let this = if rebinds { Some(rust_type_of(args.first(), primitive, scope)) } else { scope.this };
            args.extend(self.arguments(dag.args.get(1..).unwrap_or(&[]), TermScope { this, ..scope }));
            return match count.filter(|count| *count != args.len()) {
                Some(count) => self.fail(span, format!("`{name}` takes {count} arguments, not {}", args.len())),
                None if primitive == Primitive::IsPresent && scope.is_single(args[0]) => Term::Bool(true),
                None => apply(primitive, args),
            };
        }
        match (name, first, first.and_then(Value::str), dag.args) {
            ("_true", ..) => Term::Bool(true),
            ("_false", ..) => Term::Bool(false),
            ("_type" | "_attr", Some(value), Some(text), [_]) => {
                let term = if name == "_type" { Term::Type(text) } else { Term::Attr(text) };
                self.model.literal(term, value.span);
                term
            }
            ("_only_cpp", _, Some(what), [_]) => {
                let mistake = Diagnostic::error(span, format!("{what} is not supported"));
                self.model.refuse_or_skip(mistake, what, "a term, or a Rust expression");
                if self.model.in_foreign() { UNKNOWN } else { Term::Bool(true) }
            }
            ("_rust", Some(code), Some(_), [_]) => self.model.snippet(code, scope, returns),
            ("_named", Some(value), Some(name), [_]) => self.named(name, value.span, scope),
            ("_constant", Some(Value { kind: ValueKind::Record(attr), .. }), _, [_, value]) => {
                self.model.constant(attr, value.value).map_or(UNKNOWN, Term::Attr)
            }
            ("_one_of", Some(_), ..) => {
                let args = self.arguments(dag.args, scope);
                let Some((&subject, choices)) = args.split_first() else { return Term::Bool(false) };
                let choices = choices.iter().map(|&choice| apply(Primitive::Equal, [Term::This, choice]));
                apply(Primitive::With, [subject, apply(Primitive::Or, choices)])
            }
            ("_same_types", Some(Value { kind: ValueKind::List(names), .. }), ..) => {
                let text = |name: &Value| name.str().unwrap_or("");
                let is_list = |name| scope.names.iter().any(|named| named.name == name && named.rust_type == VALUES);
                let primitive = if names.iter().map(text).all(is_list) { Primitive::Equal } else { Primitive::AllSame };
                apply(
                    primitive,
                    names.iter().map(|name| apply(Primitive::TypeOf, [self.named(text(name), name.span, scope)])),
                )
            }
            ("_operand" | "_result", Some(Value { kind: ValueKind::Int(index), span }), ..) => {
                let (operands, results) = scope.values.unwrap_or_default();
                let (count, types): (_, fn(u16) -> Term) =
                    if name == "_operand" { (operands, Term::OperandType) } else { (results, Term::ResultType) };
                match u16::try_from(index).ok().filter(|index| *index < count) {
                    Some(index) => types(index),
                    None => self.fail(span, format!("there is no {} {index}", &name[1..])),
                }
            }
            _ if dag.operator.value.record().is_some_and(|record| record.is_a("TermOperator")) => {
                self.fail(span, format!("`{name}` cannot be used here, or not with these arguments"))
            }
            _ => self.fail(
                span,
                format!("`{}` is not an operator of terms, such as `_and` or `_equal`", dag.operator.value),
            ),
        }
    }
}

fn operator(dag: &Dag) -> &'static str {
    dag.operator.value.record().map_or("", |record| record.name)
}

/// The Rust type of `$_self` once `binder` has made `subject`, or each of its elements, the subject.
fn rust_type_of(subject: Option<&Term>, binder: Primitive, scope: TermScope) -> &'static str {
    let named = |term: Term| scope.names.iter().find(|named| named.term == term).map(|named| named.rust_type);
    let types = |values| if binder == Primitive::With && named(values) == Some(VALUES) { TYPES } else { TYPE };
    match subject {
        Some(&Term::OperandType(group)) => types(Term::Operand(group)),
        Some(&Term::ResultType(group)) => types(Term::Result(group)),
        Some(Term::Apply(Primitive::TypeOf | Primitive::ElementType | Primitive::WithElementType, _)) => TYPE,
        Some(Term::Apply(Primitive::Shape | Primitive::Length | Primitive::BitWidth | Primitive::ElementCount, _)) => {
            "i64"
        }
        Some(&term) if binder == Primitive::With => named(term).or(scope.this).unwrap_or(TYPE),
        _ => scope.this.unwrap_or(TYPE),
    }
}
