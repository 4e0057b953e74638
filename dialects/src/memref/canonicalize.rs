//! Simpler buffers and views. Where a rewrite learns more of a type, a cast gives the old one back.

use std::ops::Range;

use itertools::Itertools;
use terrace::*;

use super::reshape::reassociation;
use super::shape::known_size;
use super::view::{strided_like, with_layout};
use super::*;

/// Replaces an op's one result by a value, cast if need be.
fn replace_with_cast(ir: &mut Ir, op: Op, value: Value) -> Option<()> {
    let ty = op.result(ir, 0).ty(ir);
    let value = if value.ty(ir) == ty { value } else { CastOp::emit(ir, ty, value) };
    ir.replace(op, &[value]);
    Some(())
}

/// What a value was cast from, if that is ranked as the value is and has all that its type knows.
pub(crate) fn before_cast(ir: &Ir, value: Value) -> Option<Value> {
    let source = value.defined_by::<CastOp>(ir)?.source(ir);
    let facts = |ty: Type| {
        Some(ty.strides()?).map(|(strides, offset)| [ty.shape().unwrap_or(&[]), &strides, &[offset]].concat())
    };
    let (known, claimed) = (facts(source.ty(ir))?, facts(value.ty(ir))?);
    known.iter().zip(claimed).all(|(known, claimed)| *known == claimed || claimed == DYNAMIC).then_some(source)
}

/// For an op whose meaning does not depend on how much its memrefs' types say.
pub(crate) fn look_through_casts<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let (op, mut outcome) = (op.op(), None);
    let stored = op.def(ir).schema.operands.first().filter(|first| first.name == "value").map(|_| 0);
    for (index, operand) in op.operands(ir).into_iter().enumerate().filter(|(index, _)| Some(*index) != stored) {
        if let Some(source) = operand
            .defined_by::<CastOp>(ir)
            .map(|cast| cast.source(ir))
            .filter(|source| source.ty(ir).rank() > Some(0) || before_cast(ir, operand).is_some())
        {
            op.set_operand(ir, index, source);
            outcome = Some(());
        }
    }
    outcome
}

fn copy_without_casts(op: CopyOp, ir: &mut Ir) -> Option<()> {
    let [source, target] = [op.source(ir), op.target(ir)].map(|memref| before_cast(ir, memref).unwrap_or(memref));
    ([source, target] != op.operands(ir)[..] && source.ty(ir).has_compatible_shape(target.ty(ir)))
        .then(|| op.set_operands(ir, &[source, target]))
}

fn erase_copy_of_nothing(op: CopyOp, ir: &mut Ir) -> Option<()> {
    let is_empty = op.operand_types(ir).iter().any(|ty| ty.shape().is_some_and(|shape| shape.contains(&0)));
    (is_empty || op.source(ir) == op.target(ir)).then(|| ir.erase(op))
}

/// A buffer that is only written and freed goes, with its writes.
fn erase_unread_buffer<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let buffer = op.op().result(ir, 0);
    let is_blind = |site: Use| site.op.is::<DeallocOp>(ir) || site.op.is::<StoreOp>(ir) && site.index == 1;
    buffer.uses(ir).all(is_blind).then_some(())?;
    buffer.users(ir).into_iter().unique().chain([op.op()]).for_each(|op| ir.erase(op));
    Some(())
}

/// Moves constant sizes into the type, for an op whose declared operand `GROUP` has the dynamic ones.
fn use_constant_sizes<T: OpType, const GROUP: usize>(op: T, ir: &mut Ir) -> Option<()> {
    let (op, ty) = (op.op(), op.op().result(ir, 0).ty(ir));
    let old: List<Value> = op.operand_range(ir, GROUP).map(|index| op.operand(ir, index)).collect();
    let (shape, sizes) =
        Mixed::unzip(&Mixed::zip(ty.shape()?, &old).iter().map(|size| size.resolved(ir, 0)).collect_vec());
    (sizes.len() < old.len()).then_some(())?;
    let new = ir.insert(OpState::like(ir, op));
    new.set_operand_group(ir, GROUP, &sizes);
    new.result(ir, 0).set_type(ir, with_layout(ty, &shape, ty.layout()));
    replace_with_cast(ir, op, new.result(ir, 0))
}

fn merge_casts(op: CastOp, ir: &mut Ir) -> Option<()> {
    let (source, ty) = (op.source(ir).defined_by::<CastOp>(ir)?.source(ir), op.dest(ir).ty(ir));
    (source.ty(ir) == ty || CastOp::can_cast(source.ty(ir), ty)).then(|| replace_with_cast(ir, *op, source))?
}

