//! Terrace's operation definition system: the TableGen reader, the prelude, the checked model and the emitter.

#[cfg(feature = "emit")]
pub mod derive;
#[cfg(feature = "reader")]
pub mod diagnostic;
#[cfg(feature = "emit")]
pub mod emit;
#[cfg(feature = "reader")]
pub mod model;
#[cfg(feature = "schema")]
pub mod schema;
#[cfg(feature = "reader")]
pub mod source;
#[cfg(feature = "reader")]
pub mod tablegen;
