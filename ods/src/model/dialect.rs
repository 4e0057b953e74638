//! Dialects.

use super::{Code, Implemented, Model, Subject};
use crate::schema::DialectSchema;
use crate::source::Span;
use crate::tablegen::Record;

#[derive(Clone, Debug)]
pub struct Dialect {
    pub rust_name: &'static str,
    pub schema: DialectSchema,
    /// Where the constant materializer is asked for.
    pub materializer: Option<Span>,
    pub interfaces: Vec<Implemented>,
    pub items: Vec<Code>,
}

const UNSUPPORTED: [&str; 5] = [
    "hasCanonicalizer",
    "hasOperationAttrVerify",
    "hasOperationInterfaceFallback",
    "hasRegionArgAttrVerify",
    "hasRegionResultAttrVerify",
];

impl Model<'_> {
    pub(super) fn read_dialect(&mut self, record: &'static Record) -> Option<Dialect> {
        let name = record.str("name");
        self.check_word(record, "name", "name");
        if name.contains('.') {
            self.error(record.span_of("name"), "a dialect's name cannot hold a `.`, which ends it in an op's name");
        }
        if record.is_a("DialectNamed") {
            return None;
        }
        for field in UNSUPPORTED.iter().filter(|field| record.flag(field)) {
            self.error(record.span_of(field), format!("a dialect's `{field}` is not supported"));
        }
        let mut interfaces = Vec::new();
        for value in record.list("interfaces") {
            self.implement(*value, Subject::Dialect, &mut interfaces);
        }
        interfaces.iter_mut().for_each(|implemented| implemented.by_user = true);
        let (summary, allows_unknown_ops) = (record.str("summary").trim(), record.flag("allowsUnknownOps"));
        Some(Dialect {
            rust_name: record.name.replace('_', "").leak(),
            schema: DialectSchema { name, summary, allows_unknown_ops },
            materializer: record.flag("hasConstantMaterializer").then(|| record.span_of("hasConstantMaterializer")),
            interfaces,
            items: self.extra_items(record),
        })
    }
}
