//! `--verify-diagnostics`: comments that say which errors a file must give.

use std::ops::Range;

use regex_lite::Regex;

use crate::{Error, Loc, Source};

struct Expectation {
    level: &'static str,
    line: Option<u32>,
    pattern: Result<Regex, regex_lite::Error>,
    text: &'static str,
    loc: Loc,
}

/// The text as a pattern. With `-re`, what is in `{{…}}` is a regular expression.
fn pattern(text: &str, has_regex: bool) -> Result<Regex, regex_lite::Error> {
    let piece = |piece: &str| match piece.split_once("}}").filter(|_| has_regex) {
        Some((regex, plain)) => format!("(?:{regex}){}", regex_lite::escape(plain)),
        None => regex_lite::escape(piece),
    };
    Regex::new(&if has_regex { text.split("{{").map(piece).collect() } else { piece(text) })
}

fn expectations(source: &'static Source, range: Range<usize>) -> Vec<Expectation> {
    let syntax =
        Regex::new(r"expected-(error|note|remark|warning)(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}");
    let syntax = syntax.expect("the expression is valid");
    let text = &source.text()[range.clone()];
    let found: Vec<_> = syntax
        .captures_iter(text)
        .filter_map(|parts| Some((source.loc(range.start + parts.get(0)?.start()), parts)))
        .collect();
    let lines: rustc_hash::FxHashSet<u32> = found.iter().filter_map(|(loc, _)| Some(loc.position()?.line)).collect();
    let expectation = |(loc, parts): &(Loc, regex_lite::Captures<'static>)| {
        let (own, part) = (loc.position()?.line, |index| parts.get(index).map(|part| part.as_str()));
        let line = match part(3) {
            None => Some(own),
            Some("unknown") => None,
            Some("above") => (1..own).rev().find(|line| !lines.contains(line)),
            Some("below") => (own..).find(|line| !lines.contains(line)),
            Some(offset) => own.checked_add_signed(offset.parse().ok()?),
        };
        Some(Expectation {
            level: part(1)?,
            line,
            pattern: pattern(part(4)?, part(2).is_some()),
            text: part(4)?,
            loc: *loc,
        })
    };
    found.iter().filter_map(expectation).collect()
}

/// An error for each expectation that was not met, and for each diagnostic that none expected. Notes need no comment.
pub(super) fn compare(source: &'static Source, range: Range<usize>, diagnostics: &[Error]) -> Vec<Error> {
    let (mut expected, mut mistakes) = (expectations(source, range), Vec::new());
    let notes = diagnostics.iter().flat_map(Error::notes).map(|(loc, message)| ("note", loc, message));
    for (level, loc, message) in diagnostics.iter().map(|it| (it.level(), it.loc(), it.message())).chain(notes) {
        let line = loc.position().map(|at| at.line);
        let fits = |one: &Expectation| {
            (one.level, one.line) == (level, line)
                && one.pattern.as_ref().is_ok_and(|pattern| pattern.is_match(message))
        };
        match expected.iter().position(fits) {
            Some(index) => drop(expected.remove(index)),
            None if level != "note" => mistakes.push(Error::new(loc, format!("unexpected {level}: {message}"))),
            None => {}
        }
    }
    let missed =
        |one: Expectation| Error::new(one.loc, format!("expected {} \"{}\" was not produced", one.level, one.text));
    mistakes.extend(expected.into_iter().map(missed));
    mistakes
}