fn merge_space_casts(op: MemorySpaceCastOp, ir: &mut Ir) -> Option<()> {
    let source = op.source(ir).defined_by::<MemorySpaceCastOp>(ir)?.source(ir);
    op.set_operand(ir, 0, source);
    Some(())
}

fn merge_assumptions(op: AssumeAlignmentOp, ir: &mut Ir) -> Option<()> {
    let inner = op.memref(ir).defined_by::<AssumeAlignmentOp>(ir)?;
    (inner.alignment(ir) >= op.alignment(ir)).then(|| ir.replace(op, &[op.memref(ir)]))
}

/// A dimension of a reshaped buffer is in its shape, as that was when it was read.
fn read_size_of_reshape(op: DimOp, ir: &mut Ir) -> Option<()> {
    let (reshape, index) = (op.source(ir).defined_by::<ReshapeOp>(ir)?, op.index(ir));
    Dominance::default().value_dominates(ir, index, *reshape).then_some(())?;
    ir.set_cursor(Cursor::Before(*reshape));
    let size = LoadOp::emit(ir, reshape.shape(ir), &[index]);
    let size = if size.ty(ir) == Type::INDEX { size } else { crate::arith::IndexCastOp::emit(ir, Type::INDEX, size) };
    ir.replace(op, &[size]);
    Some(())
}

fn sharpen_subview(op: SubViewOp, ir: &mut Ir) -> Option<()> {
    let (old, source) = (op.slice(ir), before_cast(ir, op.source(ir)).unwrap_or(op.source(ir)));
    let slice = old.resolved(ir);
    ((&slice, source) != (&old, op.source(ir)) && slice.may_fit(source.ty(ir).shape()?)).then_some(())?;
    let ty = SubViewOp::type_of(source.ty(ir), &slice, &op.kept_dimensions(ir)?)
        .filter(|ty| CastOp::can_cast(*ty, op.result(ir).ty(ir)))?;
    let new = SubViewOp::of_slice(ir, ty, source, &slice);
    replace_with_cast(ir, *op, new)
}

fn drop_whole_subview(op: SubViewOp, ir: &mut Ir) -> Option<()> {
    let (slice, source) = (op.slice(ir), op.source(ir));
    let starts_whole = slice.offsets.iter().all(|offset| *offset == Mixed::Static(0))
        && slice.strides.iter().all(|stride| *stride == Mixed::Static(1));
    let is_whole = starts_whole
        && slice.sizes.iter().enumerate().all(|(dimension, size)| known_size(ir, source, dimension) == Some(*size));
    (is_whole && CastOp::can_cast(source.ty(ir), op.result(ir).ty(ir))).then(|| replace_with_cast(ir, *op, source))?
}

/// Only the source's base matters, and these views keep it.
fn skip_views<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let view = op.op().operand(ir, 0).defining_op(ir)?;
    let keeps_base = view.is::<CastOp>(ir)
        || view.is::<ReinterpretCastOp>(ir)
        || view.is::<SubViewOp>(ir)
        || view.is::<ExtractStridedMetadataOp>(ir);
    keeps_base.then(|| op.op().set_operand(ir, 0, view.operand(ir, 0)))
}

fn sharpen_reinterpret_cast(op: ReinterpretCastOp, ir: &mut Ir) -> Option<()> {
    let (old, source, old_type) = (op.slice(ir), op.source(ir), op.result(ir).ty(ir));
    let slice = old.resolved(ir);
    let [offsets, sizes, strides] = [&slice.offsets, &slice.sizes, &slice.strides].map(|list| Mixed::unzip(list));
    let is_static = offsets.1.is_empty() && sizes.1.is_empty() && strides.1.is_empty();
    let ty = Some(strided_like(old_type, &sizes.0, &strides.0, offsets.0[0]))
        .filter(|ty| CastOp::can_cast(*ty, old_type))?;
    if is_static && (source.ty(ir).shape(), source.ty(ir).strides()) == (ty.shape(), ty.strides()) {
        return replace_with_cast(ir, *op, source);
    }
    let new = (slice != old).then(|| ReinterpretCastOp::of_slice(ir, ty, source, &slice))?;
    replace_with_cast(ir, *op, new)
}

/// A buffer that is put together from its own parts is itself.
fn undo_extraction(op: ReinterpretCastOp, ir: &mut Ir) -> Option<()> {
    let parts = op
        .source(ir)
        .defined_by::<ExtractStridedMetadataOp>(ir)
        .or_else(|| op.iter_operands(ir).find_map(|operand| operand.defined_by(ir)))?;
    let (source, slice) = (parts.source(ir), op.slice(ir).resolved(ir));
    let given = [slice.offsets, slice.sizes, slice.strides].concat();
    let own = known_parts(source.ty(ir))?
        .into_iter()
        .zip(&parts.results(ir)[1..])
        .map(|(known, value)| if known == DYNAMIC { Mixed::Dynamic(*value) } else { Mixed::Static(known) })
        .collect_vec();
    let is_same = [source, parts.base_buffer(ir)].contains(&op.source(ir)) && own == given;
    (is_same && CastOp::can_cast(source.ty(ir), op.result(ir).ty(ir))).then(|| replace_with_cast(ir, *op, source))?
}

