//! Arithmetic on integers and floats.

mod evaluate;
mod fold;
mod ops;
mod predicates;
mod reduction;
mod rules;

use self::ops::{parse_select_types, print_select_types};

terrace::include_spec!("Arith");
