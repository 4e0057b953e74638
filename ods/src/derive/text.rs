//! TableGen text that remembers which Rust tokens each part came from.

use darling::FromMeta;
use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};
use syn::{Attribute, Expr, GenericArgument, Lit, LitStr, Meta, PathArguments, Type};

/// TableGen, written as the tokens of `name(…)`.
#[derive(Clone, Debug, Default)]
pub(super) struct Tokens(pub TokenStream);

impl FromMeta for Tokens {
    fn from_meta(meta: &Meta) -> darling::Result<Self> {
        Ok(Tokens(meta.require_list()?.tokens.clone()))
    }
}

pub(super) struct Text {
    pub text: String,
    /// Each offset at which the origin changes.
    pub marks: Vec<(usize, Span)>,
}

impl Text {
    pub(super) fn new(span: Span) -> Self {
        Text { text: String::new(), marks: vec![(0, span)] }
    }

    pub(super) fn at(&mut self, span: Span) -> &mut Self {
        self.marks.push((self.text.len(), span));
        self
    }

    pub(super) fn raw(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    pub(super) fn string(&mut self, text: &str) -> &mut Self {
        let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
        self.raw("\"").raw(&escaped.replace(char::is_control, " ")).raw("\"")
    }

    pub(super) fn literal(&mut self, literal: &LitStr) -> &mut Self {
        self.at(literal.span()).string(&literal.value())
    }

    pub(super) fn tokens(&mut self, tokens: &TokenStream) -> &mut Self {
        self.tokens_with_code(tokens, None)
    }

    /// With `around`, what is in braces is Rust, and becomes a string between those two texts.
    pub(super) fn tokens_with_code(&mut self, tokens: &TokenStream, around: Option<[&str; 2]>) -> &mut Self {
        for token in tokens.clone() {
            self.at(token.span());
            match &token {
                TokenTree::Group(group)
                    if let (Delimiter::Brace, Some([open, close])) = (group.delimiter(), around) =>
                {
                    self.raw(open).string(&snippet(group.stream())).raw(close)
                }
                TokenTree::Group(group) => {
                    let (open, close) = match group.delimiter() {
                        Delimiter::Parenthesis => ("(", ")"),
                        Delimiter::Bracket => ("[ ", " ]"),
                        Delimiter::Brace => ("{", "}"),
                        Delimiter::None => ("", ""),
                    };
                    self.raw(open).tokens_with_code(&group.stream(), around).at(group.span()).raw(close)
                }
                TokenTree::Punct(punct) if "$!-".contains(punct.as_char()) => self.raw(&punct.to_string()),
                _ => match syn::parse2::<LitStr>(token.clone().into()) {
                    Ok(literal) => self.string(&literal.value()),
                    Err(_) => self.raw(&token.to_string()).raw(" "),
                },
            };
        }
        self
    }

    /// `let field = "value";`, if there is a value.
    pub(super) fn set(&mut self, field: &str, value: Option<&LitStr>) -> &mut Self {
        match value {
            Some(value) => self.raw(&format!("let {field} = ")).literal(value).raw(";\n"),
            None => self,
        }
    }

    pub(super) fn set_flag(&mut self, field: &str, flag: darling::util::Flag) -> &mut Self {
        if flag.is_present() { self.at(flag.span()).raw(&format!("let {field} = 1;\n")) } else { self }
    }

    /// The first paragraph of the doc comments is the summary, and the rest is the description.
    pub(super) fn set_docs(&mut self, attributes: &[Attribute]) -> &mut Self {
        let docs = docs(attributes);
        let (summary, description) = docs.split_once("\n\n").unwrap_or((&docs, ""));
        if !summary.is_empty() {
            self.raw("let summary = ").string(&summary.replace('\n', " ")).raw(";\n");
        }
        self.raw("let description = ").string(description).raw(";\n")
    }

    /// Writes each item, with commas between.
    pub(super) fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            self.raw(if index > 0 { ", " } else { "" });
            write(self, item);
        }
        self
    }
}

/// Rust tokens as text, with each `$` against its name.
fn snippet(tokens: TokenStream) -> String {
    let piece = |token: TokenTree| match token {
        TokenTree::Group(group) => {
            let brackets = Group::new(group.delimiter(), TokenStream::new()).to_string();
            let (open, close) = brackets.split_at(brackets.len().min(1));
            format!("{open}{}{close} ", snippet(group.stream()))
        }
        TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint || punct.as_char() == '$' => punct.to_string(),
        other => format!("{other} "),
    };
    tokens.into_iter().map(piece).collect()
}

pub(super) fn docs(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute
        .meta
        .require_name_value()
        .ok()
        .filter(|it| it.path.is_ident("doc"))?
        .value
    {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    };
    let lines: Vec<String> = attributes.iter().filter_map(line).collect();
    lines.iter().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n").trim().to_owned()
}

/// A type without its paths or spaces, as in `Vec<Value>`.
pub(super) fn short_name(ty: &Type) -> String {
    let last = match ty {
        Type::Group(group) => return short_name(&group.elem),
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    };
    let Some(last) = last else { return quote::quote!(#ty).to_string() };
    match &last.arguments {
        PathArguments::AngleBracketed(arguments) if let Some(GenericArgument::Type(inner)) = arguments.args.first() => {
            format!("{}<{}>", last.ident, short_name(inner))
        }
        _ => last.ident.to_string(),
    }
}

/// The `T` in `wrapper<T>`.
pub(super) fn inside<'t>(name: &'t str, wrapper: &str) -> Option<&'t str> {
    name.strip_prefix(wrapper)?.strip_prefix('<')?.strip_suffix('>')
}
