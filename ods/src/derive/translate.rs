//! Rust items as TableGen. Ops and interfaces have files of their own.

use darling::FromAttributes;
use darling::util::Flag;
use heck::{ToKebabCase, ToSnakeCase};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Expr, Field, Fields, Lit, LitStr};

use super::op::name;
use super::text::{Text, Tokens, docs, short_name};

type Result<T> = darling::Result<T>;

fn refuse<T>(message: impl std::fmt::Display, tokens: &impl Spanned) -> Result<T> {
    Err(darling::Error::custom(message).with_span(&tokens.span()))
}

pub(super) fn fields(input: &DeriveInput) -> Result<Vec<&Field>> {
    match &input.data {
        _ if !input.generics.params.is_empty() => refuse("a declaration cannot be generic", &input.generics),
        Data::Struct(data) if !matches!(data.fields, Fields::Unnamed(_)) => Ok(data.fields.iter().collect()),
        _ => refuse("expected a struct with named fields, or with none", &input.ident),
    }
}

/// The name of the struct that is generated beside a declaration.
pub(super) fn generated_name(input: &DeriveInput, suffix: &str) -> Result<String> {
    let name = input.ident.unraw().to_string();
    match name.strip_suffix(suffix).filter(|stem| !stem.is_empty()) {
        Some(stem) => {
            refuse(format!("name this declaration `{stem}`: the derive generates `{name}` from it"), &input.ident)
        }
        None => Ok(format!("{name}{suffix}")),
    }
}

/// Writes the dialect of a full name as a template argument, and gives the rest.
pub(super) fn dialect_and_mnemonic(full: &LitStr, text: &mut Text) -> Result<String> {
    let name = full.value();
    let Some((dialect, mnemonic)) = name.split_once('.') else {
        return refuse(format!("a name starts with its dialect's, as in \"my_dialect.{name}\""), full);
    };
    text.at(full.span()).raw("DialectNamed<").string(dialect).raw(">, ");
    Ok(mnemonic.to_owned())
}

/// Writes a list of traits. `subject` is `Op`, `Type` or `Attr`.
pub(super) fn traits(traits: &Tokens, implements: &Tokens, subject: &str, text: &mut Text) {
    text.raw("[");
    for interface in implements.0.clone().into_iter().filter(|token| token.to_string() != ",") {
        text.at(interface.span()).raw(&format!("Declare{subject}InterfaceMethods<{interface}>, "));
    }
    text.tokens(&traits.0).raw("]");
}

#[derive(FromAttributes)]
#[darling(attributes(terrace))]
struct DialectOptions {
    name: LitStr,
    #[darling(default)]
    implements: Tokens,
    materialize_constant: Flag,
    verify_attrs: Flag,
    allow_unknown_ops: Flag,
}

pub(super) fn dialect(input: &DeriveInput, text: &mut Text) -> Result<()> {
    let options = DialectOptions::from_attributes(&input.attrs)?;
    if !matches!(&input.data, Data::Struct(data) if matches!(data.fields, Fields::Unit)) {
        return refuse(format!("a dialect has no fields: write `struct {};`", input.ident), &input.ident);
    }
    text.raw(&format!("def {} : Dialect, DeclaredInRust {{\n", input.ident.unraw())).set_docs(&input.attrs);
    text.set("name", Some(&options.name)).raw("let interfaces = [").tokens(&options.implements.0).raw("];\n");
    text.set_flag("hasConstantMaterializer", options.materialize_constant);
    text.set_flag("hasOperationAttrVerify", options.verify_attrs);
    text.set_flag("allowsUnknownOps", options.allow_unknown_ops).raw("}\n");
    Ok(())
}

#[derive(FromAttributes)]
#[darling(attributes(terrace))]
struct DataOptions {
    name: LitStr,
    format: Option<LitStr>,
    #[darling(default)]
    traits: Tokens,
    #[darling(default)]
    implements: Tokens,
    verify: Flag,
    syntax: Flag,
}

