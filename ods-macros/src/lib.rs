//! Declares dialects in Rust. Use these through `terrace`; `docs/derives.md` is their reference.

#![warn(missing_docs)]

use proc_macro::{Span, TokenStream};
use terrace_ods::derive::{Kind, expand_derive, expand_interface, expand_rules};

fn derive(kind: Kind, input: TokenStream) -> TokenStream {
    expand_derive(kind, input.into(), Span::call_site().local_file()).into()
}

/// Declares a dialect, on a unit struct that is `Copy`.
#[proc_macro_derive(Dialect, attributes(terrace))]
pub fn derive_dialect(input: TokenStream) -> TokenStream {
    derive(Kind::Dialect, input)
}

/// Declares an op. For `struct Add`, it generates `AddOp`.
#[proc_macro_derive(Op, attributes(terrace))]
pub fn derive_op(input: TokenStream) -> TokenStream {
    derive(Kind::Op, input)
}

/// Declares a type. For `struct Fixed`, it generates `FixedType`.
#[proc_macro_derive(Type, attributes(terrace))]
pub fn derive_type(input: TokenStream) -> TokenStream {
    derive(Kind::Type, input)
}

/// Declares an attribute. For `struct Range`, it generates `RangeAttr`.
#[proc_macro_derive(Attr, attributes(terrace))]
pub fn derive_attr(input: TokenStream) -> TokenStream {
    derive(Kind::Attr, input)
}

/// Lets an enum be an attribute, a parameter or a pass's option.
#[proc_macro_derive(Enum, attributes(terrace))]
pub fn derive_enum(input: TokenStream) -> TokenStream {
    derive(Kind::Enum, input)
}

/// Declares a pass, whose fields are its options and statistics.
#[proc_macro_derive(Pass, attributes(terrace))]
pub fn derive_pass(input: TokenStream) -> TokenStream {
    derive(Kind::Pass, input)
}

/// Declares rewrite rules, which get the checks of a spec's: `Twice: (NegOp (NegOp $x)) => (replaceWithValue $x);`.
#[proc_macro]
pub fn rules(input: TokenStream) -> TokenStream {
    let file = Span::call_site().local_file();
    let expansion = expand_rules(input.into(), file, terrace_drr::compile, |mut rules, place, emitter| {
        for rule in &mut rules {
            rule.schema.place = place(rule.record).map_or(rule.schema.place, |place| place.leak());
        }
        terrace_drr::emit(&rules, emitter);
    });
    expansion.into()
}

/// Makes a trait an interface: `#[interface(op)]`, or `type`, `attr` or `dialect`. For `trait Cost`, it generates the
/// handle `AnyCost`.
#[proc_macro_attribute]
pub fn interface(arguments: TokenStream, input: TokenStream) -> TokenStream {
    expand_interface(arguments.into(), input.into(), Span::call_site().local_file()).into()
}