/// The offset, the sizes and the strides that a type has.
fn known_parts(ty: Type) -> Option<Vec<i64>> {
    ty.strides().map(|(strides, offset)| [&[offset], ty.shape().unwrap_or(&[]), &strides].concat())
}

fn use_known_metadata(op: ExtractStridedMetadataOp, ir: &mut Ir) -> Option<()> {
    let mut outcome = before_cast(ir, op.source(ir)).map(|source| op.set_operand(ir, 0, source));
    for (known, result) in known_parts(op.source(ir).ty(ir))?.into_iter().zip(&op.results(ir)[1..]) {
        if known != DYNAMIC && result.is_used(ir) {
            let constant = Mixed::Static(known).to_value(ir);
            ir.replace_uses(*result, constant);
            outcome = Some(());
        }
    }
    outcome
}

pub(crate) fn compose(outer: &[Range<usize>], inner: &[Range<usize>]) -> Option<Vec<Range<usize>>> {
    outer.iter().map(|run| Some(inner.get(run.start)?.start..inner.get(run.end.checked_sub(1)?)?.end)).collect()
}

fn simplify_collapse(op: CollapseShapeOp, ir: &mut Ir) -> Option<()> {
    let (source, ty) = (op.src(ir), op.result(ir).ty(ir));
    let undone = source
        .defined_by::<ExpandShapeOp>(ir)
        .filter(|expand| expand.runs(ir) == op.runs(ir) || ty.static_shape().is_some());
    if let Some(original) =
        undone.map(|expand| expand.src(ir)).into_iter().chain([source]).find(|original| original.ty(ir) == ty)
    {
        ir.replace(op, &[original]);
        return Some(());
    }
    let (source, runs) = match source.defined_by::<CollapseShapeOp>(ir) {
        Some(inner) => (inner.src(ir), compose(&op.runs(ir), &inner.runs(ir))?),
        None => (before_cast(ir, source)?, op.runs(ir)),
    };
    let new_type = CollapseShapeOp::type_of(source.ty(ir), &runs).filter(|new| CastOp::can_cast(*new, ty))?;
    let new = CollapseShapeOp::emit(ir, new_type, source, &reassociation(&runs));
    replace_with_cast(ir, *op, new)
}

fn simplify_expand(op: ExpandShapeOp, ir: &mut Ir) -> Option<()> {
    let (source, ty, runs) = (op.src(ir), op.result(ir).ty(ir), op.runs(ir));
    // With two dynamic sizes in a run, the same types may hide another split.
    let is_determined = runs
        .iter()
        .all(|run| ty.shape().unwrap_or(&[])[run.clone()].iter().filter(|size| **size == DYNAMIC).count() <= 1);
    let undone = source
        .defined_by::<CollapseShapeOp>(ir)
        .filter(|collapse| collapse.runs(ir) == runs && is_determined || ty.static_shape().is_some());
    if let Some(original) =
        undone.map(|collapse| collapse.src(ir)).into_iter().chain([source]).find(|original| original.ty(ir) == ty)
    {
        ir.replace(op, &[original]);
        return Some(());
    }
    let inner = source.defined_by::<ExpandShapeOp>(ir)?;
    let runs = compose(&inner.runs(ir), &runs)
        .filter(|runs| ExpandShapeOp::type_of(inner.src(ir).ty(ir), runs, ty.shape().unwrap_or(&[])) == Some(ty))?;
    op.set_reassociation(ir, &reassociation(&runs));
    op.set_operand(ir, 0, inner.src(ir));
    Some(())
}

fn simplify_transpose(op: TransposeOp, ir: &mut Ir) -> Option<()> {
    let (source, map) = (op.operand(ir, 0), op.permutation(ir));
    if map.is_identity() {
        return replace_with_cast(ir, *op, source);
    }
    let inner = source.defined_by::<TransposeOp>(ir)?;
    let results = map.results.iter().map(|result| result.substitute(inner.permutation(ir).results, &[])).collect_vec();
    op.set_permutation(ir, AffineMap::new(map.dims, 0, &results));
    op.set_operand(ir, 0, inner.operand(ir, 0));
    Some(())
}

