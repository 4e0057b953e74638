//! Ops: their operands, attributes, results, regions and successors.

use super::names::{Namespace, is_bare_word, op_name, op_rust_name};
use super::term::{ATTR, VALUE, VALUES};
use super::{Attribute, Builder, Code, Implemented, Model, Named, Syntax, keep_all, snake_case};
use crate::diagnostic::Diagnostic;
use crate::schema::{Arity, OpSchema, Presence, RegionGroup, SuccessorGroup, Term, Traits, ValueGroup};
use crate::source::Span;
use crate::tablegen::{DagArg, Record};

/// How many entities of one kind an op may declare.
pub(super) const MOST_DECLARED: usize = 1_000;

#[derive(Clone, Debug)]
pub struct Op {
    pub record: &'static Record,
    pub rust_name: &'static str,
    pub schema: OpSchema,
    /// Operands and attributes, in the order declared.
    pub arguments: Vec<Argument>,
    pub operands: Vec<Variable>,
    pub results: Vec<Variable>,
    pub regions: Vec<Variable>,
    pub successors: Vec<Variable>,
    /// The declared slots: all but the segment sizes.
    pub attributes: Vec<Attribute>,
    pub derived: Vec<Derived>,
    pub hooks: Vec<(Hook, Span)>,
    pub interfaces: Vec<Implemented>,
    pub builders: Vec<Builder>,
    pub items: Vec<Code>,
    /// The path of a macro that writes impls, and its input.
    pub macro_call: Option<(Code, Code)>,
}

/// Something that an op declares. Its name may be empty.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub name: &'static str,
    pub span: Span,
    pub constraint: &'static Record,
    /// The `Arg` or `Res` around the constraint.
    pub decorated: Option<&'static Record>,
}

#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub variable: Variable,
    pub kind: ArgumentKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentKind {
    Operand(u16),
    Slot(u16),
}

/// An accessor that computes its value.
#[derive(Clone, Copy, Debug)]
pub struct Derived {
    pub name: &'static str,
    pub ty: Code,
    pub body: Code,
}

/// Code that a definition asks its user for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Verify,
    VerifyRegions,
    Fold,
    Syntax,
    Canonicalize,
    InferTypes,
    Evaluate,
    ResultNames,
}

impl Op {
    pub fn has_hook(&self, hook: Hook) -> bool {
        self.hooks.iter().any(|(known, _)| *known == hook)
    }

    /// Whether its spec gives it a syntax that needs code which does not run.
    pub fn lost_syntax(&self) -> bool {
        let is_declared = self.record.flag("hasCustomAssemblyFormat") || self.record.get("assemblyFormat").is_some();
        is_declared && self.schema.format.is_none() && !self.has_hook(Hook::Syntax)
    }

    /// Whether the op can be made without giving result types.
    pub fn infers_results(&self) -> bool {
        self.has_hook(Hook::InferTypes) || self.schema.results.iter().all(|result| result.inferred.is_some())
    }

    /// Whether a slot holds the sizes of a variadic of variadics, and so is never set by hand.
    pub fn holds_sizes(&self, slot: u16) -> bool {
        self.schema.operands.iter().any(|operand| operand.arity == Arity::Nested(slot))
    }

