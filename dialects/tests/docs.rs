//! The pages in `docs/dialects` are what the specs say. `UPDATE_EXPECT=1` writes them again.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use terrace_ods::model::Model;
use terrace_ods::source::{SearchPath, SourceFile};
use terrace_ods::tablegen::{Reader, Record};

include!("../dialects.rs");

fn own(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Reads one dialect. The others count as library files, which a reference leaves out.
fn read(wanted: &str) -> Reader {
    let (mut search, mut root) = (SearchPath::default(), PathBuf::new());
    for (name, prefix, file) in DIALECTS {
        if *name == wanted {
            root = own(&format!("src/{name}/spec/{file}.td"));
        }
        for (prefix, folder) in spec_folders(name, prefix) {
            if *name == wanted {
                search.folders.push((prefix.to_owned(), own(&folder)));
                continue;
            }
            let paths = fs::read_dir(own(&folder)).unwrap().map(|entry| entry.unwrap().path());
            for path in paths.filter(|path| path.is_file()) {
                let include = format!("{prefix}/{}", path.file_name().unwrap().display());
                search.embedded.push((include.leak(), fs::read_to_string(path).unwrap().leak()));
            }
        }
    }
    let mut reader = Reader::new(search, &[]);
    reader.read(SourceFile::read(&root).unwrap());
    assert!(!reader.has_errors(), "{wanted}");
    reader
}

#[test]
fn the_reference_and_its_table_are_current() {
    let mut table = "# The bundled dialects\n\nThese pages are generated from the specs. \
        [Differences from MLIR](../differences.md) says what is left out, and [`builtin`](builtin.md) also has the passes \
        that work on any dialect.\n\n\
        | Dialect | Ops | That fold | Types and attributes | Rules | Passes |\n|---|--:|--:|--:|--:|---|\n"
        .to_owned();
    for (name, ..) in DIALECTS.iter().sorted() {
        let reader = read(name);
        expect_test::expect_file![own(&format!("../docs/dialects/{name}.md"))]
            .assert_eq(&terrace_ods::emit::markdown(&Model::new(&reader)));
        let all = |class: &'static str| {
            reader
                .records()
                .filter(|record| !reader.sources.is_library(record.site))
                .filter(move |record| record.is_a(class))
        };
        let folds = |op: &&Record| op.flag("hasFolder") || op.flag("hasEvaluator");
        let counts =
            [all("Op").count(), all("Op").filter(folds).count(), all("AttrOrTypeDef").count(), all("Pattern").count()];
        let passes = all("PassBase").map(|pass| format!("`{}`", pass.str("argument"))).sorted().join(", ");
        writeln!(table, "| [`{name}`]({name}.md) | {} | {passes} |", counts.iter().format(" | ")).unwrap();
    }
    expect_test::expect_file![own("../docs/dialects/README.md")].assert_eq(&table);
}

#[test]
fn the_core_reference_is_current() {
    let mut reader = Reader::new(SearchPath::default(), &[]);
    for file in [
        "IR/BuiltinDialect.td",
        "IR/BuiltinOps.td",
        "IR/BuiltinTypes.td",
        "IR/BuiltinAttributes.td",
        "Transforms/Passes.td",
    ] {
        reader.read(SourceFile::read(&own("../ods/prelude/mlir").join(file)).unwrap());
    }
    expect_test::expect_file![own("../docs/dialects/builtin.md")]
        .assert_eq(&terrace_ods::emit::markdown(&Model::new(&reader)));
}
