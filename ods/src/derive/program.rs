//! A spec and the derives that go with it, read together.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{Kind, Translation};
use crate::diagnostic::{Diagnostic, render_all};
use crate::emit::Layout;
use crate::source::{PRELUDE, SearchPath, SourceFile, Span};
use crate::tablegen::Reader;

/// A Rust item's translation, without anything that belongs to the compiler.
#[derive(Clone)]
pub(super) struct Declaration {
    pub kind: Kind,
    pub name: String,
    pub text: String,
    pub file: Option<(PathBuf, SourceFile)>,
    /// For each offset at which the origin changes, that range of the Rust file.
    origins: Vec<(usize, Range<usize>)>,
}

impl Declaration {
    pub(super) fn new(translation: &Translation, file: Option<(PathBuf, SourceFile)>) -> Self {
        let Translation { kind, name, text } = translation;
        let origins = text.marks.iter().map(|(offset, span)| (*offset, span.byte_range())).collect();
        Declaration { kind: *kind, name: name.clone(), text: text.text.clone(), file, origins }
    }
}

pub struct Program {
    pub reader: Reader,
    /// Each declaration, after the index of its translation among the reader's files.
    pub(super) declarations: Vec<(usize, Declaration)>,
}

/// The declarations among `items`, and the mistakes that kept others from being translated.
pub(super) fn scan(items: &[syn::Item], file: &(PathBuf, SourceFile)) -> (Vec<Declaration>, Vec<syn::Error>) {
    let translations = items.iter().filter_map(Translation::of_item);
    itertools::Itertools::partition_result(
        translations.map(|it| it.map(|it| Declaration::new(&it, Some(file.clone())))),
    )
}

impl Program {
    /// Reads a spec and the top-level derives of the Rust files that go with it. The error is text to print.
    pub fn read(layout: &Layout, spec: &Path) -> Result<Program, String> {
        let load = |path: &Path| {
            SourceFile::read(path).map_err(|error| format!("error: cannot read {}: {error}", path.display()))
        };
        let (spec, mut declarations) = (load(spec)?, Vec::new());
        for path in layout.derives_of(&spec) {
            let file = load(path)?;
            let (found, errors) = match syn::parse_file(file.text) {
                Ok(parsed) => scan(&parsed.items, &(path.to_owned(), file.clone())),
                Err(error) => (Vec::new(), vec![error]),
            };
            if !errors.is_empty() {
                let mut sources = crate::source::Sources::default();
                let index = sources.add(file);
                let diagnostic = |error: syn::Error| {
                    let range = error.span().byte_range();
                    Diagnostic::error(sources.extend(index, range.start, range.len().max(1)), error.to_string())
                };
                let diagnostics: Vec<_> = errors.into_iter().flatten().map(diagnostic).collect();
                return Err(render_all(&diagnostics, &sources));
            }
            declarations.extend(found);
        }
        Ok(Program::new(layout.search_path(), Some(spec), declarations))
    }

    /// The declarations that need nothing of the spec come before it, so that it can name them; the rest come after.
    pub(super) fn new(search: SearchPath, spec: Option<SourceFile>, mut waiting: Vec<Declaration>) -> Program {
        let mut program = Program { reader: Reader::new(search, &[]), declarations: Vec::new() };
        waiting.sort_by_key(|declaration| declaration.kind);
        if !waiting.is_empty() {
            let files = PRELUDE.iter().filter(|(name, _)| !name.ends_with("PatternBase.td"));
            let includes: String = files.map(|(name, _)| format!("include \"{name}\"\n")).collect();
            program.reader.read(SourceFile::from_bytes("<prelude>", includes.as_bytes()));
        }
        program.add_those_ready(&mut waiting);
        if let Some(spec) = spec {
            program.reader.read(spec);
            program.add_those_ready(&mut waiting);
        }
        waiting.into_iter().for_each(|declaration| program.add(declaration));
        program
    }

    fn add(&mut self, declaration: Declaration) {
        let index = self.reader.sources.files().len();
        self.reader.read(SourceFile::from_bytes(&declaration.name, declaration.text.as_bytes()));
        self.declarations.push((index, declaration));
    }

    fn add_those_ready(&mut self, waiting: &mut Vec<Declaration>) {
        let mut before = 0;
        while before != waiting.len() {
            before = waiting.len();
            waiting.retain(|declaration| {
                let earlier = self.reader.clone();
                self.add(declaration.clone());
                let failed = self.reader.diagnostics.len() > earlier.diagnostics.len();
                if failed {
                    self.reader = earlier;
                    self.declarations.pop();
                }
                failed
            });
        }
    }

    pub(super) fn declaration(&self, file_index: usize) -> Option<&Declaration> {
        self.declarations.iter().find(|(index, _)| *index == file_index).map(|(_, declaration)| declaration)
    }

    /// The Rust file that one of the reader's files was translated from.
    pub fn rust_file(&self, file_index: usize) -> Option<&Path> {
        Some(&self.declaration(file_index)?.file.as_ref()?.0)
    }

    /// Renders diagnostics, with those of derives at their Rust lines.
    pub fn render(&self, mut diagnostics: Vec<Diagnostic>) -> String {
        let mut sources = self.reader.sources.clone();
        let mut relocate = |span: &mut Span| {
            let place = self.reader.sources.place(*span);
            if let Some(Declaration { file: Some((_, file)), origins, .. }) = self.declaration(place.file_index) {
                let (_, range) = &origins[origins.partition_point(|(start, _)| *start <= place.range.start) - 1];
                let index = sources.add(file.clone());
                *span = sources.extend(index, range.start, range.len().max(1));
            }
        };
        for diagnostic in &mut diagnostics {
            relocate(&mut diagnostic.span);
            diagnostic.notes.iter_mut().for_each(|(span, _)| relocate(span));
        }
        render_all(&diagnostics, &sources)
    }
}
