//! Names: which are valid, which must differ, and how other definitions are referred to.

use heck::{ToSnakeCase, ToUpperCamelCase};
use rustc_hash::FxHashMap;

use super::Model;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::{DagArg, Record};

/// A name as it is spelt in Rust functions and fields.
pub fn snake_case(name: &str) -> String {
    name.to_snake_case()
}

/// Whether MLIR's text form reads `name` as one bare word.
pub(super) fn is_bare_word(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c))
}

/// The last segment of a C++ or Rust path.
pub(super) fn last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path).trim()
}

pub(super) fn op_name(record: &Record) -> String {
    let dialect = record.record("opDialect").map_or("", |dialect| dialect.str("name"));
    format!("{dialect}.{}", record.str("opName"))
}

pub(super) fn op_rust_name(record: &Record) -> String {
    match (record.str("rustName"), record.name.split_once('_')) {
        ("", _) if record.anonymous => format!("{}Op", record.str("opName").to_upper_camel_case()),
        ("", Some((prefix, name))) if !prefix.is_empty() && !name.is_empty() => name.to_owned(),
        ("", _) => record.name.to_owned(),
        (name, _) => name.to_owned(),
    }
}

/// The names taken in one namespace.
#[derive(Default)]
pub(super) struct Namespace(FxHashMap<String, Span>);

impl Namespace {
    /// Takes `name`, or reports `clash()` if something has it already. Gives whether it was free.
    pub(super) fn claim(&mut self, model: &mut Model, name: &str, span: Span, clash: impl Fn() -> String) -> bool {
        let Some(&first) = self.0.get(name) else {
            self.0.insert(name.to_owned(), span);
            return true;
        };
        let (first, second) = (first.min(span), first.max(span));
        model.report(Diagnostic::error(second, clash()).note(first, "the other one is here"));
        false
    }
}

impl Model<'_> {
    /// The arguments of a dag field, which must start with `operator`.
    pub(super) fn dag_arguments(&mut self, record: &Record, field: &str, operator: &str) -> &'static [DagArg] {
        let Some(dag) = record.dag(field) else { return &[] };
        if dag.operator.value.record().is_none_or(|found| found.name != operator) {
            self.error(
                dag.operator.span,
                format!("`{field}` must start with `{operator}`, not `{}`", dag.operator.value),
            );
        }
        dag.args
    }

    /// Checks that a field can be written bare in IR.
    pub(super) fn check_word(&mut self, record: &Record, field: &str, what: &str) {
        match record.str(field) {
            "" => self.error(record.site, format!("`{}` needs a {what}: set `{field}`", record.label())),
            name if !is_bare_word(name) => self.report(
                Diagnostic::error(
                    record.span_of(field),
                    format!("{name:?} cannot be a {what}, since IR could not spell it"),
                )
                .help("start with a letter, and use only letters, digits, `_`, `$` and `.`"),
            ),
            _ => {}
        }
    }

    pub(super) fn check_rust_name(&mut self, name: &str, span: Span) {
        let valid = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !valid && self.is_for_rust() {
            self.error(span, format!("{name:?} cannot be a name in Rust: use only letters, digits and `_`"));
        }
    }

    /// The full name of an op, or nothing if `written` is a C++ class or trait that no spec declares.
    pub(super) fn known_op_name(
        &mut self,
        written: &'static str,
        span: Span,
        near: Option<&Record>,
    ) -> Option<&'static str> {
        let name = self.resolve_op_name(written, span, near);
        if name.contains('.') || !self.is_lenient() {
            return Some(name);
        }
        self.skip(span, format!("the class `{name}`"), "the op's full name");
        None
    }

    /// The full name of an op given as `"func.func"`, `"FuncOp"` or `"func::FuncOp"`, preferring those of `near`.
    pub(super) fn resolve_op_name(&mut self, written: &'static str, span: Span, near: Option<&Record>) -> &'static str {
        let written = written.trim();
        if written.contains('.') {
            return written;
        }
        let mut segments = written.rsplit("::").filter(|segment| !matches!(*segment, "" | "mlir"));
        let (class, namespace) = (segments.next().unwrap_or(""), segments.next());
        let dialect = |op: &Record| op.record("opDialect");
        let in_namespace = |op: &&Record| {
            namespace.is_none_or(|namespace| {
                let names = dialect(op).map(|dialect| [dialect.str("name"), last_segment(dialect.str("cppNamespace"))]);
                names.into_iter().flatten().any(|name| name.eq_ignore_ascii_case(namespace))
            })
        };
        let named = self.reader.records().filter(|op| op.name.ends_with(class) || op.anonymous);
        let found =
            named.filter(|op| op.is_a("Op") && (op.name == class || op_rust_name(op) == class)).filter(in_namespace);
        match (found.min_by_key(|op| dialect(op).map(|it| it.str("name")) != near.map(|it| it.str("name"))), namespace)
        {
            (Some(op), _) => op_name(op).leak(),
            (None, None) if class == "ModuleOp" => "builtin.module",
            (None, Some(namespace))
                if self.dialects.values().all(|known| known.schema.name != namespace)
                    && (class.ends_with("Op") || !self.is_lenient()) =>
            {
                format!("{}.{}", namespace.to_lowercase(), snake_case(class.strip_suffix("Op").unwrap_or(class))).leak()
            }
            (None, _) if self.is_broken(class) || self.is_lenient() => written,
            (None, _) => {
                let names: Vec<_> = self.records_of("Op").map(op_rust_name).collect();
                let mistake = Diagnostic::error(span, format!("there is no op `{written}`"))
                    .help("include its spec, or name it in full, as in \"func.func\"");
                self.report(mistake.suggest(class, names.iter().map(String::as_str)));
                written
            }
        }
    }

    /// Whether `name` may mean a definition whose own mistake is already reported.
    pub(super) fn is_broken(&self, name: &str) -> bool {
        let stem = name.strip_suffix("Type").or(name.strip_suffix("Attr")).unwrap_or(name);
        !stem.is_empty() && self.reader.broken_names().any(|broken| broken.ends_with(name) || broken.ends_with(stem))
    }

    pub(super) fn check_unique_names(&mut self) {
        let mut all: Vec<(&Record, &str, &str, &str)> = Vec::new();
        all.extend(self.dialects.iter().map(|(record, it)| (*record, "dialects", it.schema.name, it.rust_name)));
        all.extend(self.ops.iter().map(|(record, it)| (*record, "ops", it.schema.name, it.rust_name)));
        all.extend(self.passes.iter().map(|(record, it)| (*record, "passes", it.schema.argument, it.rust_name)));
        all.extend(self.interfaces.iter().map(|(record, it)| (*record, "interfaces", it.name, it.name)));
        all.extend(self.enums.iter().map(|(record, it)| (*record, "enums", record.name, it.schema.name)));
        all.extend(self.data.iter().map(|(record, it)| {
            (*record, if it.is_type { "types" } else { "attributes" }, it.schema.name, it.rust_name)
        }));
        all.sort_by_key(|(record, ..)| record.site);
        let (mut in_ir, mut in_rust) = (Namespace::default(), Namespace::default());
        for (record, kind, name, rust_name) in all {
            self.enter(record);
            let file = self.reader.sources.place(record.site).file_index;
            if in_ir.claim(self, &format!("{kind} {name}"), record.site, || format!("two {kind} are named `{name}`"))
                && self.is_for_rust()
            {
                let clash = || format!("two definitions would be named `{rust_name}` in Rust");
                in_rust.claim(self, &format!("{file} {rust_name}"), record.site, clash);
            }
        }
    }
}
