//! Finds the op that has just filled an init with one value, so that a reduction can start from that value instead.

use terrace::*;

use super::nest::Nest;
use crate::linalg::AnyLinalgOp;
use crate::memref::{AllocOp, CollapseShapeOp, ExpandShapeOp};

/// How many ops that touch no buffer may stand between the two.
const MOST_BETWEEN: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Fill {
    pub op: Op,
    pub value: Value,
}

/// The memref that has the same elements in another shape, or else this one.
fn unshaped(ir: &Ir, memref: Value) -> Value {
    let is_reshape = |op: &Op| op.is::<CollapseShapeOp>(ir) || op.is::<ExpandShapeOp>(ir);
    let source = |view: &Value| Some(view.defining_op(ir).filter(is_reshape)?.operand(ir, 0));
    std::iter::successors(Some(memref), source).last().unwrap_or(memref)
}

impl Fill {
    /// The fill of a reduction's only init, if nothing sees the buffer between the two ops.
    pub fn before(ir: &Ir, nest: &Nest) -> Option<Fill> {
        (nest.inits().len() == 1 && !nest.reductions.is_empty()).then_some(())?;
        let mut earlier = std::iter::successors(nest.op.prev(ir), |op| op.prev(ir)).take(MOST_BETWEEN);
        let op: AnyLinalgOp = earlier.find(|op| !op.has_no_effect(ir) && !op.is::<AllocOp>(ir))?.interface(ir)?;
        let fill = Nest::of(ir, op).filter(|fill| fill.inits().len() == 1 && fill.reductions.is_empty())?;
        let [filled, init] = [&fill, nest].map(|nest| unshaped(ir, nest.operands[nest.inits().start]));
        let yielded = fill.yielded(ir)[0];
        let input = (0..fill.inits().start).find(|input| fill.element(ir, *input) == yielded);
        let value = input.map_or(yielded, |input| fill.operands[input]);
        let is_uniform = value.ty(ir) == yielded.ty(ir) && !value.is_defined_inside(ir, op.into());
        (filled == init && is_uniform).then_some(Fill { op: op.into(), value })
    }
}
