//! The road from the core dialects to `llvm`.

use terrace::{ModuleOp, PassManager, Result};

/// The passes that take a module of the core dialects, at any level, to the `llvm` dialect.
pub fn lower_to_llvm() -> Result<PassManager> {
    let mut passes = PassManager::on::<ModuleOp>();
    passes.add_pipeline(
        "lower-affine,convert-alloca-scope-to-llvm,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts",
    )?;
    Ok(passes)
}
