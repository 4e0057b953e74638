//! Simpler loops and conditions.

use terrace::{Canonicalize, Cursor, Int, Ir, List, Op, PatternSet, Region, Value};

use super::syntax::yielded;
use super::{ForOp, IfOp};
use crate::arith::SelectOp;

/// Puts a region's one block in the op's place, with `arguments` for its own.
pub(crate) fn replace_by_region(ir: &mut Ir, op: Op, region: Region, arguments: &[Value]) -> Option<()> {
    let Some(block) = region.entry(ir) else { return Some(ir.erase(op)) };
    let last = block.last(ir)?;
    ir.inline_block(block, Cursor::Before(op), arguments);
    ir.replace(op, &last.operands(ir));
    ir.erase(last);
    Some(())
}

fn kept<T: Copy>(items: &[T], keep: &[bool]) -> List<T> {
    items.iter().zip(keep).filter(|(_, keep)| **keep).map(|(item, _)| *item).collect()
}

/// Makes the op again, with only some of its results and of what its regions yield. The others are unused.
fn keep_results(ir: &mut Ir, op: Op, keep: &[bool], operands: &[Value]) -> Option<()> {
    let mut state = terrace::OpState::like(ir, op);
    (state.operands, state.result_types) = (operands.into(), kept(&state.result_types, keep));
    for index in 0..op.region_count(ir) {
        let region = ir.take_region(op, index);
        let last = region.entry(ir)?.last(ir)?;
        last.set_operands(ir, &kept(&last.operands(ir), keep));
        state.regions.push(region);
    }
    let new = ir.insert(state);
    kept(&op.results(ir), keep).into_iter().zip(new.results(ir)).for_each(|(old, new)| ir.replace_uses(old, new));
    ir.erase(op);
    Some(())
}

fn take_known_branch(op: IfOp, ir: &mut Ir) -> Option<()> {
    let region = if op.condition(ir).constant(ir)?.as_bool()? { op.then_region(ir) } else { op.else_region(ir) };
    replace_by_region(ir, *op, region, &[])
}

/// A result that both branches take from outside is a `select`, and an unused one goes.
fn drop_needless_results(op: IfOp, ir: &mut Ir) -> Option<()> {
    let (yes, no, results) = (yielded(ir, op.then_region(ir)), yielded(ir, op.else_region(ir)), op.results(ir));
    for (index, result) in results.iter().enumerate() {
        if result.is_used(ir) && !yes[index].is_defined_inside(ir, *op) && !no[index].is_defined_inside(ir, *op) {
            let selected = SelectOp::emit(ir, op.condition(ir), yes[index], no[index]);
            ir.replace_uses(*result, selected);
        }
    }
    let keep: List<bool> = results.iter().map(|result| result.is_used(ir)).collect();
    keep.contains(&false).then(|| keep_results(ir, *op, &keep, &[op.condition(ir)]))?
}

fn drop_empty_else(op: IfOp, ir: &mut Ir) -> Option<()> {
    let block =
        op.else_region(ir).entry(ir).filter(|block| op.result_count(ir) == 0 && block.first(ir) == block.last(ir))?;
    ir.erase_block(block);
    Some(())
}

fn unroll_trivial_loop(op: ForOp, ir: &mut Ir) -> Option<()> {
    match op.trip_count(ir)? {
        count if count.is_zero() => Some(ir.replace(op, &op.init_args(ir))),
        count if count == Int::ONE => {
            replace_by_region(ir, *op, op.region(ir), &[&[op.lower_bound(ir)], &op.init_args(ir)[..]].concat())
        }
        _ => None,
    }
}

/// A carried value that never changes, or that nothing reads, need not be carried.
fn drop_needless_carried(op: ForOp, ir: &mut Ir) -> Option<()> {
    let (body, initial, next, results) =
        (op.region(ir).entry(ir)?, op.init_args(ir), yielded(ir, op.region(ir)), op.results(ir));
    let arguments = body.arguments(ir);
    let is_needed = |index: usize| {
        let changes = next[index] != arguments[index + 1] && next[index] != initial[index];
        changes && (arguments[index + 1].is_used(ir) || results[index].is_used(ir))
    };
    let keep: List<bool> = (0..initial.len()).map(is_needed).collect();
    keep.contains(&false).then_some(())?;
    for index in (0..initial.len()).rev().filter(|index| !keep[*index]) {
        ir.replace_uses(arguments[index + 1], initial[index]);
        ir.replace_uses(results[index], initial[index]);
        ir.erase_argument(body, index + 1);
    }
    keep_results(ir, *op, &keep, &[&op.operands(ir)[..3], &kept(&initial, &keep)].concat())
}

impl Canonicalize for IfOp {
    fn patterns(set: &mut PatternSet) {
        set.add(take_known_branch).add(drop_needless_results).add(drop_empty_else);
    }
}

impl Canonicalize for ForOp {
    fn patterns(set: &mut PatternSet) {
        set.add(unroll_trivial_loop).add(drop_needless_carried);
    }
}
