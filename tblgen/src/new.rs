//! `terrace-tblgen new`: a crate with a working dialect, to start from.

use std::fs;
use std::path::{Path, PathBuf};

use heck::ToUpperCamelCase;

/// Each path and its text. The template is a dialect named `calc`.
const FILES: [(&str, &str); 8] = [
    (".gitignore", "/target\n"),
    ("Cargo.toml", include_str!("../template/Cargo.toml.in")),
    ("build.rs", include_str!("../template/build.rs")),
    ("td/Calc.td", include_str!("../template/td/Calc.td")),
    ("src/lib.rs", include_str!("../template/src/lib.rs")),
    ("src/bin/calc-opt.rs", include_str!("../template/src/opt.rs")),
    ("tests/dialect.rs", include_str!("../template/tests/dialect.rs")),
    ("tests/simplify.mlir", include_str!("../template/tests/simplify.mlir")),
];

/// The dialects that the crate links, and the crates that it or cargo names.
const TAKEN: &str = "arith builtin cf func ub alloc core std test proc_macro testing terrace terrace_build \
    terrace_dialects terrace_drr terrace_ir_core terrace_ods terrace_ods_macros";

#[derive(clap::Args)]
pub(crate) struct New {
    /// The folder to make. The crate and the dialect get its name
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Depend on this checkout or git repository of Terrace, not on its release
    #[arg(long, value_name = "PATH_OR_GIT_URL")]
    terrace: Option<String>,
}

impl New {
    /// Where cargo finds the package that is in this folder of Terrace.
    fn source(&self, folder: &str) -> Result<String, String> {
        let (key, value) = match &self.terrace {
            None => ("version", env!("CARGO_PKG_VERSION").to_owned()),
            Some(url) if url.contains("://") => ("git", url.clone()),
            Some(path) => {
                let manifest = Path::new(path).join(folder).join("Cargo.toml").canonicalize();
                let manifest = manifest.map_err(|_| format!("{path} is not a checkout of Terrace, or a URL"))?;
                ("path", manifest.parent().unwrap_or(&manifest).to_string_lossy().into_owned())
            }
        };
        // A JSON string is a TOML string too.
        Ok(format!("{key} = {}", serde_json::Value::from(value)))
    }

    fn name(&self) -> Result<String, String> {
        let folder = std::path::absolute(&self.folder).unwrap_or_default();
        let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase().replace(['-', '.'], "_");
        let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
        if !is_word {
            Err(format!("`{name}` cannot name a dialect: start with a letter, and use letters, digits, `-` and `_`"))
        } else if TAKEN.split(' ').any(|taken| taken == name) || syn::parse_str::<syn::Ident>(&name).is_err() {
            Err(format!("`{name}` cannot name a dialect, since Rust or Terrace uses that name"))
        } else {
            Ok(name)
        }
    }

    pub(crate) fn run(&self) -> Result<(), String> {
        let (name, terrace, build) = (self.name()?, self.source("terrace")?, self.source("build")?);
        if self.folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(format!("{} is not empty", self.folder.display()));
        }
        let rename = |text: &str| {
            let pieces: Vec<_> = text.split("calc").map(|it| it.replace("Calc", &name.to_upper_camel_case())).collect();
            pieces.join(&name)
        };
        for (path, text) in FILES {
            let (path, text) = (self.folder.join(rename(path)), rename(text));
            let text = text.replace("@terrace-build@", &build).replace("@terrace@", &terrace);
            let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text));
            written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        }
        println!("Wrote the dialect `{name}`. Run `cargo test` in {}.", self.folder.display());
        Ok(())
    }
}
