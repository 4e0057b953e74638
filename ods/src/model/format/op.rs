//! The formats of ops.

use super::ambiguity::{Reading, Token};
use super::syntax::{Kind, Node};
use super::{Place, Vocabulary, singles, unknown_directive};
use crate::diagnostic::Diagnostic;
use crate::model::infer::{self, Rule};
use crate::model::{Access, ArgumentKind, Hook, Model, Op, Variable, keep_all};
use crate::schema::{Arity, AttrStyle, Item, OpFormat, Presence, Term, Traits, Values};
use crate::source::Span;
use crate::tablegen::Value;

const DIRECTIVES: [&str; 13] = [
    "attr-dict",
    "attr-dict-with-keyword",
    "prop-dict",
    "operands",
    "results",
    "regions",
    "successors",
    "type",
    "functional-type",
    "qualified",
    "custom",
    "ref",
    "oilist",
];

/// Something that a format may read only once.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Operand(u16),
    Type(Values),
    Slot(u16),
    Region(u16),
    Successor(u16),
    AttrDict,
    PropDict,
}

struct OpVocabulary<'a> {
    op: &'a Op,
    read: Vec<(Part, Span)>,
}

impl Model<'_> {
    /// Without `rules`, a trait has a mistake, and so missing types are not reported.
    pub(in crate::model) fn op_format(&mut self, format: Value, op: &Op, rules: Option<&[Rule]>) -> Option<OpFormat> {
        let mut vocabulary = OpVocabulary { op, read: Vec::new() };
        let elements = super::read(self, format, &mut vocabulary)?;
        let has = |part| vocabulary.read.iter().any(|(read, _)| *read == part);
        for argument in &op.arguments {
            let (property, ArgumentKind::Slot(slot)) = (argument.variable.constraint, argument.kind) else { continue };
            let is_cpp = |field| property.text(field).is_some();
            if has(Part::Slot(slot))
                && property.is_a("Property")
                && ["parser", "printer", "storageType"].into_iter().any(is_cpp)
            {
                let mistake = Diagnostic::error(argument.variable.span, "a property's own syntax is not supported");
                self.refuse_or_skip(mistake, "a property's syntax", "a custom directive");
                return None;
            }
        }
        if !has(Part::AttrDict) {
            let mistake =
                Diagnostic::error(format.span, "the format has no `attr-dict`, so other attributes would be lost");
            self.report(mistake.help("add `attr-dict`, usually before the `:`"));
        }
        let required = [
            (&op.operands, "operand", Part::Operand as fn(_) -> _),
            (&op.regions, "region", Part::Region),
            (&op.successors, "successor", Part::Successor),
        ];
        for (variables, what, part) in required {
            for (variable, index) in variables.iter().zip(0..).filter(|(_, index)| !has(part(*index))) {
                let (name, written) = describe(variable, what, index);
                let mistake = Diagnostic::error(format.span, format!("{name} is missing from the format"));
                self.report(mistake.help(format!("add `{written}`")).note(variable.span, "it is declared here"));
            }
        }

        let written = vocabulary
            .read
            .iter()
            .filter_map(|(part, _)| if let Part::Type(values) = part { Some(*values) } else { None });
        let inferred = infer::solve(rules?, written.collect());
        let is_known = |values| has(Part::Type(values)) || inferred.iter().any(|(known, _)| *known == values);
        let results_from_hook = op.has_hook(Hook::InferTypes)
            && (0..op.results.len() as u16).all(|it| !has(Part::Type(Values::Result(it))));
        let results = if results_from_hook { &[][..] } else { &op.results };
        let typed = [(&op.operands[..], "operand", Values::Operand as fn(_) -> _), (results, "result", Values::Result)];
        for (variables, what, values) in typed {
            for (variable, index) in variables.iter().zip(0..).filter(|(_, index)| !is_known(values(*index))) {
                let (name, written) = describe(variable, what, index);
                if self.skipped.last().is_some_and(|skipped| skipped.owner == op.record) {
                    // What was skipped may well have inferred it.
                    return None;
                }
                self.report(
                    Diagnostic::error(
                        format.span,
                        format!("the type of {name} is not in the format, and cannot be inferred"),
                    )
                    .help(format!("add `type({written})`, or a trait such as `AllTypesMatch`"))
                    .note(variable.span, "it is declared here"),
                );
            }
        }
        let is_shown = |slot: &u16| has(Part::Slot(*slot)) || op.holds_sizes(*slot);
        let shown = keep_all((0..op.attributes.len() as u16).filter(is_shown));
        let inferred =
            inferred.into_iter().filter(|(values, _)| !results_from_hook || matches!(values, Values::Operand(_)));
        Some(OpFormat { elements, inferred: keep_all(inferred), shown })
    }
}

