//! The ways to make an op: by name through its builder, in order through `create`, and the spec's own.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Emitter;
use super::op::Conversion;
use super::tables::index;
use super::text::{Names, docs, ident};
use crate::model::{Access, ArgumentKind, Hook, Op, Parameter};
use crate::schema::{Arity, Presence, ValueGroup};

/// A method of the builder, which takes `value`.
struct Setter {
    name: Ident,
    ty: TokenStream,
    body: TokenStream,
    /// Whether `create` takes it too.
    required: bool,
}

/// How a group of `item`s is given, and that `value` as a slice.
fn group_of(arity: Arity, item: TokenStream) -> (TokenStream, TokenStream) {
    match arity {
        Arity::One => (item, quote!(&[value])),
        Arity::Optional => (quote!(Option<#item>), quote!(value.as_slice())),
        Arity::Variadic => (quote!(&[#item]), quote!(value)),
        Arity::Nested(_) => (quote!(&[&[#item]]), quote!(value)),
    }
}

impl Emitter<'_> {
    pub(super) fn op_builders(&mut self, op: &Op) {
        let (name, builder) = (ident(op.rust_name), format_ident!("{}Builder", ident(op.rust_name)));
        let successors = op.successors.len();
        self.add_public(
            docs(&[&format!("The parts of a `{}`, given by name.", op.schema.name)]),
            quote!(#[must_use] pub struct #builder(::terrace::OpState, [::terrace::List<::terrace::Block>; #successors]);),
        );
        let setters = self.setters(op);
        let methods = setters.iter().map(|Setter { name, ty, body, .. }| {
            quote!(#[inline] pub fn #name(mut self, value: #ty) -> Self { #body; self })
        });
        let (names, types): (Vec<_>, Vec<_>) =
            setters.iter().filter(|it| it.required).map(|it| (&it.name, &it.ty)).unzip();
        let mut constructors = Vec::new();
        if !op.record.flag("skipDefaultBuilders") || self.model.is_foreign(op.record.site) {
            constructors.push(quote! {
                /// Makes the op at the cursor.
                #[inline] #[track_caller]
                pub fn create(ir: &mut ::terrace::Ir, #(#names: #types),*) -> Self { Self::builder() #(.#names(#names))* .build(ir) }
            });
            if let [ValueGroup { arity: Arity::One, .. }] = op.schema.results {
                constructors.push(quote! {
                    /// Makes the op at the cursor, and gives its result.
                    #[inline] #[track_caller]
                    pub fn emit(ir: &mut ::terrace::Ir, #(#names: #types),*) -> ::terrace::Value { Self::create(ir, #(#names),*).0.result(ir, 0) }
                });
            }
        }
        for custom in &op.builders {
            let (name, (names, types), body) =
                (ident(&custom.name), self.parameters(&custom.parameters), self.block(custom.body));
            constructors.push(quote!(pub fn #name(ir: &mut ::terrace::Ir, #(#names: #types),*) -> Self { #body }));
        }
        let link = (successors > 0).then(|| quote!(self.0.successors = self.1.into_iter().flatten().collect();));
        self.add_hidden(quote! {
            impl #builder {
                #(#methods)*
                /// Makes the op at the cursor.
                #[inline] #[track_caller]
                pub fn build(mut self, ir: &mut ::terrace::Ir) -> #name { #link #name(ir.insert(self.0)) }
            }
            impl #name {
                #[inline]
                pub fn builder() -> #builder {
                    #builder(::terrace::OpState::new(<Self as __d::OpType>::def()), [const { ::terrace::List::new_const() }; #successors])
                }
                #(#constructors)*
            }
        });
    }

    /// The names and types of a function's parameters. The names are the spec's own, since its code uses them.
    pub(super) fn parameters(&mut self, parameters: &[Parameter]) -> (Vec<Ident>, Vec<TokenStream>) {
        parameters.iter().map(|parameter| (ident(parameter.name), self.placement.place_type(parameter.ty))).unzip()
    }

    /// In the order in which `create` takes them.
    fn setters(&mut self, op: &Op) -> Vec<Setter> {
        let (mut names, mut setters) = (Names::without(["build", "ir"]), Vec::new());
        for argument in &op.arguments {
            let (ty, body, required) = match argument.kind {
                ArgumentKind::Operand(group) => {
                    let arity = op.schema.operands[group as usize].arity;
                    let ((ty, values), group) = (group_of(arity, quote!(::terrace::Value)), index(group));
                    let method =
                        if let Arity::Nested(_) = arity { quote!(set_nested_operands) } else { quote!(set_operands) };
                    (ty, quote!(self.0.#method(#group, #values)), true)
                }
                ArgumentKind::Slot(slot) if op.holds_sizes(slot) => continue,
                ArgumentKind::Slot(slot) => {
                    let (attribute, slot) = (&op.attributes[slot as usize], index(slot));
                    let Conversion { ty, to_attr, .. } = self.conversion(attribute);
                    let body = match attribute.access {
                        Access::Unit => quote!(if value { self.0.set_slot(#slot, __d::attr("unit")); }),
                        _ => quote!(self.0.set_slot(#slot, #to_attr)),
                    };
                    (ty, body, attribute.slot.presence == Presence::Required)
                }
            };
            let name = match (argument.variable.name, argument.kind) {
                ("", ArgumentKind::Operand(group)) => names.take(&format!("operand{group}")),
                (name, _) => names.take(name),
            };
            setters.push(Setter { name, ty, body, required });
        }
        for (position, successor) in op.schema.successors.iter().enumerate() {
            let (ty, blocks) =
                group_of(if successor.variadic { Arity::Variadic } else { Arity::One }, quote!(::terrace::Block));
            let name = names.take(if successor.name.is_empty() { "successor" } else { successor.name });
            setters.push(Setter {
                name,
                ty,
                body: quote!(self.1[#position] = ::terrace::List::from_slice(#blocks)),
                required: true,
            });
        }
        if !op.regions.is_empty() {
            let (name, ty) = (names.take("regions"), quote!(&[::terrace::Region]));
            setters.push(Setter { name, ty, body: quote!(self.0.regions = value.into()), required: false });
        }
        let results = op.schema.results.iter().enumerate().map(|(position, result)| {
            let stem = match result.name {
                _ if op.results.len() == 1 => "result".to_owned(),
                "" => format!("result{position}"),
                name => name.to_owned(),
            };
            let name = names.take(&format!("{stem}_type{}", if result.arity == Arity::Variadic { "s" } else { "" }));
            let (ty, types) = group_of(result.arity, quote!(::terrace::Type));
            let required = result.inferred.is_none() && !op.has_hook(Hook::InferTypes);
            Setter { name, ty, body: quote!(self.0.set_results(#position, #types)), required }
        });
        results.chain(setters).collect()
    }
}
