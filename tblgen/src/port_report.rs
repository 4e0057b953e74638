//! `--port-report`: what works of a spec that was written for C++, and what is left to write in Rust.

use std::fmt::Write;

use itertools::Itertools;
use serde_json::json;
use terrace_ods::model::{Model, Op, Skipped};
use terrace_ods::schema::Effects;
use terrace_ods::tablegen::Record;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// An op, type, attribute, rule or other definition.
struct Entry<'m> {
    kind: &'static str,
    name: &'static str,
    record: &'static Record,
    works: Vec<&'static str>,
    left: Vec<&'m Skipped>,
}

fn op_parts(op: &Op) -> Vec<&'static str> {
    let schema = &op.schema;
    let parts = [
        (true, "generic form"),
        (schema.format.is_some() || op.record.flag("hasCustomAssemblyFormat") && !op.lost_syntax(), "custom form"),
        (true, "declared checks"),
        (!schema.results.is_empty() && op.infers_results(), "result types"),
        (schema.effects != Effects::Unknown, "effects"),
    ];
    parts.into_iter().filter_map(|(works, part)| works.then_some(part)).collect()
}

#[expect(clippy::mutable_key_type, reason = "a record is hashed by its address")]
fn entries<'m>(model: &'m Model) -> Vec<Entry<'m>> {
    let mut left = model.skipped.iter().unique().into_group_map_by(|skipped| skipped.owner);
    let entry = |record: &'static Record| {
        let left = left.remove(record).unwrap_or_default();
        let (kind, name, works) = if let Some(op) = model.ops.get(record) {
            ("op", op.schema.name, op_parts(op))
        } else if let Some(data) = model.data.get(record) {
            let works = if data.schema.is_verbatim { "kept as text" } else { "syntax and parameters" };
            (if data.is_type { "type" } else { "attribute" }, data.schema.name, vec![works])
        } else if record.is_a("Pattern") {
            ("rule", record.label(), Vec::from_iter(left.is_empty().then_some("rewrites")))
        } else {
            let classes =
                [("Dialect", "dialect"), ("Interface", "interface"), ("PassBase", "pass"), ("TypeDef", "type")];
            let kind = classes.iter().find(|(class, _)| record.is_a(class)).map_or("attribute", |(_, kind)| kind);
            (Some(kind).filter(|_| !left.is_empty())?, record.label(), Vec::new())
        };
        Some(Entry { kind, name, record, works, left })
    };
    model.reader.records().filter(|record| model.is_foreign(record.site)).filter_map(entry).collect()
}

/// Each count, with its name in JSON and in text.
fn totals(model: &Model, entries: &[Entry]) -> [(&'static str, &'static str, usize); 7] {
    let count = |kind, test: &dyn Fn(&Entry) -> bool| entries.iter().filter(|it| it.kind == kind && test(it)).count();
    [
        ("ops", "ops", count("op", &|_| true)),
        ("complete_ops", "of them need nothing more", count("op", &|op| op.left.is_empty())),
        ("ops_with_custom_form", "have their custom form", count("op", &|op| op.works.contains(&"custom form"))),
        ("ops_with_known_effects", "have known effects", count("op", &|op| op.works.contains(&"effects"))),
        ("rules", "rules", count("rule", &|_| true)),
        ("working_rules", "of them work", count("rule", &|rule| rule.left.is_empty())),
        ("left", "snippets and hooks are left", model.distinct_skipped().count()),
    ]
}

pub fn write(model: &Model, format: Format) -> String {
    let (entries, sources) = (entries(model), &model.reader.sources);
    let totals = totals(model, &entries);
    if let Format::Json = format {
        let left = |skipped: &&Skipped| {
            let place = sources.place(skipped.span);
            let (file, (line, column)) = (&place.file.name, place.position());
            json!({ "file": file, "line": line, "column": column, "what": skipped.what, "rust": skipped.replacement })
        };
        let entry = |Entry { kind, name, record, works, left: rest }: &Entry| {
            let place = sources.place(record.site);
            let (file, line, rest) = (&place.file.name, place.position().0, rest.iter().map(left).collect_vec());
            json!({ "kind": kind, "name": name, "file": file, "line": line, "works": works, "left": rest })
        };
        let totals: serde_json::Map<_, _> =
            totals.iter().map(|(key, _, count)| (key.to_string(), json!(count))).collect();
        return format!("{:#}\n", json!({ "definitions": entries.iter().map(entry).collect_vec(), "total": totals }));
    }
    let mut text = String::new();
    for Entry { kind, name, works, left, .. } in &entries {
        _ = writeln!(text, "{kind} {name}");
        if !works.is_empty() {
            _ = writeln!(text, "  works: {}", works.iter().format(", "));
        }
        for Skipped { span, what, replacement, .. } in left {
            _ = writeln!(text, "  left: {}: {what}, by {replacement}", sources.place(*span));
        }
    }
    text.push_str("\ntotal\n");
    totals.iter().for_each(|(_, what, count)| _ = writeln!(text, "  {count} {what}"));
    text
}
