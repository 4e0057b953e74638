//! Conversion passes.

use itertools::Itertools;

use super::{Code, Model, Syntax};
use crate::tablegen::Record;

#[derive(Clone, Debug)]
pub struct Conversion {
    pub type_converter: Option<Code>,
    pub patterns: Option<Code>,
}

const LISTS: [&str; 5] = ["legalDialects", "illegalDialects", "legalOps", "illegalOps", "retypedOps"];

impl Model<'_> {
    pub(super) fn read_conversion(&mut self, record: &'static Record) -> Conversion {
        let listed = LISTS.into_iter().flat_map(|list| record.list(list).iter().map(move |value| (list, value)));
        for ((first, earlier), (second, value)) in listed.collect_vec().into_iter().tuple_combinations() {
            if let Some(twice) = value.record().filter(|it| first != second && Some(*it) == earlier.record()) {
                self.error(value.span, format!("`{}` is in both `{first}` and `{second}`", twice.name));
            }
        }
        let type_converter = self.optional_code(record, "typeConverter", Syntax::Body, &["_self"]);
        if type_converter.is_none() && !record.list("retypedOps").is_empty() {
            self.error(record.span_of("retypedOps"), "ops cannot be retyped without a `typeConverter`");
        }
        Conversion {
            type_converter,
            patterns: self.optional_code(record, "patterns", Syntax::Body, &["_self", "patterns"]),
        }
    }
}
