//! Rust text in specs.

use std::ops::Range;
use std::sync::LazyLock;

use heck::ToSnakeCase;
use itertools::Itertools;
use regex_lite::Regex;

use super::{Model, snake_case};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::{Record, Value};

/// Rust text. Each `$name` has become `_name`, so that columns are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Code {
    pub text: &'static str,
    /// The text without its quotes, or else the expression that made it.
    pub span: Span,
}

/// What a piece of Rust must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// The inside of a block.
    Body,
    Type,
    /// The inside of an `impl` or a trait.
    Items,
    /// What a macro is given.
    Tokens,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub ty: Code,
}

/// A custom constructor.
#[derive(Clone, Debug)]
pub struct Builder {
    pub name: String,
    pub span: Span,
    pub parameters: Vec<Parameter>,
    pub returns: Option<Code>,
    pub body: Code,
}

/// A string or character literal, a comment, or a placeholder.
static PIECE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?s)"(?:[^"\\]|\\.)*"|'\\?.'|//[^\n]*|\$\w+"#).expect("the pattern is valid"));

static CPP: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(^|[^\w:])(::llvm::|(::)?mlir::)|\b(isa|cast|dyn_cast|static_cast)<|\bnullptr\b|\bauto [&*\w]|(\.|->)(get|is|has)[A-Z]\w*\(|\b(void|bool|unsigned|int64_t) \w+ ?[(=]";
    Regex::new(pattern).expect("the pattern is valid")
});

/// The range of each `$name` in `text`.
pub(super) fn placeholders(text: &str) -> impl Iterator<Item = Range<usize>> {
    PIECE.find_iter(text).filter(|piece| piece.as_str().starts_with('$')).map(|piece| piece.range())
}

