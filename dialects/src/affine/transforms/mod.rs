//! The passes on affine loops.

mod fusion;
mod scalar_replacement;
