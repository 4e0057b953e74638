//! Toy, the language of MLIR's tutorial: from its text to the `llvm` dialect.

pub mod dialect;
mod front;
mod lower;

use terrace::{Canonicalizer, Cse, Inliner, ModuleOp, PassManager};
use terrace_dialects::affine::{AffineLoopFusion, AffineScalarReplacement};
use terrace_dialects::func;

use self::dialect::{FuncOp, InferShapes, LowerToAffine, LowerToLlvm};
pub use self::front::Program;

/// How far a program is lowered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    Toy,
    Affine,
    Llvm,
    /// The same, with a `main` that gives an exit status.
    Executable,
}

/// The passes that take a module of Toy functions to that level.
pub fn pipeline(level: Level, optimize: bool) -> PassManager {
    let mut passes = PassManager::on::<ModuleOp>();
    if optimize || level > Level::Toy {
        // Nothing is simplified before shapes are known, so that a mistake in unused code is still found.
        let mut inliner = Inliner::default();
        inliner.default_pipeline.clear();
        passes
            .add(inliner)
            .nest::<FuncOp>()
            .add(InferShapes::default())
            .add(Canonicalizer::default())
            .add(Cse::default());
    }
    if level >= Level::Affine {
        let lowering = LowerToAffine { exit_status: level == Level::Executable };
        let functions = passes.add(lowering).nest::<func::FuncOp>().add(Canonicalizer::default()).add(Cse::default());
        if optimize {
            functions.add(AffineLoopFusion::default()).add(AffineScalarReplacement::default());
        }
    }
    if level >= Level::Llvm {
        passes.add(LowerToLlvm::default());
    }
    passes
}