/// How to speak of a variable, and how a format writes it.
fn describe(variable: &Variable, what: &str, index: u16) -> (String, String) {
    match variable.name {
        "" => (format!("{what} #{index}"), format!("{what}s")),
        name => (format!("the {what} `{name}`"), format!("${name}")),
    }
}

impl OpVocabulary<'_> {
    fn arity(&self, values: Values) -> Arity {
        let schema = &self.op.schema;
        let groups = match values {
            Values::Operand(group) => return schema.operands[group as usize].arity,
            Values::Result(group) => return schema.results[group as usize].arity,
            Values::AllOperands => schema.operands,
            Values::AllResults => schema.results,
        };
        if !groups.is_empty() && groups.iter().all(|group| group.arity == Arity::One) {
            Arity::One
        } else {
            Arity::Variadic
        }
    }

    fn each(&self, values: Values) -> Vec<Values> {
        match values {
            Values::AllOperands => (0..self.op.operands.len() as u16).map(Values::Operand).collect(),
            Values::AllResults => (0..self.op.results.len() as u16).map(Values::Result).collect(),
            one => vec![one],
        }
    }

    fn parts(&self, item: Item) -> Vec<Part> {
        let types = |values| self.each(values).into_iter().map(Part::Type);
        match item {
            Item::Operands(Values::Operand(group)) => vec![Part::Operand(group)],
            Item::Operands(_) => (0..self.op.operands.len() as u16).map(Part::Operand).collect(),
            Item::Types(values, _) => types(values).collect(),
            Item::FunctionalType(inputs, results) => types(inputs).chain(types(results)).collect(),
            Item::Slot(slot, _) => vec![Part::Slot(slot)],
            Item::Region(region) => vec![Part::Region(region)],
            Item::AllRegions => (0..self.op.regions.len() as u16).map(Part::Region).collect(),
            Item::Successor(successor) => vec![Part::Successor(successor)],
            Item::AllSuccessors => (0..self.op.successors.len() as u16).map(Part::Successor).collect(),
            Item::AttrDict { .. } => vec![Part::AttrDict],
            Item::PropDict => vec![Part::PropDict],
            _ => Vec::new(),
        }
    }

    /// A result is given as `Item::Operands`, for `type(…)` to unwrap.
    fn variable(&self, model: &mut Model, name: &str, span: Span) -> Option<Item> {
        let op = self.op;
        let find = |variables: &[Variable]| {
            variables.iter().position(|variable| variable.name == name).map(|index| index as u16)
        };
        let slot = op.attributes.iter().zip(0..).find(|(attribute, _)| attribute.slot.name == name);
        let found =
            (find(&op.operands).map(Values::Operand).or(find(&op.results).map(Values::Result)).map(Item::Operands))
                .or(slot.map(|(attribute, index)| Item::Slot(index, attribute.style)))
                .or(find(&op.regions).map(Item::Region))
                .or(find(&op.successors).map(Item::Successor));
        if found.is_none() {
            let all = op
                .arguments
                .iter()
                .map(|argument| &argument.variable)
                .chain(&op.results)
                .chain(&op.regions)
                .chain(&op.successors);
            let mistake = Diagnostic::error(span, format!("`{}` declares nothing named `{name}`", op.schema.name));
            model.report(mistake.suggest(name, all.map(|variable| variable.name).filter(|name| !name.is_empty())));
        }
        found
    }

    fn values(&self, model: &mut Model, node: &Node) -> Option<Values> {
        match self.resolve(model, node)? {
            Item::Operands(values) => Some(values),
            _ => {
                model.error(node.span, "only operands and results have types in a format");
                None
            }
        }
    }

    /// The name of a single value's type, if it can only be one type of a dialect.
    fn dialect_type(&self, values: Values) -> Option<&'static str> {
        let variable = match values {
            Values::Operand(group) => self.op.operands[group as usize],
            Values::Result(group) => self.op.results[group as usize],
            _ => return None,
        };
        let mut chain = std::iter::successors(Some(variable.constraint), |constraint| constraint.record("baseType"));
        chain.find(|it| it.is_a("TypeDef")).filter(|_| self.arity(values) == Arity::One).map(|it| it.str("irName"))
    }

    fn resolve(&self, model: &mut Model, node: &Node) -> Option<Item> {
        let (name, arguments) = match &node.kind {
            Kind::Variable(name) => return self.variable(model, name, node.span),
            Kind::Directive { name, arguments, .. } => (*name, singles(arguments)),
            _ => ("", None),
        };
        Some(match (name, arguments.as_deref()) {
            ("attr-dict", _) => Item::AttrDict { keyword: false },
            ("attr-dict-with-keyword", _) => Item::AttrDict { keyword: true },
            ("prop-dict", _) => Item::PropDict,
            ("operands", _) => Item::Operands(Values::AllOperands),
            ("results", _) => Item::Operands(Values::AllResults),
            ("regions", _) => Item::AllRegions,
            ("successors", _) => Item::AllSuccessors,
            ("type", Some([inner])) => {
                self.values(model, inner).map(|values| Item::Types(values, self.dialect_type(values)))?
            }
            ("functional-type", Some([inputs, results])) => {
                let (inputs, results) = (self.values(model, inputs), self.values(model, results));
                Item::FunctionalType(inputs?, results?)
            }
            ("qualified", Some([inner])) => match self.resolve(model, inner)? {
                Item::Types(values, _) => Item::Types(values, None),
                Item::Slot(slot, AttrStyle::Stripped(_)) => Item::Slot(slot, AttrStyle::Opening("#")),
                Item::Slot(slot, AttrStyle::Bracketed(_)) => Item::Slot(slot, AttrStyle::Opening("array")),
                slot @ Item::Slot(..) => slot,
                _ => return unknown_directive(model, node, &DIRECTIVES),
            },
            _ => return unknown_directive(model, node, &DIRECTIVES),
        })
    }

    /// Why `item` cannot stand at `place`.
    fn objection(&self, item: Item, place: Place) -> Option<&'static str> {
        let traits = self.op.schema.traits;
        let is_segmented = |values| match values {
            Values::AllResults => traits.contains(Traits::RESULT_SEGMENTS),
            Values::AllOperands => traits.contains(Traits::OPERAND_SEGMENTS),
            _ => false,
        };
        Some(match item {
            Item::Operands(Values::Result(_) | Values::AllResults) => {
                "a result is not written, only its type: use `type(…)`"
            }
            Item::Slot(slot, _) if self.op.holds_sizes(slot) => {
                "these sizes follow from the operands, and are not written"
            }
            Item::Operands(values) if is_segmented(values) => {
                "`operands` does not show where each segment ends: name each operand"
            }
            Item::Types(values @ Values::AllResults, _) | Item::FunctionalType(_, values @ Values::AllResults)
                if is_segmented(values) =>
            {
                "`results` does not show where each segment ends: name each result"
            }
            Item::AttrDict { .. } | Item::PropDict if place == Place::Optional => {
                "a dictionary cannot be in an optional part"
            }
            Item::Operands(_) | Item::Types(..) | Item::Slot(..) | Item::Successor(_)
                if place == Place::Optional && !self.may_be_absent(item) =>
            {
                "this is required, so it cannot be in a part that may be left out"
            }
            _ => return None,
        })
    }

    fn slot_reading(&self, slot: u16, style: AttrStyle) -> Reading {
        let attribute = &self.op.attributes[slot as usize];
        let is = |class| attribute.root.is_a(class);
        let reading = match style {
            AttrStyle::Presence => return Reading::default().optional(true),
            AttrStyle::SymbolName | AttrStyle::Opening("@") => Reading::of([Token::Symbol]),
            AttrStyle::Keyword(of, _) => Reading::of(Token::cases(of)),
            AttrStyle::Bracketed(_) => Reading::of([Token::Literal("[")]),
            AttrStyle::Untyped("none") => Reading::of([Token::String]),
            AttrStyle::Untyped(_) => {
                Reading::of([Token::Number, Token::String, Token::Literal("true"), Token::Literal("false")])
            }
            AttrStyle::Stripped(_) => {
                let format = attribute.root.str("assemblyFormat").trim_start();
                let opening = format.strip_prefix('`').and_then(|rest| rest.split('`').next());
                Reading::of(Vec::from_iter(opening.map(Token::Literal)))
            }
            AttrStyle::Opening(token) => Reading::of([Token::Literal(token)]),
            AttrStyle::Type => Reading::of([Token::Type]),
            _ if is("TypedStrAttr") || is("AnyAttrOf") || attribute.slot.constraint.holds == Term::Bool(true) => {
                Reading::of([Token::Attribute]).then(":")
            }
            _ if attribute.slot.presence == Presence::Required => Reading::of([Token::Constant]),
            _ => Reading::of([Token::Attribute]),
        };
        reading.optional(attribute.slot.presence == Presence::Optional)
    }
}

