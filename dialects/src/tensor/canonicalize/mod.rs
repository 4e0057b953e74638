//! Simpler tensor ops.

mod elements;
mod pads;
mod reshapes;
mod shared;
pub(crate) mod sharpen;
mod slices;

use terrace::{Canonicalize, PatternSet};

use self::elements::*;
use self::pads::*;
use self::reshapes::*;
use self::sharpen::*;
use self::slices::*;
use super::*;

crate::memref::canonicalize::canonicalize! {
    BitcastOp => [merge_bitcasts];
    CastOp => [merge_casts, sharpen_producer];
    CollapseShapeOp => [merge_reshapes, reshape_elements, sharpen_collapse];
    ConcatOp => [drop_lone_concat, sharpen_concat];
    DimOp => [read_size_earlier, read_size_of_reshape];
    EmptyOp GenerateOp SplatOp => [use_constant_sizes];
    ExpandShapeOp => [merge_reshapes, reshape_elements, sharpen_expand];
    ExtractOp => [extract_before_cast, extract_generated, extract_before_index_cast];
    ExtractSliceOp => [sharpen_extract_slice];
    InsertOp RankOp => [absorb_casts];
    InsertSliceOp => [skip_overwritten_slice, sharpen_insertion];
    PadOp => [drop_empty_border, sharpen_pad, merge_borders, merge_padded_slices];
    ReshapeOp => [skip_reshape];
}

impl Canonicalize for ParallelInsertSliceOp {
    fn patterns(set: &mut PatternSet) {
        set.add::<Self, _>(sharpen_insertion).add(shared::inline_single_point).add(shared::share_before_cast);
    }
}
