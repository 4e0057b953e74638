//! Toy's two lowerings.

mod to_affine;
mod to_llvm;
