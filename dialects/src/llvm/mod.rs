//! LLVM IR, as ops, and the lowering of the core dialects to it. It needs no LLVM library.

mod attrs;
mod branches;
mod calls;
mod constants;
mod declare;
mod functions;
mod globals;
pub mod lower;
mod memory;
mod parameters;
mod slots;
mod type_syntax;
mod types;
mod values;

pub use self::declare::{global_string, lookup_or_declare_function};
use self::globals::{parse_linkage, print_linkage};
pub use self::memory::Index;
use self::memory::{parse_indices, print_indices};
use self::type_syntax::{parse_inner_type, print_inner_type};
pub use self::types::{array_of, is_float, is_llvm_type, pointer, struct_of, void};
use self::types::{doubled, halved, is_loadable, is_scalable, is_value_type, is_vector, vector_bits};
use self::values::{parse_float_predicate, parse_int_predicate, parse_member_type, parse_shuffle_type};
use self::values::{print_float_predicate, print_int_predicate, print_member_type, print_shuffle_type};

terrace::include_spec!("LLVM");

/// The enum's case whose keyword comes next, if one does.
fn eat_case<E: std::str::FromStr>(p: &mut terrace::Parser) -> Option<E> {
    let word = p.peek_keyword();
    word.parse().ok().filter(|_| !word.is_empty() && p.eat(word))
}

/// Prints a space and the enum's keyword, unless it is the `usual` one.
fn print_case<E: std::fmt::Display + PartialEq>(p: &mut terrace::Printer, case: E, usual: E) {
    if case != usual {
        p.display(format_args!(" {case}"));
    }
}
