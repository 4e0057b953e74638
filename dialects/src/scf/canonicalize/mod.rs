//! Simpler loops and conditions.

mod conditions;
mod forall;
mod loops;
mod parallel;

use terrace::{Ir, List, Op, Value};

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
