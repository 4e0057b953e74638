//! Structured control flow.

mod canonicalize;
mod conditional;
mod flows;
mod loops;
mod lower;
mod parallel;

use self::conditional::{parse_cases, print_cases};
pub(crate) use self::parallel::is_update;

terrace::include_spec!("SCF");

impl terrace::DialectInlinerInterface for SCFDialect {}
