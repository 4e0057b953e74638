//! `rules!`, as `Pattern` records.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, LitInt, LitStr, Token, token};

use super::text::Text;
use super::{Kind, Translation};

mod keyword {
    syn::custom_keyword!(benefit);
    syn::custom_keyword!(def);
    syn::custom_keyword!(include);
    syn::custom_keyword!(lowers);
}

/// What goes around the string of a Rust block, in a pattern and in a condition.
const CALL: [&str; 2] = ["NativeCodeCall<", ">"];
const CONDITION: [&str; 2] = ["Constraint<CPred<", ">, \"its condition in Rust\">"];

pub(super) fn translate(tokens: TokenStream) -> syn::Result<Translation> {
    let parse = |input: ParseStream| {
        let mut text = Text::new(input.span());
        text.raw("include \"mlir/IR/PatternBase.td\"\n");
        let mut first = None;
        while !input.is_empty() {
            let name = statement(input, &mut text)?;
            first = first.or(name);
        }
        Ok(Translation { kind: Kind::Rules, name: first.map_or("rules".to_owned(), |name| name.to_string()), text })
    };
    parse.parse2(tokens)
}

/// Gives the name of a rule.
fn statement(input: ParseStream, text: &mut Text) -> syn::Result<Option<Ident>> {
    input.call(Attribute::parse_outer)?;
    let mut name = None;
    if input.parse::<Option<keyword::include>>()?.is_some() {
        text.raw("include ").literal(&input.parse()?).raw("\n");
    } else if input.peek(keyword::def) {
        while !input.is_empty() && !input.peek(Token![;]) {
            text.tokens(&input.parse::<TokenTree>()?.into());
        }
        text.raw(";\n");
    } else {
        name = Some(rule(input, text)?);
    }
    input.parse::<Token![;]>().map(|_| name)
}

fn dag(input: ParseStream) -> syn::Result<Group> {
    if input.peek(token::Paren) {
        input.parse()
    } else {
        Err(input.error("expected a pattern, as in `(AddOp $x, $y)`"))
    }
}

fn dags(input: ParseStream, text: &mut Text, around: [&str; 2]) -> syn::Result<()> {
    let list = Punctuated::<Group, Token![,]>::parse_separated_nonempty_with(input, dag)?;
    text.list(list, |text, dag| _ = text.tokens_with_code(&TokenTree::from(dag).into(), Some(around)));
    Ok(())
}

/// `Name in "set": source => result, … if condition, … benefit 1`, where only the name, source and a result are needed.
fn rule(input: ParseStream, text: &mut Text) -> syn::Result<Ident> {
    let name: Ident = input.parse()?;
    let class = match (input.parse::<Option<Token![in]>>()?, input.parse::<Option<keyword::lowers>>()?) {
        (None, None) => None,
        (Some(_), None) => Some(("RuleSet", input.parse::<LitStr>()?)),
        (_, Some(_)) => Some(("Lowering", input.parse()?)),
    };
    input.parse::<Token![:]>()?;
    text.at(name.span()).raw(&format!("def {name} : Pattern<"));
    text.tokens_with_code(&TokenTree::from(dag(input)?).into(), Some(CALL)).raw(", [ ");
    input.parse::<Token![=>]>()?;
    dags(input, text, CALL)?;
    text.raw(" ], [ ");
    if input.parse::<Option<Token![if]>>()?.is_some() {
        dags(input, text, CONDITION)?;
    }
    let benefit = match input.parse::<Option<keyword::benefit>>()? {
        Some(_) => input.parse()?,
        None => LitInt::new("0", Span::call_site()),
    };
    text.at(name.span()).raw(&format!(" ], [], (addBenefit {})>", benefit.base10_digits()));
    if let Some((class, set)) = class {
        text.raw(&format!(", {class}<")).literal(&set).raw(">");
    }
    text.raw(";\n");
    Ok(name)
}
