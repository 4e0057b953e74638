//! Two moving ops in a row, and moves of masks, at any size and with positions that are not known.

use itertools::Itertools;
use terrace::*;

use super::replace;
use crate::memref::Mixed;
use crate::vector::lanes::moved_operands;
use crate::vector::masks::{constant_extents, extents, with_extents};
use crate::vector::shape::*;
use crate::vector::*;

/// How many inserts at other positions an extract looks past.
const MOST_INSERTS: usize = 64;

/// Moving the copies of one number only makes more of them.
pub(super) fn move_splat<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let number = |value: Value| value.defined_by::<BroadcastOp>(ir).map_or(value, |op| op.source(ir));
    let number = moved_operands(ir, op.op()).into_iter().map(number).all_equal_value().ok()?;
    let types = Some(op.op().result_types(ir)).filter(|_| !number.ty(ir).is_vector())?;
    let values: List<Value> = types.into_iter().map(|ty| BroadcastOp::to(ir, number, ty)).collect();
    ir.replace(op.op(), &values);
    Some(())
}

pub(super) fn use_constant_position<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let (op, group) = (op.op(), T::def().schema.operands.len() - 1);
    let old = Mixed::zip(op.attr(ir, "static_position")?.as_dense_array()?, &op.operand_group(ir, group));
    let inside = |(index, size): (&Mixed, &i64)| {
        Some(index.resolved(ir, -1)).filter(|it| it.or_dynamic() < *size).unwrap_or(*index)
    };
    let new: List<Mixed> = old.iter().zip(sizes(op.operand(ir, group - 1).ty(ir))).map(inside).collect();
    let (statics, values) = (new != old).then(|| Mixed::unzip(&new))?;
    op.set_attr(ir, "static_position", Some(Attr::dense_array(Type::I64, &statics)));
    op.set_operand_group(ir, group, &values);
    Some(())
}

fn set_source(ir: &mut Ir, op: Op, source: Value) -> Option<()> {
    op.set_operand(ir, 0, source);
    Some(())
}

fn without_leading_units(ty: Type) -> List<Dim> {
    dims(ty).into_iter().skip_while(|dim| *dim == Dim::UNIT).collect()
}

fn without_units(ty: Type) -> List<Dim> {
    dims(ty).into_iter().filter(|dim| *dim != Dim::UNIT).collect()
}

/// What a value is a broadcast of. A cast that only adds dimensions of size 1 in front is one too.
fn broadcast_source(ir: &Ir, value: Value) -> Option<Value> {
    let uncast = || value.defined_by::<ShapeCastOp>(ir).map(|cast| cast.source(ir));
    let adds_units = |source: &Value| broadcasts(&dims(source.ty(ir)), &dims(value.ty(ir)));
    value.defined_by::<BroadcastOp>(ir).map(|op| op.source(ir)).or_else(|| uncast().filter(adds_units))
}

pub(super) fn broadcast_directly(op: BroadcastOp, ir: &mut Ir) -> Option<()> {
    let (middle, to) = (op.source(ir), dims(op.vector(ir).ty(ir)));
    let has_other_units = |source: &Value| {
        without_leading_units(source.ty(ir)) == without_leading_units(middle.ty(ir))
            && broadcasts(&dims(source.ty(ir)), &to)
    };
    let uncast = || middle.defined_by::<ShapeCastOp>(ir).map(|cast| cast.source(ir)).filter(has_other_units);
    set_source(ir, *op, broadcast_source(ir, middle).or_else(uncast)?)
}

/// Whether it moves only dimensions of size 1, and so no element.
fn keeps_order(ir: &Ir, op: TransposeOp) -> bool {
    let from = dims(op.vector(ir).ty(ir));
    op.order(ir).into_iter().filter(|dim| from[*dim] != Dim::UNIT).is_sorted()
}

pub(super) fn cast_directly(op: ShapeCastOp, ir: &mut Ir) -> Option<()> {
    let (middle, ty) = (op.source(ir), op.result(ir).ty(ir));
    let inner = middle.defining_op(ir).filter(|inner| inner.operand_count(ir) == 1)?;
    let source = inner.operand(ir, 0);
    let only_adds_units = || {
        inner.is::<BroadcastOp>(ir)
            && source.ty(ir).is_vector()
            && without_units(source.ty(ir)) == without_units(middle.ty(ir))
    };
    if inner.is::<ShapeCastOp>(ir) || inner.cast(ir).is_some_and(|inner| keeps_order(ir, inner)) || only_adds_units() {
        return set_source(ir, *op, source);
    }
    // Both repeat the source as a whole.
    let repeats = |ty: Type| dims(ty).ends_with(&without_leading_units(source.ty(ir)));
    (inner.is::<BroadcastOp>(ir)
        && repeats(middle.ty(ir))
        && repeats(ty)
        && broadcasts(&dims(source.ty(ir)), &dims(ty)))
    .then(|| replace(ir, op, |ir| BroadcastOp::to(ir, source, ty)))?
}

