//! Toy's lowerings: to loops, either directly or through `linalg`, and from there to `llvm`.

mod shared;
mod to_affine;
mod to_linalg;
mod to_llvm;
