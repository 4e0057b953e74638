//! Dialects for the tests of generated code.

pub mod kit;
pub mod mixed;
pub mod twin;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/derives.md")]
struct Manual;
