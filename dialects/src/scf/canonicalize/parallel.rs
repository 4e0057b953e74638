//! `scf.parallel`.

use terrace::*;

use super::kept;
use crate::scf::ParallelOp;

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
        ir.replace(op, &op.init_vals(ir));
        return Some(());
    }
    let keep: List<bool> = counts.iter().map(|count| *count != Some(1)).collect();
    keep.contains(&false).then_some(())?;
    if !keep.contains(&true) {
        let reduction = op.reduction(ir)?;
        ir.inline_block(body, Cursor::Before(*op), &lists[0]);
        let results = crate::scf::lower::reduce_into(ir, reduction, &op.init_vals(ir))?;
        ir.replace(op, &results);
        return Some(());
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
    ir.erase(inner);
    Some(())
}

impl Canonicalize for ParallelOp {
    fn patterns(set: &mut PatternSet) {
        set.add(drop_trivial_dimensions).add(merge_nested_grids);
    }
}
