//! The targets that read specs: TableGen with the model and the emitters, and assembly formats.

use std::fs;

use fastrand::Rng;
use itertools::Itertools;
use terrace_ir_core::{Loader, testing};
use terrace_ods::diagnostic::render_all;
use terrace_ods::emit::{Emitter, Inline, markdown};
use terrace_ods::model::Model;
use terrace_ods::source::{SearchPath, SourceFile};
use terrace_ods::tablegen::Reader;

use crate::driver::{Fault, Target};
use crate::mutate::Mutator;
use crate::{corpus, ir};

include!("../../dialects/dialects.rs");

/// Each dialect that is loaded has this name and a number.
pub const DIALECT_PREFIX: &str = "fuzzed";

/// A reader that has read `text`, so that each input need not.
fn reader_after(text: &str) -> Reader {
    let (mut search, root) = (SearchPath::default(), corpus::root());
    for (prefix, folder) in DIALECTS.iter().flat_map(|(name, prefix, _)| spec_folders(name, prefix)) {
        search.folders.push((prefix.to_owned(), root.join("dialects").join(folder)));
    }
    ["examples/fixed/td", "examples/tally/td", "drr/tests"].iter().for_each(|it| search.add_folder(root.join(it)));
    let mut reader = Reader::new(search, &[]);
    reader.read(SourceFile::from_bytes("base.td", text.as_bytes()));
    assert!(!reader.has_errors());
    reader
}

/// Does all that `terrace-tblgen` can, and says whether the spec is right.
fn generate(base: &Reader, text: &str) -> bool {
    let mut reader = base.clone();
    reader.read(SourceFile::from_bytes("input.td", text.as_bytes()));
    let mut model = Model::new(&reader);
    let rules = terrace_drr::compile(&mut model);
    let report = render_all(&[&reader.diagnostics[..], &model.diagnostics].concat(), &reader.sources);
    if reader.has_errors() || model.has_errors() {
        assert!(report.contains("error"));
        return false;
    }
    reader.records().skip(base.records().count()).for_each(|record| _ = record.to_string());
    markdown(&model);
    let mut placement = Inline(&model);
    let mut emitter = Emitter::new(&model, &mut placement);
    terrace_drr::emit(&rules, &mut emitter);
    emitter.finish().pretty();
    true
}

pub struct Records {
    mutator: Mutator,
    /// Without the prelude, and with its main files.
    bases: [Reader; 2],
}

impl Records {
    pub fn new() -> Self {
        let specs = ["drr/tests", "examples", "ods/tests", "tblgen/template", "tests/generator/td", "dialects/src/cf"];
        let mut seeds = corpus::texts(&specs, "td", "//");
        let language = corpus::texts(&["ods/tests/tablegen"], "td", "//");
        // These have the most of the language, and take the least time.
        seeds.extend(std::iter::repeat_n(language, 8).flatten());
        let bases = ["", "include \"mlir/IR/OpBase.td\"\ninclude \"mlir/IR/EnumAttr.td\""].map(reader_after);
        Records { mutator: Mutator::new(seeds), bases }
    }
}

impl Target for Records {
    fn input(&mut self, rng: &mut Rng) -> String {
        let (text, is_gentle) = (self.mutator.seed(rng), rng.bool());
        self.mutator.mutate(rng, text, is_gentle)
    }

    fn check(&mut self, input: &str) -> Result<bool, Fault> {
        Ok(generate(&self.bases[usize::from(input.contains("include \"mlir"))], input))
    }
}

/// An input is one definition of `formats.td`, with another format. If that is accepted, the dialect is loaded, and
/// instances of its ops must read back.
pub struct Formats {
    shared: &'static str,
    base: Reader,
    /// The text before and after each format.
    definitions: Vec<(&'static str, &'static str)>,
    mutator: Mutator,
    loaded: usize,
}

impl Formats {
    pub fn new() -> Self {
        let (shared, definitions) = include_str!("formats.td").split_once("// -----\n").unwrap();
        let cut = |definition: &'static str| {
            let (before, rest) = definition.split_once("[{").unwrap();
            let (format, after) = rest.split_once("}]").unwrap();
            ((before, after), format.to_owned())
        };
        let (definitions, formats) = definitions.split("\n\n").map(cut).unzip();
        Formats { shared, base: reader_after(shared), definitions, mutator: Mutator::new(formats), loaded: 0 }
    }
}

impl Target for Formats {
    fn input(&mut self, rng: &mut Rng) -> String {
        let (number, is_gentle) = (rng.usize(..self.definitions.len()), rng.u8(..4) == 0);
        let (before, after) = self.definitions[number];
        format!("{before}[{{{}}}]{after}\n", self.mutator.mutate(rng, &self.mutator.seeds[number], is_gentle))
    }

    fn check(&mut self, input: &str) -> Result<bool, Fault> {
        if !generate(&self.base, input) {
            return Ok(false);
        }
        self.loaded += 1;
        let (name, file) = (format!("{DIALECT_PREFIX}{}", self.loaded), tempfile::NamedTempFile::new().unwrap());
        fs::write(&file, [self.shared, input].concat().replace(DIALECT_PREFIX, &name)).unwrap();
        if Loader::new().load([file.path()]).is_err() {
            return Ok(false);
        }
        let own = testing::all_ops().into_iter().filter(|def| def.schema.name.starts_with(&format!("{name}.")));
        for text in own.flat_map(|def| testing::guesses(def, 0).take(40).flatten().take(8)).collect_vec() {
            let ir = &mut ir::one_thread();
            let module = ir::parse(ir, &text).map_err(|error| ir::unreadable(error.to_string()))?;
            ir::read_back(ir, module)?;
        }
        Ok(true)
    }
}
