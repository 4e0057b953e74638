//! The pest parser, a light view of its tree, and its errors in the user's words.

use itertools::Itertools;
use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::{Pair, Pairs};

use super::Result;
use crate::diagnostic::Diagnostic;
use crate::source::Span;

#[derive(pest_derive::Parser)]
#[grammar = "tablegen/grammar.pest"]
struct Grammar;

/// A node of the parse tree. `base` is where the parsed text begins among all the text read.
#[derive(Clone)]
pub(super) struct Node {
    pair: Pair<'static, Rule>,
    base: usize,
}

/// A node's children, without keywords and closing punctuation.
pub(super) struct Children {
    pairs: Pairs<'static, Rule>,
    base: usize,
    peeked: Option<Node>,
}

impl Node {
    pub fn rule(&self) -> Rule {
        self.pair.as_rule()
    }

    pub fn text(&self) -> &'static str {
        self.pair.as_str()
    }

    /// The node's span, less the space that pest skips before an absent optional part.
    pub fn span(&self) -> Span {
        let span = self.pair.as_span();
        let start = self.base + span.start();
        Span::new(start, start + span.as_str().trim_end().len())
    }

    pub fn children(self) -> Children {
        Children { pairs: self.pair.into_inner(), base: self.base, peeked: None }
    }

    /// The part of a statement to point at: its name, or else its first parent, or else its keyword.
    pub fn headline(&self) -> Span {
        let mut first = self.clone().children().next();
        if let Some(parents) = first.take_if(|node| node.rule() == Rule::parents) {
            first = parents.children().next().and_then(|parent| parent.children().next());
        }
        match first {
            Some(node) if matches!(node.rule(), Rule::name | Rule::identifier) => node.span(),
            _ => {
                let start = self.base + self.pair.as_span().start();
                Span::new(start, start + self.text().bytes().take_while(u8::is_ascii_lowercase).count())
            }
        }
    }

    /// The name that a statement plainly defines.
    pub fn defined_name(&self) -> Option<&'static str> {
        let named = matches!(self.rule(), Rule::def | Rule::class | Rule::multiclass | Rule::defvar);
        let name = self.clone().children().next().filter(|_| named)?;
        matches!(name.rule(), Rule::name | Rule::identifier).then(|| name.text().trim_end())
    }
}

impl Iterator for Children {
    type Item = Node;

    fn next(&mut self) -> Option<Node> {
        use Rule::*;
        let is_noise = |rule| {
            matches!(rule, semicolon | equals | close_angle | close_brace | close_bracket | close_paren | EOI)
                || (kw_assert..=kw_then).contains(&rule)
        };
        self.peeked.take().or_else(|| {
            let pair = self.pairs.find(|pair| !is_noise(pair.as_rule()))?;
            Some(Node { pair, base: self.base })
        })
    }
}

impl Children {
    /// The next child, which the grammar guarantees.
    pub fn one(&mut self) -> Node {
        self.next().expect("the grammar requires this child")
    }

    pub fn peek(&mut self) -> Option<Rule> {
        if self.peeked.is_none() {
            self.peeked = self.next();
        }
        self.peeked.as_ref().map(Node::rule)
    }

    pub fn take_if(&mut self, rule: Rule) -> Option<Node> {
        if self.peek() == Some(rule) { self.peeked.take() } else { None }
    }
}

pub(super) fn parse(text: &'static str, base: usize) -> Result<Children> {
    match Grammar::parse(Rule::file, text) {
        Ok(mut pairs) => Ok(Node { pair: pairs.next().expect("`file` matched"), base }.children()),
        Err(error) => Err(explain(error, text, base).into()),
    }
}

fn explain(error: pest::error::Error<Rule>, text: &str, base: usize) -> Diagnostic {
    let (InputLocation::Pos(mut at) | InputLocation::Span((mut at, _))) = error.location;
    let ErrorVariant::ParsingError { positives, .. } = error.variant else {
        return Diagnostic::error(Span::new(base + at, base + at + 1), "statements are nested too deeply");
    };
    let before = text[..at].trim_end();
    // A closer that is missing at the end of a line belongs to that line.
    let ends_line = text[before.len()..at].contains('\n') || at == text.len();
    if ends_line && (positives.contains(&Rule::semicolon) || at == text.len()) {
        at = before.len();
    }
    let mut expected = positives.iter().filter_map(|rule| describe(*rule)).unique().join(" or ");
    if expected.is_empty() {
        expected.push_str("something else here");
    }
    let diagnostic = Diagnostic::error(Span::new(base + at, base + at + 1), format!("expected {expected}"));
    let block = before.rfind("[{").zip(before.rfind("}]")).and_then(|(open, close)| before.get(open + 2..close));
    match block {
        Some(code) if code.matches('[').count() > code.matches(']').count() => {
            diagnostic.help("`}]` ends a code block, even inside Rust such as `vec![S{a}]`: write `} ]` there")
        }
        _ => diagnostic,
    }
}

fn describe(rule: Rule) -> Option<&'static str> {
    use Rule::*;
    Some(match rule {
        semicolon => "`;`",
        equals => "`=`",
        close_angle => "`,` or `>`",
        close_brace => "`}`",
        close_bracket => "`,` or `]`",
        close_paren => "`,` or `)`",
        kw_in => "`in`",
        kw_then => "`then`",
        body | braces => "`{` or `;`",
        identifier | parent => "a name",
        variable => "a `$name`",
        type_name | declaration => "a type",
        value | dag_item | range | ranges => "a value",
        assignment => "a field's name",
        file | EOI | block | def => "a statement, such as `def` or `class`",
        _ => return None,
    })
}
