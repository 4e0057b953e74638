//! Changes to a text that often leave it valid, and some that do not.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "0", "1", "1", "2", "3", "7", "-1", "-2", "?", "63", "64", "65", "255", "2147483648", "4294967295", "4294967296",
    "9223372036854775807", "-9223372036854775808", "18446744073709551616", "0x7FC00000", "1.0e400", "-0.0",
];
const SCALARS: &[&str] = &[
    "i0",
    "i1",
    "i3",
    "i8",
    "i32",
    "i64",
    "i128",
    "si8",
    "ui32",
    "index",
    "f4E2M1FN",
    "f8E5M2",
    "bf16",
    "f16",
    "f32",
    "f64",
    "f80",
    "f128",
    "none",
    "complex<f32>",
    "vector<f32>",
    "vector<2xi8>",
    "vector<[4]xf32>",
    "!llvm.ptr",
];
const ODDITIES: &[&str] =
    &["\0", "é", "\u{1F600}", "\\", "\"", "\r", "\n", "\t", "\u{feff}", "/*", "//", "[{", "}]", "#", "`", "^"];

/// Words, numbers, sizes and marks, which together are the whole text.
pub fn tokens(text: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let run = |holds: fn(char) -> bool| after.find(|next| !holds(next)).unwrap_or(after.len());
        let more = match first {
            '`' => after.find('`').map_or(0, |end| end + 1),
            '-' => usize::from(after.starts_with('>')),
            '0'..='9' => run(|next| next.is_ascii_digit() || next == '.'),
            ' ' | '\n' => run(|next| next == ' ' || next == '\n'),
            'x' => 0,
            'a'..='z' | 'A'..='Z' | '%' | '@' | '#' | '!' | '^' | '$' => {
                run(|next| next.is_ascii_alphanumeric() || next == '_' || next == '.')
            }
            _ => 0,
        };
        tokens.push(&rest[..first.len_utf8() + more]);
        rest = &after[more..];
    }
    tokens
}

/// Tokens of one class can often stand for each other.
fn class(token: &str) -> &str {
    match token.as_bytes()[0] {
        b'0'..=b'9' | b'?' => "number",
        _ if SCALARS.contains(&token) => "scalar",
        b'%' | b'@' | b'#' | b'!' | b'^' | b'$' | b'`' => &token[..1],
        b'A'..=b'Z' => "name",
        b'a'..=b'z' => token.split_once('.').map_or("word", |(dialect, _)| dialect),
        b' ' | b'\n' => "space",
        _ => "mark",
    }
}

pub struct Mutator {
    pub seeds: Vec<String>,
    classes: HashMap<String, Vec<String>>,
}

impl Mutator {
    pub fn new(seeds: Vec<String>) -> Self {
        let known = seeds.iter().flat_map(|seed| tokens(seed)).chain(SCALARS.iter().copied()).unique();
        let mut classes = known.map(|token| (class(token).to_owned(), token.to_owned())).into_group_map();
        classes.insert("number".to_owned(), NUMBERS.iter().map(|number| number.to_string()).collect());
        Mutator { seeds, classes }
    }

    pub fn seed(&self, rng: &mut Rng) -> &str {
        rng.choice(&self.seeds).unwrap()
    }

    /// A few changes. If `is_gentle`, only those that keep the syntax.
    pub fn mutate(&self, rng: &mut Rng, text: &str, is_gentle: bool) -> String {
        let rounds = *rng.choice(&[1, 1, 1, 1, 2, 2, 3, 6]).unwrap();
        (0..rounds).fold(text.to_owned(), |text, _| match rng.usize(..if is_gentle { 4 } else { 7 }) {
            _ if text.trim().is_empty() => text,
            0..3 => self.substitute(rng, &text, is_gentle),
            3 => self.rearrange(rng, text.split_inclusive('\n').collect(), |seed| seed.split_inclusive('\n').collect()),
            4 | 5 => self.rearrange(rng, tokens(&text), tokens),
            _ => {
                let (before, after) = text.split_at(text.floor_char_boundary(rng.usize(..text.len())));
                [before, rng.choice(ODDITIES).unwrap(), if rng.u8(..4) == 0 { "" } else { after }].concat()
            }
        })
    }

    /// Puts a token in place of one of its class: once, in a stretch, or everywhere.
    fn substitute(&self, rng: &mut Rng, text: &str, is_gentle: bool) -> String {
        let mut tokens = tokens(text);
        let is_open =
            |token: &&str| class(token) != "space" && !(is_gentle && ["mark", "word"].contains(&class(token)));
        let Some(at) = rng.choice(tokens.iter().positions(is_open).collect_vec()) else { return text.to_owned() };
        let (old, kind) = (tokens[at], class(tokens[at]));
        let near = tokens.iter().copied().filter(|token| class(token) == kind && *token != old).collect_vec();
        let far = self.classes.get(kind).and_then(|known| rng.choice(known)).map_or(old, String::as_str);
        let new = if kind == "%" || rng.bool() { rng.choice(near).unwrap_or(far) } else { far };
        let stretch = match rng.u8(..4) {
            0 => at..tokens.len().min(at + 40),
            1 | 2 if kind != "%" => 0..tokens.len(),
            _ => at..at + 1,
        };
        tokens[stretch].iter_mut().filter(|token| **token == old).for_each(|token| *token = new);
        tokens.concat()
    }

    /// Drops, repeats or moves a few of the parts, or brings in some from another seed.
    fn rearrange<'a>(&'a self, rng: &mut Rng, mut parts: Vec<&'a str>, split: fn(&str) -> Vec<&str>) -> String {
        let stretch = |rng: &mut Rng, count: usize| {
            let start = rng.usize(..count);
            start..count.min(start + *rng.choice(&[1, 1, 1, 2, 3, 8]).unwrap())
        };
        let own = stretch(rng, parts.len());
        let (at, added) = match rng.u8(..4) {
            0 => (own.start, parts.drain(own).take(0).collect()),
            1 => (own.start, parts[own].to_vec()),
            2 => (rng.usize(..=parts.len() - own.len()), parts.drain(own).collect()),
            _ => {
                let other = split(self.seed(rng));
                (own.start, other[stretch(rng, other.len())].to_vec())
            }
        };
        parts.splice(at..at, added);
        parts.concat()
    }
}
