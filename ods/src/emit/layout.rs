//! Where a crate's specs are, and which Rust module has the code of each. Build scripts pass this on to the crates that
//! depend on theirs, and to derives.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::json;

use crate::foreign::{Foreign, Port};
use crate::source::{Origin, SearchPath, SourceFile};
use crate::tablegen::Reader;

#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// Each folder, after the prefix of the include paths that it serves.
    pub folders: Vec<(String, PathBuf)>,
    /// Each file, after the path of its module.
    pub modules: Vec<(String, PathBuf)>,
    /// Each Rust file with derives, after the spec that goes with it.
    pub derives: Vec<(PathBuf, PathBuf)>,
    pub ports: Vec<Port>,
}

impl Layout {
    /// The variable in which a build script tells derives where it saved the layout.
    pub const VARIABLE: &str = "TERRACE_LAYOUT";

    pub fn search_path(&self) -> SearchPath {
        let foreign = Foreign { ports: self.ports.clone(), ..Foreign::default() };
        SearchPath { folders: self.folders.clone(), foreign, ..SearchPath::default() }
    }

    /// The module with the code for a file's definitions, if any has it.
    pub fn module(&self, file: &SourceFile) -> Option<&str> {
        match &file.origin {
            Origin::Prelude | Origin::Embedded => Some("::terrace"),
            Origin::Disk(path) => self.module_at(path),
            Origin::Text => None,
        }
    }

    pub fn module_at(&self, path: &Path) -> Option<&str> {
        self.modules.iter().find(|(_, known)| known == path).map(|(module, _)| module.as_str())
    }

    /// The Rust files that go with a spec, or with one that it includes.
    pub(crate) fn derives_of(&self, spec: &SourceFile) -> Vec<&Path> {
        let is_spec = |path: &PathBuf, file: &SourceFile| matches!(&file.origin, Origin::Disk(found) if found == path);
        let mut reader = Reader::new(self.search_path(), &[]);
        if self.derives.iter().any(|(owner, _)| !is_spec(owner, spec)) {
            reader.read(spec.clone());
        }
        let is_read = |path| reader.sources.files().iter().chain([spec]).any(|file| is_spec(path, file));
        self.derives.iter().filter(|(owner, _)| is_read(owner)).map(|(_, file)| file.as_path()).unique().collect()
    }

    pub fn to_json(&self) -> String {
        let ports = self.ports.iter().map(|port| (&port.folders, &port.supplied)).collect_vec();
        json!([self.folders, self.modules, self.derives, ports]).to_string()
    }

    pub fn load(path: &Path) -> std::io::Result<Layout> {
        let (folders, modules, derives, ports): (_, _, _, Vec<_>) = serde_json::from_slice(&std::fs::read(path)?)?;
        let ports = ports.into_iter().map(|(folders, supplied)| Port { folders, supplied }).collect();
        Ok(Layout { folders, modules, derives, ports })
    }
}
