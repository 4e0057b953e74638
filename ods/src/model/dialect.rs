//! Dialects.

use super::{Code, Implemented, Model, Subject};
use crate::diagnostic::Diagnostic;
use crate::schema::DialectSchema;
use crate::source::Span;
use crate::tablegen::Record;

#[derive(Clone, Debug)]
pub struct Dialect {
    pub rust_name: &'static str,
    pub schema: DialectSchema,
    /// Where the constant materializer is asked for.
    pub materializer: Option<Span>,
    /// Where the verifier of attributes is asked for.
    pub attr_verifier: Option<Span>,
    pub interfaces: Vec<Implemented>,
    pub items: Vec<Code>,
}

const UNSUPPORTED: [&str; 2] = ["hasCanonicalizer", "hasOperationInterfaceFallback"];
const ATTR_VERIFIERS: [&str; 3] = ["hasOperationAttrVerify", "hasRegionArgAttrVerify", "hasRegionResultAttrVerify"];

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
            let mistake = Diagnostic::error(record.span_of(field), format!("a dialect's `{field}` is not supported"));
            self.refuse_or_skip(mistake, &format!("`{field}`"), "the same on each op");
        }
        let (mut interfaces, rust_name) = (Vec::new(), &*record.name.replace('_', "").leak());
        for value in record.list("interfaces") {
            self.implement(*value, Subject::Dialect, rust_name, &mut interfaces);
        }
        interfaces.iter_mut().for_each(|implemented| implemented.by_user = true);
        let (summary, allows_unknown_ops) = (record.str("summary").trim(), record.flag("allowsUnknownOps"));
        // C++ reads the types and attributes of such a dialect by hand, and its spec need not declare them.
        let [allows_unknown_types, allows_unknown_attrs] =
            ["useDefaultTypePrinterParser", "useDefaultAttributePrinterParser"]
                .map(|field| self.is_lenient() && !record.flag(field));
        let mut hook = |fields: &[&str], name: &str| {
            let field = fields.iter().find(|field| record.flag(field))?;
            let item = format!("impl {name} for {rust_name}");
            Some(record.span_of(field)).filter(|span| self.has_rust(*span, &format!("`{field}`"), item))
        };
        Some(Dialect {
            rust_name,
            schema: DialectSchema { name, summary, allows_unknown_ops, allows_unknown_types, allows_unknown_attrs },
            materializer: hook(&["hasConstantMaterializer"], "MaterializeConstant"),
            attr_verifier: hook(&ATTR_VERIFIERS, "VerifyAttrs"),
            interfaces,
            items: self.extra_items(record),
        })
    }
}
