//! The flags that load dialects.

use std::path::PathBuf;

use crate::{Loader, Result};

#[derive(clap::Args)]
pub(super) struct Loading {
    /// Load the dialect that a spec declares
    #[arg(long, value_name = "FILE.td")]
    load_dialect: Vec<PathBuf>,
    /// Look for the files that specs include in this folder
    #[arg(short = 'I', value_name = "FOLDER")]
    include: Vec<PathBuf>,
    /// Load specs without their snippets and hooks
    #[arg(long)]
    skip_foreign_code: bool,
    /// Take `mlir/…` includes from the -I folders, not from Terrace's prelude
    #[arg(long)]
    no_prelude: bool,
}

impl Loading {
    pub fn run(&self) -> Result<()> {
        if self.load_dialect.is_empty() {
            return Ok(());
        }
        let loader = Loader::new().prelude(!self.no_prelude).skip_foreign_code(self.skip_foreign_code);
        let warnings = self.include.iter().fold(loader, Loader::include_dir).load(&self.load_dialect)?;
        warnings.iter().for_each(super::report);
        Ok(())
    }
}
