//! The Toy compiler, the LLVM back end, and what the tools share.

#![warn(missing_docs)]

extern crate terrace_ir_core as terrace;

#[cfg(feature = "llvm")]
pub mod backend;
#[cfg(feature = "llvm")]
pub mod model;
pub mod pipeline;
pub mod toy;

pub use terrace_dialects as dialects;
