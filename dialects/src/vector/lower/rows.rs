//! One op for each row of a vector of several dimensions.

use terrace::*;

use crate::arith::{self, AddIOp, CmpIOp, CmpIPredicate, SelectOp};
use crate::memref::Mixed;
use crate::vector::masks::extents;
use crate::vector::shape::*;
use crate::vector::*;

/// How many rows one op may be split into.
pub(super) const MOST_ROWS: i64 = 1 << 16;

pub(super) fn add(set: &mut PatternSet) {
    set.add(split_access::<LoadOp>).add(split_access::<StoreOp>);
    set.add(split_access::<MaskedLoadOp>).add(split_access::<MaskedStoreOp>);
    set.add(split_access::<ExpandLoadOp>).add(split_access::<CompressStoreOp>).add(recut_scalable_rows);
    set.add(split::<GatherOp>).add(split::<ScatterOp>).add(split::<BitCastOp>).add(split::<FMAOp>);
    set.add(split::<InterleaveOp>).add(split::<DeinterleaveOp>).add(split_mask).add(spell_out_mask);
}

/// The sizes before the last, unless one is scalable or there are too many rows.
pub(crate) fn outer_sizes(ty: Type) -> Option<&'static [i64]> {
    let outer = sizes(ty).split_last().map_or(&[][..], |(_, outer)| outer);
    (count(outer) <= MOST_ROWS && !dims(ty)[..outer.len()].iter().any(|dim| dim.is_scalable)).then_some(outer)
}

pub(super) fn row_type(ty: Type) -> Type {
    vector_of(&Vec::from_iter(dims(ty).last().copied()), ty.element())
}

/// A vector or number from its parts, each at a position in the `outer` dimensions.
pub(super) fn assemble(ir: &mut Ir, ty: Type, outer: &[i64], parts: &[Value]) -> Value {
    if outer.is_empty() {
        return parts[0];
    }
    let empty = crate::ub::PoisonOp::emit(ir, ty);
    positions(outer).zip(parts).fold(empty, |whole, (at, part)| InsertOp::at(ir, *part, whole, &at))
}

pub(super) fn shifted(ir: &mut Ir, index: Value, distance: i64) -> Value {
    if distance == 0 {
        return index;
    }
    let distance = arith::ConstantOp::index(ir, distance);
    AddIOp::emit(ir, index, distance)
}

/// Repeats the op on each row of its vectors. `adjust` sees each copy before it is made.
fn by_rows(ir: &mut Ir, op: Op, adjust: impl Fn(&mut Ir, &mut OpState, &[i64])) -> Option<()> {
    let (types, inputs) = (op.result_types(ir), op.operand_types(ir));
    let outer =
        outer_sizes(*types.iter().chain(&inputs).find(|ty| ty.is_vector())?).filter(|outer| !outer.is_empty())?;
    let is_plain = |ty: &Type| !ty.is_tensor() && !ty.element().is_vector();
    (inputs.iter().all(is_plain) && MaskOp::around(ir, op).is_none()).then_some(())?;
    let mut rows = vec![Vec::new(); types.len()];
    for at in positions(outer) {
        let mut state = OpState::like(ir, op);
        state.result_types = types.iter().copied().map(row_type).collect();
        for (operand, _) in state.operands.iter_mut().zip(&inputs).filter(|(_, ty)| ty.is_vector()) {
            *operand = ExtractOp::at(ir, *operand, &at);
        }
        adjust(ir, &mut state, &at);
        rows.iter_mut().zip(ir.insert(state).results(ir)).for_each(|(rows, row)| rows.push(row));
    }
    let wholes: List<Value> = types.iter().zip(rows).map(|(ty, rows)| assemble(ir, *ty, outer, &rows)).collect();
    ir.replace(op, &wholes);
    Some(())
}

fn split<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    by_rows(ir, op.op(), |_, _, _| {})
}