#[derive(FromAttributes)]
#[darling(attributes(terrace))]
struct ParamOptions {
    is: Option<Tokens>,
    default: Option<LitStr>,
    self_type: Flag,
}

/// `subject` is `Type` or `Attr`.
pub(super) fn data(input: &DeriveInput, subject: &str, text: &mut Text) -> Result<()> {
    let options = DataOptions::from_attributes(&input.attrs)?;
    let params = fields(input)?.into_iter().map(|field| Ok((field, ParamOptions::from_attributes(&field.attrs)?)));
    let params: Vec<_> = params.collect::<Result<_>>()?;
    text.raw(&format!("def {} : {subject}Def<", generated_name(input, subject)?));
    let mnemonic = dialect_and_mnemonic(&options.name, text)?;
    text.at(input.ident.span()).string(&input.ident.unraw().to_string()).raw(", ");
    traits(&options.traits, &options.implements, subject, text);
    text.raw(">, DeclaredInRust {\n").set_docs(&input.attrs).at(options.name.span());
    text.raw("let mnemonic = ").string(&mnemonic).raw(";\nlet parameters = (ins ");
    text.list(&params, |text, (field, options)| {
        let (ty, docs) = (short_name(&field.ty), docs(&field.attrs));
        text.at(field.ty.span());
        match (&options.is, &options.default) {
            _ if options.self_type.is_present() => {
                text.raw("AttributeSelfTypeParameter<").string(&docs).raw(", ").string(&ty)
            }
            (_, Some(default)) => {
                text.raw("ConstrainedParameter<").string(&ty).raw(", ").string(&docs).raw(", ").literal(default)
            }
            (_, None) => text.raw("ConstrainedParameter<").string(&ty).raw(", ").string(&docs).raw(", \"\""),
        };
        if let Some(constraint) = options.is.as_ref().filter(|_| !options.self_type.is_present()) {
            text.raw(", ").tokens(&constraint.0);
        }
        text.raw(">").at(field.ident.span()).raw(&format!(":${}", name(field)));
    });
    text.raw(");\n").set("assemblyFormat", options.format.as_ref());
    if options.format.is_none()
        && !options.syntax.is_present()
        && params.iter().any(|(_, it)| !it.self_type.is_present())
    {
        text.at(input.ident.span()).raw("let assemblyFormat = \"`<` params `>`\";\n");
    }
    text.set_flag("genVerifyDecl", options.verify).set_flag("hasCustomAssemblyFormat", options.syntax).raw("}\n");
    Ok(())
}

#[derive(FromAttributes)]
#[darling(attributes(terrace))]
struct EnumOptions {
    bits: Flag,
    separator: Option<LitStr>,
    attr: Option<LitStr>,
}

#[derive(FromAttributes)]
#[darling(attributes(terrace))]
struct CaseOptions {
    name: Option<LitStr>,
}

