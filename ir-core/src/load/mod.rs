//! Dialects from their specs, at run time. The tables are those that a build script would write.

mod register;
mod report;

use std::path::PathBuf;

use terrace_ods::diagnostic::Diagnostic;
use terrace_ods::foreign::{Foreign, Purpose};
use terrace_ods::model::Model;
use terrace_ods::source::{SearchPath, SourceFile};
use terrace_ods::tablegen::Reader;

use crate::define::Entry;
use crate::schema::Link;
use crate::{Error, Loc, Result};

/// Reads `.td` files, and registers their ops, types, attributes and rules for the rest of the process.
///
/// The specs of the prelude and of the dialects that are linked in need no include folder.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    search: SearchPath,
    skips_code: bool,
}

fn compiled(key: &str) -> Option<Link> {
    inventory::iter::<Entry>().find_map(|entry| match *entry {
        Entry::Snippet(known, native) if known == key => Some(Link(native)),
        _ => None,
    })
}

impl Loader {
    /// A loader with no include folders, which refuses foreign code.
    pub fn new() -> Self {
        Loader::default()
    }

    /// Looks for included files in this folder too.
    pub fn include_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.search.add_folder(folder);
        self
    }

    /// Whether the prelude wins over the include folders, as it does by default.
    pub fn prelude(mut self, is_used: bool) -> Self {
        self.search.no_prelude = !is_used;
        self
    }

    /// Whether to leave out snippets and hooks, with a warning. By default each is an error.
    pub fn skip_foreign_code(self, skips_code: bool) -> Self {
        Loader { skips_code, ..self }
    }

    /// Loads the files together, so that they may include each other. It gives the warnings.
    pub fn load(self, files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<Vec<Error>> {
        let Loader { mut search, skips_code } = self;
        let spec = |entry: &Entry| if let Entry::Spec(path, text) = *entry { Some((path, text)) } else { None };
        search.embedded = inventory::iter::<Entry>().filter_map(spec).collect();
        search.foreign = Foreign { purpose: Purpose::Load { compiled, skips_code }, ports: Vec::new() };
        // The tables point into the records.
        let (reader, mut roots) = (Box::leak(Box::new(Reader::new(search, &[]))), Vec::new());
        for path in files.into_iter().map(Into::into) {
            let unreadable = |cause| Error::new(Loc::UNKNOWN, format!("cannot read '{}': {cause}", path.display()));
            let file = SourceFile::read(&path).map_err(unreadable)?;
            roots.push(file.origin.clone());
            reader.read_once(file);
        }
        let model = Box::leak(Box::new(Model::new(reader)));
        let rules = terrace_drr::compile(model);
        let mut diagnostics = [&reader.diagnostics[..], &model.diagnostics].concat();
        if skips_code {
            diagnostics.extend(model.skipped_warning());
        } else {
            diagnostics.extend(model.distinct_skipped().map(|skipped| {
                Diagnostic::error(
                    skipped.span,
                    format!("a loaded dialect runs no code, so it cannot have {}", skipped.what),
                )
                .help("--skip-foreign-code loads the dialect without it")
            }));
        }
        if !diagnostics.iter().any(Diagnostic::is_error) {
            diagnostics.extend(register::all(model, &rules, &roots).err().unwrap_or_default());
        }
        report::outcome(diagnostics, &reader.sources)
    }
}