fn split_access<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let op = op.op();
    let indices = op.operand_range(ir, T::def().schema.operands.iter().position(|group| group.name == "indices")?);
    let shape = sizes(op.operand_types(ir).into_iter().chain(op.result_types(ir)).find(|ty| ty.is_vector())?);
    // Where one row ends, in these two, depends on its mask.
    let is_packed = op.is::<ExpandLoadOp>(ir) || op.is::<CompressStoreOp>(ir);
    let rank = shape.len().min(if is_packed { 1 } else { usize::MAX }).min(indices.len());
    let beyond = Some(shape.len() - rank).filter(|beyond| count(&shape[..*beyond]) == 1)?;
    by_rows(ir, op, |ir, state, at| {
        state.unset_attr("alignment");
        state.operands[indices.end - rank..]
            .iter_mut()
            .zip(at.iter().skip(beyond))
            .for_each(|(index, distance)| *index = shifted(ir, *index, *distance));
    })
}

/// A cast between scalable rows of two lengths moves pieces of the shorter one.
fn recut_scalable_rows(op: ShapeCastOp, ir: &mut Ir) -> Option<()> {
    let (source, ty) = (op.source(ir), op.result(ir).ty(ir));
    let ([from, to], [old, new]) = ([source.ty(ir), ty].map(|ty| dims(ty).pop()), [source.ty(ir), ty].map(outer_sizes));
    let (from, to, old, new) = (from?, to?, old?, new?);
    let piece = if from.size < to.size { from } else { to };
    (from != to && from.is_scalable && to.is_scalable && from.size.max(to.size) % piece.size == 0).then_some(())?;
    let mut pieces = Vec::new();
    for at in positions(old) {
        let (row, ty) = (ExtractOp::at(ir, source, &at), vector_of(&[piece], ty.element()));
        let cut = |place| if piece == from { row } else { ScalableExtractOp::emit(ir, ty, row, place * piece.size) };
        pieces.extend((0..from.size / piece.size).map(cut));
    }
    let join = |pieces: &[Value]| {
        let start = if piece == to { return pieces[0] } else { crate::ub::PoisonOp::emit(ir, row_type(ty)) };
        pieces
            .iter()
            .zip(0..)
            .fold(start, |row, (own, place)| ScalableInsertOp::emit(ir, *own, row, place * piece.size))
    };
    let rows: Vec<Value> = pieces.chunks((to.size / piece.size) as usize).map(join).collect();
    let whole = assemble(ir, ty, new, &rows);
    ir.replace(op, &[whole]);
    Some(())
}

fn split_mask(op: CreateMaskOp, ir: &mut Ir) -> Option<()> {
    let (ty, bounds) = (op.result_types(ir)[0], op.operands(ir));
    let outer = outer_sizes(ty).filter(|outer| !outer.is_empty())?;
    let (row, none) =
        (CreateMaskOp::emit(ir, row_type(ty), &bounds[outer.len()..]), arith::ConstantOp::int(ir, 0, row_type(ty)));
    let mut row_at = |at: List<i64>| {
        at.iter().zip(&bounds).fold(row, |row, (index, bound)| {
            let index = arith::ConstantOp::index(ir, *index);
            let is_inside = CmpIOp::emit(ir, CmpIPredicate::Slt, index, *bound);
            SelectOp::emit(ir, is_inside, row, none)
        })
    };
    let rows: Vec<Value> = positions(outer).map(&mut row_at).collect();
    let mask = assemble(ir, ty, outer, &rows);
    ir.replace(op, &[mask]);
    Some(())
}

fn spell_out_mask(op: ConstantMaskOp, ir: &mut Ir) -> Option<()> {
    let bounds: List<Value> =
        extents(ir, op.result(ir, 0))?.into_iter().map(|extent: Mixed| extent.to_value(ir)).collect();
    let mask = CreateMaskOp::emit(ir, op.result_types(ir)[0], &bounds);
    ir.replace(op, &[mask]);
    Some(())
}
