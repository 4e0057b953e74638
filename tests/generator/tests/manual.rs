//! The specs in the manual have no mistakes.

use terrace_ods::diagnostic::render_all;
use terrace_ods::model::Model;
use terrace_ods::source::{SearchPath, SourceFile};
use terrace_ods::tablegen::Reader;

#[test]
fn the_spec_language_reference_is_right() {
    let blocks =
        include_str!("../../../docs/spec-language.md").split("```").filter_map(|part| part.strip_prefix("tablegen"));
    let mut reader = Reader::new(SearchPath::default(), &[]);
    reader.read(SourceFile::from_bytes("manual.td", blocks.collect::<String>().as_bytes()));
    let model = Model::new(&reader);
    assert_eq!(render_all(&[&reader.diagnostics[..], &model.diagnostics].concat(), &reader.sources), "");
    assert!(model.ops[0].infers_results());
}
