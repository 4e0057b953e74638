//! Structured ops: loop nests over whole tensors or buffers.

mod body;
mod canonicalize;
mod composite;
mod generic;
pub mod named;
mod pack;
mod shaped;
mod structured;
mod syntax;
mod tiles;
mod transforms;

use terrace::{Attr, DialectInlinerInterface, Ir, MaterializeConstant, Type, Value};

use crate::memref::mixed::{parse_index_list, print_index_list};
pub use crate::{named_op, structured_op};

terrace::include_spec!("Linalg");

impl DialectInlinerInterface for LinalgDialect {}

impl MaterializeConstant for LinalgDialect {
    fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
        crate::arith::ArithDialect::materialize_constant(ir, value, ty)
    }
}

/// What the macros call.
#[doc(hidden)]
pub mod __macros {
    pub use terrace_ir_core as terrace;

    pub use super::canonicalize::patterns;
    pub use super::structured::{is_elementwise, operand_use};
    pub use super::tiles::*;
}