impl Vocabulary for OpVocabulary<'_> {
    fn item(&mut self, model: &mut Model, node: &Node, place: Place) -> Option<Item> {
        let item = self.resolve(model, node)?;
        if let Some(objection) = self.objection(item, place) {
            model.error(node.span, objection);
            return None;
        }
        for part in self.parts(item) {
            match (self.read.iter().find(|(read, _)| *read == part), place) {
                (Some(_), Place::Reference) => {}
                (None, Place::Reference) => {
                    model.error(node.span, "`ref` needs something that the format has already read");
                    return None;
                }
                (Some(&(_, first)), _) => {
                    model.report(
                        Diagnostic::error(node.span, "the format has this already").note(first, "it is first here"),
                    );
                    return None;
                }
                (None, _) => self.read.push((part, node.span)),
            }
        }
        Some(item)
    }

    fn may_be_absent(&self, item: Item) -> bool {
        let none_is_single = |values| self.each(values).into_iter().all(|one| self.arity(one) != Arity::One);
        match item {
            Item::Operands(values) | Item::Types(values, _) => none_is_single(values),
            Item::FunctionalType(inputs, results) => none_is_single(inputs) && none_is_single(results),
            Item::Slot(slot, _) => self.op.schema.slots[slot as usize].presence != Presence::Required,
            Item::Successor(successor) => self.op.schema.successors[successor as usize].variadic,
            Item::Region(_) | Item::AllRegions => true,
            _ => false,
        }
    }

    fn space_is_word(&self) -> bool {
        true
    }

    fn as_presence(&self, item: Item) -> Option<Item> {
        let Item::Slot(slot, _) = item else { return None };
        matches!(self.op.attributes[slot as usize].access, Access::Unit)
            .then_some(Item::Slot(slot, AttrStyle::Presence))
    }

    fn reading(&self, item: Item) -> Reading {
        let list = |first: Token| Reading::of([first]).then(",").optional(self.may_be_absent(item));
        let values = |values: Values, first: Token| match (values, self.arity(values)) {
            (Values::AllOperands | Values::AllResults, _) | (_, Arity::Variadic) => list(first),
            (_, Arity::Nested(_)) => list(Token::Literal("(")),
            (_, arity) => Reading::of([first]).optional(arity == Arity::Optional),
        };
        let brace = Token::Literal("{");
        match item {
            Item::Operands(group) => values(group, Token::Value),
            Item::Types(_, Some(_)) => Reading::of([Token::Type, Token::Literal("<")]),
            Item::Types(group, None) => values(group, Token::Type),
            Item::FunctionalType(..) => Reading::of([Token::Literal("(")]),
            Item::Slot(slot, style) => self.slot_reading(slot, style),
            Item::Region(region) if !self.op.schema.regions[region as usize].variadic => Reading::of([brace]),
            Item::AllRegions if self.op.schema.regions.iter().any(|region| !region.variadic) => {
                Reading::of([brace]).then(",")
            }
            Item::Region(_) | Item::AllRegions => list(brace),
            Item::Successor(_) if !self.may_be_absent(item) => Reading::of([Token::Block]),
            Item::Successor(_) | Item::AllSuccessors => list(Token::Block),
            Item::AttrDict { keyword: true } => Reading::of([Token::Literal("attributes")]).optional(true),
            Item::AttrDict { keyword: false } => Reading::of([brace]).optional(true),
            Item::PropDict => Reading::of([Token::Literal("<")]).optional(true),
            _ => Reading::default(),
        }
    }
}
