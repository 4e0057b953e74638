//! The model as Rust: structs and traits that users name, and static tables that the core interprets.

mod builtin;
mod conversion;
mod data;
mod dialect;
mod enums;
mod interface;
mod layout;
mod markdown;
mod op;
mod op_builder;
mod pass;
mod supplied;
mod tables;
mod text;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use indexmap::IndexMap;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

pub(crate) use self::interface::bounds as interface_bounds;
pub use self::layout::Layout;
pub use self::markdown::markdown;
pub use self::supplied::supplied_by;
use self::text::ident;
pub(crate) use self::text::{check_syntax, lex};
use crate::model::{Code, Model, Table};
use crate::source::Span;
use crate::tablegen::Record;

/// Where generated code goes, and how a user's own Rust gets into it.
pub trait Placement {
    /// The path of the module that has a definition's code, unless that code is to be generated now.
    fn module(&self, record: &Record) -> Option<String>;

    /// Tokens for `before`, `code` and `after`, which together are one expression. The compiler should report
    /// a mistake in them at `code.span`.
    fn place(&mut self, before: &str, code: Code, after: &str) -> TokenStream {
        lex(&format!("{before}{}\n{after}", code.text))
    }

    /// Tokens for a type.
    fn place_type(&mut self, ty: Code) -> TokenStream {
        lex(ty.text)
    }
}

/// Generates every definition that is not Terrace's own into one piece of code.
pub struct Inline<'a>(pub &'a Model<'a>);

impl Placement for Inline<'_> {
    fn module(&self, record: &Record) -> Option<String> {
        self.0.reader.sources.is_library(record.site).then(|| "::terrace".to_owned())
    }
}

/// Writes the code for a model that has no mistakes.
pub struct Emitter<'a> {
    pub model: &'a Model<'a>,
    placement: &'a mut dyn Placement,
    /// What users name.
    public: Vec<TokenStream>,
    /// Tables and impls, which share one anonymous scope.
    hidden: Vec<TokenStream>,
    /// The statics that tables share, by their names.
    statics: IndexMap<Ident, TokenStream>,
    /// The names of those statics, by the address or text of what they hold.
    shared: IndexMap<String, Ident>,
}

impl<'a> Emitter<'a> {
    pub fn new(model: &'a Model<'a>, placement: &'a mut dyn Placement) -> Self {
        Emitter {
            model,
            placement,
            public: Vec::new(),
            hidden: Vec::new(),
            statics: IndexMap::new(),
            shared: IndexMap::new(),
        }
    }

    /// Whether a definition's code is to be generated now.
    pub fn owns(&self, record: &Record) -> bool {
        self.placement.module(record).is_none()
    }

    /// Adds items that users do not name. They see the schema as `__s`, and the core's `define` as `__d`.
    pub fn add_hidden(&mut self, items: TokenStream) {
        self.hidden.push(items);
    }

    /// The code, in pieces that can each go on a line.
    pub fn finish(mut self) -> Output {
        let model = self.model;
        self.each(&model.dialects, Self::dialect);
        self.each(&model.enums, Self::enumeration);
        self.each(&model.interfaces, Self::interface);
        self.builtin_kinds("Type");
        self.builtin_kinds("Attr");
        self.each(&model.data, Self::data);
        self.each(&model.ops, Self::op);
        self.each(&model.passes, Self::pass);
        self.hidden.extend(self.statics.into_values());
        Output { public: self.public, hidden: self.hidden }
    }

    fn each<T>(&mut self, table: &Table<T>, emit: fn(&mut Self, &'static Record, &T)) {
        for (record, definition) in table {
            if self.owns(record) {
                // The compiler numbers the impls of a scope, so in a shared one a new definition would change the
                // identity of all later ones, and none of their work could be used again.
                let outer = std::mem::take(&mut self.hidden);
                emit(self, record, definition);
                let (name, items) = (
                    stable_name("SCOPE", &format!("{} {}", std::any::type_name::<T>(), record.name)),
                    std::mem::replace(&mut self.hidden, outer),
                );
                self.hidden.push(quote!(const #name: () = { #(#items)* };));
            }
        }
    }

    fn add_public(&mut self, docs: TokenStream, item: TokenStream) {
        let allow = allow();
        self.public.push(quote!(#docs #allow #item));
    }

    /// The path of the item `name` that goes with a definition.
    fn path(&self, record: &Record, name: &str) -> TokenStream {
        let (module, name) = (self.placement.module(record).map(|path| lex(&path)).into_iter(), ident(name));
        quote!(#(#module::)* #name)
    }

    fn block(&mut self, code: Code) -> TokenStream {
        self.placement.place("{", code, "}")
    }

    /// An expression of ours, whose failure to compile is the fault of the spec at `span`.
    fn blamed(&mut self, span: Span, expression: TokenStream) -> TokenStream {
        self.placement.place("", Code { text: expression.to_string().leak(), span }, "")
    }

    /// A user's items, each run in an `impl` block of its own.
    fn add_items(&mut self, owner: &Ident, items: &[Code]) {
        for code in items {
            let block = self.placement.place(&format!("{{ impl {owner} {{"), *code, "}}");
            self.hidden.push(quote!(const _: () = #block;));
        }
    }

    /// A fresh name for a static.
    fn static_name(&self) -> Ident {
        format_ident!("__TABLE_{}", self.hidden.len())
    }
}

pub struct Output {
    public: Vec<TokenStream>,
    hidden: Vec<TokenStream>,
}

/// A name that depends only on `identity`, so that it stays the same as a spec grows.
fn stable_name(kind: &str, identity: &str) -> Ident {
    format_ident!("__{kind}_{:016X}", BuildHasherDefault::<DefaultHasher>::default().hash_one(identity))
}

/// Names and shapes are the spec's choice, and a dialect need not use all that it is given.
fn allow() -> TokenStream {
    quote!(#[allow(unused, missing_docs, nonstandard_style, non_local_definitions, clippy::all, clippy::pedantic, rustdoc::all)])
}

fn imports() -> TokenStream {
    quote!(
        use ::terrace::{define as __d, schema as __s};
    )
}

impl Output {
    pub fn tokens(&self) -> TokenStream {
        let (Output { public, hidden }, allow, imports) = (self, allow(), imports());
        quote!(#(#public)* #allow const _: () = { #imports #(#hidden)* };)
    }

    /// The code with a line for each definition, which is much quicker to write than [`Output::pretty`].
    pub fn text(&self) -> String {
        let lines = |pieces: &[TokenStream]| pieces.iter().map(|piece| format!("{piece}\n")).collect::<String>();
        format!("{}{} const _: () = {{ {}\n{}}};\n", lines(&self.public), allow(), imports(), lines(&self.hidden))
    }

    pub fn pretty(&self) -> String {
        syn::parse2(self.tokens()).map_or_else(|_| self.text(), |file| prettyplease::unparse(&file))
    }
}
