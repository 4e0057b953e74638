//! The files that a spec becomes.

use std::path::Path;
use std::{fs, io};

use proc_macro2::TokenStream;
use quote::quote;
use terrace_ods::emit::Placement;
use terrace_ods::model::Code;
use terrace_ods::source::Sources;
use terrace_ods::tablegen::Record;

/// Writes a file only if it would change, so that cargo rebuilds no more than it must.
pub(crate) fn write(path: &Path, text: &str) -> Result<(), String> {
    let replace = || -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)
    };
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    replace().map_err(|error| format!("error: cannot write {}: {error}", path.display()))
}

/// Puts each piece of a user's Rust into a file of its own, with the spec's name and at the spec's line and column.
/// The compiler then reports a mistake in it where the user can fix it.
pub(crate) struct Padded<'a> {
    pub sources: &'a Sources,
    /// For each source file, the module that has its code, unless it is this one.
    pub modules: Vec<Option<String>>,
    pub folder: String,
    /// Each path, from the folder of the generated code, and its text.
    pub files: Vec<(String, String)>,
}

impl Placement for Padded<'_> {
    fn module(&self, record: &Record) -> Option<String> {
        self.modules[self.sources.place(record.site).file_index].clone()
    }

    fn place(&mut self, before: &str, code: Code, after: &str) -> TokenStream {
        let place = self.sources.place(code.span);
        let (line, column) = place.position();
        // A snippet of another module's spec may call what that module has.
        let before = &match &self.modules[place.file_index] {
            Some(module) if before == "{" && !place.file.is_library() => format!("{{ use {module}::*;"),
            _ => before.to_owned(),
        };
        let name = Path::new(&place.file.name).file_name().unwrap_or_default().to_string_lossy();
        let path = format!("{}/{}/{name}", self.folder, self.files.len());
        let indent = (column - 1).saturating_sub(if line == 1 { before.len() } else { 0 });
        let text = format!("{before}{}{}{}\n{after}", "\n".repeat(line - 1), " ".repeat(indent), code.text);
        let tokens = quote!(::core::include!(#path));
        self.files.push((path, text));
        tokens
    }
}
