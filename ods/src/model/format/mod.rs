//! Assembly formats: text to checked elements.
//!
//! This file has what ops share with types and attributes: literals, groups, custom directives and spacing.

mod ambiguity;
mod data;
mod op;
mod syntax;

use self::ambiguity::Reading;
use self::syntax::{Kind, Node};
use super::names::is_bare_word;
use super::{Model, keep, keep_all};
use crate::diagnostic::Diagnostic;
use crate::schema::{Argument, Element, Group, Item, Link};
use crate::source::Span;
use crate::tablegen::Value;

/// What an `Item::Custom` of the model links to.
#[derive(Clone, Copy, Debug)]
pub struct Directive {
    pub name: &'static str,
    pub span: Span,
}

const PUNCTUATION: [&str; 18] =
    ["->", ":", ",", "=", "<", ">", "(", ")", "{", "}", "[", "]", "?", "+", "*", "|", "-", "..."];

/// A checked element, before spacing.
struct Piece {
    shape: Shape,
    span: Span,
}

enum Shape {
    Item(Item),
    /// ` `` `, which keeps the next space out.
    Glue,
    Group {
        anchor: Item,
        inverted: bool,
        then: Vec<Piece>,
        otherwise: Vec<Piece>,
    },
    Clauses(Vec<Vec<Piece>>),
}

/// Where an element stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Top,
    /// In a group or clause, and so perhaps not printed.
    Optional,
    /// In a custom directive's `ref(…)`.
    Reference,
}

/// What differs between the formats of ops and those of types and attributes.
trait Vocabulary {
    /// The item for a variable or a directive, which is marked as read unless it is a reference.
    fn item(&mut self, model: &mut Model, node: &Node, place: Place) -> Option<Item>;
    /// Whether the item can be absent, and so anchor a group.
    fn may_be_absent(&self, item: Item) -> bool;
    /// The item that stands for a unit attribute whose presence the text around it shows.
    fn as_presence(&self, item: Item) -> Option<Item>;
    fn reading(&self, item: Item) -> Reading;
    /// Whether an explicit space counts as a word, so that a variable after it gets a space too.
    fn space_is_word(&self) -> bool;
}

/// Reads a format, or gives nothing if it has a mistake.
fn read(model: &mut Model, format: Value, vocabulary: &mut dyn Vocabulary) -> Option<&'static [Element]> {
    let nodes = syntax::parse(model, format).map_err(|mistake| model.report(*mistake)).ok()?;
    if !has_directives(model, &nodes) {
        return None;
    }
    let reported = model.diagnostics.len();
    let pieces = Checker { model, vocabulary }.run(&nodes, Place::Top, false);
    (model.diagnostics.len() == reported).then(|| {
        ambiguity::check(model, vocabulary, &pieces);
        Spacing { wants_space: true, after_punctuation: false, space_is_word: vocabulary.space_is_word() }
            .elements(&pieces)
    })
}

/// Whether there is Rust for every custom directive. Each that has none is noted.
fn has_directives(model: &mut Model, nodes: &[Node]) -> bool {
    let has = |node: &Node| match &node.kind {
        Kind::Directive { name: "custom", label: Some(name), .. } => {
            let item = format!("fn parse_{}", super::snake_case(name));
            model.has_rust(node.span, &format!("`custom<{name}>`"), item)
        }
        Kind::Directive { arguments, .. } => arguments.iter().fold(true, |all, run| all & has_directives(model, run)),
        Kind::Group(then, otherwise) => has_directives(model, then) & has_directives(model, otherwise),
        _ => true,
    };
    nodes.iter().map(has).fold(true, |all, one| all & one)
}

