//! The bundled dialects. Each has a folder and a feature, and uses only what a user's crate can use.

#![warn(missing_docs)]

extern crate terrace_ir_core as terrace;

#[cfg(feature = "affine")]
pub mod affine;
#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "async")]
pub mod r#async;
#[cfg(feature = "bufferization")]
pub mod bufferization;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "math")]
mod formula;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "index")]
pub mod index;
#[cfg(feature = "linalg")]
pub mod linalg;
#[cfg(feature = "llvm")]
pub mod llvm;
#[cfg(feature = "math")]
pub mod math;
#[cfg(feature = "memref")]
pub mod memref;
#[cfg(feature = "memref")]
#[cfg_attr(not(feature = "affine"), allow(dead_code))]
mod regions;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "stablehlo")]
pub mod stablehlo;
#[cfg(feature = "tensor")]
pub mod tensor;
#[cfg(feature = "ub")]
pub mod ub;
#[cfg(feature = "vector")]
pub mod vector;
