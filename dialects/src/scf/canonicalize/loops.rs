//! `scf.for` and `scf.while`.

use terrace::*;

use super::{keep_results, kept};
use crate::regions::{replace_by_region, yielded};
use crate::scf::{ForOp, WhileOp};

fn unroll_trivial_loop(op: ForOp, ir: &mut Ir) -> Option<()> {
    match op.trip_count(ir)? {
        count if count.is_zero() => {
            ir.replace(op, &op.init_args(ir));
            Some(())
        }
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

/// A loop that only yields values from outside gives those, if it runs at all.
fn replace_empty_loop(op: ForOp, ir: &mut Ir) -> Option<()> {
    let (next, is_empty) = (yielded(ir, op.region(ir)), op.region(ir).ops(ir).count() == 1);
    (is_empty && op.trip_count(ir)? > Int::ZERO && !next.iter().any(|value| value.is_defined_inside(ir, *op)))
        .then(|| ir.replace(op, &next))
}

impl Canonicalize for ForOp {
    fn patterns(set: &mut PatternSet) {
        set.add(unroll_trivial_loop).add(drop_needless_carried).add(replace_empty_loop);
    }
}

/// A value that is passed on but that neither the second region nor the loop's user reads need not be passed.
fn drop_unread_values(op: WhileOp, ir: &mut Ir) -> Option<()> {
    let (condition, after) = (op.before(ir).entry(ir)?.last(ir)?, op.after(ir).entry(ir)?);
    let (passed, arguments, results) = (condition.operands(ir), after.arguments(ir), op.results(ir));
    for (index, value) in passed[1..].iter().enumerate() {
        let first = passed[1..].iter().position(|other| other == value)?;
        let is_outside = !value.is_defined_inside(ir, *op);
        if is_outside || first < index {
            ir.replace_uses(arguments[index], if is_outside { *value } else { arguments[first] });
            ir.replace_uses(results[index], if is_outside { *value } else { results[first] });
        }
    }
    let keep: List<bool> =
        arguments.iter().zip(&results).map(|(argument, result)| argument.is_used(ir) || result.is_used(ir)).collect();
    keep.contains(&false).then_some(())?;
    (0..keep.len()).rev().filter(|index| !keep[*index]).for_each(|index| ir.erase_argument(after, index));
    condition.set_operands(ir, &[&passed[..1], &kept(&passed[1..], &keep)].concat());
    let regions = [0, 1].map(|index| ir.take_region(*op, index));
    let new = WhileOp::builder()
        .result_types(&kept(&op.result_types(ir), &keep))
        .inits(&op.inits(ir))
        .regions(&regions)
        .build(ir);
    kept(&results, &keep).into_iter().zip(new.results(ir)).for_each(|(old, new)| ir.replace_uses(old, new));
    ir.erase(op);
    Some(())
}

/// An argument of the first region that is unused, or that comes back as it went, need not be carried.
fn drop_invariant_arguments(op: WhileOp, ir: &mut Ir) -> Option<()> {
    let (before, after) = (op.before(ir).entry(ir)?, op.after(ir).entry(ir)?);
    let (initial, next, passed, arguments) =
        (op.inits(ir), yielded(ir, op.after(ir)), yielded(ir, op.before(ir)), before.arguments(ir));
    let origin =
        |value: Value| if value.argument_of(ir) == Some(after) { passed[1 + value.position(ir)] } else { value };
    let changes = |index: usize| ![initial[index], arguments[index]].contains(&origin(next[index]));
    let keep: List<bool> = (0..initial.len()).map(|index| arguments[index].is_used(ir) && changes(index)).collect();
    keep.contains(&false).then_some(())?;
    for index in (0..keep.len()).rev().filter(|index| !keep[*index]) {
        ir.replace_uses(arguments[index], initial[index]);
        ir.erase_argument(before, index);
    }
    after.last(ir)?.set_operands(ir, &kept(&next, &keep));
    op.set_operands(ir, &kept(&initial, &keep));
    Some(())
}

impl Canonicalize for WhileOp {
    fn patterns(set: &mut PatternSet) {
        set.add(drop_invariant_arguments).add(drop_unread_values);
    }
}
