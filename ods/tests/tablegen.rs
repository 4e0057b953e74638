//! The TableGen language: what right files define, and what wrong ones are told.
#![cfg(feature = "reader")]

use expect_test::{expect, expect_file};
use terrace_ods::diagnostic::render_all;
use terrace_ods::source::{SearchPath, SourceFile};
use terrace_ods::tablegen::Reader;

fn read(text: &str) -> Reader {
    let mut reader = Reader::new(SearchPath::default(), &[]);
    reader.read(SourceFile::from_bytes("test.td", text.as_bytes()));
    reader
}

fn records(text: &str) -> String {
    let reader = read(text);
    assert_eq!(render_all(&reader.diagnostics, &reader.sources), "");
    reader.records().filter(|record| !record.anonymous).map(|record| format!("def {record}")).collect()
}

/// Each diagnostic of each text, on a line.
fn mistakes(texts: &[&str]) -> String {
    let lines = |text: &&str| {
        let Reader { diagnostics, sources, .. } = read(text);
        assert!(!diagnostics.is_empty(), "{text} was accepted");
        let line = |found: &terrace_ods::diagnostic::Diagnostic| {
            let help = found.help.as_ref().map_or(String::new(), |help| format!(" ({help})"));
            format!("{}: {}{help}\n", sources.place(found.span), found.message)
        };
        diagnostics.iter().map(line).collect::<String>()
    };
    texts.iter().map(lines).collect()
}

macro_rules! snapshots {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            let text = include_str!(concat!("tablegen/", stringify!($name), ".td"));
            expect_file![concat!("tablegen/", stringify!($name), ".records")].assert_eq(&records(text));
            let as_saved = format!("\u{feff}{}", text.replace('\n', "\r\n").replace("  ", "\t"));
            assert_eq!(records(&as_saved), records(text));
        }
    )*};
}

snapshots!(bits classes multiclasses operators preprocessor);

#[test]
fn each_inclusion_follows_the_macros_of_its_time() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("part.td");
    let part = "#ifdef A\n#ifndef B\ndef : N<1>;\n#endif\ndef : N<2>;\n#else\ndef : N<3>;\n#endif\n";
    std::fs::write(&path, part).unwrap();
    let twice = format!("include {path:?}\n").repeat(2);
    let reader =
        read(&format!("class N<int i> {{ string n = \"\" # i; }}\n{twice}#define A\n{twice}#define B\n{twice}"));
    assert_eq!(reader.records().map(|record| record.str("n")).collect::<String>(), "33121222");
}

#[test]
fn values_keep_the_place_where_they_were_written() {
    let reader = read("class A<string s> { string t = s; }\nclass B<string s> : A<s # \"\">;\ndef C : B<\"here\">;");
    let span = reader.record("C").unwrap().span_of("t");
    assert_eq!(reader.sources.place(span).to_string(), "test.td:3:11");
}

