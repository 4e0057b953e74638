//! A transfer becomes one for each row, in the order of the memref's dimensions. A row that is outside is masked off.

use terrace::*;

use super::both;
use super::rows::{assemble, outer_sizes, row_type, shifted};
use crate::arith::{CmpIOp, CmpIPredicate, ConstantOp};
use crate::memref::{self, DimOp};
use crate::vector::shape::*;
use crate::vector::transfer::Transfer;
use crate::vector::*;

pub(super) fn add(set: &mut PatternSet) {
    set.add(split::<TransferReadOp>).add(split::<TransferWriteOp>);
    set.add(access_element::<TransferReadOp>).add(access_element::<TransferWriteOp>);
}

/// A transfer of one element that is itself a vector.
fn access_element<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let Transfer { op, base, indices, vector, ty, padding, .. } = Transfer::of(ir, op.op())?;
    (base.ty(ir).is_memref() && base.ty(ir).element() == ty && MaskOp::around(ir, op).is_none()).then_some(())?;
    let access = match padding {
        Some(_) => *memref::LoadOp::create(ir, base, &indices),
        None => *memref::StoreOp::create(ir, vector, base, &indices),
    };
    ir.replace(op, &access.results(ir));
    Some(())
}

/// The transfer of the row at a position in the compact vector. A write's `vector` is left to the caller.
fn row(ir: &mut Ir, whole: &Transfer, at: &[i64]) -> Option<Transfer> {
    let (order, along, mut row) = (whole.in_memory_order(), whole.along(), whole.clone());
    let last: List<usize> = order.last().copied().into_iter().collect();
    row.map = AffineMap::new(whole.map.dims, 0, &pick(whole.map.results, &last));
    (row.ty, row.in_bounds) = (row_type(whole.compact_type()), pick(&whole.in_bounds, &last));
    row.mask = whole.mask.map(|mask| ExtractOp::at(ir, mask, at));
    for (dim, distance) in order.iter().zip(at) {
        let along = along[*dim]?;
        row.indices[along] = shifted(ir, whole.indices[along], *distance);
        if !whole.in_bounds[*dim] {
            let number = ConstantOp::index(ir, along as i64);
            let size = DimOp::emit(ir, whole.base, number);
            let is_inside = CmpIOp::emit(ir, CmpIPredicate::Slt, row.indices[along], size);
            let lanes = BroadcastOp::emit(ir, row.mask_type(), is_inside);
            row.mask = Some(both(ir, row.mask, lanes));
        }
    }
    Some(row)
}

fn split<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let whole = Transfer::of(ir, op.op()).filter(|whole| !whole.is_row() && whole.is_on_buffer(ir))?;
    let (ty, outer) = (whole.compact_type(), outer_sizes(whole.compact_type())?);
    let written = whole.padding.is_none().then(|| TransposeOp::by(ir, whole.vector, &whole.in_memory_order()));
    let mut rows = Vec::new();
    for at in positions(outer) {
        let mut row = row(ir, &whole, &at)?;
        row.vector = written.map_or(row.vector, |written| ExtractOp::at(ir, written, &at));
        rows.extend(row.emit(ir));
    }
    let read = whole.padding.map(|_| assemble(ir, ty, outer, &rows)).map(|compact| whole.spread(ir, compact));
    ir.replace(whole.op, read.as_slice());
    Some(())
}
