//! Simpler structured ops.

mod fills;
mod layouts;
mod packs;
mod shapes;

use terrace::*;

use super::structured::{is_permutation, structured};
use super::*;
use crate::tensor::sharpen::absorb_casts;
use crate::tensor::{cast_to, encoding};

/// The patterns of every structured op, and those of this one kind.
pub fn patterns<T: OpType>(set: &mut PatternSet) {
    set.add(|op: T, ir: &mut Ir| simplify(structured(ir, op.op()), ir));
    let own: [(_, fn(&mut PatternSet)); 4] = [
        (GenericOp::def(), |set| _ = set.add(drop_identity).add(shapes::cast_the_init)),
        (CopyOp::def(), |set| _ = set.add(drop_self_copy)),
        (FillOp::def(), fills::patterns),
        (TransposeOp::def(), layouts::patterns),
    ];
    own.into_iter().filter(|(def, _)| *def == T::def()).for_each(|(_, add)| add(set));
}

fn simplify(op: AnyLinalgOp, ir: &mut Ir) -> Option<()> {
    if op.is_on_buffers(ir) {
        return erase_empty_nest(op, ir).or_else(|| shapes::absorb_buffer_casts(op, ir));
    }
    absorb_casts(op, ir).or_else(|| shapes::share_sizes(op, ir))
}

fn erase_empty_nest(op: AnyLinalgOp, ir: &mut Ir) -> Option<()> {
    op.static_loop_sizes(ir).contains(&0).then(|| ir.erase(op))
}

/// An op that only yields elements of its operands, each to the place that it came from.
fn drop_identity(op: GenericOp, ir: &mut Ir) -> Option<()> {
    let (body, maps) = (op.region(ir).entry(ir)?, op.maps(ir));
    let end = body.first(ir)?.cast::<YieldOp>(ir)?;
    let source = |(init, element): (usize, Value)| {
        let source = element.argument_of(ir).filter(|block| *block == body).map(|_| element.position(ir))?;
        let (from, to) = (op.operand(ir, source), op.operand(ir, init));
        let is_copy = maps[source] == maps[init] && is_permutation(maps[init]) && from.ty(ir).is_tensor();
        (source == init || from == to && maps[source] == maps[init] && op.outputs(ir).len() == 1 || is_copy)
            .then_some(from)
    };
    let sources: List<Value> = op.operand_range(ir, 1).zip(end.values(ir)).map(source).collect::<Option<_>>()?;
    let types = op.result_types(ir);
    sources.iter().zip(&types).all(|(source, ty)| encoding(source.ty(ir)) == encoding(*ty)).then_some(())?;
    let results: List<Value> = sources.into_iter().zip(types).map(|(source, ty)| cast_to(ir, source, ty)).collect();
    ir.replace(op, &results);
    Some(())
}

fn drop_self_copy(op: CopyOp, ir: &mut Ir) -> Option<()> {
    let input = op.operand(ir, 0);
    (input == op.operand(ir, 1)).then(|| ir.replace(op, &[input][..op.result_count(ir)]))
}
