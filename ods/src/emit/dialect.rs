//! A dialect's struct and table.

use quote::quote;

use super::Emitter;
use super::text::{ident, record_docs};
use crate::model::Dialect;
use crate::schema::DialectSchema;
use crate::tablegen::Record;

impl Emitter<'_> {
    pub(super) fn dialect(&mut self, record: &'static Record, dialect: &Dialect) {
        let (owner, DialectSchema { name, summary, allows_unknown_ops, allows_unknown_types, allows_unknown_attrs }) =
            (ident(dialect.rust_name), dialect.schema);
        if !record.is_a("DeclaredInRust") {
            self.add_public(
                record_docs(name, record),
                quote!(#[derive(Clone, Copy, Debug, PartialEq, Eq)] pub struct #owner;),
            );
        }
        let thunks = [("materialize_constant", quote!(materialize_constant::<#owner>))];
        let materializer = dialect.materializer.map(|span| self.hook(&owner, "MaterializeConstant", span, &thunks));
        let thunks = [("verify_attr", quote!(verify_attr::<#owner>))];
        let attr_verifier = dialect.attr_verifier.map(|span| self.hook(&owner, "VerifyAttrs", span, &thunks));
        let (interfaces, table) = (self.implementations(&owner, &dialect.interfaces), self.static_name());
        self.add_hidden(quote! {
            static #table: __d::DialectDef = __d::DialectDef::new(
                __s::DialectSchema { name: #name, summary: #summary, allows_unknown_ops: #allows_unknown_ops,
                    allows_unknown_types: #allows_unknown_types, allows_unknown_attrs: #allows_unknown_attrs },
                __d::DialectHooks { #materializer #attr_verifier ..__d::DialectHooks::NONE },
                #interfaces,
            );
            impl __d::DialectType for #owner { fn def() -> &'static __d::DialectDef { &#table } }
            impl Default for #owner { fn default() -> Self { Self } }
            __d::submit! { __d::Entry::Dialect(&#table) }
        });
        self.add_items(&owner, &dialect.items);
    }
}