pub(super) fn transpose_directly(op: TransposeOp, ir: &mut Ir) -> Option<()> {
    let (middle, ty, order) = (op.vector(ir), op.result(ir).ty(ir), op.order(ir));
    if let Some(inner) = middle.defined_by::<TransposeOp>(ir) {
        return replace(ir, op, |ir| TransposeOp::by(ir, inner.vector(ir), &pick(&inner.order(ir), &order)));
    } else if let Some(inner) = middle.defined_by::<ShapeCastOp>(ir).filter(|_| keeps_order(ir, op)) {
        return replace(ir, op, |ir| ShapeCastOp::to(ir, inner.source(ir), ty));
    }
    let source = middle.defined_by::<BroadcastOp>(ir)?.source(ir);
    let stays = |(own, (place, from)): (&Dim, (usize, &usize))| *own == Dim::UNIT || place == *from;
    let moves_only_copies = dims(source.ty(ir)).iter().rev().zip(order.iter().enumerate().rev()).all(stays);
    moves_only_copies.then(|| replace(ir, op, |ir| BroadcastOp::to(ir, source, ty)))?
}

pub(super) fn extract_directly(op: ExtractOp, ir: &mut Ir) -> Option<()> {
    let (middle, position, ty) = (op.source(ir), op.position(ir), op.result(ir).ty(ir));
    let extract = |ir: &mut Ir, source: Value, position: &[Mixed]| {
        let part = ExtractOp::at_mixed(ir, source, position);
        BroadcastOp::to(ir, part, ty)
    };
    if let Some(inner) = middle.defined_by::<ExtractOp>(ir) {
        let whole = [inner.position(ir), position].concat();
        (whole.len() <= sizes(inner.source(ir).ty(ir)).len())
            .then(|| replace(ir, op, |ir| extract(ir, inner.source(ir), &whole)))?
    } else if let Some(inner) = middle.defined_by::<InsertOp>(ir) {
        if let Some(rest) = position.strip_prefix(&inner.position(ir)[..]) {
            return replace(ir, op, |ir| extract(ir, inner.value_to_store(ir), rest));
        }
        let differs = |pair: (&Mixed, Mixed)| matches!(pair, (Mixed::Static(a), Mixed::Static(b)) if *a != b);
        let is_apart = |other: &InsertOp| position.iter().zip(other.position(ir)).any(differs);
        let before = |value: &Value| Some(value.defined_by::<InsertOp>(ir).filter(is_apart)?.dest(ir));
        // Half a long chain is not worth passing, and to do so again and again would take quadratic time.
        let (passed, source) = std::iter::successors(Some(middle), before).take(MOST_INSERTS + 1).enumerate().last()?;
        (1..MOST_INSERTS).contains(&passed).then(|| set_source(ir, *op, source))?
    } else {
        let source = broadcast_source(ir, middle)?;
        let (own, added) = (dims(source.ty(ir)), sizes(middle.ty(ir)).len() - sizes(source.ty(ir)).len());
        let index = |(index, dim): (&Mixed, &Dim)| if *dim == Dim::UNIT { Mixed::Static(0) } else { *index };
        let inner: List<Mixed> = position.iter().skip(added).zip(&own).map(index).collect();
        replace(ir, op, |ir| extract(ir, source, &inner))
    }
}

pub(super) fn skip_overwritten_insert(op: InsertOp, ir: &mut Ir) -> Option<()> {
    let inner =
        op.dest(ir).defined_by::<InsertOp>(ir).filter(|inner| inner.position(ir).starts_with(&op.position(ir)))?;
    op.set_operand(ir, 1, inner.dest(ir));
    Some(())
}

/// The offset in every dimension.
fn offsets(ir: &Ir, op: ExtractStridedSliceOp) -> List<i64> {
    integers(op.offsets(ir)).into_iter().pad_using(sizes(op.source(ir).ty(ir)).len(), |_| 0).collect()
}

pub(super) fn slice_directly(op: ExtractStridedSliceOp, ir: &mut Ir) -> Option<()> {
    let (middle, ty, own) = (op.source(ir), op.result_types(ir)[0], offsets(ir, op));
    if let Some(inner) = middle.defined_by::<ExtractStridedSliceOp>(ir) {
        let both: List<i64> = own.iter().zip(offsets(ir, inner)).map(|(a, b)| a + b).collect();
        replace(ir, op, |ir| ExtractStridedSliceOp::at(ir, inner.source(ir), &both, ty))
    } else if let Some(inner) = middle.defined_by::<InsertStridedSliceOp>(ir) {
        let part = inner.value_to_store(ir);
        (part.ty(ir) == ty && integers(inner.offsets(ir)) == own).then(|| replace(ir, op, |_| part))?
    } else {
        let source = middle.defined_by::<BroadcastOp>(ir)?.source(ir);
        broadcasts(&dims(source.ty(ir)), &dims(ty)).then(|| replace(ir, op, |ir| BroadcastOp::to(ir, source, ty)))?
    }
}

