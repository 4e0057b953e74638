//! The folds and patterns of the `vector` ops.

mod arithmetic;
mod chains;
mod constants;
mod memory;
mod trace;

use terrace::{Canonicalize, Ir, Op, PatternSet, Value};

use self::arithmetic::*;
use self::chains::*;
use self::memory::*;
use self::trace::{trace, trace_elements};
use super::*;

fn replace(ir: &mut Ir, op: impl Into<Op>, make: impl FnOnce(&mut Ir) -> Value) -> Option<()> {
    let value = make(ir);
    ir.replace(op, &[value]);
    Some(())
}

macro_rules! patterns {
    ($($($op:ident)* => $patterns:tt;)*) => {$($(patterns!(@one $op $patterns);)*)*};
    (@one $op:ident [$($pattern:expr),*]) => {
        impl Canonicalize for $op {
            fn patterns(set: &mut PatternSet) {
                $(set.add::<Self, _>($pattern);)*
            }
        }
    };
}
patterns! {
    BroadcastOp => [broadcast_directly, trace];
    ShapeCastOp => [move_splat, cast_directly, cast_mask, trace];
    TransposeOp => [move_splat, transpose_directly, transpose_mask, trace];
    ExtractOp => [use_constant_position, move_splat, extract_directly, extract_from_mask, trace];
    InsertOp => [use_constant_position, move_splat, skip_overwritten_insert, trace];
    ExtractStridedSliceOp => [move_splat, slice_directly, slice_mask, trace];
    InsertStridedSliceOp ShuffleOp InterleaveOp FromElementsOp => [move_splat, trace];
    ToElementsOp => [move_splat, trace_elements];
    BitCastOp => [bitcast_directly];
    CreateMaskOp => [use_constant_extents];
    StepOp => [decide_comparisons];
    ContractionOp => [absorb_sum];
    ReductionOp => [reduce_one_element];
    MultiDimReductionOp => [reduce_unit_dimensions];
    MaskOp => [drop_needless_mask];
    LoadOp StoreOp => [use_uncast_base];
    MaskedLoadOp ExpandLoadOp => [use_uncast_base, read_uniformly];
    MaskedStoreOp CompressStoreOp => [use_uncast_base, write_uniformly];
    GatherOp => [read_uniformly, gather_neighbours];
    ScatterOp => [write_uniformly, scatter_neighbours];
    TransferReadOp => [use_uncast_base, tighten_transfer, read_what_was_written];
    TransferWriteOp => [use_uncast_base, tighten_transfer, write_what_was_read, skip_overwritten_write];
}
