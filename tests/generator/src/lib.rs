//! Dialects for the tests of generated code.

pub mod kit;
pub mod mixed;
pub mod twin;