fn unknown_directive(model: &mut Model, node: &Node, known: &[&'static str]) -> Option<Item> {
    model.report(match node.kind {
        Kind::Directive { name, .. } if known.contains(&name) => {
            Diagnostic::error(node.span, format!("`{name}` cannot be used here, or not with these arguments"))
        }
        Kind::Directive { name, .. } => {
            Diagnostic::error(node.span, format!("there is no directive `{name}` in this kind of format"))
                .help(format!("a keyword is written between backquotes, and a variable as `${name}`"))
                .suggest(name, known.iter().copied())
        }
        Kind::String => {
            Diagnostic::error(node.span, "code in a format is not supported: move it into the custom directive")
        }
        _ => Diagnostic::error(node.span, "expected a variable or a directive"),
    });
    None
}

/// A directive's arguments, if each is one element.
fn singles(arguments: &[Vec<Node>]) -> Option<Vec<&Node>> {
    let present = arguments.iter().filter(|run| arguments.len() > 1 || !run.is_empty());
    present.map(|run| if let [only] = &run[..] { Some(only) } else { None }).collect()
}

struct Checker<'a, 'r> {
    model: &'a mut Model<'r>,
    vocabulary: &'a mut dyn Vocabulary,
}

impl Checker<'_, '_> {
    fn run(&mut self, nodes: &[Node], place: Place, in_group: bool) -> Vec<Piece> {
        let piece = |node: &Node| {
            if node.anchor && !in_group {
                self.model.error(node.span, "`^` marks an anchor, which belongs directly in an optional group");
            }
            Piece { shape: self.shape(node, place).unwrap_or(Shape::Glue), span: node.span }
        };
        nodes.iter().map(piece).collect()
    }

    fn shape(&mut self, node: &Node, place: Place) -> Option<Shape> {
        Some(match &node.kind {
            Kind::Literal("") => Shape::Glue,
            Kind::Literal(" ") => Shape::Item(Item::Space),
            Kind::Literal("\\n" | "\n") => Shape::Item(Item::Newline),
            Kind::Literal(text) if is_bare_word(text) || PUNCTUATION.contains(text) => Shape::Item(Item::Literal(text)),
            Kind::Literal(text) => {
                let help = format!("a literal is one word, or one of `{}`", PUNCTUATION.join("` `"));
                self.model.report(Diagnostic::error(node.span, format!("`{text}` cannot be a literal")).help(help));
                return None;
            }
            Kind::Group(then, otherwise) => self.group(node.span, then, otherwise)?,
            Kind::Directive { name: "oilist", arguments, .. } => {
                Shape::Clauses(arguments.iter().map(|clause| self.clause(node.span, clause)).collect())
            }
            Kind::Directive { name: "custom", label, arguments } => {
                let (Some(name), Some(arguments)) = (label, singles(arguments)) else {
                    self.model.error(node.span, "a custom directive is written `custom<Name>($first, type($second))`");
                    return None;
                };
                let arguments: Vec<_> = arguments.iter().map(|argument| self.argument(argument)).collect();
                let arguments: Vec<_> = arguments.into_iter().collect::<Option<_>>()?;
                Shape::Item(Item::Custom(Link(keep(Directive { name, span: node.span })), arguments.leak()))
            }
            _ => Shape::Item(self.vocabulary.item(self.model, node, place)?),
        })
    }

    fn argument(&mut self, node: &Node) -> Option<Argument> {
        if let Kind::Directive { name: "ref", arguments, .. } = &node.kind
            && let Some(&[inner]) = singles(arguments).as_deref()
        {
            return self.vocabulary.item(self.model, inner, Place::Reference).map(Argument::Ref);
        }
        self.vocabulary.item(self.model, node, Place::Top).map(Argument::Bound)
    }

    fn group(&mut self, span: Span, then_nodes: &[Node], otherwise_nodes: &[Node]) -> Option<Shape> {
        let reported = self.model.diagnostics.len();
        let mut branches = [then_nodes, otherwise_nodes].map(|nodes| self.run(nodes, Place::Optional, true));
        let marked = |(branch, nodes): (usize, &[Node])| -> Vec<_> {
            nodes.iter().enumerate().filter(|(_, node)| node.anchor).map(|(index, _)| (branch, index)).collect()
        };
        let anchors: Vec<_> = [then_nodes, otherwise_nodes].into_iter().enumerate().flat_map(marked).collect();
        let [(branch, index)] = anchors[..] else {
            let mistake =
                Diagnostic::error(span, format!("an optional group needs one anchor, and this has {}", anchors.len()));
            self.model
                .report(mistake.help("put `^` after the variable whose presence decides whether the group is printed"));
            return None;
        };
        if self.model.diagnostics.len() > reported {
            return None;
        }
        let piece = &mut branches[branch][index];
        let anchor = match piece.shape {
            Shape::Item(item) if self.can_anchor(item) => item,
            _ => {
                self.model.error(piece.span, "this is always there, so it cannot anchor a group: only what is optional, variadic or has a default can");
                return None;
            }
        };
        let anchor = self.vocabulary.as_presence(anchor).filter(|_| index > 0).unwrap_or(anchor);
        piece.shape = Shape::Item(anchor);
        let [then, otherwise] = branches;
        let guard =
            then.iter().find(|piece| !matches!(piece.shape, Shape::Glue | Shape::Item(Item::Space | Item::Newline)));
        match guard.map(|guard| &guard.shape) {
            Some(Shape::Item(Item::Literal(_))) => {}
            Some(Shape::Item(item)) if branch == 0 && *item == anchor => {}
            Some(Shape::Item(
                Item::Region(_) | Item::Operands(_) | Item::Slot(..) | Item::Param { .. } | Item::Types(..),
            )) => {
                self.model.error(
                    guard?.span,
                    "a group that starts with a variable must have it as its anchor, or it may not read back",
                );
            }
            _ => self.model.error(
                guard.map_or(span, |guard| guard.span),
                "an optional group must start with a literal or its anchor",
            ),
        }
        Some(Shape::Group { anchor, inverted: branch == 1, then, otherwise })
    }

    fn can_anchor(&self, item: Item) -> bool {
        match item {
            Item::Custom(_, arguments) => arguments
                .iter()
                .any(|argument| matches!(argument, Argument::Bound(item) if self.vocabulary.may_be_absent(*item))),
            _ => self.vocabulary.may_be_absent(item),
        }
    }

    fn clause(&mut self, list: Span, nodes: &[Node]) -> Vec<Piece> {
        let mut pieces = self.run(nodes, Place::Optional, false);
        if !matches!(nodes.first(), Some(Node { kind: Kind::Literal(word), .. }) if is_bare_word(word)) {
            self.model
                .error(nodes.first().map_or(list, |first| first.span), "a clause of an `oilist` starts with a keyword");
        }
        if let [_, Piece { shape: Shape::Item(only), .. }] = &mut pieces[..] {
            *only = self.vocabulary.as_presence(*only).unwrap_or(*only);
        }
        pieces
    }
}

/// MLIR's rules for spaces. They follow the text of the format, whichever groups are printed.
struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
    space_is_word: bool,
}

