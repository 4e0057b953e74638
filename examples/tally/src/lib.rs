//! Tally, a small language of functions on integers, from its text to running code.
//!
//! ```
//! let source = terrace::Source::new("twice.tally", "pub fn main(n) { return n + n; }")?;
//! assert_eq!(tally::run(source, tally::OPTIMISE, 21)?, 42);
//! # terrace::Result::<()>::Ok(())
//! ```

mod dialect;
mod front;
mod lower;

use terrace::Source;
use terrace::prelude::*;
use terrace_compiler::backend::{Options, Program};

pub use self::front::read;

include_spec!("Tally");

/// Terrace's general passes, none of which knows this dialect.
pub const OPTIMISE: &str = "mem2reg,inline,sccp,loop-invariant-code-motion,cse,symbol-dce";

/// Compiles a program with these passes, and calls its `main`.
pub fn run(source: &'static Source, passes: &str, argument: i64) -> Result<i64> {
    let ir = &mut Ir::new();
    let module = read(ir, source)?;
    PassManager::on::<ModuleOp>().add_pipeline(passes)?.add(TallyToCore::default()).run(module, ir)?;
    let program = Program::new(ir, module, &Options::default())?;
    // SAFETY: Tally has no pointers, and none of its ops has undefined behaviour.
    #[allow(unsafe_code)]
    unsafe {
        program.call("main", (argument,))
    }
}
