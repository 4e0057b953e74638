//! `#[derive(Op)]` as TableGen.

use darling::FromAttributes;
use darling::util::Flag;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{DeriveInput, Field, LitStr};

use super::text::{Text, Tokens, docs, inside, short_name};
use super::translate::{dialect_and_mnemonic, fields, generated_name, traits};

#[derive(FromAttributes)]
#[darling(attributes(terrace))]
struct Options {
    name: LitStr,
    format: Option<LitStr>,
    default_dialect: Option<LitStr>,
    #[darling(default)]
    traits: Tokens,
    #[darling(default)]
    implements: Tokens,
    verify: Flag,
    verify_regions: Flag,
    fold: Flag,
    evaluate: Flag,
    syntax: Flag,
    canonicalize: Flag,
}

#[derive(FromAttributes)]
#[darling(attributes(terrace))]
struct FieldOptions {
    is: Option<Tokens>,
    default: Option<LitStr>,
    #[darling(default)]
    effects: Tokens,
    result: Flag,
}

/// Each list of an op, and its operator.
const LISTS: [(&str, &str); 4] =
    [("arguments", "ins"), ("results", "outs"), ("regions", "region"), ("successors", "successor")];

/// The constraint that a field's Rust type gives an attribute.
const ATTRIBUTES: [(&str, &str); 20] = [
    ("bool", "BoolAttr"),
    ("i8", "I8Attr"),
    ("i16", "I16Attr"),
    ("i32", "I32Attr"),
    ("i64", "I64Attr"),
    ("u8", "UI8Attr"),
    ("u16", "UI16Attr"),
    ("u32", "UI32Attr"),
    ("u64", "UI64Attr"),
    ("f32", "F32Attr"),
    ("f64", "F64Attr"),
    ("String", "StrAttr"),
    ("Type", "TypeAttr"),
    ("Attr", "AnyAttr"),
    ("SymbolRef", "SymbolRefAttr"),
    ("Dense", "DenseElementsAttr"),
    ("AffineMap", "AffineMapAttr"),
    ("IntegerSet", "IntegerSetAttr"),
    ("Vec<i64>", "DenseI64ArrayAttr"),
    ("Vec<Attr>", "ArrayAttr"),
];

/// What a field declares: `constraint`, between `before` and `after`, in one of `LISTS`.
struct Declared<'f> {
    field: &'f Field,
    options: FieldOptions,
    list: &'static str,
    before: String,
    constraint: String,
    after: String,
}

impl<'f> Declared<'f> {
    fn new(field: &'f Field) -> darling::Result<Self> {
        let (options, ty) = (FieldOptions::from_attributes(&field.attrs)?, short_name(&field.ty));
        let refuse = |message: &str| Err(darling::Error::custom(message).with_span(&field.ty));
        let (list, wrapper, constraint) = match (&*ty, options.result.is_present()) {
            ("Type", true) => ("results", "", "AnyType"),
            ("Option<Type>", true) => ("results", "Optional<", "AnyType"),
            ("Vec<Type>", true) => ("results", "Variadic<", "AnyType"),
            (_, true) => return refuse("a result is a `Type`, an `Option<Type>` or a `Vec<Type>`"),
            ("Value", _) => ("arguments", "", "AnyType"),
            ("Option<Value>", _) => ("arguments", "Optional<", "AnyType"),
            ("Vec<Value>", _) => ("arguments", "Variadic<", "AnyType"),
            ("Vec<Vec<Value>>", _) => ("arguments", "VariadicOfVariadic<", "AnyType"),
            ("Region", _) => ("regions", "", "AnyRegion"),
            ("Vec<Region>", _) => ("regions", "VariadicRegion<", "AnyRegion"),
            ("Block", _) => ("successors", "", "AnySuccessor"),
            ("Vec<Block>", _) => ("successors", "VariadicSuccessor<", "AnySuccessor"),
            _ => {
                let (value, is_optional) = inside(&ty, "Option").map_or((&*ty, false), |value| (value, true));
                let known = ATTRIBUTES.iter().find(|(rust, _)| *rust == value).map(|(_, constraint)| *constraint);
                if known.is_none() && options.is.is_none() && !value.chars().all(|c| c.is_alphanumeric() || c == '_') {
                    return refuse("no attribute goes with this type: name one, as in `#[terrace(is(StrArrayAttr))]`");
                }
                let wrapper = match (is_optional, options.default.is_some()) {
                    (false, false) => "",
                    (true, false) => "OptionalAttr<",
                    (false, true) => "DefaultValuedAttr<",
                    (true, true) => "DefaultValuedOptionalAttr<",
                };
                ("arguments", wrapper, known.unwrap_or(value))
            }
        };
        if options.default.is_some() && !wrapper.starts_with("Default") {
            return refuse("only an attribute can have a default");
        }
        let after = match wrapper {
            "" => String::new(),
            "VariadicOfVariadic<" => format!(", \"{}_sizes\">", name(field)),
            _ => ">".to_owned(),
        };
        Ok(Declared { field, options, list, before: wrapper.to_owned(), constraint: constraint.to_owned(), after })
    }

