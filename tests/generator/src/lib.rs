//! Dialects for the tests of generated code.

pub mod kit;
pub mod merge;
pub mod mixed;
pub mod signal;
pub mod twin;
pub mod wrong;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/derives.md")]
struct Derives;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/from-mlir.md")]
struct FromMlir;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/loading.md")]
struct Loading;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rules.md")]
struct Rules;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/passes.md")]
struct Passes;
