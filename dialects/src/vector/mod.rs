//! Vectors of any rank.

mod canonicalize;
mod combine;
mod compute;
pub(crate) mod lanes;
pub(crate) mod lower;
mod masks;
mod memory;
mod moves;
pub(crate) mod shape;
pub(crate) mod transfer;

use terrace::{Attr, DialectInlinerInterface, Ir, MaterializeConstant, ResultNames, Type, Value};

use crate::memref::{parse_index_list, print_index_list};

terrace::include_spec!("Vector");

impl DialectInlinerInterface for VectorDialect {}

impl MaterializeConstant for VectorDialect {
    fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
        crate::arith::ArithDialect::materialize_constant(ir, value, ty)
    }
}

crate::arith::result_names! {
    VectorScaleOp ["vscale"];
    DeinterleaveOp ["res1", "res2"];
    ScanOp ["dest", "accumulated_value"];
}
