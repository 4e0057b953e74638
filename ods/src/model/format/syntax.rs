//! The tree of a format string.

use std::ops::Range;

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pair;

use crate::diagnostic::Diagnostic;
use crate::model::Model;
use crate::source::Span;
use crate::tablegen::Value;

/// How deep groups and directives may nest.
const DEPTH: usize = 32;

#[derive(pest_derive::Parser)]
#[grammar = "model/format/grammar.pest"]
struct Grammar;

pub(super) struct Node {
    pub kind: Kind,
    pub span: Span,
    /// Marked with `^`.
    pub anchor: bool,
}

pub(super) enum Kind {
    Literal(&'static str),
    Variable(&'static str),
    String,
    Group(Vec<Node>, Vec<Node>),
    /// `name<label>(arguments)`, where each argument is a run of elements.
    Directive {
        name: &'static str,
        label: Option<&'static str>,
        arguments: Vec<Vec<Node>>,
    },
}

pub(super) fn parse(model: &Model, format: Value) -> Result<Vec<Node>, Box<Diagnostic>> {
    let text = format.str().unwrap_or("");
    let outside_literals = text.split('`').step_by(2).flat_map(str::chars);
    let mut depths = outside_literals.scan(0usize, |depth, c| {
        *depth = (*depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        Some(*depth)
    });
    if depths.any(|depth| depth > DEPTH) {
        return Err(Diagnostic::error(format.span, format!("a format may nest at most {DEPTH} deep")).into());
    }
    let place = |range: Range<usize>| model.span_within(format, range);
    match Grammar::parse(Rule::format, text) {
        Ok(mut pairs) => Ok(pairs.next().map_or_else(Vec::new, |pair| elements(pair, &place))),
        Err(error) => {
            let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
            let wanted = |rule| matches!(&error.variant, ErrorVariant::ParsingError { positives, .. } if positives.contains(&rule));
            let message = match text[at..].chars().next() {
                _ if wanted(Rule::question) => "an optional group ends with `?`".to_owned(),
                Some('`') => "this literal has no closing backquote".to_owned(),
                None => "the format ends before a `)`".to_owned(),
                Some(c) if c.is_alphabetic() => "this directive needs arguments in parentheses".to_owned(),
                Some(c) => format!("unexpected `{c}` in the format: a literal is written between backquotes"),
            };
            Err(Diagnostic::error(place(at..text.ceil_char_boundary(at + 1)), message).into())
        }
    }
}

fn elements(pair: Pair<'static, Rule>, place: &dyn Fn(Range<usize>) -> Span) -> Vec<Node> {
    let node = |element: Pair<'static, Rule>| {
        let mut parts = element.into_inner();
        let (pair, anchor) = (parts.next()?, parts.next().is_some());
        let (rule, text, start) = (pair.as_rule(), pair.as_str().trim_end(), pair.as_span().start());
        let (runs, words): (Vec<_>, Vec<_>) = pair.into_inner().partition(|part| part.as_rule() == Rule::elements);
        let mut runs = runs.into_iter().map(|run| elements(run, place));
        let kind = match rule {
            Rule::literal => Kind::Literal(&text[1..text.len() - 1]),
            Rule::variable => Kind::Variable(&text[1..]),
            Rule::group => Kind::Group(runs.next()?, runs.next().unwrap_or_default()),
            Rule::directive => {
                let label = words.get(1).filter(|word| word.as_rule() == Rule::word).map(Pair::as_str);
                Kind::Directive { name: words.first()?.as_str(), label, arguments: runs.collect() }
            }
            _ => Kind::String,
        };
        Some(Node { kind, span: place(start..start + text.len()), anchor })
    };
    pair.into_inner().filter_map(node).collect()
}
