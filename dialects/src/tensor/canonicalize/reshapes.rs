//! Simpler changes of shape.

use std::ops::Range;

use terrace::*;

use super::sharpen::{before_cast, learn_shape, replace_with_cast, skip_casts, try_edit};
use crate::memref::Mixed;
use crate::memref::canonicalize::compose;
use crate::memref::reshape::reassociation;
use crate::tensor::reshape::merged_size;
use crate::tensor::*;

type Runs = Vec<Range<usize>>;

/// The runs of `large` that make up `small`, if the sizes prove them, given that both have as many elements.
fn find_runs(large: &[i64], small: &[i64]) -> Option<Runs> {
    let is_known = small.iter().filter(|size| **size == DYNAMIC).count() <= 1 && !small.contains(&0);
    let (mut runs, mut start) = (Runs::new(), 0);
    for (index, size) in small.iter().enumerate() {
        let end = match small.len() - index {
            1 => large.len(),
            left => (start + 1..=large.len().checked_sub(left - 1)?)
                .find(|end| merged_size(&large[start..*end]) == *size)?,
        };
        (start < end && merged_size(&large[start..end]) == *size).then_some(())?;
        runs.push(std::mem::replace(&mut start, end)..end);
    }
    (is_known || small.len() == 1).then_some(runs)
}

/// The dimensions before and after a collapse and an expansion, in either order, that hold the same elements.
fn segments(ir: &Ir, inner: Op, outer: Op, ranks: [usize; 2]) -> Option<Vec<[Range<usize>; 2]>> {
    let mut segments = Vec::new();
    if let Some(collapse) = inner.cast::<CollapseShapeOp>(ir) {
        segments
            .extend(collapse.runs(ir).into_iter().zip(outer.cast::<ExpandShapeOp>(ir)?.runs(ir)).map(<[_; 2]>::from));
    } else {
        let (before, after) = (inner.cast::<ExpandShapeOp>(ir)?.runs(ir), outer.cast::<CollapseShapeOp>(ir)?.runs(ir));
        let mut starts = [0, 0];
        for (index, run) in before.iter().enumerate() {
            if let Some(other) = after.iter().position(|other| other.end == run.end) {
                segments.push([starts[0]..index + 1, starts[1]..other + 1]);
                starts = [index + 1, other + 1];
            }
        }
    }
    Some(if segments.is_empty() { vec![ranks.map(|rank| 0..rank)] } else { segments })
}

/// The sizes that an expansion and then a collapse end with, if they need no arithmetic.
fn collapsed_sizes(ir: &Ir, expand: ExpandShapeOp, collapse: CollapseShapeOp) -> Option<List<Mixed>> {
    let sizes = expand.sizes(ir);
    let times = |all: Mixed, next: &Mixed| match (all, *next) {
        (Mixed::Static(1), other) | (other, Mixed::Static(1)) => Some(other),
        (Mixed::Static(a), Mixed::Static(b)) => a.checked_mul(b).map(Mixed::Static),
        _ => None,
    };
    collapse.runs(ir).into_iter().map(|run| sizes[run].iter().try_fold(Mixed::Static(1), times)).collect()
}

pub(super) fn merge_reshapes(op: impl Into<Op>, ir: &mut Ir) -> Option<()> {
    let op = op.into();
    let inner =
        op.operand(ir, 0).defining_op(ir).filter(|it| it.is::<CollapseShapeOp>(ir) || it.is::<ExpandShapeOp>(ir))?;
    let (source, ty) = (inner.operand(ir, 0), op.result(ir, 0).ty(ir));
    if inner.def(ir) == op.def(ir) {
        let [first, second] = [inner, op].map(|op| crate::memref::reshape::runs(op.slot(ir, 0)?.as_array()?));
        let runs = if op.is::<CollapseShapeOp>(ir) { compose(&second?, &first?) } else { compose(&first?, &second?) }?;
        return try_edit(ir, op, |ir| {
            op.set_operand(ir, 0, source);
            op.set_slot(ir, 0, Some(Attr::array(&reassociation(&runs))));
        });
    }
    let shapes = [source.ty(ir).shape()?, ty.shape()?];
    let segments = segments(ir, inner, op, shapes.map(<[i64]>::len))?;
    let (large, small) = if shapes[0].len() >= shapes[1].len() { (0, 1) } else { (1, 0) };
    let mut runs = Runs::new();
    for segment in segments {
        let found = find_runs(&shapes[large][segment[large].clone()], &shapes[small][segment[small].clone()])?;
        runs.extend(found.iter().map(|run| segment[large].start + run.start..segment[large].start + run.end));
    }
    let new = if large == 0 {
        CollapseShapeOp::emit(ir, ty, source, &reassociation(&runs))
    } else {
        let own = op.cast::<ExpandShapeOp>(ir).map(|expand| expand.sizes(ir));
        let (statics, values) = Mixed::unzip(&own.or_else(|| collapsed_sizes(ir, inner.cast(ir)?, op.cast(ir)?))?);
        ExpandShapeOp::emit(ir, ty, source, &reassociation(&runs), &values, &statics)
    };
    replace_with_cast(ir, op, new)
}

/// A splat, or a list of elements, is made in the new shape at once.
pub(super) fn reshape_elements(op: impl Into<Op>, ir: &mut Ir) -> Option<()> {
    let op = op.into();
    let (source, ty) = (op.operand(ir, 0).defining_op(ir)?, op.result(ir, 0).ty(ir));
    ty.static_shape()?;
    let new = match source.cast::<SplatOp>(ir) {
        Some(splat) => SplatOp::emit(ir, ty, splat.input(ir), &[]),
        None => FromElementsOp::emit(ir, ty, &source.cast::<FromElementsOp>(ir)?.elements(ir)),
    };
    replace_with_cast(ir, op, new)
}

pub(super) fn sharpen_collapse(op: CollapseShapeOp, ir: &mut Ir) -> Option<()> {
    let source = Some(before_cast(ir, op.src(ir))).filter(|source| *source != op.src(ir))?.ty(ir).shape()?;
    try_edit(ir, *op, |ir| {
        skip_casts(ir, *op);
        learn_shape(ir, *op, &op.runs(ir).into_iter().map(|run| merged_size(&source[run])).collect::<List<_>>());
    })
}

pub(super) fn sharpen_expand(op: ExpandShapeOp, ir: &mut Ir) -> Option<()> {
    let source = Some(before_cast(ir, op.src(ir))).filter(|source| *source != op.src(ir))?;
    let (shape, values) = Mixed::unzip(&op.sizes(ir).iter().map(|size| size.resolved(ir, 0)).collect::<List<_>>());
    try_edit(ir, *op, |ir| {
        op.set_operand(ir, 0, source);
        op.set_operand_group(ir, 1, &values);
        op.set_static_output_shape(ir, &shape);
        learn_shape(ir, *op, &shape);
    })
}

pub(super) fn skip_reshape(op: ReshapeOp, ir: &mut Ir) -> Option<()> {
    let source = op.source(ir).defined_by::<ReshapeOp>(ir)?.source(ir);
    try_edit(ir, *op, |ir| op.set_operand(ir, 0, source))
}