    /// What `$name` may stand for in a trait.
    pub(super) fn names(&self) -> Vec<Named> {
        let values = |groups: &'static [ValueGroup], term: fn(u16) -> Term| {
            groups.iter().zip(0..).map(move |(group, index)| {
                let rust_type = match group.arity {
                    Arity::One => VALUE,
                    Arity::Optional => "Option<::terrace::Value>",
                    Arity::Variadic | Arity::Nested(_) => VALUES,
                };
                Named { name: group.name, term: term(index), rust_type }
            })
        };
        let slots = self.attributes.iter().zip(0..).map(|(Attribute { slot, .. }, index)| {
            let rust_type = if slot.presence == Presence::Optional { "Option<::terrace::Attr>" } else { ATTR };
            Named { name: slot.name, term: Term::Slot(index), rust_type }
        });
        let regions = self.schema.regions.iter().zip(0..).map(|(region, index)| {
            let rust_type = if region.variadic { "::std::vec::Vec<::terrace::Region>" } else { "::terrace::Region" };
            Named { name: region.name, term: Term::Region(index), rust_type }
        });
        let op = |name| Named { name, term: Term::Op, rust_type: "::terrace::Op" };
        let all = values(self.schema.operands, Term::Operand).chain(values(self.schema.results, Term::Result));
        all.chain(slots).chain(regions).chain([op("_op"), op("_self")]).filter(|named| !named.name.is_empty()).collect()
    }
}

