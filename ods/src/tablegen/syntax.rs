//! The pest parser, a light view of its tree, and its errors in the user's words.

use bumpalo::Bump;
use itertools::Itertools;
use pest::error::{ErrorVariant, InputLocation};
use pest::{Parser, Token};

use super::Result;
use crate::diagnostic::Diagnostic;
use crate::source::Span;

#[derive(pest_derive::Parser)]
#[grammar = "tablegen/grammar.pest"]
struct Grammar;

/// A node of the parse tree.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    rule: Rule,
    /// Where it begins among all the text read.
    start: u32,
    text: &'static str,
    children: &'a [Node<'a>],
}

/// A node's children, without keywords and closing punctuation.
pub(super) struct Children<'a>(&'a [Node<'a>]);

impl<'a> Node<'a> {
    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn text(&self) -> &'static str {
        self.text
    }

    pub fn span(&self) -> Span {
        Span { start: self.start, end: self.start + self.text.len() as u32 }
    }

    pub fn children(self) -> Children<'a> {
        Children(self.children)
    }

    /// The part of a statement to point at: its name, or else its first parent, or else its keyword.
    pub fn headline(&self) -> Span {
        let mut first = self.children.first();
        if let Some(parents) = first.take_if(|node| node.rule == Rule::parents) {
            first = parents.children.first().and_then(|parent| parent.children.first());
        }
        match first {
            Some(node) if matches!(node.rule, Rule::name | Rule::identifier) => node.span(),
            _ => {
                let keyword = self.text.bytes().take_while(u8::is_ascii_lowercase).count();
                Span { start: self.start, end: self.start + keyword as u32 }
            }
        }
    }

    /// The name that a statement plainly defines.
    pub fn defined_name(&self) -> Option<&'static str> {
        let named = matches!(self.rule, Rule::def | Rule::class | Rule::multiclass | Rule::defvar);
        let name = self.children.first().filter(|_| named)?;
        matches!(name.rule, Rule::name | Rule::identifier).then_some(name.text)
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let [first, rest @ ..] = self.0 else { return None };
        self.0 = rest;
        Some(*first)
    }
}

impl<'a> Children<'a> {
    /// The next child, which the grammar guarantees.
    pub fn one(&mut self) -> Node<'a> {
        self.next().expect("the grammar requires this child")
    }

    pub fn peek(&self) -> Option<Rule> {
        if let [first, ..] = self.0 { Some(first.rule) } else { None }
    }

    pub fn take_if(&mut self, rule: Rule) -> Option<Node<'a>> {
        if matches!(self.0, [first, ..] if first.rule == rule) { self.next() } else { None }
    }
}

/// Parses one top-level statement at a time, which keeps pest's tokens and the tree small enough to stay in cache.
pub(super) struct Statements {
    text: &'static str,
    /// Where `text` begins among all the text read.
    base: usize,
    at: usize,
    nodes: Bump,
}

impl Statements {
    pub fn new(text: &'static str, base: usize) -> Self {
        Statements { text, base, at: 0, nodes: Bump::new() }
    }

    pub fn parse_next(&mut self) -> Result<Option<Node<'_>>> {
        use Rule::*;
        let rest = self.text[self.at..].trim_ascii_start();
        if rest.is_empty() {
            return Ok(None);
        }
        let base = self.base + self.text.len() - rest.len();
        let pairs = Grammar::parse(statement, rest).map_err(|error| explain(error, rest, base))?;
        self.nodes.reset();
        let (mut open, mut done) = (Vec::new(), Vec::new());
        for token in pairs.tokens() {
            let (rule, end) = match token {
                Token::Start { pos, .. } => {
                    open.push((pos.pos(), done.len()));
                    continue;
                }
                Token::End { rule, pos } => (rule, pos.pos()),
            };
            let (start, first_child) = open.pop().expect("tokens come in pairs");
            let is_closer =
                matches!(rule, semicolon | equals | close_angle | close_brace | close_bracket | close_paren);
            if !is_closer && !(kw_assert as u8..=kw_then as u8).contains(&(rule as u8)) {
                let children = &*self.nodes.alloc_slice_copy(&done[first_child..]);
                done.truncate(first_child);
                // pest counts the space that it skips before an optional part that turns out to be absent.
                done.push(Node {
                    rule,
                    start: (base + start) as u32,
                    text: rest[start..end].trim_ascii_end(),
                    children,
                });
            }
        }
        self.at = base - self.base + done[0].text.len();
        Ok(done.pop())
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
        block | def | kw_def => "a statement, such as `def` or `class`",
        _ => return None,
    })
}
