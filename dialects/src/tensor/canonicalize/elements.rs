//! Elements and sizes that can be had without the tensor.

use terrace::*;

use crate::arith::IndexCastOp;
use crate::scf::ForallOp;
use crate::tensor::*;

/// An earlier tensor that has the same sizes.
fn same_sizes(ir: &Ir, tensor: Value) -> Option<Value> {
    let producer = tensor.defining_op(ir).or_else(|| tensor.block(ir).parent(ir).filter(|op| op.is::<ForallOp>(ir)))?;
    if let Some(cast) = producer.cast::<CastOp>(ir) {
        Some(cast.source(ir)).filter(|source| source.ty(ir).rank() != Some(0))
    } else if let Some(forall) = producer.cast::<ForallOp>(ir) {
        let counters = tensor.argument_of(ir).map_or(0, |_| forall.static_step(ir).len());
        Some(forall.outputs(ir)[tensor.position(ir) - counters])
    } else {
        let mut ties = producer.interface::<AnyDestinationStyleOpInterface>(ir)?.ties(ir);
        Some(producer.operand(ir, ties.find(|(_, result)| *result == tensor)?.0))
    }
}

/// Many steps at once keep a long chain from looking like a loop of patterns. In a graph region it may be one.
pub(super) fn read_size_earlier(op: DimOp, ir: &mut Ir) -> Option<()> {
    /// The sizes that are asked further down the chain move too. With so many uses looked at for each step back, a chain
    /// is walked a few times in all, and not once for each size.
    const USES_PER_STEP: usize = 8;
    let earlier = std::iter::successors(same_sizes(ir, op.source(ir)), |tensor| same_sizes(ir, *tensor));
    let (steps, earliest) = earlier.take(4096).enumerate().last()?;
    let (mut links, mut asking, mut budget) = (vec![op.source(ir)], vec![op], steps * USES_PER_STEP);
    while let Some(link) = links.pop() {
        for site in link.uses(ir).take(budget) {
            budget -= 1;
            asking.extend(site.op.cast::<DimOp>(ir));
            links.extend(site.op.results(ir).into_iter().filter(|result| same_sizes(ir, *result) == Some(link)));
        }
    }
    asking.into_iter().for_each(|op| op.set_operand(ir, 0, earliest));
    Some(())
}

pub(super) fn read_size_of_reshape(op: DimOp, ir: &mut Ir) -> Option<()> {
    let size = ExtractOp::emit(ir, op.source(ir).defined_by::<ReshapeOp>(ir)?.shape(ir), &[op.index(ir)]);
    let size = if size.ty(ir) == Type::INDEX { size } else { IndexCastOp::emit(ir, Type::INDEX, size) };
    ir.replace(op, &[size]);
    Some(())
}

pub(super) fn extract_before_cast(op: ExtractOp, ir: &mut Ir) -> Option<()> {
    let source = op.tensor(ir).defined_by::<CastOp>(ir)?.source(ir);
    source.ty(ir).rank().map(|_| op.set_operand(ir, 0, source))
}

pub(super) fn extract_generated(op: ExtractOp, ir: &mut Ir) -> Option<()> {
    let generate = op.tensor(ir).defined_by::<GenerateOp>(ir).filter(|generate| generate.has_no_effect(ir))?;
    let element = compute_element(ir, generate.body(ir), &op.indices(ir))[0];
    ir.replace(op, &[element]);
    Some(())
}

pub(super) fn extract_before_index_cast(op: ExtractOp, ir: &mut Ir) -> Option<()> {
    let source = op.tensor(ir).defined_by::<IndexCastOp>(ir)?.operand(ir, 0);
    let element = ExtractOp::emit(ir, source, &op.indices(ir));
    let cast = IndexCastOp::emit(ir, op.result(ir).ty(ir), element);
    ir.replace(op, &[cast]);
    Some(())
}