impl Model<'_> {
    /// The place of a part of a string, if the string is written out where it was given.
    pub fn span_within(&self, value: Value, part: Range<usize>) -> Span {
        let written = self.reader.sources.text(value.span);
        let quote = if written.starts_with("[{") { 2 } else { 1 };
        let text = value.str().unwrap_or("");
        let verbatim = written.len() == value.span.len() && written.len() == text.len() + 2 * quote;
        if !verbatim || written.get(quote..quote + text.len()) != Some(text) {
            return value.span;
        }
        let start = value.span.start as usize + quote;
        Span::new(start + part.start, start + part.end)
    }

    /// Checks a string of Rust. `known` are the placeholders that it may use, without their `$`; `$_builder` is `ir`.
    pub fn code(&mut self, value: Value, syntax: Syntax, known: &[&str]) -> Code {
        let written = value.str().unwrap_or("");
        let span = self.span_within(value, 0..written.len());
        if !self.is_for_rust() {
            // Only the library's code comes here, and that is compiled already.
            return Code { text: written.replace('$', "_").leak(), span };
        }
        let without_literals = PIECE.replace_all(written, " ");
        if CPP.is_match(&without_literals) {
            self.report(
                Diagnostic::error(span, "this looks like C++, but Rust is expected here")
                    .help("write it in Rust, or use the prelude's constraints and terms, which need no code"),
            );
            return Code { text: "", span };
        }
        let mut text = written.to_owned();
        for range in placeholders(written) {
            let name = &written[range.start + 1..range.end];
            if !known.contains(&name) {
                let mistake =
                    Diagnostic::error(self.span_within(value, range.clone()), format!("`${name}` means nothing here"));
                let listed = known.iter().map(|name| format!("`${name}`")).join(", ");
                let mistake =
                    if known.is_empty() { mistake } else { mistake.help(format!("this code may use {listed}")) };
                self.report(mistake.suggest(name, known.iter().copied()));
            }
            text.replace_range(range, &if name == "_builder" { format!("{:>9}", "ir") } else { format!("_{name}") });
        }
        #[cfg(feature = "emit")]
        if let Err(error) = crate::emit::check_syntax(&text, syntax) {
            let mistake = Diagnostic::error(span, format!("Rust is expected here, and this is not valid: {error}"));
            let cut_short = text.matches('[').count() > text.matches(']').count();
            self.report(if cut_short {
                mistake.help("`}]` ends a code block: write `} ]` inside one")
            } else {
                mistake
            });
        }
        #[cfg(not(feature = "emit"))]
        let _ = syntax;
        Code { text: text.leak(), span }
    }

    pub(super) fn optional_code(
        &mut self,
        record: &Record,
        field: &str,
        syntax: Syntax,
        known: &[&str],
    ) -> Option<Code> {
        let value = record.text(field)?;
        if self.is_foreign_code(value.span) {
            self.skip_helper(value.span, &format!("`{field}`"));
            return None;
        }
        Some(self.code(value, syntax, known))
    }

    /// A Rust type. C's names for numbers are understood, since they say nothing about the language.
    pub(super) fn rust_type(&mut self, value: Value) -> Code {
        let written = value.str().unwrap_or("").trim();
        match plain_type(written) {
            Some(text) => Code { text, span: value.span },
            None => self.code(value, Syntax::Type, &[]),
        }
    }

    /// Reads `(ins "Type":$name, …)`.
    pub(super) fn parameters(&mut self, record: &Record, field: &str) -> Vec<Parameter> {
        let mut parameters: Vec<Parameter> = Vec::new();
        for (index, arg) in self.dag_arguments(record, field, "ins").iter().enumerate() {
            let ty = arg.value.record().map_or(Some(arg.value), |wrapper| wrapper.get("type"));
            let Some(ty) = ty.filter(|ty| ty.str().is_some()) else {
                self.error(arg.value.span, "expected a Rust type in a string, as in `\"u32\":$count`");
                continue;
            };
            let name = arg.name.unwrap_or_else(|| format!("arg{index}").leak());
            if parameters.iter().any(|earlier| snake_case(earlier.name) == snake_case(name)) {
                self.error(arg.span, format!("two parameters are named `{name}`"));
            }
            parameters.push(Parameter { name, ty: self.rust_type(ty) });
        }
        parameters
    }

    /// Reads the `builders` field. One without a name goes by `prefix` and its parameters.
    pub(super) fn builders(&mut self, owner: &Record, prefix: &str) -> Vec<Builder> {
        let read = |value: &Value| {
            let record = value.record()?;
            if self.in_foreign() {
                self.skip_helper(value.span, "a builder");
                return None;
            }
            let parameters = self.parameters(record, "dagParams");
            let Some(body) = self.optional_code(record, "body", Syntax::Body, &["_builder"]) else {
                let help = "give it one in Rust, or write the function in an `impl` block instead";
                self.report(Diagnostic::error(value.span, "this builder has no body").help(help));
                return None;
            };
            let name = match record.str("name") {
                "" if parameters.is_empty() => format!("{prefix}_nothing"),
                "" => {
                    format!("{prefix}_{}", parameters.iter().map(|parameter| parameter.name).join("_")).to_snake_case()
                }
                name => snake_case(name),
            };
            let returns = record.text("returnType").map(|ty| self.rust_type(ty));
            Some(Builder { name, span: value.span, parameters, returns, body })
        };
        owner.list("builders").iter().filter_map(read).collect()
    }

    /// The Rust items that a definition adds to its `impl` block.
    pub(super) fn extra_items(&mut self, record: &Record) -> Vec<Code> {
        let fields = ["extraClassDeclaration", "extraClassDefinition", "extraSharedClassDeclaration"];
        fields.iter().filter_map(|field| self.optional_code(record, field, Syntax::Items, &[])).collect()
    }
}

/// The Rust type for one of C's or LLVM's plain types.
pub(super) fn plain_type(name: &str) -> Option<&'static str> {
    Some(match name.trim_start_matches("::").trim_start_matches("llvm::").trim_start_matches("std::") {
        "void" => "()",
        "int8_t" => "i8",
        "int16_t" => "i16",
        "int" | "int32_t" => "i32",
        "int64_t" | "long" | "APInt" => "i64",
        "uint8_t" => "u8",
        "uint16_t" => "u16",
        "unsigned" | "unsigned int" | "uint32_t" => "u32",
        "uint64_t" | "size_t" => "u64",
        "float" | "double" | "APFloat" => "f64",
        "string" => "String",
        "StringRef" => "&str",
        _ => return None,
    })
}