impl Spacing {
    fn elements(&mut self, pieces: &[Piece]) -> &'static [Element] {
        keep_all(pieces.iter().filter_map(|piece| self.element(piece)))
    }

    fn element(&mut self, piece: &Piece) -> Option<Element> {
        let item = match &piece.shape {
            Shape::Glue => {
                (self.wants_space, self.after_punctuation) = (false, true);
                return None;
            }
            &Shape::Group { anchor, inverted, ref then, ref otherwise } => Item::Group(keep(Group {
                anchor,
                inverted,
                then: self.elements(then),
                otherwise: self.elements(otherwise),
            })),
            Shape::Clauses(clauses) => Item::Clauses(keep_all(clauses.iter().map(|clause| self.elements(clause)))),
            Shape::Item(item) => *item,
        };
        let mut spaced = false;
        match item {
            Item::Literal(text) => {
                let tight = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
                spaced = self.wants_space && !(text.len() == 1 && tight.contains(text));
                self.wants_space = !matches!(text, "<" | "(" | "{" | "[");
                self.after_punctuation = !is_bare_word(text);
            }
            Item::Space => {
                self.wants_space = false;
                self.after_punctuation &= !self.space_is_word;
            }
            Item::AttrDict { .. } | Item::PropDict => self.after_punctuation = false,
            Item::Newline | Item::Group(_) | Item::Clauses(_) | Item::Slot(_, crate::schema::AttrStyle::Presence) => {}
            _ => {
                spaced = self.wants_space || !self.after_punctuation;
                (self.wants_space, self.after_punctuation) = (true, false);
            }
        }
        Some(Element { spaced, item })
    }
}
