//! Arithmetic on integers and floats.

mod evaluate;
mod fold;
mod ops;
mod predicates;
mod reduction;
mod rules;

#[cfg(feature = "vector")]
pub(crate) use self::ops::result_names;
use self::ops::{parse_select_types, print_select_types};

terrace::include_spec!("Arith");
