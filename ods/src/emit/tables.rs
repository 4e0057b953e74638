//! Schema values as the expressions that make them.

use std::fmt::Debug;

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::Emitter;
use super::text::{ident, lex};
use crate::model::{Directive, Snippet, snake_case};
use crate::schema::{
    Argument, AttrStyle, Constraint, Effects, Element, EnumSchema, Item, Link, OpFormat, OpSchema, ParamKind, Presence,
    Term, ValueGroup,
};

pub(super) fn option(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(|| quote!(None), |value| quote!(Some(#value)))
}

pub(super) fn index(index: impl Into<usize>) -> Literal {
    Literal::usize_unsuffixed(index.into())
}

/// A variant that holds only numbers and truths, which `Debug` writes as Rust does.
fn variant(ty: &str, value: impl Debug) -> TokenStream {
    lex(&format!("__s::{ty}::{value:?}"))
}

impl Emitter<'_> {
    pub(super) fn slice<T>(&mut self, items: &[T], mut each: impl FnMut(&mut Self, &T) -> TokenStream) -> TokenStream {
        let items = items.iter().map(|item| each(self, item));
        quote!(&[#(#items),*])
    }

    /// The expression for a term, for use in [`Emitter::add_hidden`].
    pub fn term(&mut self, term: &Term) -> TokenStream {
        match *term {
            Term::Str(text) => quote!(__s::Term::Str(#text)),
            Term::Type(text) => quote!(__s::Term::Type(#text)),
            Term::Attr(text) => quote!(__s::Term::Attr(#text)),
            Term::Apply(primitive, args) => {
                let (primitive, args) = (variant("Primitive", primitive), self.slice(args, Self::term));
                quote!(__s::Term::Apply(#primitive, #args))
            }
            Term::Native(link, args) => {
                let (function, args) = (self.native(link), self.slice(args, Self::term));
                let mut native = quote!(&__d::NativeFn(#function));
                if let Some(key) = link.get().and_then(Snippet::key) {
                    native = self.findable(&key, function);
                }
                quote!(__s::Term::Native(__s::Link(#native), #args))
            }
            plain => variant("Term", plain),
        }
    }

    /// A snippet that is compiled once, and that a loaded dialect can find if it uses the same constraint.
    fn findable(&mut self, key: &str, function: TokenStream) -> TokenStream {
        let is_new = !self.shared.contains_key(key);
        let native = self.share(key.to_owned(), quote!(__d::NativeFn), |_| quote!(__d::NativeFn(#function)));
        if is_new {
            let entry = quote!(__d::submit! { __d::Entry::Snippet(#key, #native) });
            self.statics.insert(super::stable_name("ENTRY", key), entry);
        }
        native
    }

    fn native(&mut self, link: Link) -> TokenStream {
        let snippet: &Snippet = link.get().expect("the model links each native term to its snippet");
        let bindings = snippet.params.iter().enumerate().map(|(position, (name, ty))| {
            let (name, ty) = (ident(&format!("_{name}")), lex(ty));
            quote!(let #name: #ty = __args[#position].get();)
        });
        let uses_ir = snippet.code.text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == "ir");
        let ir = uses_ir
            .then(|| if snippet.mutates { quote!(let ir = __scope.ir_mut();) } else { quote!(let ir = __scope.ir();) });
        let (returns, body) = (snippet.returns.map(lex).into_iter(), self.block(snippet.code));
        quote!(|__scope, __args| { #(#bindings)* #ir __d::IntoDatum::into_datum((|| #(-> #returns)* { #body })()) })
    }

    pub(super) fn condition(&mut self, Constraint { summary, holds }: &Constraint) -> TokenStream {
        let holds = self.term(holds);
        quote!(__s::Constraint { summary: #summary, holds: #holds })
    }

    /// A reference to a static that is written once, however many tables use it. `key` tells values apart.
    fn share(&mut self, key: String, ty: TokenStream, write: impl FnOnce(&mut Self) -> TokenStream) -> TokenStream {
        if !self.shared.contains_key(&key) {
            let value = write(self);
            let name = super::stable_name("SHARED", &format!("{ty} {value}"));
            self.statics.insert(name.clone(), quote!(static #name: #ty = #value;));
            self.shared.insert(key.clone(), name);
        }
        let name = &self.shared[&key];
        quote!(&#name)
    }

    /// A slice that ops of one class are likely to have in common, which then costs the compiler only once.
    fn shared_slice<T>(&mut self, ty: &str, items: &[T], each: fn(&mut Self, &T) -> TokenStream) -> TokenStream {
        if items.is_empty() {
            return quote!(&[]);
        }
        let (ty, count, items) = (ident(ty), items.len(), items.iter().map(|item| each(self, item)));
        let array = quote!([#(#items),*]);
        self.share(array.to_string(), quote!([__s::#ty; #count]), |_| array)
    }

    pub(super) fn constraint(&mut self, constraint: &'static Constraint) -> TokenStream {
        self.share(format!("{constraint:p}"), quote!(__s::Constraint), |this| this.condition(constraint))
    }

    pub(super) fn enum_schema(&mut self, schema: &'static EnumSchema) -> TokenStream {
        let EnumSchema { name, cases, separator } = schema;
        self.share(format!("{schema:p}"), quote!(__s::EnumSchema), |_| {
            let (cases, separator) = (cases.iter().map(|(text, value)| quote!((#text, #value))), option(*separator));
            quote!(__s::EnumSchema { name: #name, cases: &[#(#cases),*], separator: #separator })
        })
    }

    pub(super) fn param_kind(&mut self, kind: &ParamKind) -> TokenStream {
        let (name, argument) = match *kind {
            ParamKind::Type(name) => (quote!(Type), option(name)),
            ParamKind::Attr(name) => (quote!(Attr), option(name)),
            ParamKind::Enum(schema) => (quote!(Enum), self.enum_schema(schema)),
            ParamKind::List(element) => {
                let element = self.param_kind(element);
                (quote!(List), quote!(&#element))
            }
            plain => return variant("ParamKind", plain),
        };
        quote!(__s::ParamKind::#name(#argument))
    }

    pub(super) fn elements(&mut self, elements: &[Element], in_op: bool) -> TokenStream {
        self.slice(elements, |this, Element { spaced, item }| {
            let item = this.item(item, in_op);
            quote!(__s::Element { spaced: #spaced, item: #item })
        })
    }

    fn item(&mut self, item: &Item, in_op: bool) -> TokenStream {
        let values = |values| variant("Values", values);
        let (name, arguments) = match *item {
            Item::Literal(text) => (quote!(Literal), vec![quote!(#text)]),
            Item::Operands(group) => (quote!(Operands), vec![values(group)]),
            Item::Types(group, name) => (quote!(Types), vec![values(group), option(name)]),
            Item::FunctionalType(inputs, results) => (quote!(FunctionalType), vec![values(inputs), values(results)]),
            Item::Slot(slot, style) => (quote!(Slot), vec![quote!(#slot), self.style(style)]),
            Item::Params(indices) => (quote!(Params), vec![quote!(&[#(#indices),*])]),
            Item::Struct(indices) => (quote!(Struct), vec![quote!(&[#(#indices),*])]),
            Item::Clauses(clauses) => (quote!(Clauses), vec![self.slice(clauses, |this, it| this.elements(it, in_op))]),
            Item::Group(group) => {
                let (anchor, inverted) = (self.item(&group.anchor, in_op), group.inverted);
                let (then, otherwise) = (self.elements(group.then, in_op), self.elements(group.otherwise, in_op));
                (
                    quote!(Group),
                    vec![
                        quote!(&__s::Group { anchor: #anchor, inverted: #inverted, then: #then, otherwise: #otherwise }),
                    ],
                )
            }
            Item::Custom(link, arguments) => {
                let table = self.slice(arguments, |this, argument| {
                    let (Argument::Bound(item) | Argument::Ref(item)) = argument;
                    let item = this.item(item, in_op);
                    if matches!(argument, Argument::Ref(_)) {
                        quote!(__s::Argument::Ref(#item))
                    } else {
                        quote!(__s::Argument::Bound(#item))
                    }
                });
                (quote!(Custom), vec![self.directive(link, arguments, in_op), table])
            }
            plain => return variant("Item", plain),
        };
        quote!(__s::Item::#name(#(#arguments),*))
    }

    fn style(&mut self, style: AttrStyle) -> TokenStream {
        match style {
            AttrStyle::Stripped(name) => quote!(__s::AttrStyle::Stripped(#name)),
            AttrStyle::Opening(token) => quote!(__s::AttrStyle::Opening(#token)),
            AttrStyle::Untyped(ty) => quote!(__s::AttrStyle::Untyped(#ty)),
            AttrStyle::Bracketed(ty) => quote!(__s::AttrStyle::Bracketed(#ty)),
            AttrStyle::Keyword(schema, ty) => {
                let schema = self.enum_schema(schema);
                quote!(__s::AttrStyle::Keyword(#schema, #ty))
            }
            plain => variant("AttrStyle", plain),
        }
    }

    fn directive(&mut self, link: Link, arguments: &[Argument], in_op: bool) -> TokenStream {
        let Directive { name, span } = *link.get().expect("the model links each custom directive to its name");
        let [parse, print] = ["parse", "print"].map(|verb| ident(&format!("{verb}_{}", snake_case(name))));
        let references = arguments.iter().filter(|argument| matches!(argument, Argument::Ref(_))).count();
        let given = |count: usize| (0..count).map(|position| quote!(args[#position].get()));
        let (refs, all) = (given(references), given(arguments.len()));
        let bound: Vec<_> = (references..arguments.len()).map(|position| ident(&format!("bound{position}"))).collect();
        let kind = if in_op { quote!(Op) } else { quote!(Data) };
        let directive = self.blamed(
            span,
            quote!(__d::Directive::#kind {
                parse: |p, args| #parse(p, #(#refs),*).map(|(#(#bound),*)| ::std::vec![#(__d::IntoDatum::into_datum(#bound)),*]),
                print: |p, args| #print(p, #(#all),*),
            }),
        );
        quote!(__s::Link(&#directive))
    }

    fn value_group(&mut self, group: &ValueGroup) -> TokenStream {
        let (name, arity, constraint) = (group.name, variant("Arity", group.arity), self.constraint(group.constraint));
        let inferred = option(group.inferred.map(|term| self.term(&term)));
        quote!(__s::ValueGroup { name: #name, arity: #arity, constraint: #constraint, inferred: #inferred })
    }

    fn op_format(&mut self, OpFormat { elements, inferred, shown }: OpFormat) -> TokenStream {
        let elements = self.elements(elements, true);
        let inferred = self.slice(inferred, |this, (values, term)| {
            let (values, term) = (variant("Values", values), this.term(term));
            quote!((#values, #term))
        });
        quote!(__s::OpFormat { elements: #elements, inferred: #inferred, shown: &[#(#shown),*] })
    }

    pub(super) fn op_schema(&mut self, schema: &OpSchema) -> TokenStream {
        let OpSchema { name, parents, .. } = schema;
        let traits = schema.traits.bits();
        let (operands, results) = (
            self.shared_slice("ValueGroup", schema.operands, Self::value_group),
            self.shared_slice("ValueGroup", schema.results, Self::value_group),
        );
        let slots = self.shared_slice("Slot", schema.slots, |this, slot| {
            let (name, constraint) = (slot.name, this.constraint(slot.constraint));
            let presence = match slot.presence {
                Presence::Default(text) => quote!(__s::Presence::Default(#text)),
                Presence::OptionalDefault(text) => quote!(__s::Presence::OptionalDefault(#text)),
                plain => variant("Presence", plain),
            };
            quote!(__s::Slot { name: #name, constraint: #constraint, presence: #presence })
        });
        let regions = self.slice(schema.regions, |this, region| {
            let (name, variadic, constraint) = (region.name, region.variadic, this.constraint(region.constraint));
            quote!(__s::RegionGroup { name: #name, variadic: #variadic, constraint: #constraint })
        });
        let successors = self.slice(schema.successors, |_, successor| {
            let (name, variadic) = (successor.name, successor.variadic);
            quote!(__s::SuccessorGroup { name: #name, variadic: #variadic })
        });
        let conditions = self.shared_slice("Constraint", schema.conditions, Self::condition);
        let (terminator, default_dialect) = (option(schema.implicit_terminator), option(schema.default_dialect));
        let effects = match schema.effects {
            Effects::Unknown => quote!(Unknown),
            Effects::Known(effects) => {
                let effects = self.slice(effects, |_, effect| {
                    let (kind, on) = (variant("EffectKind", effect.kind), variant("EffectTarget", effect.on));
                    quote!(__s::Effect { kind: #kind, on: #on })
                });
                quote!(Known(#effects))
            }
        };
        let format = option(schema.format.map(|format| {
            let format = self.op_format(format);
            let shared = self.share(format.to_string(), quote!(__s::OpFormat), |_| format);
            quote!(*#shared)
        }));
        quote!(__s::OpSchema {
            name: #name, traits: __s::Traits::from_bits_retain(#traits), operands: #operands, results: #results,
            slots: #slots, regions: #regions, successors: #successors, conditions: #conditions, parents: &[#(#parents),*],
            implicit_terminator: #terminator, default_dialect: #default_dialect, effects: __s::Effects::#effects,
            format: #format, ..__s::OpSchema::EMPTY
        })
    }
}
