//! Simpler slices.

use terrace::*;

use super::sharpen::{before_cast, skip_casts, try_edit};
use crate::memref::{Mixed, Slice};
use crate::tensor::shape::cast_to;
use crate::tensor::*;

pub(super) fn sharpen_extract_slice(op: ExtractSliceOp, ir: &mut Ir) -> Option<()> {
    let (old, kept, source) = (op.slice(ir), op.kept_dimensions(ir)?, before_cast(ir, op.source(ir)));
    let slice = old.resolved(ir);
    ((&slice, source) != (&old, op.source(ir))).then_some(())?;
    try_edit(ir, *op, |ir| {
        op.set_operand(ir, 0, source);
        slice.store(ir, *op);
        op.result(ir).set_type(ir, slice.tensor_type(op.result(ir).ty(ir), &kept));
    })
}

/// The slice learns sizes from constants and from the source, and the source from the slice.
pub(super) fn sharpen_insertion(op: impl Into<Op>, ir: &mut Ir) -> Option<()> {
    let op = op.into();
    let (old, [source, dest]) = (Slice::of(ir, op), [0, 1].map(|index| before_cast(ir, op.operand(ir, index))));
    let (mut slice, kept) = (old.resolved(ir), old.kept_in(op.operand(ir, 0).ty(ir))?);
    for (dimension, size) in kept.iter().zip(source.ty(ir).shape()?) {
        if *size != DYNAMIC && slice.sizes[*dimension].or_dynamic() == DYNAMIC {
            slice.sizes[*dimension] = Mixed::Static(*size);
        }
    }
    let ty = slice.tensor_type(source.ty(ir), &kept);
    let is_new = slice != old || dest != op.operand(ir, 1) || source != op.operand(ir, 0) && source.ty(ir) == ty;
    (is_new && ty.has_compatible_shape(source.ty(ir)) && slice.may_fit(dest.ty(ir).shape()?)).then_some(())?;
    // Nothing but insertions may stand in the terminator of a parallel loop.
    let place = if op.is::<InsertSliceOp>(ir) { op } else { op.parent(ir)? };
    let source = ir.at(Cursor::Before(place), |ir| cast_to(ir, source, ty));
    try_edit(ir, op, |ir| {
        skip_casts(ir, op);
        op.set_operand(ir, 0, source);
        slice.store(ir, op);
    })
}

pub(super) fn skip_overwritten_slice(op: InsertSliceOp, ir: &mut Ir) -> Option<()> {
    let earlier = op.dest(ir).defined_by::<InsertSliceOp>(ir)?;
    (earlier.slice(ir) == op.slice(ir)).then(|| op.set_operand(ir, 1, earlier.dest(ir)))
}
