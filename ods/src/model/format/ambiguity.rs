//! Refuses formats whose output could be read in more than one way.
//!
//! The parser looks one token ahead and takes whatever it can. So what an element may go on to take, when it is absent
//! or finished, must not be able to come after it.

use super::{Piece, Shape, Vocabulary};
use crate::diagnostic::Diagnostic;
use crate::model::Model;
use crate::model::names::is_bare_word;
use crate::schema::{EnumSchema, Item};
use crate::source::Span;

/// A class of tokens that something starts with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    Literal(&'static str),
    Value,
    Block,
    Symbol,
    Number,
    String,
    Type,
    /// Any attribute, and so also any type, number, string or symbol.
    Attribute,
    /// An attribute that is not an array, a dictionary or a type.
    Constant,
}

impl Token {
    pub(super) fn cases(of: &EnumSchema) -> Vec<Token> {
        of.cases
            .iter()
            .filter(|(spelling, _)| is_bare_word(spelling))
            .map(|(spelling, _)| Token::Literal(spelling))
            .chain([Token::String])
            .collect()
    }

    fn covers(self, other: Token) -> bool {
        match (self, other) {
            (Token::Type, Token::Literal(text)) => {
                let is_scalar = ["i", "si", "ui", "f", "bf"]
                    .iter()
                    .any(|prefix| text.strip_prefix(prefix).is_some_and(|bits| bits.parse::<u32>().is_ok()));
                is_scalar
                    || matches!(text, "(" | "index" | "none" | "tensor" | "memref" | "vector" | "tuple" | "complex")
            }
            (Token::Number, Token::Literal(text)) => text == "-",
            (
                Token::Attribute,
                Token::Literal("[" | "{" | "-" | "true" | "false" | "unit" | "dense" | "array" | "loc"),
            ) => true,
            (Token::Attribute, Token::Symbol | Token::Number | Token::String) => true,
            (Token::Attribute, _) => matches!(other, Token::Attribute | Token::Constant) || Token::Type.covers(other),
            (Token::Constant, Token::Number | Token::String | Token::Literal("true" | "false" | "dense")) => true,
            _ => self == other,
        }
    }

    fn describe(self) -> String {
        match self {
            Token::Literal(text) => return format!("`{text}`"),
            Token::Value => "an operand",
            Token::Block => "a successor",
            Token::Symbol => "a symbol",
            Token::Number => "a number",
            Token::String => "a string",
            Token::Type => "a type",
            Token::Attribute | Token::Constant => "an attribute",
        }
        .to_owned()
    }
}

/// How an item is read.
#[derive(Clone, Debug, Default)]
pub(super) struct Reading {
    pub first: Vec<Token>,
    pub may_be_empty: bool,
    /// What it would take after the text that it printed.
    pub continues: Vec<Token>,
}

impl Reading {
    pub(super) fn of(first: impl Into<Vec<Token>>) -> Self {
        Reading { first: first.into(), ..Reading::default() }
    }

    pub(super) fn optional(self, may_be_empty: bool) -> Self {
        Reading { may_be_empty: self.may_be_empty || may_be_empty, ..self }
    }

    pub(super) fn then(mut self, punctuation: &'static str) -> Self {
        self.continues.push(Token::Literal(punctuation));
        self
    }
}

/// The tokens that may come next, each with the element that prints it.
type Next = Vec<(Token, Span)>;

pub(super) fn check(model: &mut Model, vocabulary: &dyn Vocabulary, pieces: &[Piece]) {
    Walk { model, vocabulary }.run(pieces, Next::new(), None);
}

struct Walk<'a, 'r> {
    model: &'a mut Model<'r>,
    vocabulary: &'a dyn Vocabulary,
}

impl Walk<'_, '_> {
    /// Checks `pieces` from the last, and gives what may come first. `present` is known to be printed.
    fn run(&mut self, pieces: &[Piece], after: Next, present: Option<Item>) -> Next {
        pieces.iter().rev().fold(after, |next, piece| self.piece(piece, next, present))
    }

    fn piece(&mut self, piece: &Piece, next: Next, present: Option<Item>) -> Next {
        match &piece.shape {
            Shape::Glue | Shape::Item(Item::Space | Item::Newline) => next,
            Shape::Item(Item::Literal(text)) => vec![(Token::Literal(text), piece.span)],
            // Only its author knows what a custom directive reads.
            Shape::Item(Item::Custom(..)) => Next::new(),
            &Shape::Item(item) => {
                let reading = self.vocabulary.reading(item);
                let is_present = match (item, present) {
                    (Item::Types(values, _), Some(Item::Operands(anchor))) => values == anchor,
                    _ => present == Some(item),
                };
                let may_be_empty = reading.may_be_empty && (!is_present || reading.first.is_empty());
                let taken = reading.continues.iter().chain(reading.first.iter().filter(|_| may_be_empty));
                self.refuse(piece.span, taken.copied(), &next);
                let first = reading.first.iter().map(|token| (*token, piece.span));
                merge(first.collect(), if may_be_empty { next } else { Next::new() })
            }
            Shape::Group { anchor, inverted, then, otherwise } => {
                let taken = self.run(then, next.clone(), Some(*anchor).filter(|_| !inverted));
                let skipped = self.run(otherwise, next, Some(*anchor).filter(|_| *inverted));
                self.refuse(piece.span, taken.iter().map(|(token, _)| *token), &skipped);
                merge(taken, skipped)
            }
            Shape::Clauses(clauses) => {
                let mut after = next;
                for clause in clauses.iter().rev() {
                    let keyword = self.run(&clause[..1], Next::new(), None);
                    self.refuse(clause[0].span, keyword.iter().map(|(token, _)| *token), &after);
                    after = merge(keyword, after);
                }
                for clause in clauses {
                    let mut variables = clause.iter().filter_map(|piece| match piece.shape {
                        Shape::Item(item @ (Item::Operands(_) | Item::Slot(..) | Item::Region(_))) => Some(item),
                        _ => None,
                    });
                    let only = variables.next().filter(|_| variables.next().is_none());
                    self.run(clause, after.clone(), only);
                }
                after
            }
        }
    }

    fn refuse(&mut self, span: Span, mut taken: impl Iterator<Item = Token>, next: &Next) {
        let clash = taken.find_map(|mine| next.iter().find(|(other, _)| mine.covers(*other) || other.covers(mine)));
        if let Some((token, source)) = clash {
            let message = format!(
                "the format is ambiguous: {} that comes after this would be read as part of it",
                token.describe()
            );
            let help = match token {
                Token::Literal("{") => "use `attr-dict-with-keyword`, or put a keyword between them",
                _ => "put a keyword or brackets between them",
            };
            self.model.report(Diagnostic::error(span, message).help(help).note(*source, "it is printed here").own());
        }
    }
}

fn merge(mut first: Next, more: Next) -> Next {
    let fresh: Next = more.into_iter().filter(|(token, _)| first.iter().all(|(known, _)| known != token)).collect();
    first.extend(fresh);
    first
}
