//! Tensors: values with a shape.

mod canonicalize;
mod create;
mod element;
mod reshape;
mod shape;
mod slice;

use terrace::{Attr, DialectInlinerInterface, Ir, MaterializeConstant, ResultNames, Type, Value};

#[cfg(feature = "bufferization")]
pub(crate) use self::canonicalize::sharpen;
#[cfg(feature = "bufferization")]
pub(crate) use self::create::verify_sizes;
pub(crate) use self::element::compute_element;
#[cfg(feature = "linalg")]
pub(crate) use self::reshape::merged_size;
#[cfg(feature = "bufferization")]
pub(crate) use self::shape::compute;
#[cfg(feature = "linalg")]
pub(crate) use self::shape::{cast_to, encoding, with_shape};
pub use self::shape::{size, sizes};
use crate::memref::mixed::{parse_index_list, print_index_list};

terrace::include_spec!("TensorOps");

impl DialectInlinerInterface for TensorDialect {}

impl MaterializeConstant for TensorDialect {
    fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
        crate::arith::ArithDialect::materialize_constant(ir, value, ty)
    }
}

crate::memref::named_results! {
    CastOp "cast", CollapseShapeOp "collapsed", ConcatOp "concat", DimOp "dim", ExpandShapeOp "expanded",
    ExtractOp "extracted", ExtractSliceOp "extracted_slice", FromElementsOp "from_elements", GatherOp "gather",
    GenerateOp "generated", InsertOp "inserted", InsertSliceOp "inserted_slice", PadOp "padded", RankOp "rank",
    ReshapeOp "reshape", ScatterOp "scatter", SplatOp "splat",
}
