//! A type's or attribute's struct, table, constructors and accessors.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::tables::option;
use super::text::{Names, docs, ident, lex, record_docs};
use crate::model::{Data, Hook, ParamType};
use crate::schema::{DataSchema, ParamSchema};
use crate::tablegen::Record;

impl Emitter<'_> {
    pub(super) fn data(&mut self, record: &'static Record, data: &Data) {
        let name = ident(data.rust_name);
        let (entry, sigil, wrap) =
            if data.is_type { (quote!(Type), '!', quote!(type_type)) } else { (quote!(Attr), '#', quote!(attr_type)) };
        let raw = quote!(::terrace::#entry);
        let item = quote!(#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)] pub struct #name(#raw););
        self.add_public(record_docs(&format!("{sigil}{}", data.schema.name), record), item);

        let schema = self.data_schema(&data.schema);
        let hook = |&(hook, span)| match hook {
            Hook::Syntax => {
                let thunks = [("parse", quote!(parse_data::<#name, _>)), ("print", quote!(print_data::<#name, _>))];
                self.hook(&name, "DataSyntax", span, &thunks)
            }
            _ => self.hook(&name, "VerifyData", span, &[("verify", quote!(verify_data::<#name, _>))]),
        };
        let hooks: Vec<_> = data.hooks.iter().map(hook).collect();
        let interfaces = self.implementations(&name, &data.interfaces);

        let mut taken =
            Names::without(["get", "try_get"].into_iter().chain(data.builders.iter().map(|builder| &*builder.name)));
        let (mut methods, mut names, mut types, mut values) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (position, param) in data.params.iter().enumerate() {
            let (name, docs) = (taken.take(param.schema.name), docs(&[param.summary]));
            let (takes, gives) = (self.param_type(param.ty, false), self.param_type(param.ty, true));
            let (takes, gives, value) = match (param.schema.optional, param.ty) {
                (true, ParamType::List(_)) => (takes, gives, quote!(Some(#name).filter(|list| !list.is_empty()))),
                (true, _) => (quote!(Option<#takes>), quote!(Option<#gives>), quote!(#name)),
                (false, _) => (takes, gives, quote!(#name)),
            };
            if record.flag("genAccessors") {
                methods.push(quote!(#docs #[inline] pub fn #name(self) -> #gives { __d::FromParam::from_param(self.0.params()[#position]) }));
            }
            names.push(name);
            types.push(takes);
            values.push(value);
        }
        for custom in &data.builders {
            let (name, (names, types), body) =
                (ident(&custom.name), self.parameters(&custom.parameters), self.block(custom.body));
            let returns = custom.returns.map_or(quote!(Self), |ty| self.placement.place_type(ty));
            methods.push(quote!(pub fn #name(#(#names: #types),*) -> #returns { #body }));
        }
        if !data.builders.iter().any(|custom| custom.name == "get") {
            methods.push(quote! {
                /// The one with these parameters, which must be valid.
                #[track_caller]
                pub fn get(#(#names: #types),*) -> Self { __d::valid(Self::try_get(#(#names),*)) }
            });
        }
        let table = self.static_name();
        self.add_hidden(quote! {
            static #table: __d::DataDef<#raw> = __d::DataDef::new(#schema, __d::DataHooks { #(#hooks)* ..__d::DataHooks::NONE }, #interfaces);
            __d::#wrap!(#name, #table);
            __d::submit! { __d::Entry::#entry(&#table) }
            impl #name {
                /// The one with these parameters, or why there is none.
                pub fn try_get(#(#names: #types),*) -> ::core::result::Result<Self, String> {
                    #table.get(&[#(__d::IntoParam::into_param(#values)),*]).map(Self)
                }
                #(#methods)*
            }
        });
        self.add_items(&name, &data.items);
    }

    /// The path of an enum's, type's or attribute's Rust type.
    pub(super) fn path_of(&self, record: &'static Record) -> TokenStream {
        self.path(record, record.str(if record.is_a("EnumInfo") { "className" } else { "cppClassName" }))
    }

    fn param_type(&self, ty: ParamType, owned: bool) -> TokenStream {
        match ty {
            ParamType::Plain(name) => lex(name),
            ParamType::Str if owned => quote!(&'static str),
            ParamType::Str => quote!(&str),
            ParamType::Defined(record) => self.path_of(record),
            ParamType::List(element) => {
                let element = self.param_type(*element, owned);
                if owned { quote!(Vec<#element>) } else { quote!(&[#element]) }
            }
        }
    }

    fn data_schema(&mut self, schema: &DataSchema) -> TokenStream {
        let params = self.slice(schema.params, |this, ParamSchema { name, kind, optional, default, constraint }| {
            let (kind, default, constraint) = (this.param_kind(kind), option(*default), option(constraint.map(|it| this.constraint(it))));
            quote!(__s::ParamSchema { name: #name, kind: #kind, optional: #optional, default: #default, constraint: #constraint })
        });
        let DataSchema { name, has_alias, is_verbatim, .. } = schema;
        let conditions = self.slice(schema.conditions, Self::condition);
        let (format, self_type) =
            (option(schema.format.map(|elements| self.elements(elements, false))), option(schema.self_type));
        quote!(__s::DataSchema { name: #name, params: #params, conditions: #conditions, format: #format, self_type: #self_type, has_alias: #has_alias, is_verbatim: #is_verbatim })
    }
}
