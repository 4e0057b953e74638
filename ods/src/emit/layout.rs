//! Where a crate's specs are, and which Rust module has the code of each. Build scripts pass this on to the crates that
//! depend on theirs, and to derives.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::source::{Origin, SearchPath, SourceFile};

#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// Each folder, after the prefix of the include paths that it serves.
    pub folders: Vec<(String, PathBuf)>,
    /// Each file, after the path of its module.
    pub modules: Vec<(String, PathBuf)>,
    /// Each Rust file with derives, after the spec that goes with it.
    pub derives: Vec<(String, PathBuf)>,
}

impl Layout {
    /// The variable in which a build script tells derives where it saved the layout.
    pub const VARIABLE: &str = "TERRACE_LAYOUT";

    pub fn search_path(&self) -> SearchPath {
        SearchPath { folders: self.folders.clone(), ..SearchPath::default() }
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

    pub fn to_json(&self) -> String {
        json!({ "folders": self.folders, "modules": self.modules, "derives": self.derives }).to_string()
    }

    pub fn load(path: &Path) -> std::io::Result<Layout> {
        let mut saved: Value = serde_json::from_slice(&std::fs::read(path)?)?;
        let mut list = |key: &str| serde_json::from_value(saved.get_mut(key).map(Value::take).unwrap_or_default());
        Ok(Layout { folders: list("folders")?, modules: list("modules")?, derives: list("derives")? })
    }
}
