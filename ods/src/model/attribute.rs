//! What an attribute constraint means for the op that declares it, and constants of it.

use itertools::Itertools;

use super::names::last_segment;
use super::{Code, Model};
use crate::diagnostic::Diagnostic;
use crate::schema::{AttrStyle, Presence, Slot, Term};
use crate::tablegen::{Record, Value};

/// A declared attribute or property.
#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    pub slot: Slot,
    pub style: AttrStyle,
    pub access: Access,
    /// The type that a Rust value needs to become this attribute: its own, or that of a dense array's elements.
    pub value_type: Option<&'static str>,
    /// The constraint without its wrappers.
    pub root: &'static Record,
}

/// How Rust sees an attribute.
#[derive(Clone, Copy, Debug)]
pub enum Access {
    /// As whether it is there.
    Unit,
    Plain(Code),
    /// As this enum, stored in an integer.
    Enum(&'static Record),
    /// As this attribute of a dialect.
    Data(&'static Record),
    /// As the enum that the attribute holds.
    WrappedEnum {
        attr: &'static Record,
        of: &'static Record,
    },
}

/// The attribute that stores a property, or else the constraint itself.
fn stored(record: &'static Record) -> &'static Record {
    record.record("attr").filter(|_| record.is_a("Property")).unwrap_or(record)
}

fn root(record: &'static Record) -> &'static Record {
    std::iter::successors(Some(stored(record)), |attr| attr.record("baseAttr")).take(1000).last().unwrap_or(record)
}

fn enum_of(root: &'static Record) -> Option<&'static Record> {
    if root.is_a("EnumInfo") { Some(root) } else { root.record("enum") }
}

/// The one type that a constraint allows, in MLIR's syntax.
pub(super) fn buildable(constraint: &'static Record) -> Option<Value> {
    let is_group = constraint.is_a("Variadic") || constraint.is_a("Optional");
    if is_group { constraint.record("baseType")? } else { constraint }.text("builderCall")
}

/// Whether a constant that was `written` for C++ means `text` in IR. Anything but a literal could be a call.
fn is_plain_constant(root: &'static Record, written: &str, text: &str) -> bool {
    let is_string = |text: &str| text.len() > 1 && text.starts_with('"') && text.ends_with('"');
    let is_literal = |item: &str| {
        let item = item.trim();
        matches!(item, "" | "true" | "false") || item.parse::<f64>().is_ok() || is_string(item)
    };
    let items = written.strip_prefix(['{', '[']).and_then(|rest| rest.strip_suffix(['}', ']']));
    let is_list = root.is_a("ArrayAttrBase") || root.is_a("DenseArrayAttrBase");
    !text.contains("$_")
        && (root.is_a("NumberAttr")
            || enum_of(root).is_some() && !root.flag("hasCustomAssemblyFormat")
            || text == "unit"
            || root.is_a("StringBasedAttr") && (is_string(written) || written.is_empty())
            || root.is_a("DictionaryAttrBase") && written == "{}"
            || is_list && items.is_some_and(|items| items.split(',').all(is_literal)))
}

/// MLIR's floats always have a point.
fn with_point(number: f64) -> String {
    let text = format!("{number:?}");
    if text.contains('.') { text } else { text.replace('e', ".0e") }
}

impl Model<'_> {
    pub(super) fn attribute(&mut self, name: &'static str, record: &'static Record) -> Attribute {
        let (outer, root) = (stored(record), root(record));
        let default = outer.get("defaultValue").and_then(|value| self.constant(outer, value));
        let is_optional = outer.flag("isOptional")
            || record.get("defaultValue").or(outer.get("defaultValue")).is_some() && default.is_none();
        let is_unit = root.str("constBuilderCall") == "unit";
        let presence = match (default, is_optional) {
            (_, true) if is_unit => Presence::Optional,
            (Some(default), true) => Presence::OptionalDefault(default),
            (Some(default), false) => Presence::Default(default),
            (None, true) => Presence::Optional,
            (None, false) => Presence::Required,
        };
        let own_type = root.record("valueType").and_then(|ty| self.buildable_type(ty));
        let element = root.text("elementType").and_then(Value::str);
        let is_defined = root.is_a("AttrDef") && self.data.contains_key(root);
        let is_plain_enum = self.data.get(root).is_none_or(|data| !data.schema.is_verbatim);
        let of = enum_of(root).filter(|_| is_plain_enum).and_then(|of| Some((of, self.enums.get(of)?.schema)));
        let (access, style) = match (of, own_type) {
            (Some((of, _)), _) if is_defined => {
                (Access::WrappedEnum { attr: root, of }, AttrStyle::Stripped(root.str("irName")))
            }
            (Some((of, schema)), Some(ty)) => (Access::Enum(of), AttrStyle::Keyword(schema, ty)),
            _ if is_defined => (Access::Data(root), AttrStyle::Stripped(root.str("irName"))),
            _ if is_unit => (Access::Unit, AttrStyle::Full),
            _ => {
                let plain = Code { text: super::term::ATTR, span: root.span };
                let access = Access::Plain(root.text("rustType").map_or(plain, |ty| self.rust_type(ty)));
                let style = match (element, own_type) {
                    _ if root.name == "SymbolNameAttr" => AttrStyle::SymbolName,
                    (Some(element), _) => AttrStyle::Bracketed(element),
                    (_, Some(ty)) => AttrStyle::Untyped(ty),
                    _ if root.is_a("SymbolRefAttrBase") => AttrStyle::Opening("@"),
                    _ if root.is_a("ArrayAttrBase") => AttrStyle::Opening("["),
                    _ if root.is_a("DictionaryAttrBase") => AttrStyle::Opening("{"),
                    _ if root.is_a("TypeAttrBase") => AttrStyle::Type,
                    _ => AttrStyle::Full,
                };
                (access, style)
            }
        };
        let slot = Slot { name, constraint: self.constraint(record), presence };
        Attribute { slot, style, access, value_type: element.or(own_type).filter(|ty| *ty != "none"), root }
    }

    /// The one type that a constraint allows, if there is only one, in MLIR's syntax.
    pub fn buildable_type(&mut self, constraint: &'static Record) -> Option<&'static str> {
        let value = buildable(constraint)?;
        let text = value.str()?.trim();
        if text.contains("$_") || text.contains("::") {
            let built = self.built_type(text).filter(|_| self.in_foreign());
            if built.is_none() {
                let message = "a buildable type is written in MLIR's syntax, such as \"i32\", and not as code";
                self.refuse_or_skip(Diagnostic::error(value.span, message), "a type's builder", "the type's text");
            }
            return built.or((!self.in_foreign()).then_some(text));
        }
        self.literal(Term::Type(text), value.span);
        Some(text)
    }

    /// The attribute, in MLIR's syntax, that a default or a `ConstantAttr` gives as `value`, unless that is C++.
    pub fn constant(&mut self, attr: &'static Record, value: Value) -> Option<&'static str> {
        self.unless_code(value.span, "a constant", |model| {
            let text = model.constant_text(attr, value);
            if model.is_lenient() && !is_plain_constant(root(attr), value.str().unwrap_or("").trim(), text) {
                model.error(value.span, "this is C++");
            }
            model.literal(Term::Attr(text), value.span);
            text
        })
    }

    fn constant_text(&mut self, attr: &'static Record, value: Value) -> &'static str {
        let root = root(attr);
        let written = value.str().unwrap_or("").trim();
        let ty = root.record("valueType").and_then(buildable).and_then(Value::str);
        if let Some(of) = enum_of(root).filter(|_| !written.starts_with('#')) {
            let (bits, spelling) = self.enum_constant(of, value);
            if !root.is_a("AttrDef") {
                return format!("{} : {}", bits as i64, ty.unwrap_or("i64")).leak();
            }
            let (before, after) = root.str("assemblyFormat").split_once("$value").unwrap_or_default();
            let literals = |format: &str| format.split('`').skip(1).step_by(2).join("");
            let body = format!("{}{spelling}{}", literals(before), literals(after));
            let (dialect, mnemonic) = root.str("irName").split_once('.').unwrap_or_default();
            return if body.starts_with('<') {
                format!("#{dialect}.{mnemonic}{body}")
            } else {
                format!("#{dialect}<{mnemonic} {body}>")
            }
            .leak();
        }
        if !written.starts_with(['"', '@']) && (written.contains("$_") || written.contains("::")) {
            self.error(value.span, "a constant attribute is written in MLIR's syntax, and not as code");
        }
        let items = written.strip_prefix(['{', '[']).and_then(|rest| rest.strip_suffix(['}', ']'])).map(str::trim);
        let text = match (root.str("elementType"), items) {
            ("", Some(items)) if root.is_a("ArrayAttrBase") => {
                let typed = root.record("elementAttr").map(|element| element.str("constBuilderCall"));
                match typed.filter(|template| template.contains(':') && !items.is_empty() && !items.contains(':')) {
                    Some(template) => {
                        format!("[{}]", items.split(',').map(|item| template.replace("$0", item.trim())).join(", "))
                    }
                    None => format!("[{items}]"),
                }
            }
            ("", _) if root.is_a("NumberAttr") && written.contains(':') => written.to_owned(),
            ("", _) if root.is_a("NumberAttr") => self.number(root, value),
            ("", _) if root.is_a("StringBasedAttr") && !written.starts_with('"') => format!("{written:?}"),
            ("", _) => root.str("constBuilderCall").replace("$0", written),
            (element, Some("")) => format!("array<{element}>"),
            (element, Some(items)) => format!("array<{element}: {items}>"),
            (_, None) => written.to_owned(),
        };
        if text.is_empty() {
            self.error(value.span, format!("an empty string is not a constant of {}", root.str("summary")));
        }
        text.leak()
    }

    fn number(&mut self, attr: &Record, value: Value) -> String {
        let written = value.str().unwrap_or("").trim();
        let width =
            attr.record("valueType").map_or(64, |ty| Some(ty.int("bitwidth")).filter(|bits| *bits > 0).unwrap_or(64));
        let number = match (attr.str("rustType"), written) {
            ("bool", "true" | "1") => Some("true".to_owned()),
            ("bool", "false" | "0") => Some("false".to_owned()),
            ("bool", _) => None,
            ("f64", _) => written.trim_end_matches('f').parse::<f64>().ok().filter(|it| it.is_finite()).map(with_point),
            _ => {
                let digits = written.trim_end_matches(['u', 'U', 'l', 'L']);
                let parsed =
                    digits.strip_prefix("0x").map_or_else(|| digits.parse(), |hex| i128::from_str_radix(hex, 16));
                parsed
                    .ok()
                    .filter(|it| width > 64 || (-(1 << (width - 1))..1 << width).contains(it))
                    .map(|it| it.to_string())
            }
        };
        if number.is_none() {
            self.error(value.span, format!("`{written}` is not a value of {}", attr.str("summary")));
        }
        attr.str("constBuilderCall").replace("$0", number.as_deref().unwrap_or("0"))
    }

    /// The bits and spelling of cases given by symbol or spelling, with `|` between them.
    pub(super) fn enum_constant(&mut self, of: &'static Record, value: Value) -> (u64, String) {
        let cases: Vec<&Record> = of.records("enumerants").collect();
        let mut found = Vec::new();
        for name in value.str().unwrap_or("").split(['|', ',']).map(last_segment) {
            // C++ writes an enum's zero as `{}`.
            let zero = cases.iter().find(|case| name == "{}" && case.int("value") == 0);
            let name = zero.map_or(name, |case| case.str("symbol"));
            match cases
                .iter()
                .find(|case| case.str("symbol") == name)
                .or_else(|| cases.iter().find(|case| case.str("str") == name))
            {
                Some(case) => found.push(*case),
                None => self.report(
                    Diagnostic::error(value.span, format!("`{}` has no case `{name}`", of.str("className")))
                        .suggest(name, cases.iter().map(|case| case.str("symbol"))),
                ),
            }
        }
        let spell = |case: &&Record| match case.str("str") {
            word if super::names::is_bare_word(word) => word.to_owned(),
            text => format!("{text:?}"),
        };
        (
            found.iter().fold(0, |bits, case| bits | super::enums::case_value(of, case)),
            found.iter().map(spell).join(of.str("separator")),
        )
    }
}
