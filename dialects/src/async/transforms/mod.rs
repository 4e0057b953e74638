//! The passes.

mod loops;
