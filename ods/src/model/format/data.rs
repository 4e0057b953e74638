//! The formats of types and attributes.

use super::ambiguity::{Reading, Token};
use super::syntax::{Kind, Node};
use super::{Place, Vocabulary, singles, unknown_directive};
use crate::diagnostic::Diagnostic;
use crate::model::{Model, keep_all};
use crate::schema::{DataSchema, Element, Item, ParamKind, ParamSchema};
use crate::source::Span;
use crate::tablegen::Value;

const DIRECTIVES: [&str; 5] = ["params", "struct", "qualified", "custom", "ref"];

struct DataVocabulary<'a> {
    schema: &'a DataSchema,
    /// Where each parameter is read.
    read: Vec<Option<Span>>,
}

impl Model<'_> {
    pub(in crate::model) fn data_format(&mut self, format: Value, schema: &DataSchema) -> Option<&'static [Element]> {
        let mut vocabulary = DataVocabulary { schema, read: vec![None; schema.params.len()] };
        let elements = super::read(self, format, &mut vocabulary)?;
        for index in vocabulary.all().filter(|index| vocabulary.read[*index as usize].is_none()) {
            let name = vocabulary.param(index).name;
            let mistake = Diagnostic::error(format.span, format!("the parameter `{name}` is missing from the format"));
            self.report(mistake.help(format!("add `${name}`")));
        }
        Some(elements)
    }
}

fn indices(item: &Item) -> &[u16] {
    match item {
        Item::Param { index, .. } => std::slice::from_ref(index),
        Item::Params(indices) | Item::Struct(indices) => indices,
        _ => &[],
    }
}

fn reading(kind: ParamKind) -> Reading {
    match kind {
        ParamKind::Bool => Reading::of([Token::Literal("true"), Token::Literal("false")]),
        ParamKind::Int { .. } | ParamKind::Float => Reading::of([Token::Number]),
        ParamKind::Str => Reading::of([Token::String]),
        ParamKind::Type(_) => Reading::of([Token::Type]),
        ParamKind::Attr(_) => Reading::of([Token::Attribute]),
        ParamKind::Enum(of) => {
            of.separator.iter().fold(Reading::of(Token::cases(of)), |it, separator| it.then(separator.trim()))
        }
        ParamKind::List(element) => reading(*element).then(",").optional(true),
    }
}

impl DataVocabulary<'_> {
    /// The parameters that the format must have.
    fn all(&self) -> impl Iterator<Item = u16> {
        (0..self.schema.params.len() as u16).filter(|index| Some(*index) != self.schema.self_type)
    }

    fn param(&self, index: u16) -> &'static ParamSchema {
        &self.schema.params[index as usize]
    }

    fn is_optional(&self, index: u16) -> bool {
        self.param(index).optional || self.param(index).default.is_some()
    }

    fn param_reading(&self, index: u16) -> Reading {
        reading(self.param(index).kind).optional(self.is_optional(index))
    }

    fn resolve(&self, model: &mut Model, node: &Node) -> Option<Item> {
        let (name, arguments) = match &node.kind {
            Kind::Variable(name) => {
                let index = self.schema.params.iter().position(|param| param.name == *name);
                if index.is_none() {
                    let mistake =
                        Diagnostic::error(node.span, format!("`{}` has no parameter `{name}`", self.schema.name));
                    model.report(mistake.suggest(name, self.schema.params.iter().map(|param| param.name)));
                }
                return Some(Item::Param { index: index? as u16, qualified: false });
            }
            Kind::Directive { name, arguments, .. } => (*name, singles(arguments)),
            _ => ("", None),
        };
        match (name, arguments.as_deref()) {
            ("params", _) => Some(Item::Params(keep_all(self.all()))),
            ("struct", Some(members)) if !members.is_empty() => {
                let members: Vec<Item> =
                    members.iter().map(|member| self.resolve(model, member)).collect::<Option<_>>()?;
                Some(Item::Struct(keep_all(members.iter().flat_map(indices).copied())))
            }
            ("qualified", Some([inner])) => match self.resolve(model, inner)? {
                Item::Param { index, .. } => Some(Item::Param { index, qualified: true }),
                _ => unknown_directive(model, node, &DIRECTIVES),
            },
            _ => unknown_directive(model, node, &DIRECTIVES),
        }
    }

    /// Why the parameters of `params` cannot be told apart.
    fn objection(&self, members: &[u16]) -> Option<String> {
        members.windows(2).find_map(|pair| {
            let (name, reading) = (self.param(pair[0]).name, self.param_reading(pair[0]));
            let problem = match () {
                _ if reading.continues.contains(&Token::Literal(",")) => "has commas of its own",
                _ if reading.may_be_empty => "may be left out",
                _ => return None,
            };
            Some(format!("the format is ambiguous: `{name}` {problem}, so it can only be the last of `params`"))
        })
    }
}

impl Vocabulary for DataVocabulary<'_> {
    fn item(&mut self, model: &mut Model, node: &Node, place: Place) -> Option<Item> {
        let item = self.resolve(model, node)?;
        if let Item::Params(members) = item
            && let Some(objection) = self.objection(members)
        {
            model.error(node.span, objection);
        }
        for &index in indices(&item) {
            let name = self.param(index).name;
            let mistake = |message: &str| Diagnostic::error(node.span, format!("`{name}` {message}"));
            match (self.read[index as usize], place) {
                _ if Some(index) == self.schema.self_type => {
                    model.report(mistake("is written after a colon, and not in the format"))
                }
                (Some(_), Place::Reference) => {}
                (None, Place::Reference) => model.report(mistake("is not read yet, so `ref` cannot use it")),
                (Some(first), _) => model.report(mistake("is in the format already").note(first, "it is first here")),
                (None, Place::Optional) if !self.may_be_absent(Item::Param { index, qualified: false }) => {
                    model.report(mistake("is required, so it cannot be in a part that may be left out"));
                }
                (None, _) => self.read[index as usize] = Some(node.span),
            }
        }
        Some(item)
    }

    fn may_be_absent(&self, item: Item) -> bool {
        !indices(&item).is_empty() && indices(&item).iter().all(|index| self.param_reading(*index).may_be_empty)
    }

    fn space_is_word(&self) -> bool {
        false
    }

    fn as_presence(&self, _: Item) -> Option<Item> {
        None
    }

    fn reading(&self, item: Item) -> Reading {
        let members = indices(&item);
        let (Some(&first), Some(&last)) = (members.first(), members.last()) else {
            return Reading::default().optional(true);
        };
        match item {
            Item::Struct(_) => {
                let keys =
                    Reading::of(Vec::from_iter(members.iter().map(|index| Token::Literal(self.param(*index).name))));
                let any_optional = members.iter().any(|index| self.is_optional(*index));
                if any_optional {
                    keys.then(",").optional(members.iter().all(|index| self.is_optional(*index)))
                } else {
                    keys
                }
            }
            _ if first == last => self.param_reading(first),
            _ if self.is_optional(last) => self.param_reading(first).then(","),
            _ => Reading { continues: self.param_reading(last).continues, ..self.param_reading(first) },
        }
    }
}
