//! Transpositions and broadcasts.

use itertools::Itertools;
use terrace::*;

use crate::arith::ConstantOp;
use crate::linalg::shaped::others;
use crate::linalg::{BroadcastOp, TransposeOp};
use crate::tensor::sharpen::replace_with_cast;
use crate::tensor::{self, EmptyOp};

pub(super) fn patterns(set: &mut PatternSet) {
    set.add(drop_transpose).add(merge_transposes).add(transpose_before_broadcast).add(simplify_broadcast);
}

/// A constant with the type of the op's result, if `input` is a splat.
pub(super) fn replace_by_splat(ir: &mut Ir, op: Op, input: Value) -> Option<()> {
    let splat = input.constant(ir)?.as_dense()?.resize_splat(op.result(ir, 0).ty(ir))?;
    let constant = ConstantOp::emit(ir, splat.into());
    replace_with_cast(ir, op, constant)
}

fn drop_transpose(op: TransposeOp, ir: &mut Ir) -> Option<()> {
    let input = Some(op.input(ir)).filter(|input| input.ty(ir).is_tensor())?;
    if op.permutation(ir).is_sorted() { replace_with_cast(ir, *op, input) } else { replace_by_splat(ir, *op, input) }
}

fn merge_transposes(op: TransposeOp, ir: &mut Ir) -> Option<()> {
    let inner = op.input(ir).defined_by::<TransposeOp>(ir)?;
    let permutation =
        op.permutation(ir).iter().map(|dimension| inner.permutation(ir)[*dimension as usize]).collect_vec();
    op.set_permutation(ir, &permutation);
    op.set_operand(ir, 0, inner.input(ir));
    Some(())
}

/// There is less to transpose before a broadcast.
fn transpose_before_broadcast(op: TransposeOp, ir: &mut Ir) -> Option<()> {
    let broadcast = op.input(ir).defined_by::<BroadcastOp>(ir).filter(|_| op.input(ir).has_one_use(ir))?;
    let (added, outer, input) = (broadcast.dimensions(ir), op.permutation(ir), broadcast.input(ir));
    let kept = others(outer.len(), added).collect_vec();
    let inner =
        outer.iter().filter_map(|dimension| kept.iter().position(|kept| *kept as i64 == *dimension)).collect_vec();
    let sizes = inner.iter().map(|dimension| tensor::size(ir, input, *dimension)).collect_vec();
    let empty = EmptyOp::of_sizes(ir, &sizes, input.ty(ir).element());
    let transposed =
        TransposeOp::of(ir, input, empty, &inner.into_iter().map(|it| it as i64).collect_vec()).result(ir)[0];
    let added = outer.iter().positions(|dimension| added.contains(dimension)).map(|it| it as i64).collect_vec();
    let new = BroadcastOp::of(ir, transposed, op.init(ir), &added).result(ir)[0];
    replace_with_cast(ir, *op, new)
}

fn simplify_broadcast(op: BroadcastOp, ir: &mut Ir) -> Option<()> {
    let (input, added) = (Some(op.input(ir)).filter(|input| input.ty(ir).is_tensor())?, op.dimensions(ir));
    if added.is_empty() {
        return replace_with_cast(ir, *op, input);
    }
    let (inner, kept) = (input.defined_by::<BroadcastOp>(ir)?, others(op.init(ir).ty(ir).rank()?, added).collect_vec());
    let earlier = inner.dimensions(ir).iter().map(|dimension| kept[*dimension as usize] as i64);
    op.set_dimensions(ir, &earlier.chain(added.iter().copied()).sorted().collect_vec());
    op.set_operand(ir, 0, inner.input(ir));
    Some(())
}
