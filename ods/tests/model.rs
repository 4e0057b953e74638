//! The checks of specs: one case for each kind of mistake, and what right specs mean.
#![cfg(feature = "emit")]

use expect_test::{expect, expect_file};
use terrace_ods::diagnostic::{Diagnostic, render_all};
use terrace_ods::emit::{Emitter, Inline, markdown};
use terrace_ods::model::Model;
use terrace_ods::schema::Presence;
use terrace_ods::source::{SearchPath, SourceFile};
use terrace_ods::tablegen::Reader;

fn read(text: &str) -> Reader {
    let mut reader = Reader::new(SearchPath::default(), &[]);
    reader.read(SourceFile::from_bytes("base.td", include_bytes!("model/base.td")));
    reader.read(SourceFile::from_bytes("test.td", text.as_bytes()));
    assert_eq!(render_all(&reader.diagnostics, &reader.sources), "");
    reader
}

fn checked(reader: &Reader) -> Model<'_> {
    let model = Model::new(reader);
    assert_eq!(render_all(&model.diagnostics, &reader.sources), "");
    model
}

/// Each line of the file is one mistake, and all are reported in one run.
#[test]
fn each_mistake_is_reported_at_its_line() {
    let text = include_str!("model/mistakes.td");
    let reader = read(text);
    let (mut found, sources) = (Model::new(&reader).diagnostics, &reader.sources);
    found.sort_by_key(|diagnostic| diagnostic.span);
    let mut lines: Vec<_> = found.iter().map(|diagnostic| sources.place(diagnostic.span).position().0).collect();
    lines.dedup();
    let cases = text.lines().zip(1..).filter(|(line, _)| line.starts_with("def "));
    assert_eq!(lines, cases.map(|(_, number)| number).collect::<Vec<_>>());
    let show = |Diagnostic { span, message, help, .. }: &Diagnostic| {
        let help = help.as_ref().map_or(String::new(), |help| format!("\n    help: {help}"));
        format!("{}: {}\n    {message}{help}\n", sources.place(*span), sources.text(*span))
    };
    expect_file!["model/mistakes.txt"].assert_eq(&found.iter().map(show).collect::<String>());
}

#[test]
fn every_constraint_of_the_prelude_is_a_term() {
    let includes: String =
        terrace_ods::source::PRELUDE.iter().map(|(name, _)| format!("include \"{name}\"\n")).collect();
    let reader = read(&includes);
    let mut model = checked(&reader);
    // There is no graph type, so a spec that asks for one is refused.
    let constraints = reader.records().filter(|record| record.is_a("AttrTypeConstraint") && record.name != "GraphType");
    let constraints: Vec<_> = constraints.collect();
    assert!(constraints.len() > 200);
    constraints.iter().for_each(|record| assert!(!model.constraint(record).summary.is_empty()));
    assert_eq!(render_all(&model.diagnostics, &reader.sources), "");
}

#[test]
fn defaults_become_attributes_in_mlir_syntax() {
    let reader = read(
        r#"def A : T_Op<"a"> { let arguments = (ins
          DefaultValuedAttr<I32Attr, "-3">:$a, DefaultValuedAttr<F32Attr, "0.5f">:$b, DefaultValuedAttr<BoolAttr, "1">:$c,
          DefaultValuedStrAttr<StrAttr, "x">:$d, DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$e,
          DefaultValuedAttr<I32ArrayAttr, "{1, 2}">:$f, DefaultValuedAttr<Mode, "::t::Mode::Down">:$g,
          DefaultValuedAttr<ModeAttr, "Down">:$h, DefaultValuedProp<I64Prop, "0x10">:$i); }"#,
    );
    let default = |presence| if let Presence::Default(text) = presence { format!("{text}\n") } else { String::new() };
    let defaults: String = checked(&reader).ops[0].schema.slots.iter().map(|slot| default(slot.presence)).collect();
    expect![[r#"
        -3 : i32
        0.5 : f32
        true
        "x"
        array<i64>
        [1 : i32, 2 : i32]
        1 : i32
        #t.mode<down>
        16 : i64
    "#]]
    .assert_eq(&defaults);
}

#[test]
fn text_cannot_alter_the_generated_code() {
    let reader = read(
        r#"def A : T_Op<"fn"> {
          let summary = "\"] fn injected() {} /*";
          let description = "```\npanic!()\n```";
          let arguments = (ins I32:$type, I32:$self, I32:$ir, I32:$build, I32Attr:$create);
        }"#,
    );
    let model = checked(&reader);
    let file: syn::File = syn::parse2(Emitter::new(&model, &mut Inline(&model)).finish().tokens()).unwrap();
    assert!(!file.items.iter().any(|item| matches!(item, syn::Item::Fn(_))));
}

#[test]
fn the_reference_lists_each_definition() {
    let reader = read(include_str!("model/documented.td"));
    expect_file!["model/documented.md"].assert_eq(&markdown(&checked(&reader)));
}
