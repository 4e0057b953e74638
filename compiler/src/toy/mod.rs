//! Toy, the language of MLIR's tutorial: from its text to the `llvm` dialect.

pub mod dialect;
mod front;
mod lower;

use terrace::{Canonicalizer, Cse, Inliner, ModuleOp, PassManager, Result};
use terrace_dialects::affine::{AffineLoopFusion, AffineScalarReplacement};
use terrace_dialects::func;

use self::dialect::{FuncOp, InferShapes, LowerToAffine, LowerToLinalg, LowerToLlvm};
pub use self::front::Program;
use crate::pipeline::Pipeline;

/// How far a program is lowered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// The `toy` dialect.
    Toy,
    /// Structured ops on tensors.
    Linalg,
    /// Loops over buffers.
    Loops,
    /// The `llvm` dialect.
    Llvm,
    /// The same, with a `main` that gives an exit status.
    Executable,
}

/// The passes that take a module of Toy functions to that level. With `tensors`, the way to loops leads through `linalg`
/// and the first part of that pipeline.
pub fn pipeline(level: Level, optimize: bool, tensors: Option<Pipeline>) -> Result<PassManager> {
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
    let exit_status = level == Level::Executable;
    if level == Level::Linalg {
        passes.add(LowerToLinalg { exit_status });
    } else if let Some(tensors) = tensors.filter(|_| level >= Level::Loops) {
        passes.add(LowerToLinalg { exit_status }).add_pipeline(&tensors.tensor_passes())?;
        if level >= Level::Llvm && tensors.uses_threads {
            passes.add_pipeline("lower-affine,async-parallel-for")?;
        }
    } else if level >= Level::Loops {
        let lowering = LowerToAffine { exit_status };
        let functions = passes.add(lowering).nest::<func::FuncOp>().add(Canonicalizer::default()).add(Cse::default());
        if optimize {
            functions.add(AffineLoopFusion::default()).add(AffineScalarReplacement::default());
        }
    }
    if level >= Level::Llvm {
        passes.add(LowerToLlvm::default());
    }
    Ok(passes)
}
