//! The tensors that an `scf.forall` shares.

use terrace::*;

use super::sharpen::before_cast;
use crate::scf::{ForallOp, is_update};
use crate::tensor::shape::cast_to;
use crate::tensor::*;

/// With just one thread, the insertions are made one after another.
pub(super) fn inline_single_point(op: ForallOp, ir: &mut Ir) -> Option<()> {
    let body = op.region(ir).entry(ir).filter(|_| op.static_step(ir).is_empty())?;
    let (end, mut results) = (body.last(ir)?, op.outputs(ir));
    let target =
        |inner: Op| inner.cast::<ParallelInsertSliceOp>(ir).map(|insert| (insert, insert.dest(ir).position(ir)));
    let insertions: Vec<_> = end.descendants(ir).into_iter().map(target).collect::<Option<_>>()?;
    ir.inline_block(body, Cursor::Before(*op), &results);
    for (insert, index) in insertions {
        results[index] = InsertSliceOp::of_slice(ir, insert.source(ir), results[index], &insert.slice(ir));
    }
    ir.erase(end);
    ir.replace(op, &results);
    Some(())
}

pub(super) fn share_before_cast(op: ForallOp, ir: &mut Ir) -> Option<()> {
    let (mut outputs, body) = (op.outputs(ir), op.region(ir).entry(ir)?);
    let index = outputs.iter().position(|output| before_cast(ir, *output) != *output)?;
    let (shared, result) = (body.argument(ir, op.static_step(ir).len() + index), op.result(ir, index));
    let (blunt, sharp) = (shared.ty(ir), before_cast(ir, outputs[index]));
    let fits = |site: Use| {
        site.op
            .cast::<ParallelInsertSliceOp>(ir)
            .zip(sharp.ty(ir).shape())
            .is_some_and(|(op, shape)| op.slice(ir).may_fit(shape))
    };
    shared.uses(ir).filter(|site| is_update(ir, *site)).all(fits).then_some(())?;
    outputs[index] = sharp;
    op.set_operand_group(ir, 3, &outputs);
    for (value, place) in [(shared, Cursor::start(ir, body)), (result, Cursor::after(ir, *op))] {
        value.set_type(ir, sharp.ty(ir));
        let cast = ir.at(place, |ir| cast_to(ir, value, blunt));
        ir.replace_uses_if(value, cast, |ir, site| Some(site.op) != cast.defining_op(ir) && !is_update(ir, site));
    }
    Some(())
}