pub(super) fn enumeration(input: &DeriveInput, text: &mut Text) -> Result<()> {
    let options = EnumOptions::from_attributes(&input.attrs)?;
    let Data::Enum(data) = &input.data else { return refuse("expected an enum", &input.ident) };
    let (is_bits, mut cases) = (options.bits.is_present(), Vec::<(_, u64, _)>::new());
    for variant in &data.variants {
        let value = match (&variant.discriminant, cases.last()) {
            _ if !variant.fields.is_empty() => return refuse("a case cannot have fields", &variant.fields),
            (Some((_, Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }))), _) => number.base10_parse()?,
            (Some((_, other)), _) => return refuse("a case's value is a plain number", other),
            (None, _) if is_bits => return refuse("a case of a bit enum needs a value, such as `= 4`", &variant.ident),
            (None, last) => last.map_or(0, |(_, value, _)| value.wrapping_add(1)),
        };
        cases.push((variant, value, CaseOptions::from_attributes(&variant.attrs)?));
    }
    let width = if cases.iter().any(|(_, value, _)| *value >> 32 != 0) { 64 } else { 32 };
    let (name, class, marker) = match is_bits {
        true => (generated_name(input, "Flags")?, format!("I{width}BitEnumAttr"), ""),
        false => (input.ident.unraw().to_string(), format!("I{width}EnumAttr"), ", DeclaredInRust"),
    };
    text.raw(&format!("def {name} : {class}<\"{name}\", \"\", ["));
    text.list(&cases, |text, (variant, value, options)| {
        let symbol = variant.ident.unraw().to_string();
        let spelling = options.name.as_ref().map_or_else(|| symbol.to_snake_case(), LitStr::value);
        text.at(variant.ident.span())
            .raw(&format!("{class}Case<\"{symbol}\", {}, ", *value as i64))
            .string(&spelling)
            .raw(">");
    });
    text.at(input.ident.span()).raw(&format!("]>{marker} {{\n")).set_docs(&input.attrs);
    text.set("separator", options.separator.as_ref()).raw("}\n");
    if let Some(attr) = &options.attr {
        text.at(attr.span()).raw(&format!("def {name}Attr : EnumAttr<"));
        let mnemonic = dialect_and_mnemonic(attr, text)?;
        text.raw(&format!("{name}, ")).string(&mnemonic).raw("> { let assemblyFormat = \"`<` $value `>`\"; }\n");
    }
    Ok(())
}

#[derive(FromAttributes)]
#[darling(attributes(terrace))]
struct PassOptions {
    name: LitStr,
    on: Option<LitStr>,
    on_interface: Option<LitStr>,
    #[darling(default)]
    dependent_dialects: Tokens,
}

#[derive(FromAttributes)]
#[darling(attributes(terrace))]
struct OptionOptions {
    name: Option<LitStr>,
    default: Option<LitStr>,
}

pub(super) fn pass(input: &DeriveInput, text: &mut Text) -> Result<()> {
    let options = PassOptions::from_attributes(&input.attrs)?;
    let members = fields(input)?.into_iter().map(|field| Ok((field, OptionOptions::from_attributes(&field.attrs)?)));
    let members: Vec<_> = members.collect::<Result<_>>()?;
    if let (Some(_), Some(second)) = (&options.on, &options.on_interface) {
        return refuse("a pass runs on an op or on an interface, and not on both", second);
    }
    let class = if options.on_interface.is_some() { "InterfacePass" } else { "Pass" };
    text.raw(&format!("def {} : {class}<", input.ident.unraw())).literal(&options.name);
    if let Some(anchor) = options.on.as_ref().or(options.on_interface.as_ref()) {
        text.raw(", ").literal(anchor);
    }
    text.raw(">, DeclaredInRust {\n").set_docs(&input.attrs);
    text.raw("let dependentDialects = [").tokens(&options.dependent_dialects.0).raw("];\n");
    for (list, is_statistic) in [("options", false), ("statistics", true)] {
        let members = members.iter().filter(|(field, _)| (short_name(&field.ty) == "Statistic") == is_statistic);
        text.raw(&format!("let {list} = [")).list(members, |text, (field, options)| {
            let flag = options.name.as_ref().map_or_else(|| name(field).to_kebab_case(), LitStr::value);
            text.at(field.ident.span()).raw(if is_statistic { "Statistic<" } else { "Option<" });
            text.string(&name(field)).raw(", ").string(&flag).raw(", ");
            if !is_statistic {
                text.string(&field.ty.to_token_stream().to_string()).raw(", ");
                match &options.default {
                    Some(default) => text.literal(default).raw(", "),
                    None => text.raw("\"\", "),
                };
            }
            text.string(&docs(&field.attrs)).raw(">");
        });
        text.raw("];\n");
    }
    text.raw("}\n");
    Ok(())
}