impl Model<'_> {
    pub(super) fn read_op(&mut self, record: &'static Record) -> Option<Op> {
        let (name, rust_name) = (op_name(record), op_rust_name(record));
        if record.str("opName").is_empty() || !is_bare_word(&format!("_{}", record.str("opName"))) {
            self.check_word(record, "opName", "mnemonic");
        }
        self.check_rust_name(&rust_name, record.span);
        let reported = self.diagnostics.len();
        let default_dialect = record.text("defaultDialect").and_then(|name| name.str());
        let default_dialect =
            default_dialect.or_else(|| super::cpp::default_dialect(record.str("extraClassDeclaration")));
        let mut op = Op {
            record,
            rust_name: rust_name.leak(),
            schema: OpSchema { name: name.leak(), default_dialect, ..OpSchema::EMPTY },
            arguments: Vec::new(),
            operands: Vec::new(),
            results: self.variables(record, "results", "outs", &["TypeConstraint"], "a type constraint"),
            regions: self.variables(record, "regions", "region", &["Region"], "a region constraint"),
            successors: self.variables(record, "successors", "successor", &["Successor"], "a successor constraint"),
            attributes: Vec::new(),
            derived: Vec::new(),
            hooks: Vec::new(),
            interfaces: Vec::new(),
            builders: Vec::new(),
            items: Vec::new(),
            macro_call: None,
        };
        self.read_arguments(&mut op);
        self.fill_groups(&mut op);
        self.check_variable_names(&op);
        let is_sound = reported == self.diagnostics.len();
        op.builders = self.builders(record, "create_from");
        op.items = self.extra_items(record);
        op.macro_call = self.optional_code(record, "rustMacro", super::Syntax::Type, &[]).map(|path| {
            let input = self.optional_code(record, "rustMacroInput", super::Syntax::Tokens, &[]);
            (path, input.unwrap_or(Code { text: "", ..path }))
        });
        self.check_builder_names(&op);
        let rules = self.read_traits(&mut op);
        match (record.get("assemblyFormat"), op.has_hook(Hook::Syntax)) {
            (Some(format), true) => {
                self.error(format.span, "there is both an `assemblyFormat` and `hasCustomAssemblyFormat`")
            }
            (Some(format), false) if is_sound => op.schema.format = self.op_format(format, &op, rules.as_deref()),
            _ => {}
        }
        self.loosen_conditions(&mut op);
        Some(op)
    }

    fn variables(
        &mut self,
        op: &Record,
        field: &str,
        operator: &str,
        classes: &[&str],
        expected: &str,
    ) -> Vec<Variable> {
        let args = self.dag_arguments(op, field, operator);
        if args.len() > MOST_DECLARED {
            self.error(op.span_of(field), format!("an op may declare at most {MOST_DECLARED} {field}"));
            return Vec::new();
        }
        let read = |arg: &DagArg| {
            let decorated = arg.value.record().filter(|record| record.is_a("OpVariable"));
            let constraint = decorated.map_or(arg.value.record(), |decorated| decorated.record("constraint"));
            let Some(constraint) = constraint.filter(|constraint| classes.iter().any(|class| constraint.is_a(class)))
            else {
                let found = constraint.map_or_else(|| arg.value.to_string(), |found| found.label().to_owned());
                self.error(arg.value.span, format!("expected {expected} in `{field}`, but found `{found}`"));
                return None;
            };
            Some(Variable { name: arg.name.unwrap_or(""), span: arg.span, constraint, decorated })
        };
        args.iter().filter_map(read).collect()
    }

    fn read_arguments(&mut self, op: &mut Op) {
        let classes = ["TypeConstraint", "Attr", "Property"];
        for variable in self.variables(op.record, "arguments", "ins", &classes, "a type, an attribute or a property") {
            let kind = if variable.constraint.is_a("TypeConstraint") {
                op.operands.push(variable);
                ArgumentKind::Operand(op.operands.len() as u16 - 1)
            } else if variable.name.is_empty() {
                self.error(variable.span, "an attribute needs a name, as in `I32Attr:$count`");
                continue;
            } else if variable.constraint.is_a("DerivedAttr") && self.in_foreign() {
                self.skip_helper(variable.span, "a derived attribute");
                continue;
            } else if variable.constraint.is_a("DerivedAttr") {
                self.error(variable.span, "a derived attribute is a field of the op, and not one of its arguments");
                continue;
            } else {
                op.attributes.push(self.attribute(variable.name, variable.constraint));
                ArgumentKind::Slot(op.attributes.len() as u16 - 1)
            };
            op.arguments.push(Argument { variable, kind });
        }
        op.schema.slots = keep_all(op.attributes.iter().map(|attribute| attribute.slot));
        for field in op.record.fields() {
            let derived = field.value.record().filter(|record| record.is_a("DerivedAttr"));
            if derived.is_some() && self.in_foreign() {
                self.skip_helper(field.value.span, "a derived attribute");
            } else if let Some((ty, body)) =
                derived.and_then(|derived| derived.get("rustType").zip(derived.get("body")))
            {
                let (ty, body) = (self.rust_type(ty), self.code(body, Syntax::Body, &["_op"]));
                op.derived.push(Derived { name: field.name, ty, body });
            }
        }
    }

    fn fill_groups(&mut self, op: &mut Op) {
        op.schema.operands = keep_all(op.operands.iter().map(|operand| self.value_group(operand, op)));
        op.schema.results = keep_all(op.results.iter().map(|result| self.value_group(result, op)));
        for result in op.results.iter().filter(|result| result.constraint.is_a("VariadicOfVariadic")) {
            self.error(result.span, "only an operand can be a variadic of variadics");
        }
        op.schema.regions = keep_all(op.regions.iter().map(|region| RegionGroup {
            name: region.name,
            variadic: region.constraint.is_a("VariadicRegion"),
            constraint: self.constraint(region.constraint),
        }));
        op.schema.successors = keep_all(op.successors.iter().map(|successor| {
            if self.constraint(successor.constraint).holds != Term::Bool(true) {
                self.error(successor.span, "constraints on successors are not supported: check it in the verifier");
            }
            SuccessorGroup { name: successor.name, variadic: successor.constraint.is_a("VariadicSuccessor") }
        }));
        for (all, class, what) in
            [(&op.regions, "VariadicRegion", "region"), (&op.successors, "VariadicSuccessor", "successor")]
        {
            for early in all.iter().rev().skip(1).filter(|variable| variable.constraint.is_a(class)) {
                self.error(early.span, format!("only the last {what} can be variadic"));
            }
        }
    }

    fn value_group(&mut self, variable: &Variable, op: &Op) -> ValueGroup {
        let constraint = variable.constraint;
        let arity = if let Some(sizes) = constraint.get("segmentAttrName") {
            let name = sizes.str().unwrap_or("");
            let is_sizes =
                |attribute: &Attribute| attribute.slot.name == name && attribute.root.str("elementType") == "i32";
            op.attributes.iter().position(is_sizes).map_or_else(
                || {
                    let mistake =
                        Diagnostic::error(sizes.span, format!("there is no attribute `{name}` to hold the sizes"));
                    self.report(mistake.help(format!("add `DenseI32ArrayAttr:${name}` to the arguments")));
                    Arity::Variadic
                },
                |slot| Arity::Nested(slot as u16),
            )
        } else if constraint.is_a("Variadic") {
            Arity::Variadic
        } else if constraint.is_a("Optional") {
            Arity::Optional
        } else {
            Arity::One
        };
        ValueGroup { name: variable.name, arity, constraint: self.constraint(constraint), inferred: None }
    }

    fn check_variable_names(&mut self, op: &Op) {
        let arguments = op.arguments.iter().map(|argument| &argument.variable);
        let [mut names, mut accessors] = <[Namespace; 2]>::default();
        for variable in arguments.chain(&op.results).chain(&op.regions).chain(&op.successors) {
            let Variable { name, span, .. } = *variable;
            if name.is_empty()
                || !names.claim(self, name, span, || format!("`{}` declares `${name}` twice", op.schema.name))
            {
                continue;
            }
            let method = snake_case(name);
            self.check_rust_name(&method, span);
            let is_slot = op.attributes.iter().any(|attribute| attribute.slot.name == name);
            let extra = is_slot.then(|| [format!("{method}_attr"), format!("set_{method}")]);
            // The generator tells equal names apart with an underscore, which a spec for C++ cannot avoid.
            let is_checked = !self.is_lenient();
            for method in extra.into_iter().flatten().chain([method]).filter(|_| is_checked) {
                if !accessors.claim(self, &method, span, || format!("two accessors would be named `{method}` in Rust"))
                {
                    break;
                }
            }
            if matches!(name, "operandSegmentSizes" | "resultSegmentSizes") {
                self.error(span, format!("`{name}` is kept for the attribute that sized segments add"));
            }
        }
    }

    fn check_builder_names(&mut self, op: &Op) {
        let mut names = Namespace::default();
        for Builder { name, span, .. } in &op.builders {
            self.check_rust_name(name, *span);
            names.claim(self, name, *span, || {
                format!("two builders are named `{name}`: give one a name as its third argument")
            });
            if matches!(&**name, "create" | "emit") && !op.record.flag("skipDefaultBuilders") {
                self.error(*span, format!("`{name}` is a default builder: set `skipDefaultBuilders` to replace it"));
            }
        }
    }

    /// Checks that the values of optional and variadic groups can be told apart, and adds the slots that do so.
    pub(super) fn add_segments(&mut self, op: &mut Op, has_trait: impl Fn(&str) -> Option<Span>) {
        let sides = [
            (op.schema.operands, &op.operands, Traits::OPERAND_SEGMENTS, "operandSegmentSizes", "operand", "Operand"),
            (op.schema.results, &op.results, Traits::RESULT_SEGMENTS, "resultSegmentSizes", "result", "Result"),
        ];
        let mut slots = op.schema.slots.to_vec();
        for (groups, variables, flag, slot, what, side) in sides {
            let (sized, same) = (format!("AttrSized{side}Segments"), format!("SameVariadic{side}Size"));
            let second = groups.iter().zip(variables).filter(|(group, _)| group.arity != Arity::One).nth(1);
            match (op.schema.traits.contains(flag), has_trait(&same), second) {
                (true, Some(span), _) => self.error(span, format!("`{same}` and `{sized}` exclude each other")),
                (true, None, _) => {
                    slots.extend(self.reader.record("DenseI32ArrayAttr").map(|it| self.attribute(slot, it).slot))
                }
                (false, None, Some((_, variable))) => self.report(
                    Diagnostic::error(
                        variable.span,
                        format!("with a second optional or variadic {what}, nothing says where one ends"),
                    )
                    .help(format!("add the trait `{sized}` or `{same}`")),
                ),
                _ => {}
            }
        }
        op.schema.slots = slots.leak();
    }
}
