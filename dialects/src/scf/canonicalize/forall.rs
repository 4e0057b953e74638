//! `scf.forall`. What needs the ops of `tensor` is in that dialect.

use itertools::izip;
use terrace::*;

use super::kept;
use crate::memref::Mixed;
use crate::scf::{ForallOp, is_update};

fn set_grid(ir: &mut Ir, op: ForallOp, grid: &[List<Mixed>; 3]) {
    for (index, list) in grid.iter().enumerate() {
        let (statics, values) = Mixed::unzip(list);
        op.set_operand_group(ir, index, &values);
        op.set_slot(ir, index, Some(Attr::dense_array(Type::I64, &statics)));
    }
}

fn use_constant_bounds(op: ForallOp, ir: &mut Ir) -> Option<()> {
    let grid = op.grid(ir).map(|list| list.iter().map(|entry| entry.resolved(ir, i64::MIN)).collect());
    (grid != op.grid(ir)).then(|| set_grid(ir, op, &grid))
}

/// A dimension with no point ends the loop, and one with a single point goes, unless it is mapped to something.
fn drop_trivial_dimensions(op: ForallOp, ir: &mut Ir) -> Option<()> {
    let (grid, body) = (op.grid(ir), op.region(ir).entry(ir)?);
    let count = |(lower, upper, step): (&Mixed, &Mixed, &Mixed)| match (*lower, *upper, *step) {
        (Mixed::Static(lower), Mixed::Static(upper), Mixed::Static(step)) => {
            AffineOperator::CeilDiv.apply(upper.checked_sub(lower)?.max(0), step)
        }
        _ => (lower == upper).then_some(0),
    };
    let counts: List<Option<i64>> = izip!(&grid[0], &grid[1], &grid[2]).map(count).collect();
    if counts.contains(&Some(0)) {
        ir.replace(op, &op.outputs(ir));
        return Some(());
    }
    let keep: List<bool> = counts.iter().map(|count| *count != Some(1)).collect();
    (keep.contains(&false) && op.mapping(ir).is_none_or(<[Attr]>::is_empty)).then_some(())?;
    for dimension in (0..keep.len()).rev().filter(|dimension| !keep[*dimension]) {
        let only = grid[0][dimension].to_value(ir);
        ir.replace_uses(body.argument(ir, dimension), only);
        ir.erase_argument(body, dimension);
    }
    set_grid(ir, op, &grid.map(|list| kept(&list, &keep)));
    Some(())
}

fn inline_single_point(op: ForallOp, ir: &mut Ir) -> Option<()> {
    (op.region(ir).arguments(ir).is_empty()).then(|| crate::regions::replace_by_region(ir, *op, op.region(ir), &[]))?
}

/// A tensor need not be shared if nothing is inserted into it, or if nothing reads what is.
fn drop_needless_shared(op: ForallOp, ir: &mut Ir) -> Option<()> {
    let (body, outputs, counters) = (op.region(ir).entry(ir)?, op.outputs(ir), op.static_step(ir).len());
    let shared = body.arguments(ir);
    let insertions = |ir: &Ir, index: usize| -> List<Op> {
        shared[counters + index].uses(ir).filter(|site| is_update(ir, *site)).map(|site| site.op).collect()
    };
    let does_more = |op: &Op| {
        let combiner = op.interface::<AnyParallelCombiningOpInterface>(ir);
        op.is_used(ir) || combiner.is_some_and(|op| op.updated_operands(ir).len() > 1)
    };
    let is_needed = |index| insertions(ir, index).iter().any(|it| op.result(ir, index).is_used(ir) || does_more(it));
    let keep: List<bool> = (0..outputs.len()).map(is_needed).collect();
    keep.contains(&false).then_some(())?;
    for index in (0..keep.len()).rev().filter(|index| !keep[*index]) {
        ir.erase_all(&insertions(ir, index));
        [shared[counters + index], op.result(ir, index)]
            .into_iter()
            .for_each(|old| ir.replace_uses(old, outputs[index]));
        ir.erase_argument(body, counters + index);
    }
    op.set_operand_group(ir, 3, &kept(&outputs, &keep));
    let mut state = OpState::like(ir, *op);
    state.result_types = kept(&state.result_types, &keep);
    state.regions.push(ir.take_region(*op, 0));
    let new = ir.insert(state);
    kept(&op.results(ir), &keep).into_iter().zip(new.results(ir)).for_each(|(old, new)| ir.replace_uses(old, new));
    ir.erase(op);
    Some(())
}

impl Canonicalize for ForallOp {
    fn patterns(set: &mut PatternSet) {
        set.add(use_constant_bounds).add(drop_trivial_dimensions).add(inline_single_point).add(drop_needless_shared);
    }
}
