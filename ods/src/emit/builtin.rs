//! `TypeKind` and `AttrKind`, and a typed view of each of their builtin variants. Only the core has this code.

use heck::ToShoutySnakeCase;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Emitter;
use super::text::{docs, ident, lex};
use crate::model::Builtin;
use crate::tablegen::Record;

fn fields(builtin: &Builtin) -> Vec<Ident> {
    builtin.parameters.iter().map(|(parameter, _)| ident(parameter.name)).collect()
}

/// The variant with `parts` as its fields: their declarations, or the names that a pattern binds.
fn variant(record: &Record, parts: &[impl quote::ToTokens]) -> TokenStream {
    let name = ident(record.str("variant"));
    match parts {
        [] => quote!(#name),
        _ if record.flag("namedFields") => quote!(#name { #(#parts),* }),
        _ => quote!(#name(#(#parts),*)),
    }
}

fn builtin_docs(record: &Record) -> TokenStream {
    docs(&[record.str("description"), &format!("As in `{}`.", record.str("example"))])
}

impl Emitter<'_> {
    /// The enum of types or of attributes, whose handle is named `raw`.
    pub(super) fn builtin_kinds(&mut self, raw: &str) {
        let (raw, kind, def) = (ident(raw), format_ident!("{raw}Kind"), format_ident!("{raw}Def"));
        let own = self.model.builtins.iter().filter(|(record, it)| it.is_type == (raw == "Type") && self.owns(record));
        let own: Vec<_> = own.collect();
        if own.is_empty() {
            return;
        }
        let (mut variants, mut defs, mut lookups) = (Vec::new(), Vec::new(), Vec::new());
        for (record, builtin) in own {
            let (view, names) = (ident(record.str("rustName")), fields(builtin));
            let declare = |((parameter, _), name): (&(crate::model::Parameter, _), &Ident)| {
                let ty = lex(parameter.ty.text);
                if record.flag("namedFields") { quote!(#name: #ty) } else { ty }
            };
            let declared: Vec<_> = builtin.parameters.iter().zip(&names).map(declare).collect();
            let (docs, declaration, pattern) =
                (builtin_docs(record), variant(record, &declared), variant(record, &names));
            variants.push(quote!(#docs #declaration));
            defs.push(quote!(Self::#pattern => <#view>::def()));
            lookups.extend(
                names.iter().map(|name| quote!((Self::#pattern, stringify!(#name)) => __d::Stored::datum(#name))),
            );
            self.builtin_view(record, builtin, &raw, &kind);
        }
        self.add_public(
            docs(&[&format!("What a [`{raw}`] is made of.")]),
            quote! {
                #[derive(Clone, Debug, PartialEq, Eq, Hash)]
                #[non_exhaustive]
                pub enum #kind {
                    #(#variants,)*
                    /// One that a dialect declares.
                    Dialect(&'static ::terrace::define::#def, Box<[::terrace::define::Param]>),
                }
            },
        );
        self.add_hidden(quote! {
            impl #kind {
                #[inline]
                pub(crate) fn def(&self) -> &'static __d::#def {
                    use __d::{AttrType, TypeType};
                    match self { #(#defs,)* Self::Dialect(def, _) => def }
                }

                /// A parameter, as terms see it.
                pub(crate) fn parameter(&self, name: &str) -> Option<__d::Datum> {
                    match (self, name) {
                        #(#lookups,)*
                        (Self::Dialect(def, params), _) => def.parameter(params, name),
                        _ => None,
                    }
                }
            }
        });
    }

    fn builtin_view(&mut self, record: &Record, builtin: &Builtin, raw: &Ident, kind: &Ident) {
        let (view, pattern, name) = (ident(record.str("rustName")), variant(record, &fields(builtin)), &builtin.name);
        self.add_public(
            builtin_docs(record),
            quote!(#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)] pub struct #view(#raw);),
        );
        let mut items = Vec::new();
        for (parameter, constraint) in &builtin.parameters {
            let (field, ty) = (ident(parameter.name), parameter.ty.text);
            let (returns, value) = match ty.strip_prefix("Box<").and_then(|rest| rest.strip_suffix('>')) {
                Some(slice) => (lex(&format!("&'static {slice}")), quote!(#field)),
                None => (lex(ty), quote!(#field.clone())),
            };
            items.push(quote! {
                #[inline]
                pub fn #field(self) -> #returns { let #kind::#pattern = self.0.kind() else { unreachable!() }; #value }
            });
            if let Some(constraint) = constraint {
                let (name, constraint) = (ident(&parameter.name.to_shouty_snake_case()), self.constraint(constraint));
                items.push(quote!(pub(crate) const #name: &'static __s::Constraint = #constraint;));
            }
        }
        let (table, wrap) = (self.static_name(), if builtin.is_type { quote!(type_type) } else { quote!(attr_type) });
        self.add_hidden(quote! {
            static #table: __d::DataDef<#raw> = __d::DataDef::builtin(#name);
            __d::#wrap!(#view, #table);
            impl #view { #(#items)* }
        });
    }
}