pub(super) fn bitcast_directly(op: BitCastOp, ir: &mut Ir) -> Option<()> {
    let source = op.source(ir).defined_by::<BitCastOp>(ir)?.source(ir);
    set_source(ir, *op, source)
}

pub(super) fn use_constant_extents(op: CreateMaskOp, ir: &mut Ir) -> Option<()> {
    let (mask, ty) = (op.result(ir, 0), op.result_types(ir)[0]);
    let sizes = constant_extents(ir, ty, &extents(ir, mask)?)?;
    replace(ir, op, |ir| ConstantMaskOp::emit(ir, ty, &sizes))
}

/// The extents of a mask that has dimensions, as constants where they are.
fn known_extents(ir: &Ir, mask: Value) -> Option<List<Mixed>> {
    let extents = extents(ir, mask).filter(|_| !sizes(mask.ty(ir)).is_empty())?;
    Some(extents.into_iter().map(|extent| extent.resolved(ir, i64::MIN)).collect())
}

pub(super) fn transpose_mask(op: TransposeOp, ir: &mut Ir) -> Option<()> {
    let (old, ty) = (extents(ir, op.vector(ir)).filter(|old| old.len() > 1)?, op.result(ir).ty(ir));
    replace(ir, op, |ir| with_extents(ir, ty, &pick(&old, &op.order(ir))))
}

/// Dimensions of size 1 in which the mask is true may go.
pub(super) fn cast_mask(op: ShapeCastOp, ir: &mut Ir) -> Option<()> {
    let (mask, ty) = (op.source(ir), op.result(ir).ty(ir));
    let is_full = |known: &Mixed, dim: &Dim| *dim == Dim::UNIT && known.or_dynamic() > 0;
    let all = itertools::izip!(extents(ir, mask)?, known_extents(ir, mask)?, dims(mask.ty(ir)));
    let (kept, kept_dims): (List<Mixed>, List<Dim>) =
        all.filter(|(_, known, dim)| !is_full(known, dim)).map(|(extent, _, dim)| (extent, dim)).unzip();
    let (mut left, mut new) = (kept.iter().zip(&kept_dims).peekable(), List::new());
    for dim in dims(ty) {
        let own = left.next_if(|(_, own)| **own == dim).map(|(extent, _)| *extent);
        new.push(own.or((dim == Dim::UNIT).then_some(Mixed::Static(1)))?);
    }
    (left.next().is_none() && !new.is_empty()).then(|| replace(ir, op, |ir| with_extents(ir, ty, &new)))?
}

pub(super) fn extract_from_mask(op: ExtractOp, ir: &mut Ir) -> Option<()> {
    let (mask, position, ty) = (op.source(ir), op.position(ir), op.result(ir).ty(ir));
    let (known, dims) = (known_extents(ir, mask)?, dims(mask.ty(ir)));
    let is_inside = |(index, extent, dim): (&Mixed, &Mixed, &Dim)| match (*index, *extent) {
        (Mixed::Static(index), Mixed::Static(extent)) => Some(index < extent),
        (_, Mixed::Static(extent)) => constant_extents(ir, vector_of(&[*dim], Type::I1), &[Mixed::Static(extent)])
            .and_then(|sizes| [0, dim.size].contains(&sizes[0]).then_some(sizes[0] > 0)),
        _ => None,
    };
    let inside: List<Option<bool>> = itertools::izip!(&position, &known, &dims).map(is_inside).collect();
    let (is_outside, rest) = (inside.contains(&Some(false)), extents(ir, mask)?[position.len()..].to_vec());
    (is_outside || !inside.contains(&None)).then_some(())?;
    replace(ir, op, |ir| match is_outside || rest.is_empty() {
        true => crate::arith::ConstantOp::int(ir, -i64::from(!is_outside), ty),
        false => with_extents(ir, ty, &rest),
    })
}

pub(super) fn slice_mask(op: ExtractStridedSliceOp, ir: &mut Ir) -> Option<()> {
    let (mask, ty) = (op.source(ir), op.result_types(ir)[0]);
    let shifted = |(extent, known, offset): (Mixed, Mixed, i64)| match known {
        _ if offset == 0 => Some(extent),
        Mixed::Static(known) => Some(Mixed::Static(known.max(0) - offset)),
        Mixed::Dynamic(_) => None,
    };
    let new: List<Mixed> = itertools::izip!(extents(ir, mask)?, known_extents(ir, mask)?, offsets(ir, op))
        .map(shifted)
        .collect::<Option<_>>()?;
    replace(ir, op, |ir| with_extents(ir, ty, &new))
}
