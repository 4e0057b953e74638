//! The front end for derives. A Rust item becomes TableGen text, which takes the same road as a spec; a map of spans
//! brings each mistake back to the Rust line.

mod expand;
mod interface;
mod op;
mod program;
mod rules;
mod text;
mod translate;

use proc_macro2::{Span, TokenStream};
use syn::{DeriveInput, ItemTrait};

pub use self::expand::{expand_derive, expand_interface, expand_rules};
pub use self::program::Program;
use self::text::Text;

/// What a Rust item declares, in an order in which each kind needs only those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Interface,
    Dialect,
    Enum,
    Type,
    Attr,
    Op,
    Pass,
    Rules,
}

const DERIVES: [Kind; 6] = [Kind::Dialect, Kind::Enum, Kind::Type, Kind::Attr, Kind::Op, Kind::Pass];

/// One Rust item as TableGen.
struct Translation {
    kind: Kind,
    name: String,
    text: Text,
}

impl Translation {
    fn of_derive(kind: Kind, input: &DeriveInput) -> syn::Result<Self> {
        let mut text = Text::new(input.ident.span());
        let result = match kind {
            Kind::Dialect => translate::dialect(input, &mut text),
            Kind::Enum => translate::enumeration(input, &mut text),
            Kind::Type => translate::data(input, "Type", &mut text),
            Kind::Attr => translate::data(input, "Attr", &mut text),
            Kind::Pass => translate::pass(input, &mut text),
            Kind::Op | Kind::Interface | Kind::Rules => op::translate(input, &mut text),
        };
        let placed =
            |errors: darling::Error| errors.flatten().into_iter().map(|error| error.with_span(&input.ident)).collect();
        result.map_err(|errors| darling::Error::multiple(placed(errors)))?;
        Ok(Translation { kind, name: input.ident.to_string(), text })
    }

    fn of_interface(arguments: &TokenStream, item: &ItemTrait) -> syn::Result<Self> {
        let mut text = Text::new(item.ident.span());
        interface::translate(item, interface::subject(arguments)?, &mut text)?;
        Ok(Translation { kind: Kind::Interface, name: item.ident.to_string(), text })
    }

    /// Nothing, for an item that declares nothing to Terrace.
    fn of_item(item: &syn::Item) -> Option<syn::Result<Self>> {
        let is_named = |path: &syn::Path, name: &str| path.segments.last().is_some_and(|last| last.ident == name);
        let input: DeriveInput = match item {
            syn::Item::Struct(item) => item.clone().into(),
            syn::Item::Enum(item) => item.clone().into(),
            syn::Item::Trait(item) => {
                let marker = item.attrs.iter().find(|attribute| is_named(attribute.path(), "interface"))?;
                return Some(Translation::of_interface(&marker.meta.require_list().ok()?.tokens, item));
            }
            syn::Item::Macro(item) if is_named(&item.mac.path, "rules") => {
                return Some(rules::translate(item.mac.tokens.clone()));
            }
            _ => return None,
        };
        let lists = input.attrs.iter().filter_map(|attribute| attribute.meta.require_list().ok());
        let mut derived = lists.filter(|list| list.path.is_ident("derive")).flat_map(|list| list.tokens.clone());
        let kind = derived.find_map(|name| DERIVES.into_iter().find(|kind| name.to_string() == format!("{kind:?}")))?;
        Some(Translation::of_derive(kind, &input))
    }

    /// The Rust tokens that the text at `offset` came from.
    fn origin(&self, offset: usize) -> Span {
        let marks = &self.text.marks;
        marks[marks.partition_point(|(start, _)| *start <= offset) - 1].1
    }
}