#[test]
fn syntax_mistakes() {
    expect![[r#"
        test.td:2:12: expected `;`
        test.td:1:28: expected `,` or `]`
        test.td:1:14: expected `,` or `>`
        test.td:1:1: expected a statement, such as `def` or `class`
        test.td:1:20: this string is not closed on its line
        test.td:1:32: expected `;` (`}]` ends a code block, even inside Rust such as `vec![S{a}]`: write `} ]` there)
        test.td:1:1: this conditional has no `#endif`
        test.td:1:9: cannot find "nowhere.td" (add its folder to the include path)
    "#]]
    .assert_eq(&mistakes(&[
        "def A {\n  int x = 1\n  int y = 2;\n}",
        "def A { list<int> x = [1, 2; }",
        "class A<int x;",
        "define A;",
        "def A { string s = \"open; }",
        "def A { code c = [{ vec![S{a}] }]; }",
        "#ifdef X\ndef A;",
        "include \"nowhere.td\"",
    ]));
}

#[test]
fn name_and_type_mistakes() {
    expect![[r#"
        test.td:1:22: there is no class `Shap` (did you mean `Shape`?)
        test.td:1:44: there is no field `widht` to set (did you mean `width`?)
        test.td:1:17: expected `int`, found `string`
        test.td:1:25: `A` needs a value for `int x`
        test.td:1:30: too many arguments: `A` takes at most 1
        test.td:1:27: `A` has no parameter `y` (did you mean `x`?)
        test.td:1:38: expected `A`, found `b`
        test.td:1:17: there is no operator `!ad` (did you mean `!add`?)
        test.td:1:17: wrong number of operands: `!sub` takes 2
        test.td:1:21: `4` does not fit `bits<2>`
        test.td:1:11: `A` cannot inherit from itself
        test.td:1:12: `A` is already defined
        test.td:1:26: `class` cannot stand in a loop, an `if` or a multiclass
        test.td:1:29: there is no field `x` to set
    "#]]
    .assert_eq(&mistakes(&[
        "class Shape; def A : Shap;",
        "class A { int width = 1; } def B : A { let widht = 2; }",
        "def A { int x = \"one\"; }",
        "class A<int x>; def B : A;",
        "class A<int x>; def B : A<1, 2>;",
        "class A<int x>; def B : A<y = 1>;",
        "class A; def b; def C { list<A> x = [b]; }",
        "def A { int x = !ad(1, 2); }",
        "def A { int x = !sub(1); }",
        "def A { bits<2> x = 4; }",
        "class A : A;",
        "def A; def A;",
        "foreach n = [1] in class A;",
        "multiclass M { def a; } let x = 1 in defm A : M;",
    ]));
}

#[test]
fn evaluation_mistakes() {
    expect![[r#"
        test.td:1:17: 1 cannot be divided by 0
        test.td:1:17: there is no element 1 in a list of 1
        test.td:1:5: the field `y` of `A` depends on itself, or on something that is `?`
        test.td:1:5: the field `x` of `A` depends on itself, or on something that is `?`
        test.td:1:24: there is no record `none`
        test.td:1:25: assertion failed: n is 5
        test.td:1:17: no condition of this `!cond` is true
        test.td:1:6: seen 1
    "#]]
    .assert_eq(&mistakes(&[
        "def A { int x = !div(1, 0); }",
        "def A { int x = [1][1]; }",
        "def A { int x; int y = !add(x, 1); }",
        "def A { int x = 0; int y = x; let x = y; }",
        "class K; def A { K k = !cast<K>(\"none\"); }",
        "class A<int n> { assert !lt(n, 3), \"n is \" # n; } def B : A<5>;",
        "def A { int x = !cond(false: 1); }",
        "dump \"seen \" # 1;",
    ]));
}

#[test]
fn every_mistake_is_reported_and_none_of_their_consequences() {
    let text = "def A : Missing;\ndef B { dag d = (A); }\nlet x = 1 in {\n  def C;\n}\ndef D { int x = y; }";
    expect![[r#"
        test.td:1:9: there is no class `Missing`
        test.td:3:5: there is no field `x` to set
        test.td:6:17: `y` is not defined (did you mean `x`?)
    "#]]
    .assert_eq(&mistakes(&[text]));
}

#[test]
fn limits() {
    expect![[r#"
        test.td:1:33: evaluation is deeper than 20000 levels: does a class use itself without end?
        test.td:1:23: a list or range has at most 1048576 elements
        test.td:1:51: this value has more than 8388608 parts or 1000 levels
        test.td:1:53: this value has more than 8388608 parts or 1000 levels
        test.td:1:44: a string has at most 16777216 bytes
        test.td:1:3019: nesting is deeper than 1000 levels
        test.td:1:419: expected a value
        test.td:1:10021: nesting is deeper than 1000 levels
    "#]]
    .assert_eq(&mistakes(&[
        "class C<int n> { int v = C<!add(n, 1)>.v; } def D : C<0>;",
        "def D { list<int> v = !range(2000000000); }",
        "def o; defvar d = !foldl((o), !range(60), all, n, (o all, all));",
        "def o; defvar d = !foldl((o), !range(5000), all, n, (o all));",
        "defvar s = !foldl(\"x\", !range(60), all, n, all # all);",
        &format!("def o; defvar d = {}1{};", "(o ".repeat(2000), ")".repeat(2000)),
        &format!("def o; defvar d = {};", "(o [".repeat(100)),
        &format!("{}def A;", "if 1 then ".repeat(2000)),
    ]));
}
