//! An op's struct, table and accessors.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Emitter;
use super::tables::{index, option};
use super::text::{Names, docs, ident, record_docs};
use crate::model::{Access, ArgumentKind, Attribute, Hook, Op, Variable};
use crate::schema::{Arity, Presence};
use crate::source::Span;
use crate::tablegen::Record;

/// An attribute's Rust type, and the conversions to and from the type that the slot holds.
pub(super) struct Conversion {
    /// As a builder takes it.
    pub ty: TokenStream,
    /// Makes an `Attr` of `value`.
    pub to_attr: TokenStream,
    /// What the slot is read as, and the method that then gives `ty`.
    wrapper: Option<TokenStream>,
}

fn variable_docs(what: &str, variable: &Variable) -> TokenStream {
    let own = variable.decorated.map_or("", |decorated| decorated.str("summary"));
    docs(&[&format!("The {what} `{}`: {}.", variable.name, variable.constraint.str("summary").trim()), own])
}

impl Emitter<'_> {
    pub(super) fn op(&mut self, record: &'static Record, op: &Op) {
        let name = ident(op.rust_name);
        let item = quote!(pub struct #name(::terrace::Op););
        self.add_public(record_docs(op.schema.name, record), item);

        let schema = self.op_schema(&op.schema);
        let hooks: Vec<_> = op.hooks.iter().map(|&(hook, span)| self.op_hook(&name, hook, span)).collect();
        let interfaces = self.implementations(&name, &op.interfaces);
        let reserved =
            ["create", "emit", "builder"].into_iter().chain(op.builders.iter().map(|builder| &*builder.name));
        let accessors = self.accessors(op, &mut Names::without(reserved));
        let table = self.static_name();
        self.add_hidden(quote! {
            static #table: __d::OpDef = __d::OpDef::new(#schema, __d::OpHooks { #(#hooks)* ..__d::OpHooks::NONE }, #interfaces);
            __d::op_type!(#name, #table);
            impl #name { #(#accessors)* }
        });
        self.op_builders(op);
        self.add_items(&name, &op.items);
        if let Some((path, input)) = op.macro_call {
            let call = self.placement.place(&format!("{{ {}!({name};", path.text), input, "); }");
            self.add_hidden(quote!(const _: () = #call;));
        }
    }

    /// Marks `owner` as asking for a hook, and gives the fields that hold its thunks.
    pub(super) fn hook(
        &mut self,
        owner: &Ident,
        marker: &str,
        span: Span,
        thunks: &[(&str, TokenStream)],
    ) -> TokenStream {
        let marker = format_ident!("{marker}Hook");
        self.add_hidden(
            quote!(#[diagnostic::do_not_recommend] impl __d::hook::Declares<__d::hook::#marker> for #owner {}),
        );
        let field = |(field, thunk): &(&str, TokenStream)| {
            let (field, thunk) = (ident(field), self.blamed(span, quote!(__d::hook::#thunk)));
            quote!(#field: Some(#thunk),)
        };
        thunks.iter().map(field).collect()
    }

    fn op_hook(&mut self, owner: &Ident, hook: Hook, span: Span) -> TokenStream {
        let fields: &[&str] = match hook {
            Hook::Verify => &["verify"],
            Hook::VerifyRegions => &["verify_regions"],
            Hook::Fold => &["fold"],
            Hook::Syntax => &["parse", "print"],
            Hook::Canonicalize => &["canonicalize"],
            Hook::InferTypes => &["infer_types"],
            Hook::Evaluate => &["evaluate"],
            Hook::ResultNames => &["result_name", "argument_name"],
        };
        let thunks: Vec<_> = fields
            .iter()
            .map(|field| (*field, ident(field)))
            .map(|(field, thunk)| (field, quote!(#thunk::<#owner>)))
            .collect();
        self.hook(owner, &format!("{hook:?}"), span, &thunks)
    }

    pub(super) fn conversion(&mut self, attribute: &Attribute) -> Conversion {
        let value_type = option(attribute.value_type.map(|ty| quote!(__d::ty(#ty))));
        let to_attr = quote!(__d::IntoAttr::into_attr(value, #value_type));
        let ty = match attribute.access {
            Access::Unit => quote!(bool),
            Access::Plain(ty) => self.placement.place_type(ty),
            Access::Enum(record) | Access::Data(record) => self.path_of(record),
            Access::WrappedEnum { attr, of } => {
                let wrapper = self.path_of(attr);
                return Conversion {
                    ty: self.path_of(of),
                    to_attr: quote!(#wrapper::get(value).into()),
                    wrapper: Some(wrapper),
                };
            }
        };
        Conversion { ty, to_attr, wrapper: None }
    }

    fn accessors(&mut self, op: &Op, names: &mut Names) -> Vec<TokenStream> {
        let mut methods = Vec::new();
        let mut getter = |what: &str, variable: &Variable, returns: TokenStream, body: TokenStream| {
            if !variable.name.is_empty() {
                let (docs, name) = (variable_docs(what, variable), names.take(variable.name));
                methods.push(quote!(#docs #[inline] #[track_caller] pub fn #name(self, ir: &::terrace::Ir) -> #returns { #body }));
            }
        };
        for (what, variables, groups) in
            [("operand", &op.operands, op.schema.operands), ("result", &op.results, op.schema.results)]
        {
            for (position, (variable, group)) in variables.iter().zip(groups).enumerate() {
                let (method, returns) = match group.arity {
                    Arity::One => (format_ident!("single_{what}"), quote!(::terrace::Value)),
                    Arity::Optional => (format_ident!("optional_{what}"), quote!(Option<::terrace::Value>)),
                    Arity::Variadic => (format_ident!("{what}_group"), quote!(::terrace::List<::terrace::Value>)),
                    Arity::Nested(_) => {
                        (format_ident!("nested_operands"), quote!(Vec<::terrace::List<::terrace::Value>>))
                    }
                };
                getter(what, variable, returns, quote!(self.0.#method(ir, #position)));
            }
        }
        let regions = op.regions.iter().zip(op.schema.regions.iter().map(|region| region.variadic));
        let successors = op.successors.iter().zip(op.schema.successors.iter().map(|successor| successor.variadic));
        for (what, ty, all) in [
            ("region", quote!(Region), Vec::from_iter(regions)),
            ("successor", quote!(Block), Vec::from_iter(successors)),
        ] {
            for (position, (variable, variadic)) in all.into_iter().enumerate() {
                let (one, many) = (ident(what), format_ident!("{what}s"));
                match variadic {
                    true => getter(
                        what,
                        variable,
                        quote!(::terrace::List<::terrace::#ty>),
                        quote!(self.0.#many(ir)[#position..].into()),
                    ),
                    false => getter(what, variable, quote!(::terrace::#ty), quote!(self.0.#one(ir, #position))),
                }
            }
        }
        for argument in &op.arguments {
            if let ArgumentKind::Slot(slot) = argument.kind {
                methods.push(self.attribute_accessors(&op.attributes[slot as usize], slot, &argument.variable, names));
            }
        }
        for derived in &op.derived {
            let (name, ty, body) =
                (names.take(derived.name), self.placement.place_type(derived.ty), self.block(derived.body));
            methods.push(quote!(pub fn #name(self, ir: &::terrace::Ir) -> #ty { let __op = self; #body }));
        }
        methods.extend(self.type_accessors(op, names));
        methods
    }

    /// `<name>_type`, for each operand or result that can have only a dialect's type.
    fn type_accessors(&self, op: &Op, names: &mut Names) -> Vec<TokenStream> {
        let sides = [("operand", &op.operands, op.schema.operands), ("result", &op.results, op.schema.results)];
        let mut methods = Vec::new();
        for (what, variables, groups) in sides {
            for (position, (variable, group)) in variables.iter().zip(groups).enumerate() {
                let base = variable.constraint.get("baseType").and_then(|base| base.record());
                let record = base.unwrap_or(variable.constraint);
                if variable.name.is_empty() || !self.model.data.contains_key(record) {
                    continue;
                }
                let (ty, method) = (self.path_of(record), format_ident!("{what}_group"));
                let types = quote!(self.0.#method(ir, #position).into_iter().map(|value| __d::exact_type(value, ir)));
                let (suffix, returns, body) = match group.arity {
                    Arity::One => {
                        let method = format_ident!("single_{what}");
                        ("type", ty, quote!(__d::exact_type(self.0.#method(ir, #position), ir)))
                    }
                    Arity::Optional => ("type", quote!(Option<#ty>), quote!(#types.next())),
                    _ => ("types", quote!(::terrace::List<#ty>), quote!(#types.collect())),
                };
                let docs = docs(&[&format!("The {suffix} of the {what} `{}`.", variable.name)]);
                let name = names.take(&format!("{}_{suffix}", variable.name));
                methods.push(quote!(#docs #[inline] #[track_caller] pub fn #name(self, ir: &::terrace::Ir) -> #returns { #body }));
            }
        }
        methods
    }

    fn attribute_accessors(
        &mut self,
        attribute: &Attribute,
        slot: u16,
        variable: &Variable,
        names: &mut Names,
    ) -> TokenStream {
        let (slot, docs, name) = (index(slot), variable_docs("attribute", variable), variable.name);
        let (getter, raw, setter) =
            (names.take(name), names.take(&format!("{name}_attr")), names.take(&format!("set_{name}")));
        let Conversion { ty, to_attr, wrapper } = self.conversion(attribute);
        let given = if let Access::Plain(code) = attribute.access
            && let Some(borrowed) = code.text.strip_prefix('&').filter(|rest| !rest.starts_with('\''))
        {
            super::text::lex(&format!("&'static {borrowed}"))
        } else {
            ty.clone()
        };
        let read = wrapper.as_ref().unwrap_or(&given);
        let unwrap = wrapper.iter().map(|_| quote!(.value()));
        let (returns, get, takes, set) = match (attribute.access, attribute.slot.presence) {
            (Access::Unit, _) => {
                (ty.clone(), quote!(self.0.slot(ir, #slot).is_some()), ty, quote!(value.then(|| __d::attr("unit"))))
            }
            (_, Presence::Optional) => (
                quote!(Option<#given>),
                quote!(Some(<#read as __d::FromAttr>::from_attr(self.0.slot(ir, #slot)?)? #(#unwrap)*)),
                quote!(Option<#ty>),
                quote!(value.map(|value| #to_attr)),
            ),
            _ => (
                given.clone(),
                quote!(__d::required::<#read>(self.0, ir, #slot) #(#unwrap)*),
                ty,
                quote!(Some(#to_attr)),
            ),
        };
        let (raw_returns, raw_get) = match attribute.slot.presence {
            Presence::Optional => (quote!(Option<::terrace::Attr>), quote!(self.0.slot(ir, #slot))),
            _ => (quote!(::terrace::Attr), quote!(__d::required(self.0, ir, #slot))),
        };
        quote! {
            #docs #[inline] #[track_caller] pub fn #getter(self, ir: &::terrace::Ir) -> #returns { #get }
            #[inline] #[track_caller] pub fn #raw(self, ir: &::terrace::Ir) -> #raw_returns { #raw_get }
            #[inline] pub fn #setter(self, ir: &mut ::terrace::Ir, value: #takes) { self.0.set_slot(ir, #slot, #set); }
        }
    }
}
