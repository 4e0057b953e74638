//! A user's text as Rust: names, docs and code. Whatever it holds, it stays what it is.

use itertools::Itertools;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use rustc_hash::FxHashSet;
use syn::parse::{ParseStream, Parser};

use crate::model::{Syntax, snake_case};
use crate::tablegen::Record;

/// How deep brackets may nest in a snippet, and how long one may be.
const DEPTH: usize = 100;
const LENGTH: usize = 1 << 16;

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false final fn \
    for gen if impl in let loop macro match mod move mut override priv pub ref return static struct trait true try type \
    typeof unsafe unsized use virtual where while yield";

/// A checked name as an identifier. A keyword is raw, and one that cannot be gets an underscore.
pub(super) fn ident(name: &str) -> Ident {
    match name {
        "" | "_" | "self" | "Self" | "super" | "crate" => {
            Ident::new(&format!("{name}__")[..name.len().max(1) + 1], Span::call_site())
        }
        _ if name.starts_with(|first: char| first.is_ascii_digit()) => {
            Ident::new(&format!("_{name}"), Span::call_site())
        }
        _ if KEYWORDS.split(' ').any(|keyword| keyword == name) => Ident::new_raw(name, Span::call_site()),
        _ => Ident::new(name, Span::call_site()),
    }
}

/// Hands out distinct snake-case identifiers.
pub(super) struct Names(FxHashSet<String>);

impl Names {
    pub(super) fn without<'n>(reserved: impl IntoIterator<Item = &'n str>) -> Self {
        Names(reserved.into_iter().map(str::to_owned).collect())
    }

    pub(super) fn take(&mut self, name: &str) -> Ident {
        let mut name = snake_case(name);
        while !self.0.insert(name.clone()) {
            name.push('_');
        }
        ident(&name)
    }
}

/// Text that the model has checked.
pub(crate) fn lex(text: &str) -> TokenStream {
    text.parse().unwrap_or_else(|_| {
        let message = format!("`{text}` is not Rust");
        quote!(::core::compile_error!(#message))
    })
}

pub(crate) fn check_syntax(text: &str, syntax: Syntax) -> Result<(), String> {
    let mut depths = text.chars().scan(0usize, |depth, c| {
        *depth = (*depth + usize::from("([{".contains(c))).saturating_sub(usize::from(")]}".contains(c)));
        Some(*depth)
    });
    if text.len() > LENGTH || depths.any(|depth| depth > DEPTH) {
        return Err(format!("a snippet may have {LENGTH} bytes and nest {DEPTH} deep"));
    }
    let parse = |input: ParseStream| match syntax {
        Syntax::Body => syn::Block::parse_within(input).map(drop),
        Syntax::Type => input.parse::<syn::Type>().map(drop),
        Syntax::Tokens => input.parse::<TokenStream>().map(drop),
        Syntax::Items => {
            while !input.is_empty() {
                input.parse::<syn::ImplItem>()?;
            }
            Ok(())
        }
    };
    // syn recurses on each prefix operator, so the stack it needs grows with the text.
    stacker::maybe_grow(text.len() << 14, (text.len() << 14) + (1 << 20), || {
        let tokens: TokenStream = text.parse().map_err(|_| "a bracket or quote is not closed")?;
        parse.parse2(tokens).map_err(|error| error.to_string())
    })
}

/// Text without the indentation that it has from standing in a spec.
pub(super) fn description(text: &str) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(indentation).min().unwrap_or(0);
    text.lines().map(|line| line[common.min(indentation(line))..].trim_end()).join("\n").trim().to_owned()
}

/// Paragraphs as rustdoc. Code in them is not Rust, and is never run as a test.
pub(super) fn docs(paragraphs: &[&str]) -> TokenStream {
    let text = paragraphs.iter().map(|text| description(text)).filter(|text| !text.is_empty()).join("\n\n");
    let mut in_fence = false;
    let mut lines = text.lines().map(|line| {
        let is_fence = line.trim_start().starts_with("```");
        in_fence ^= is_fence;
        if is_fence && in_fence && line.trim() == "```" { format!("{line}text") } else { line.to_owned() }
    });
    match lines.join("\n") {
        text if text.is_empty() => TokenStream::new(),
        text => quote!(#[cfg_attr(not(doctest), doc = #text)]),
    }
}

/// A definition's summary and description, under the name that IR knows it by.
pub(super) fn record_docs(name: &str, record: &Record) -> TokenStream {
    let title = match description(record.str("summary")) {
        summary if summary.is_empty() || summary == name => format!("`{name}`"),
        summary => format!("`{name}`: {summary}"),
    };
    docs(&[&title, &format!("\n{}", description(record.str("description")))])
}
