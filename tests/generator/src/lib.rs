//! Dialects for the tests of generated code.

pub mod kit;
pub mod mixed;
pub mod twin;
pub mod wrong;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/derives.md")]
struct Derives;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/from-mlir.md")]
struct FromMlir;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rules.md")]
struct Rules;
