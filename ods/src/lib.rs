//! Terrace's operation definition system: the TableGen reader, the prelude, the checked model and the emitter.

#[cfg(feature = "reader")]
pub mod diagnostic;
#[cfg(feature = "reader")]
pub mod source;
#[cfg(feature = "reader")]
pub mod tablegen;
