//! Whether any type, or any attribute, could meet several constraints at once.
//!
//! Constraints tell things apart only by what they mention. So it is enough to try each kind, width and exact text
//! that they mention, and one more of each that they do not.

use itertools::{Itertools, iproduct};
use terrace_ods::schema::{Primitive, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Answer {
    No,
    Maybe,
    Yes,
}

impl From<bool> for Answer {
    fn from(holds: bool) -> Self {
        if holds { Answer::Yes } else { Answer::No }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Type,
    Attr,
}

/// Beyond this many trials, constraints are taken to overlap.
const MOST_TRIALS: usize = 20_000;
const INTEGER: &str = "builtin.integer";
const FLOAT: &str = "builtin.float";
const SCALARS: [&str; 4] = [INTEGER, FLOAT, "builtin.index", "builtin.none"];

/// A type or attribute, as far as it is known.
#[derive(Clone, Copy, Default)]
struct Sample {
    kind: Option<&'static str>,
    width: Option<i64>,
    signedness: Option<&'static str>,
    /// Set for a type that a constraint spells out. The others stand for types that none does.
    text: Option<&'static str>,
}

impl Sample {
    fn spelled(text: &'static str) -> Sample {
        let digits = text.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
        let (prefix, width) = (&text[..text.len() - digits.len()], digits.parse().ok());
        let (kind, signedness) = match (prefix, width) {
            ("i", Some(_)) => (Some(INTEGER), Some("signless")),
            ("si", Some(_)) => (Some(INTEGER), Some("signed")),
            ("ui", Some(_)) => (Some(INTEGER), Some("unsigned")),
            ("f" | "bf", Some(_)) => (Some(FLOAT), None),
            ("index", _) => (Some("builtin.index"), None),
            ("none", _) => (Some("builtin.none"), None),
            _ => (None, None),
        };
        Sample { kind, width: width.filter(|_| kind.is_some()), signedness, text: Some(text) }
    }

    fn is_scalar(&self) -> bool {
        self.kind.is_some_and(|kind| SCALARS.contains(&kind))
    }
}

#[derive(Default)]
struct Mentions {
    kinds: Vec<&'static str>,
    numbers: Vec<i64>,
    texts: Vec<&'static str>,
    looks_inside: bool,
}

impl Mentions {
    fn add(&mut self, term: &Term) {
        match *term {
            Term::Type(text) => self.texts.push(text),
            Term::Int(number) => self.numbers.push(number),
            Term::Apply(Primitive::Is, &[_, Term::Str(kind)]) => self.kinds.push(kind),
            Term::Apply(primitive, args) => {
                self.looks_inside |= matches!(primitive, Primitive::ElementType | Primitive::TypeOf);
                args.iter().for_each(|arg| self.add(arg));
            }
            _ => {}
        }
    }

    fn samples(&self) -> Vec<Sample> {
        let widths = || self.numbers.iter().copied().chain([i64::MAX]).unique().map(Some);
        let mut samples = self.texts.iter().unique().map(|text| Sample::spelled(text)).collect_vec();
        for kind in self.kinds.iter().copied().chain([INTEGER, FLOAT, "another kind"]).unique() {
            let sample = Sample { kind: Some(kind), ..Sample::default() };
            match kind {
                INTEGER => samples.extend(
                    iproduct!(widths(), ["signless", "signed", "unsigned"].map(Some))
                        .map(|(width, signedness)| Sample { width, signedness, ..sample }),
                ),
                FLOAT => samples.extend(widths().map(|width| Sample { width, ..sample })),
                _ => samples.push(sample),
            }
        }
        samples
    }
}

/// A sample, with the elements of a shaped type or the type of an attribute.
#[derive(Clone, Copy)]
struct Trial {
    subject: Subject,
    this: Sample,
    inner: Option<Sample>,
}

impl Trial {
    fn part(self, term: &Term) -> Option<Trial> {
        let inner = |outer: Trial| Some(Trial { subject: Subject::Type, this: outer.inner?, inner: None });
        match *term {
            Term::This => Some(self),
            Term::Apply(Primitive::TypeOf, [of]) => {
                self.part(of).and_then(|of| if of.subject == Subject::Attr { inner(of) } else { Some(of) })
            }
            Term::Apply(Primitive::ElementType, [of]) => {
                let of = self.part(of).filter(|of| of.subject == Subject::Type)?;
                if of.this.is_scalar() { Some(of) } else { inner(of) }
            }
            _ => None,
        }
    }

    fn ty(self, term: &Term) -> Option<Sample> {
        self.part(term).filter(|part| part.subject == Subject::Type).map(|part| part.this)
    }

    fn test(self, term: &Term) -> Option<bool> {
        let Term::Apply(primitive, args) = *term else {
            return if let Term::Bool(holds) = *term { Some(holds) } else { None };
        };
        let answers = || args.iter().map(|arg| self.test(arg).map_or(Answer::Maybe, Answer::from));
        let known = |answer: Answer| (answer != Answer::Maybe).then_some(answer == Answer::Yes);
        match (primitive, args) {
            (Primitive::And, _) => known(answers().min().unwrap_or(Answer::Yes)),
            (Primitive::Or, _) => known(answers().max().unwrap_or(Answer::No)),
            (Primitive::Not, [inner]) => Some(!self.test(inner)?),
            (Primitive::With, [subject, inner]) => self.part(subject)?.test(inner),
            (Primitive::Is, [subject, Term::Str(kind)]) => Some(self.part(subject)?.this.kind? == *kind),
            (Primitive::Equal, [subject, Term::Type(text)]) => match self.ty(subject)?.text {
                Some(own) if own == *text => Some(true),
                // Two texts may spell one type, unless one is a scalar's.
                Some(own) => (Sample::spelled(own).is_scalar() || Sample::spelled(text).is_scalar()).then_some(false),
                None => Some(false),
            },
            (Primitive::Equal, [Term::Apply(Primitive::BitWidth, [subject]), Term::Int(width)]) => {
                Some(self.ty(subject)?.width? == *width)
            }
            (
                Primitive::Equal,
                [Term::Apply(Primitive::Field, [subject, Term::Str("signedness")]), Term::Str(wanted)],
            ) => Some(self.ty(subject)?.signedness? == *wanted),
            _ => None,
        }
    }
}

/// False only if it is certain that nothing meets all of `terms`.
pub(crate) fn overlap(subject: Subject, terms: &[&Term]) -> bool {
    if terms.iter().filter(|term| ***term != Term::Bool(true)).all_equal() {
        return true;
    }
    let mut mentions = Mentions::default();
    terms.iter().for_each(|term| mentions.add(term));
    let samples = mentions.samples();
    let inner = if mentions.looks_inside { samples.iter().copied().map(Some).collect() } else { vec![None] };
    samples.len() * inner.len() > MOST_TRIALS
        || iproduct!(samples, inner)
            .any(|(this, inner)| terms.iter().all(|term| Trial { subject, this, inner }.test(term) != Some(false)))
}
