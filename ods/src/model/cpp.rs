//! The few C++ idioms that only name a type or take one apart, and so need no compiler.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::Model;
use super::names::last_segment;
use super::term::apply;
use crate::schema::{Primitive, Term};
use crate::tablegen::Record;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// The dialect that an `extraClassDeclaration` makes the default in the op's regions.
pub(super) fn default_dialect(code: &'static str) -> Option<&'static str> {
    static METHOD: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^getDefaultDialect\(\)\s*\{\s*return "(\w+)";"#));
    Some(METHOD.captures(&code[code.find("getDefaultDialect")?..])?.get(1)?.as_str())
}

/// The term for code that gives the element type of a builtin type.
pub(super) fn element_type(code: &str) -> Option<Term> {
    static CAST: LazyLock<Regex> = LazyLock::new(|| {
        let class = "(::)?(mlir::)?(Complex|MemRef|RankedTensor|Shaped|Tensor|Vector)Type";
        pattern(&format!(r"^(::)?(llvm::|mlir::)?cast<{class}>\(\$_self\)$"))
    });
    let code = code.trim();
    if code.trim_start_matches("::").trim_start_matches("mlir::") == "getElementTypeOrSelf($_self)" {
        return Some(apply(Primitive::ElementType, [Term::This]));
    }
    CAST.is_match(code.strip_suffix(".getElementType()")?)
        .then(|| apply(Primitive::Field, [Term::This, Term::Str("element")]))
}

/// The text between `before` and `after`, if the code is just those.
fn between<'c>(code: &'c str, before: &str, after: &str) -> Option<&'c str> {
    code.strip_prefix(before)?.strip_suffix(after)
}

impl Model<'_> {
    /// The constraints for the classes in `isa<A, B>($_self)`.
    pub(super) fn isa_classes(&self, code: &str) -> Option<Vec<&'static Record>> {
        let code = code.trim().trim_start_matches("::").trim_start_matches("llvm::").trim_start_matches("mlir::");
        between(code, "isa<", ">($_self)")?.split(',').map(|class| self.only_class(class.trim())).collect()
    }

    /// What a class stands for, unless that is in doubt. Two dialects may have one name in different namespaces.
    pub(super) fn only_class(&self, path: &str) -> Option<&'static Record> {
        let namespace = path.rsplit("::").nth(1).filter(|namespace| !matches!(*namespace, "" | "mlir"));
        let is_meant = |record: &&&'static Record| match (record.record("dialect"), namespace) {
            (None, None) => record.is_a("ParameterType"),
            (Some(_), None) => record.is_a("AttrOrTypeDef"),
            (dialect, Some(namespace)) => {
                record.is_a("AttrOrTypeDef")
                    && dialect.is_some_and(|it| last_segment(it.str("cppNamespace")) == namespace)
            }
        };
        let found: Vec<_> = self.spelt(last_segment(path)).iter().filter(is_meant).copied().unique().collect();
        let [only] = found[..] else { return None };
        Some(only.record("constraint").unwrap_or(only))
    }

    /// The type that a C++ builder call makes, in MLIR's syntax.
    pub(super) fn built_type(&self, code: &str) -> Option<&'static str> {
        let class = between(code, "$_builder.getType<", ">()").or(code.strip_suffix("::get($_builder.getContext())"));
        if let Some(class) = class {
            let text = self.only_class(class.trim())?.str("builderCall");
            return Some(text).filter(|text| !text.is_empty() && !text.contains("$_"));
        } else if let Some(width) = between(code, "$_builder.getIntegerType(", ")") {
            return Some(format!("i{}", width.parse::<u16>().ok()?).leak());
        }
        self.reader.record(between(code, "$_builder.get", "Type()")?)?.text("builderCall")?.str()
    }
}
