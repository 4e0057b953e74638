//! A pass's struct, options and registration.

use quote::quote;

use super::Emitter;
use super::text::{docs, ident, record_docs};
use crate::model::Pass;
use crate::schema::{Anchor, PassOption, PassSchema};
use crate::tablegen::Record;

impl Emitter<'_> {
    pub(super) fn pass(&mut self, record: &'static Record, pass: &Pass) {
        let PassSchema { argument, summary, anchor, options, statistics, dependent_dialects } = pass.schema;
        let name = ident(pass.rust_name);
        let fields: Vec<_> = pass.options.iter().map(|option| ident(&option.name)).collect();
        let counters: Vec<_> = pass.statistics.iter().map(|name| ident(name)).collect();
        let (counter_names, counter_notes): (Vec<_>, Vec<_>) = statistics.iter().copied().unzip();
        if !record.is_a("DeclaredInRust") {
            let types = pass.options.iter().map(|option| {
                let ty = self.placement.place_type(option.ty);
                if option.is_list { quote!(Vec<#ty>) } else { ty }
            });
            let notes = options.iter().map(|option| docs(&[option.description]));
            let counter_docs = counter_notes.iter().map(|note| docs(&[note]));
            let item = quote! {
                #[derive(Clone)]
                #[non_exhaustive]
                pub struct #name { #(#notes pub #fields: #types,)* #(#counter_docs pub #counters: ::terrace::define::Statistic,)* }
            };
            self.add_public(record_docs(&format!("--{argument}"), record), item);
        }
        if let Some(conversion) = &pass.conversion {
            self.conversion_pass(record, &name, conversion);
        }
        let anchor = match anchor {
            Anchor::Any => quote!(Any),
            Anchor::Op(name) => quote!(Op(#name)),
            Anchor::Interface(name) => quote!(Interface(#name)),
        };
        let defaults = options.iter().map(|option| match option.default {
            "" => quote!(Default::default()),
            text => quote!(__d::valid(__d::FromOption::from_option(#text))),
        });
        let rows = options.iter().map(|PassOption { argument, description, default }| {
            quote!(__s::PassOption { argument: #argument, description: #description, default: #default })
        });
        let (positions, table) = (0..fields.len(), self.static_name());
        let create = self.blamed(record.site, quote!(|| Box::new(<#name as Default>::default())));
        self.add_hidden(quote! {
            static #table: __s::PassSchema = __s::PassSchema {
                argument: #argument, summary: #summary, anchor: __s::Anchor::#anchor, options: &[#(#rows),*],
                statistics: &[#((#counter_names, #counter_notes)),*], dependent_dialects: &[#(#dependent_dialects),*],
            };
            impl Default for #name {
                fn default() -> Self { Self { #(#fields: #defaults,)* #(#counters: Default::default(),)* } }
            }
            impl __d::PassType for #name {
                fn schema(&self) -> &'static __s::PassSchema { &#table }
                fn set_option(&mut self, index: usize, text: &str) -> ::core::result::Result<(), String> {
                    match index {
                        #(#positions => __d::FromOption::from_option(text).map(|value| self.#fields = value),)*
                        _ => Err(::std::format!("there is no option {index}")),
                    }
                }
                fn statistics(&self) -> Vec<&__d::Statistic> { ::std::vec![#(&self.#counters),*] }
            }
            const _: () = {
                static __PASS: __d::PassDef = __d::PassDef { schema: &#table, create: #create };
                __d::submit! { __d::Entry::Pass(&__PASS) }
            };
        });
    }
}
