//! Enums.

use heck::{ToShoutySnakeCase, ToUpperCamelCase};

use super::names::{Namespace, is_bare_word};
use super::{Model, keep, keep_all};
use crate::schema::EnumSchema;
use crate::tablegen::Record;

#[derive(Clone, Debug)]
pub struct Enum {
    pub schema: &'static EnumSchema,
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub record: &'static Record,
    /// A variant's name, or for a bit enum a constant's.
    pub rust_name: String,
    pub value: u64,
}

/// The bits of a case, as wide as its enum.
pub(super) fn case_value(of: &Record, case: &Record) -> u64 {
    case.int("value") as u64 & u64::MAX >> (64 - of.int("bitwidth").clamp(1, 64))
}

impl Model<'_> {
    pub(super) fn read_enum(&mut self, record: &'static Record) -> Option<Enum> {
        let name = record.str("className");
        if name.is_empty() && record.anonymous {
            return None;
        }
        self.check_rust_name(name, record.span_of("className"));
        let separator = record.is_a("BitEnumBase").then(|| record.str("separator"));
        if separator.is_some_and(|separator| !matches!(separator.trim(), "|" | ",")) {
            self.error(record.span_of("separator"), "a bit enum's separator is `|` or `,`, with or without spaces");
        }
        let (width, listed) = (record.int("bitwidth").clamp(1, 64), record.list("enumerants"));
        if listed.is_empty() {
            self.own_error(record.span_of("enumerants"), format!("`{name}` has no cases"));
        }
        let [mut symbols, mut spellings, mut values] = <[Namespace; 3]>::default();
        let mut cases = Vec::new();
        for (case, span) in listed.iter().filter_map(|case| Some((case.record()?, case.span))) {
            let (symbol, spelling, value) = (case.str("symbol"), case.str("str"), case_value(record, case));
            let rust_name =
                if separator.is_some() { symbol.to_shouty_snake_case() } else { symbol.to_upper_camel_case() };
            self.check_rust_name(&rust_name, span);
            // MLIR lets two cases mean the same, which only a Rust enum cannot hold.
            let _ = (self.is_for_rust() || !self.is_lenient())
                && symbols.claim(self, &rust_name, span, || format!("two cases of `{name}` are named `{rust_name}`"))
                && spellings.claim(self, spelling, span, || format!("two cases of `{name}` are spelt `{spelling}`"))
                && (separator.is_some()
                    || values.claim(self, &value.to_string(), span, || {
                        format!("two cases of `{name}` have the value {value}")
                    }));
            if !(-(1i128 << width >> 1)..1 << width).contains(&case.int("value").into()) {
                self.own_error(span, format!("{} does not fit in the {width} bits of `{name}`", case.int("value")));
            }
            if separator.is_some() && !is_bare_word(spelling) {
                self.own_error(span, format!("a bit enum's case is spelt as one word, which {spelling:?} is not"));
            }
            cases.push(Case { record: case, rust_name, value });
        }
        let table = keep_all(cases.iter().map(|case| (case.record.str("str"), case.value)));
        Some(Enum { schema: keep(EnumSchema { name, cases: table, separator }), cases })
    }
}
