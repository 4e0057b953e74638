//! `scf.if`, `scf.index_switch` and `scf.execute_region`.

use std::iter::successors;

use rustc_hash::FxHashSet;
use terrace::*;

use super::keep_results;
use crate::arith::{ConstantOp, SelectOp};
use crate::regions::{replace_by_region, yielded};
use crate::scf::{ExecuteRegionOp, IfOp, IndexSwitchOp};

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

/// Inside a branch, the condition is known.
fn propagate_condition(op: IfOp, ir: &mut Ir) -> Option<()> {
    /// A condition with more uses than this is left alone, since each `if` would look at all of them.
    const MOST_USES: usize = 64;
    let condition = Some(op.condition(ir))
        .filter(|condition| condition.constant(ir).is_none() && condition.uses(ir).nth(MOST_USES).is_none())?;
    let branch = |user: Op| {
        user.ancestors(ir)
            .find(|inner| inner.parent(ir) == Some(*op))
            .map(|inner| inner.parent_region(ir) == op.then_region(ir))
    };
    let inside: Vec<_> = condition.uses(ir).filter_map(|site| Some((site, branch(site.op)?))).collect();
    for (site, truth) in &inside {
        let constant = ConstantOp::emit(ir, Attr::bool(*truth));
        site.op.set_operand(ir, site.index, constant);
    }
    (!inside.is_empty()).then_some(())
}

fn has_else(op: IfOp, ir: &Ir) -> bool {
    !op.else_region(ir).is_empty(ir)
}

/// A condition that holds only another, and neither with an `else`, is one on both.
fn merge_nested_conditions(op: IfOp, ir: &mut Ir) -> Option<()> {
    let body = op.then_region(ir).entry(ir)?;
    let inner = body
        .first(ir)?
        .cast::<IfOp>(ir)
        .filter(|inner| inner.next(ir) == body.last(ir) && !has_else(op, ir) && !has_else(*inner, ir))?;
    // The inner condition may be poison where the outer is false, which `andi` would pass on.
    let no = ConstantOp::emit(ir, Attr::bool(false));
    let both = SelectOp::emit(ir, op.condition(ir), inner.condition(ir), no);
    op.set_operand(ir, 0, both);
    replace_by_region(ir, *inner, inner.then_region(ir), &[])
}

/// Conditions in a row on one value are one. All are merged at once, so that no op or result is moved twice.
fn merge_with_previous(op: IfOp, ir: &mut Ir) -> Option<()> {
    let condition = op.condition(ir);
    let alike = |other: Option<Op>| other?.cast::<IfOp>(ir).filter(|other| other.condition(ir) == condition);
    let first = successors(alike(op.prev(ir)), |later| alike(later.prev(ir))).last()?;
    let row: Vec<Op> = successors(Some(first), |earlier| alike(earlier.next(ir))).map(Op::from).collect();
    let types: Vec<Type> = row.iter().flat_map(|op| op.result_types(ir)).collect();
    let regions = [merge_arms(ir, &row, 0)?, merge_arms(ir, &row, 1)?];
    let merged = IfOp::builder().result_types(&types).condition(condition).regions(&regions).build(ir);
    let mut results = merged.results(ir).into_iter();
    for op in row {
        let own: List<Value> = results.by_ref().take(op.result_count(ir)).collect();
        ir.replace(op, &own);
    }
    Some(())
}

/// One region with what each condition does on that side, which yields the values of all.
fn merge_arms(ir: &mut Ir, row: &[Op], side: usize) -> Option<Region> {
    let (arms, mut values) = (FxHashSet::from_iter(row.iter().map(|op| op.region(ir, side))), Vec::new());
    let is_in_arm = |ir: &Ir, site: Use| site.op.ancestors(ir).any(|inner| arms.contains(&inner.parent_region(ir)));
    for op in row {
        for (result, value) in op.results(ir).into_iter().zip(yielded(ir, op.region(ir, side))) {
            ir.replace_uses_if(result, value, is_in_arm);
            values.push(value);
        }
    }
    let holder = row.iter().find(|op| !op.region(ir, side).is_empty(ir)).unwrap_or(&row[0]);
    let merged = ir.take_region(*holder, side);
    if let Some(block) = merged.entry(ir) {
        for rest in row.iter().filter_map(|op| op.region(ir, side).entry(ir)).collect::<Vec<_>>() {
            ir.erase(block.last(ir)?);
            ir.inline_block(rest, Cursor::End(block), &[]);
        }
        block.last(ir)?.set_operands(ir, &values);
    }
    Some(merged)
}

impl Canonicalize for IfOp {
    fn patterns(set: &mut PatternSet) {
        set.add(take_known_branch).add(drop_needless_results).add(drop_empty_else).add(propagate_condition);
        set.add(merge_nested_conditions).add(merge_with_previous);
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
        op.parent(ir)
            .filter(|parent| takes_blocks(*parent))
            .and_then(|_| crate::scf::lower::lower_execute_region(op, ir))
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