/// A scope is needless if it frees nothing, or if the one around it ends right after it.
fn inline_scope(op: AllocaScopeOp, ir: &mut Ir) -> Option<()> {
    let mut may_allocate = false;
    op.walk(ir, |inner| {
        may_allocate |= inner.is::<AllocaOp>(ir)
            || inner.own_effects(ir).is_none()
                && !inner.has(ir, Traits::ALLOCATION_SCOPE)
                && inner.interface::<AnyCallOpInterface>(ir).is_none();
        if inner.has(ir, Traits::ALLOCATION_SCOPE) && inner.interface::<AnyLoopLikeOpInterface>(ir).is_none() {
            Step::Skip
        } else {
            Step::Enter
        }
    });
    let is_function = |parent: Op| {
        parent.has(ir, Traits::ALLOCATION_SCOPE) && parent.interface::<AnyLoopLikeOpInterface>(ir).is_none()
    };
    let ends_with_parent =
        op.parent(ir).is_some_and(is_function) && op.next(ir).is_some_and(|next| next.has(ir, Traits::RETURN_LIKE));
    (!may_allocate || ends_with_parent).then(|| crate::regions::replace_by_region(ir, *op, op.body_region(ir), &[]))?
}

fn view_without_cast(op: ViewOp, ir: &mut Ir) -> Option<()> {
    before_cast(ir, op.source(ir))
        .filter(|source| source.ty(ir).layout().is_none())
        .map(|source| op.set_operand(ir, 0, source))
}

fn drop_whole_view(op: ViewOp, ir: &mut Ir) -> Option<()> {
    let (source, ty) = (op.source(ir), op.result(ir).ty(ir));
    (source.ty(ir) == ty && ty.static_shape().is_some() && op.byte_shift(ir).constant_int(ir) == Some(0))
        .then(|| ir.replace(op, &[source]))
}

fn sharpen_expand(op: ExpandShapeOp, ir: &mut Ir) -> Option<()> {
    let (source, runs) = (before_cast(ir, op.src(ir))?, op.runs(ir));
    let sizes = Mixed::zip(op.static_output_shape(ir), &op.output_shape(ir))
        .iter()
        .map(|size| size.resolved(ir, 0))
        .collect_vec();
    let (shape, values) = Mixed::unzip(&sizes);
    let merged = |run: &Range<usize>| {
        if shape[run.clone()].contains(&DYNAMIC) {
            Some(DYNAMIC)
        } else {
            shape[run.clone()].iter().try_fold(1i64, |all, size| all.checked_mul(*size))
        }
    };
    (runs.iter().map(merged).collect::<Option<Vec<_>>>()? == source.ty(ir).shape()?).then_some(())?;
    let ty = ExpandShapeOp::type_of(source.ty(ir), &runs, &shape)
        .filter(|ty| CastOp::can_cast(*ty, op.result(ir).ty(ir)))?;
    let new = ExpandShapeOp::emit(ir, ty, source, op.reassociation(ir), &values, &shape);
    replace_with_cast(ir, *op, new)
}

macro_rules! canonicalize {
    ($($($op:ident)* => $patterns:tt;)*) => { $($($crate::memref::canonicalize::canonicalize!(@one $op $patterns);)*)* };
    (@one $op:ident [$($pattern:expr),*]) => {
        impl Canonicalize for $op {
            fn patterns(set: &mut PatternSet) {
                $(set.add::<Self, _>($pattern);)*
            }
        }
    };
}
pub(crate) use canonicalize;
canonicalize! {
    AllocOp AllocaOp => [erase_unread_buffer, use_constant_sizes::<Self, 0>];
    AtomicRMWOp DeallocOp DmaStartOp DmaWaitOp GenericAtomicRMWOp LoadOp PrefetchOp RankOp StoreOp => [look_through_casts];
    AllocaScopeOp => [inline_scope];
    AssumeAlignmentOp => [merge_assumptions];
    CastOp => [merge_casts];
    CollapseShapeOp => [simplify_collapse];
    CopyOp => [erase_copy_of_nothing, copy_without_casts];
    DimOp => [look_through_casts, read_size_of_reshape];
    ExpandShapeOp => [simplify_expand, sharpen_expand];
    ExtractAlignedPointerAsIndexOp => [skip_views];
    ExtractStridedMetadataOp => [use_known_metadata];
    MemorySpaceCastOp => [merge_space_casts];
    ReinterpretCastOp => [undo_extraction, skip_views, sharpen_reinterpret_cast];
    SubViewOp => [drop_whole_subview, sharpen_subview];
    TransposeOp => [simplify_transpose];
    ViewOp => [use_constant_sizes::<Self, 2>, view_without_cast, drop_whole_view];
}
