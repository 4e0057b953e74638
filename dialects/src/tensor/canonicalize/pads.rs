//! Simpler borders.

use itertools::izip;
use terrace::*;

use super::sharpen::{learn_shape, replace_with_cast, skip_casts, try_edit};
use crate::memref::Mixed;
use crate::tensor::shape::compute;
use crate::tensor::*;

const ZERO: Mixed = Mixed::Static(0);

fn set_border(ir: &mut Ir, op: PadOp, border: &[List<Mixed>; 2]) {
    for (side, sizes) in border.iter().enumerate() {
        let (statics, values) = Mixed::unzip(sizes);
        op.set_operand_group(ir, 1 + side, &values);
        op.set_slot(ir, side, Some(Attr::dense_array(Type::I64, &statics)));
    }
}

pub(super) fn drop_empty_border(op: PadOp, ir: &mut Ir) -> Option<()> {
    let (source, ty) = (op.source(ir), op.result(ir).ty(ir));
    let is_empty =
        op.border(ir).iter().flatten().all(|size| *size == ZERO) || source.ty(ir) == ty && ty.static_shape().is_some();
    (is_empty && !op.nofold(ir)).then(|| replace_with_cast(ir, *op, source))?
}

pub(super) fn sharpen_pad(op: PadOp, ir: &mut Ir) -> Option<()> {
    let border = op.border(ir).map(|side| side.iter().map(|size| size.resolved(ir, 0)).collect());
    try_edit(ir, *op, |ir| {
        skip_casts(ir, *op);
        if border != op.border(ir) {
            set_border(ir, op, &border);
        }
        learn_shape(ir, *op, &op.inferred_shape(ir));
    })
}

/// Two borders of one value are one.
pub(super) fn merge_borders(op: PadOp, ir: &mut Ir) -> Option<()> {
    let inner = op.source(ir).defined_by::<PadOp>(ir).filter(|inner| !inner.nofold(ir) && !op.nofold(ir))?;
    (inner.uniform_value(ir)? == op.uniform_value(ir)?).then_some(())?;
    let (own, added) = (op.border(ir), inner.border(ir));
    let border = [0, 1]
        .map(|side| izip!(&own[side], &added[side]).map(|(a, b)| compute(ir, [*a, *b], |[a, b]| [a + b])).collect());
    op.set_operand(ir, 0, inner.source(ir));
    set_border(ir, op, &border);
    Some(())
}

/// A slice is padded at its ends, and then sliced and padded along other dimensions: one slice and one border do that.
pub(super) fn merge_padded_slices(op: PadOp, ir: &mut Ir) -> Option<()> {
    let second = op.source(ir).defined_by::<ExtractSliceOp>(ir)?;
    let inner = second.source(ir).defined_by::<PadOp>(ir).filter(|inner| !inner.nofold(ir))?;
    let first = inner.source(ir).defined_by::<ExtractSliceOp>(ir)?;
    let (mut slice, later, [low, mut high], [inner_low, inner_high]) =
        (first.slice(ir), second.slice(ir), op.border(ir), inner.border(ir));
    let padded = inner.result(ir).ty(ir).shape()?;
    let is_plain = inner.uniform_value(ir)? == op.uniform_value(ir)?
        && [low.len(), slice.sizes.len()] == [padded.len(); 2]
        && low.iter().chain(&inner_low).all(|size| *size == ZERO)
        && slice.strides.iter().chain(&later.strides).all(|stride| *stride == Mixed::Static(1));
    is_plain.then_some(())?;
    for (at, size) in padded.iter().enumerate() {
        if inner_high[at] == ZERO && (slice.offsets[at] == ZERO || later.offsets[at] == ZERO) {
            slice.offsets[at] = if later.offsets[at] == ZERO { slice.offsets[at] } else { later.offsets[at] };
            slice.sizes[at] = later.sizes[at];
        } else {
            ([later.offsets[at], later.sizes[at], high[at]] == [ZERO, Mixed::Static(*size), ZERO]).then_some(())?;
            high[at] = inner_high[at];
        }
    }
    slice.may_fit(first.source(ir).ty(ir).shape()?).then_some(())?;
    let source = ExtractSliceOp::of_slice(ir, first.source(ir), &slice);
    op.set_operand(ir, 0, source);
    set_border(ir, op, &[low, high]);
    Some(())
}
