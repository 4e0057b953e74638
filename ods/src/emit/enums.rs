//! Enums, and sets of bits.

use quote::quote;

use super::Emitter;
use super::text::{docs, ident, record_docs};
use crate::model::Enum;
use crate::tablegen::Record;

impl Emitter<'_> {
    pub(super) fn enumeration(&mut self, record: &'static Record, definition: &Enum) {
        let (name, schema) = (ident(definition.schema.name), self.enum_schema(definition.schema));
        let is_derived = record.is_a("DeclaredInRust");
        let cases = &definition.cases;
        let names: Vec<_> = cases
            .iter()
            .map(|case| ident(if is_derived { case.record.str("symbol") } else { &case.rust_name }))
            .collect();
        let values: Vec<_> = cases.iter().map(|case| case.value).collect();
        let notes =
            cases.iter().map(|case| docs(&[&format!("`{}`", case.record.str("str")), case.record.str("description")]));
        let derives = quote!(#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]);
        let (item, bits, from_bits) = if definition.schema.separator.is_some() {
            let valid = values.iter().fold(0, |all, value| all | value);
            self.add_hidden(quote! {
                impl #name { #(#notes pub const #names: Self = Self(#values);)* }
                __d::bit_enum_type!(#name);
            });
            (
                quote!(#derives #[derive(Default)] pub struct #name(u64);),
                quote!(self.0),
                quote!((bits & !#valid == 0).then_some(Self(bits))),
            )
        } else {
            let item = quote!(#derives #[repr(u64)] pub enum #name { #(#notes #names = #values),* });
            (
                item,
                quote!(match self { #(Self::#names => #values),* }),
                quote!(match bits { #(#values => Some(Self::#names),)* _ => None }),
            )
        };
        if !is_derived {
            self.add_public(record_docs(definition.schema.name, record), item);
        }
        self.add_hidden(quote! {
            impl #name {
                /// The number that stands for it.
                #[inline] pub fn bits(self) -> u64 { #bits }
                #[inline] pub fn from_bits(bits: u64) -> Option<Self> { #from_bits }
            }
            __d::enum_type!(#name, #schema);
        });
    }
}