    fn write(&self, text: &mut Text) {
        let is_decorated = matches!(self.list, "arguments" | "results");
        text.at(self.field.ty.span()).raw(if is_decorated { "Arg<" } else { "" }).raw(&self.before);
        match &self.options.is {
            Some(constraint) => text.tokens(&constraint.0),
            None => text.raw(&self.constraint),
        };
        if let Some(default) = &self.options.default {
            text.raw(", ").literal(default);
        }
        text.raw(&self.after);
        if is_decorated {
            text.raw(", ").string(&docs(&self.field.attrs)).raw(", [").tokens(&self.options.effects.0).raw("]>");
        }
        text.at(self.field.ident.span()).raw(&format!(":${}", name(self.field)));
        if self.before == "VariadicOfVariadic<" {
            text.raw(&format!(", DenseI32ArrayAttr:${}_sizes", name(self.field)));
        }
    }
}

pub(super) fn name(field: &Field) -> String {
    field.ident.as_ref().map(|name| name.unraw().to_string()).unwrap_or_default()
}

pub(super) fn translate(input: &DeriveInput, text: &mut Text) -> darling::Result<()> {
    let mut errors = darling::Error::accumulator();
    let options = errors.handle(Options::from_attributes(&input.attrs));
    let declared: Vec<_> =
        errors.handle(fields(input)).into_iter().flatten().filter_map(|it| errors.handle(Declared::new(it))).collect();
    errors.finish()?;
    let Some(options) = options else { return Ok(()) };
    let name = generated_name(input, "Op")?;
    text.raw(&format!("def {name} : Op<"));
    let mnemonic = dialect_and_mnemonic(&options.name, text)?;
    text.string(&mnemonic).raw(", ");
    traits(&options.traits, &options.implements, "Op", text);
    text.at(input.ident.span())
        .raw(&format!(">, DeclaredInRust {{\nlet rustName = \"{name}\";\n"))
        .set_docs(&input.attrs);
    for (list, operator) in LISTS {
        let members = declared.iter().filter(|declared| declared.list == list);
        text.raw(&format!("let {list} = ({operator} ")).list(members, |text, member| member.write(text)).raw(");\n");
    }
    text.set("assemblyFormat", options.format.as_ref())
        .set("defaultDialect", options.default_dialect.as_ref())
        .set_flag("hasVerifier", options.verify)
        .set_flag("hasRegionVerifier", options.verify_regions)
        .set_flag("hasFolder", options.fold)
        .set_flag("hasEvaluator", options.evaluate)
        .set_flag("hasCustomAssemblyFormat", options.syntax)
        .set_flag("hasCanonicalizer", options.canonicalize)
        .raw("}\n");
    Ok(())
}
