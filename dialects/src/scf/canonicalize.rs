//! Simpler loops and conditions.

use terrace::{Canonicalize, Cursor, Int, Ir, List, Op, PatternSet, Value};

use super::*;
use crate::arith::SelectOp;
use crate::regions::{replace_by_region, yielded};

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

fn inline_region(op: ExecuteRegionOp, ir: &mut Ir) -> Option<()> {
    let (region, exits) = (op.region(ir), op.exits(ir));
    if op.no_inline(ir) {
        None
    } else if region.has_one_block(ir) && exits.len() == 1 {
        replace_by_region(ir, *op, region, &[])
    } else {
        let takes_blocks = |parent: Op| {
            parent.is::<ExecuteRegionOp>(ir) || parent.interface::<terrace::AnyFunctionOpInterface>(ir).is_some()
        };
        op.parent(ir).filter(|parent| takes_blocks(*parent)).and_then(|_| super::lower::lower_execute_region(op, ir))
    }
}

fn take_known_case(op: IndexSwitchOp, ir: &mut Ir) -> Option<()> {
    let known = if op.cases(ir).is_empty() { 0 } else { op.arg(ir).constant_int(ir)? };
    let region = op
        .cases(ir)
        .iter()
        .position(|case| *case == known)
        .map_or(op.default_region(ir), |case| op.case_regions(ir)[case]);
    replace_by_region(ir, *op, region, &[])
}

fn drop_unused_results(op: IndexSwitchOp, ir: &mut Ir) -> Option<()> {
    let keep: List<bool> = op.results(ir).iter().map(|result| result.is_used(ir)).collect();
    keep.contains(&false).then(|| keep_results(ir, *op, &keep, &[op.arg(ir)]))?
}

/// A dimension with no point ends the loop, and one with a single point goes.
fn drop_trivial_dimensions(op: ParallelOp, ir: &mut Ir) -> Option<()> {
    let (lists, body) = ([op.lower_bound(ir), op.upper_bound(ir), op.step(ir)], op.region(ir).entry(ir)?);
    let count = |dimension: usize| {
        let [lower, upper, step] = lists.each_ref().map(|list| list[dimension].constant_int(ir));
        if lists[0][dimension] == lists[1][dimension] {
            Some(0)
        } else {
            terrace::AffineOperator::CeilDiv.apply(upper?.checked_sub(lower?)?.max(0), step?)
        }
    };
    let counts: List<Option<i64>> = (0..body.argument_count(ir)).map(count).collect();
    if counts.contains(&Some(0)) {
        return Some(ir.replace(op, &op.init_vals(ir)));
    }
    let keep: List<bool> = counts.iter().map(|count| *count != Some(1)).collect();
    keep.contains(&false).then_some(())?;
    if !keep.contains(&true) {
        let reduction = op.reduction(ir)?;
        ir.inline_block(body, Cursor::Before(*op), &lists[0]);
        let results = super::lower::reduce_into(ir, reduction, &op.init_vals(ir))?;
        return Some(ir.replace(op, &results));
    }
    for dimension in (0..keep.len()).rev().filter(|dimension| !keep[*dimension]) {
        ir.replace_uses(body.argument(ir, dimension), lists[0][dimension]);
        ir.erase_argument(body, dimension);
    }
    lists.iter().enumerate().for_each(|(group, list)| op.set_operand_group(ir, group, &kept(list, &keep)));
    Some(())
}

/// A parallel loop that holds only another is one loop over both grids.
fn merge_nested_grids(op: ParallelOp, ir: &mut Ir) -> Option<()> {
    let body = op.region(ir).entry(ir)?;
    let inner = body.first(ir)?.cast::<ParallelOp>(ir).filter(|inner| inner.next(ir) == body.last(ir))?;
    let is_separate = op.result_count(ir) + inner.result_count(ir) == 0
        && inner.iter_operands(ir).all(|bound| bound.argument_of(ir) != Some(body));
    let (inner_body, end) = (inner.region(ir).entry(ir).filter(|_| is_separate)?, inner.reduction(ir)?);
    let counters: List<Value> = inner_body
        .arguments(ir)
        .iter()
        .map(|counter| ir.add_argument(body, terrace::Type::INDEX, counter.loc(ir)))
        .collect();
    for group in 0..3 {
        let both = [*op, *inner]
            .iter()
            .flat_map(|op| op.operand_range(ir, group).map(|index| op.operand(ir, index)))
            .collect::<List<_>>();
        op.set_operand_group(ir, group, &both);
    }
    ir.erase(end);
    ir.inline_block(inner_body, Cursor::Before(*inner), &counters);
    Some(ir.erase(inner))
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
    Some(ir.erase(op))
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
    Some(op.set_operands(ir, &kept(&initial, &keep)))
}

impl Canonicalize for ExecuteRegionOp {
    fn patterns(set: &mut PatternSet) {
        set.add(inline_region);
    }
}

impl Canonicalize for IndexSwitchOp {
    fn patterns(set: &mut PatternSet) {
        set.add(take_known_case).add(drop_unused_results);
    }
}

impl Canonicalize for ParallelOp {
    fn patterns(set: &mut PatternSet) {
        set.add(drop_trivial_dimensions).add(merge_nested_grids);
    }
}

impl Canonicalize for WhileOp {
    fn patterns(set: &mut PatternSet) {
        set.add(drop_invariant_arguments).add(drop_unread_values);
    }
}
