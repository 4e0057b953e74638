//! Generates dialects from TableGen specs, in a build script.
//!
//! ```no_run
//! terrace_build::Spec::new("td/Toy.td").generate();
//! ```
//!
//! The crate then has `terrace::include_spec!("Toy");` in one of its modules.

#![warn(missing_docs)]

mod generate;
mod output;

use std::path::PathBuf;

/// A `.td` file, whose code goes into one Rust module.
///
/// The code is for the definitions in the file, and in the files that it includes which belong to no other spec.
#[derive(Clone, Debug)]
#[must_use]
pub struct Spec {
    root: PathBuf,
    name: String,
    module: String,
    folders: Vec<(String, PathBuf)>,
    derives: Vec<PathBuf>,
    hooks: Vec<PathBuf>,
    skips_code: bool,
    prelude: bool,
}

impl Spec {
    /// Paths are relative to the crate's folder.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        let root = root.into();
        let name = root.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (folders, derives, hooks, skips_code, prelude) = Default::default();
        Spec { root, name, module: "crate".to_owned(), folders, derives, hooks, skips_code, prelude }
    }

    /// Sets the name that `include_spec!` takes, which is otherwise the file's without `.td`.
    pub fn name(self, name: &str) -> Self {
        Spec { name: name.to_owned(), ..self }
    }

    /// Says which module includes the code, as in `"crate::arith"`, so that other specs can name its items.
    pub fn module(self, path: &str) -> Self {
        Spec { module: path.to_owned(), ..self }
    }

    /// Looks for included files in a folder. So do the build's other specs, and those of crates that depend on this.
    pub fn include_dir(self, folder: impl Into<PathBuf>) -> Self {
        self.mount("", folder)
    }

    /// Like [`Spec::include_dir`], but the files are included as `"<prefix>/File.td"`. The program carries them,
    /// so a dialect that it loads at run time can include them too.
    pub fn mount(mut self, prefix: &str, folder: impl Into<PathBuf>) -> Self {
        self.folders.push((prefix.to_owned(), folder.into()));
        self
    }

    /// Lets the spec and the derives in a Rust file under `src` name each other's definitions.
    pub fn derives(mut self, file: impl Into<PathBuf>) -> Self {
        self.derives.push(file.into());
        self
    }

    /// Takes the spec to be written for C++, as `--skip-foreign-code` does: its snippets and hooks are left out, with
    /// a warning. This holds for the files beside it and under its include folders too.
    pub fn skip_foreign_code(self) -> Self {
        Spec { skips_code: true, ..self }
    }

    /// With [`Spec::skip_foreign_code`], uses the hooks and functions at the top level of this Rust file in place of
    /// the spec's C++. `terrace-tblgen --port-report` gives their names.
    pub fn hooks(mut self, file: impl Into<PathBuf>) -> Self {
        self.hooks.push(file.into());
        self
    }

    /// Also generates the prelude's interfaces, which only the core does.
    #[doc(hidden)]
    pub fn prelude(self) -> Self {
        Spec { prelude: true, ..self }
    }

    /// Generates the crate's only spec. See [`Build::generate`].
    pub fn generate(self) {
        Build::new().spec(self).generate();
    }
}

/// Writes `specs.rs` into `OUT_DIR`: a slice of the include path and text of each spec that a dependency mounts.
#[doc(hidden)]
pub fn embed_dependencies() {
    exit_on_failure(generate::embed_dependencies());
}

fn exit_on_failure(outcome: Result<(), String>) {
    if let Err(report) = outcome {
        eprintln!("{}", report.trim_end());
        std::process::exit(1);
    }
}

/// All the specs of a crate.
///
/// If the crate's manifest has a `links` key, the crates that depend on it can include its specs, and those that it
/// can include itself.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Build {
    specs: Vec<Spec>,
    reexports: Vec<(String, String)>,
}

impl Build {
    /// A build with no spec yet.
    pub fn new() -> Self {
        Build::default()
    }

    /// Adds a spec. It may include those that were added before it.
    pub fn spec(mut self, spec: Spec) -> Self {
        self.specs.push(spec);
        self
    }

    /// Says that a dependency's module is public in this crate too, as in `("::other", "crate::other")`, so that the
    /// crates that depend on this one need not depend on that.
    pub fn reexport(mut self, path: &str, here: &str) -> Self {
        self.reexports.push((path.to_owned(), here.to_owned()));
        self
    }

    /// Writes each spec's code into `OUT_DIR`. If any has a mistake, it prints them all and exits with status 1.
    pub fn generate(self) {
        exit_on_failure(generate::run(&self));
    }
}
