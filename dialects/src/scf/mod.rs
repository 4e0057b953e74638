//! Structured control flow.

mod canonicalize;
mod conditional;
mod loops;
mod lower;
pub(crate) mod syntax;

#[cfg(feature = "affine")]
pub(crate) use self::canonicalize::replace_by_region;

terrace::include_spec!("SCF");

impl terrace::DialectInlinerInterface for SCFDialect {}
