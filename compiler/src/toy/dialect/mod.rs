//! The `toy` dialect.

mod derived;
mod functions;
mod patterns;
mod shapes;
mod structs;
mod syntax;

pub use self::derived::*;
use self::syntax::{parse_binary_types, parse_literal, print_binary_types, print_literal};

terrace::include_spec!("Toy");
