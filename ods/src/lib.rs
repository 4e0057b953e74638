//! Terrace's operation definition system: the TableGen reader, the prelude, the checked model and the emitter.
//!
//! This is a part of `terrace` and `terrace-build`, and promises nothing beyond what they export.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "emit")]
#[doc(hidden)]
pub mod derive;
#[cfg(feature = "reader")]
#[doc(hidden)]
pub mod diagnostic;
#[cfg(feature = "emit")]
#[doc(hidden)]
pub mod emit;
#[cfg(feature = "reader")]
#[doc(hidden)]
pub mod foreign;
#[cfg(feature = "reader")]
#[doc(hidden)]
pub mod model;
#[cfg(feature = "schema")]
pub mod schema;
#[cfg(feature = "reader")]
#[doc(hidden)]
pub mod source;
#[cfg(feature = "reader")]
#[doc(hidden)]
pub mod tablegen;
