//! The passes.

mod approximate;
