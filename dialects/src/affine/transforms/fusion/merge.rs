//! Two loops over one range become one, whose rounds do the work of both.

use std::cmp::Ordering;

use terrace::{Cursor, Ir, List, Op, Value, types_of};

use super::{Nest, distinct};
use crate::affine::AffineForOp;
use crate::affine::analysis::dependence::{ElementAccess, may_meet};

fn is_safe(ir: &Ir, first: &Nest, second: &Nest) -> bool {
    let (range, block) = (|op: AffineForOp| (op.lower_bound(ir), op.upper_bound(ir), op.step(ir)), first.op.block(ir));
    let can_wait =
        |user: Op| user.ancestors(ir).find(|op| op.block(ir) == block).is_none_or(|op| second.op.is_before(ir, op));
    let is_reversed = |(a, b): (&ElementAccess, &ElementAccess)| {
        a.conflicts_with(b) && may_meet(ir, [first.op, second.op], [a, b], &[(first.op, Ordering::Greater, second.op)])
    };
    range(first.op) == range(second.op)
        && Op::results(*first.op, ir).iter().flat_map(|result| result.users(ir)).all(can_wait)
        && !itertools::iproduct!(distinct(ir, &first.accesses), distinct(ir, &second.accesses)).any(is_reversed)
}

/// Replaces the loop by one at the cursor that carries more values, which its body does not yield yet.
fn carry_more(ir: &mut Ir, op: AffineForOp, more: &[Value]) -> AffineForOp {
    let (inits, lower, upper) = ([&op.inits(ir), more].concat(), op.lower_bound(ir), op.upper_bound(ir));
    more.iter().for_each(|value| _ = ir.add_argument(op.body(ir), value.ty(ir), ir.loc()));
    let wider = AffineForOp::builder().inits(&inits).result_types(&types_of(ir, &inits)).step(op.step(ir));
    let wider = wider.lower_bound_map(lower.map).lower_bound_operands(&lower.operands);
    let wider = wider.upper_bound_map(upper.map).upper_bound_operands(&upper.operands);
    let wider = wider.regions(&[ir.take_region(*op, 0)]).build(ir);
    ir.replace(op, &wider.results(ir)[..op.result_count(ir)]);
    wider
}

pub(super) fn fuse(ir: &mut Ir, first: &Nest, second: &Nest) -> Option<Nest> {
    let (end, second_end) = (first.op.body(ir).last(ir)?, second.op.body(ir).last(ir)?);
    is_safe(ir, first, second).then(|| ir.move_op(first.op, Cursor::Before(*second.op)))?;
    ir.stand_at(*first.op);
    let (carried, more) = (first.op.result_count(ir), second.op.inits(ir));
    let merged = if more.is_empty() { first.op } else { carry_more(ir, first.op, &more) };
    let mut arguments: List<Value> = merged.body(ir).arguments(ir);
    arguments.drain(1..=carried);
    ir.inline_block(second.op.body(ir), Cursor::Before(end), &arguments);
    end.set_operands(ir, &[end.operands(ir), second_end.operands(ir)].concat());
    ir.erase(second_end);
    ir.replace(second.op, &merged.results(ir)[carried..]);
    let moved = second.accesses.iter().filter_map(|access| ElementAccess::of(ir, access.op));
    Some(Nest::new(merged, first.accesses.iter().cloned().chain(moved).collect()))
}
