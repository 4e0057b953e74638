//! `convert-scf-to-cf`.

use terrace::*;

use super::*;
use crate::arith::{AddIOp, CmpIOp, CmpIPredicate, IndexCastOp, SelectOp};
use crate::cf::{BranchOp, CondBranchOp, SwitchOp};

/// Splits the op's block, and moves its regions' blocks between the halves. The second half takes the results as
/// arguments, if `passes_results`. It gives that half, and leaves the cursor at the end of the first.
fn open(ir: &mut Ir, op: Op, passes_results: bool) -> Block {
    let (head, exit) = (op.block(ir), ir.split_block(op));
    for region in op.regions(ir) {
        ir.move_blocks(region, head.region(ir), Some(exit));
    }
    for result in op.results(ir).into_iter().filter(|_| passes_results) {
        let argument = ir.add_argument(exit, result.ty(ir), ir.loc());
        ir.replace_uses(result, argument);
    }
    ir.set_cursor(Cursor::End(head));
    exit
}

/// A region's entry, and the terminator that leaves it.
fn ends(ir: &Ir, region: Region) -> Option<(Block, Op)> {
    Some((region.entry(ir)?, region.blocks(ir).last()?.last(ir)?))
}

fn branch_instead(ir: &mut Ir, terminator: Op, first: &[Value], target: Block) {
    let values = [first, &terminator.operands(ir)].concat();
    ir.at(Cursor::Before(terminator), |ir| BranchOp::create(ir, &values, target));
    ir.erase(terminator);
}

/// Whether the last step may carry the counter around, and back below the end. A counter of 64 bits is taken to be far
/// from that, unless a constant says otherwise.
fn may_wrap(ir: &Ir, op: ForOp) -> bool {
    let (width, is_unsigned) = (op.step(ir).ty(ir).int_width().unwrap_or(64), op.unsigned_cmp(ir));
    let read = |value: Value| {
        let bits = value.constant(ir)?.as_int()?;
        Some(if is_unsigned { bits.unsigned(width) } else { bits.signed(width) })
    };
    match (read(op.upper_bound(ir)), read(op.step(ir))) {
        (Some(end), Some(step)) => &end + &step > &Int::ONE << (width - u32::from(!is_unsigned)),
        (_, step) => width < 64 && step != Some(Int::ONE),
    }
}

fn lower_for(op: ForOp, ir: &mut Ir) -> Option<()> {
    let ((header, last), predicate) =
        (ends(ir, op.region(ir))?, if op.unsigned_cmp(ir) { CmpIPredicate::Ult } else { CmpIPredicate::Slt });
    let (exit, arguments) = (open(ir, *op, false), header.arguments(ir));
    BranchOp::create(ir, &[&[op.lower_bound(ir)], &op.init_args(ir)[..]].concat(), header);
    let body = ir.split_block(header.first(ir)?);
    ir.set_cursor(Cursor::Before(last));
    let mut next = AddIOp::emit(ir, arguments[0], op.step(ir));
    if may_wrap(ir, op) {
        let has_wrapped = CmpIOp::emit(ir, predicate, next, arguments[0]);
        next = SelectOp::emit(ir, has_wrapped, op.upper_bound(ir), next);
    }
    branch_instead(ir, last, &[next], header);
    ir.set_cursor(Cursor::End(header));
    let goes_on = CmpIOp::emit(ir, predicate, arguments[0], op.upper_bound(ir));
    CondBranchOp::create(ir, goes_on, &[], &[], body, exit);
    ir.replace(op, &arguments[1..]);
    Some(())
}

fn lower_if(op: IfOp, ir: &mut Ir) -> Option<()> {
    let (then, otherwise) = (ends(ir, op.then_region(ir))?, ends(ir, op.else_region(ir)));
    let exit = open(ir, *op, true);
    CondBranchOp::create(ir, op.condition(ir), &[], &[], then.0, otherwise.map_or(exit, |(entry, _)| entry));
    std::iter::once(then).chain(otherwise).for_each(|(_, last)| branch_instead(ir, last, &[], exit));
    ir.erase(op);
    Some(())
}

fn lower_while(op: WhileOp, ir: &mut Ir) -> Option<()> {
    let ((before, condition), (after, last)) = (ends(ir, op.before(ir))?, ends(ir, op.after(ir))?);
    let exit = open(ir, *op, false);
    BranchOp::create(ir, &op.inits(ir), before);
    branch_instead(ir, last, &[], before);
    let passed = condition.operands(ir);
    ir.stand_at(condition);
    CondBranchOp::create(ir, passed[0], &passed[1..], &[], after, exit);
    ir.erase(condition);
    ir.replace(op, &passed[1..]);
    Some(())
}

pub(super) fn lower_execute_region(op: ExecuteRegionOp, ir: &mut Ir) -> Option<()> {
    let (entry, exits) = (op.region(ir).entry(ir)?, op.exits(ir));
    let exit = open(ir, *op, true);
    BranchOp::create(ir, &[], entry);
    exits.into_iter().for_each(|last| branch_instead(ir, last, &[], exit));
    ir.erase(op);
    Some(())
}

fn lower_index_switch(op: IndexSwitchOp, ir: &mut Ir) -> Option<()> {
    let regions: Vec<(Block, Op)> = op.regions(ir).into_iter().map(|region| ends(ir, region)).collect::<Option<_>>()?;
    let exit = open(ir, *op, true);
    let case = |(value, (entry, _)): (&i64, &(Block, Op))| (Attr::int(*value, Type::I64), (*entry, List::new()));
    let (cases, flag) = (
        op.cases(ir).iter().zip(&regions[1..]).map(case).collect::<Vec<_>>(),
        IndexCastOp::emit(ir, Type::I64, op.arg(ir)),
    );
    SwitchOp::with_cases(ir, flag, &(regions[0].0, List::new()), &cases);
    regions.into_iter().for_each(|(_, last)| branch_instead(ir, last, &[], exit));
    ir.erase(op);
    Some(())
}

/// Replaces a reduction by its regions, which combine each of its operands with the total so far. It gives the new totals.
pub(super) fn reduce_into(ir: &mut Ir, reduction: ReduceOp, totals: &[Value]) -> Option<List<Value>> {
    let mut combined = List::new();
    for (index, region) in reduction.reductions(ir).into_iter().enumerate() {
        let (block, last) = ends(ir, region)?;
        ir.inline_block(block, Cursor::Before(*reduction), &[totals[index], reduction.operand(ir, index)]);
        combined.push(last.operand(ir, 0));
        ir.erase(last);
    }
    ir.erase(reduction);
    Some(combined)
}

/// Makes a loop for each dimension, the innermost around `body`. `loops` gets them, inner first.
fn nest(
    ir: &mut Ir,
    grid: &[[Value; 3]],
    body: Block,
    (counters, totals): (&[Value], &[Value]),
    loops: &mut Vec<ForOp>,
) -> List<Value> {
    let Some((range, inner)) = grid.split_first() else {
        let last = body.last(ir);
        ir.inline_block(body, ir.cursor(), counters);
        let reduced = last.and_then(|last| last.cast(ir)).and_then(|reduction| reduce_into(ir, reduction, totals));
        last.filter(|_| reduced.is_none()).into_iter().for_each(|last| ir.erase(last));
        return reduced.unwrap_or_default();
    };
    let op = ForOp::with_body(ir, *range, totals, |ir, counter, totals| {
        with_stack(|| nest(ir, inner, body, (&[counters, &[counter]].concat(), totals), loops))
    });
    loops.push(op);
    op.results(ir)
}

/// The points are run in order, on one thread.
fn unfold_grid(ir: &mut Ir, op: Op, [lower, upper, steps]: [List<Value>; 3], initial: &[Value]) -> Option<Vec<ForOp>> {
    let (grid, mut loops) =
        (itertools::izip!(lower, upper, steps).map(<[Value; 3]>::from).collect::<Vec<_>>(), Vec::new());
    let results = nest(ir, &grid, op.region(ir, 0).entry(ir)?, (&[], initial), &mut loops);
    ir.replace(op, &results);
    Some(loops)
}

fn unfold_parallel(op: ParallelOp, ir: &mut Ir) -> Option<Vec<ForOp>> {
    unfold_grid(ir, *op, [op.lower_bound(ir), op.upper_bound(ir), op.step(ir)], &op.init_vals(ir))
}

fn unfold_forall(op: ForallOp, ir: &mut Ir) -> Option<Vec<ForOp>> {
    let grid = Some(op.grid(ir)).filter(|_| op.result_count(ir) == 0)?;
    let grid = grid.map(|list| list.into_iter().map(|entry| entry.to_value(ir)).collect());
    unfold_grid(ir, *op, grid, &[])
}

fn lower(op: Op, ir: &mut Ir) -> Option<()> {
    macro_rules! first_of {
        ($($lower:ident)*) => { None $(.or_else(|| op.cast(ir).map(|op| $lower(op, ir))))* };
    }
    ir.stand_at(op);
    first_of!(lower_for lower_if lower_while lower_execute_region lower_index_switch)?
}

fn is_own(ir: &Ir, op: Op) -> bool {
    op.def(ir).dialect_name() == SCFDialect::def().schema.name
}

impl Pass for ConvertScfToCf {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        let inner = root.isolated_children(ir);
        with_stack(|| ir.for_each_isolated(&inner, |op, ir| self.run(op, ir))).into_iter().collect::<Result<()>>()?;
        let mut ops = Vec::new();
        root.walk(ir, |op| {
            let is_structured = op.region_count(ir) > 0 && !op.has(ir, Traits::TERMINATOR);
            ops.extend((is_structured && is_own(ir, op)).then_some(op));
            if op.has(ir, Traits::ISOLATED_FROM_ABOVE) { Step::Skip } else { Step::Enter }
        });
        let is_cramped = |parent: &Op| parent.has(ir, Traits::SINGLE_BLOCK) && !is_own(ir, *parent);
        if let Some((op, parent)) = ops.iter().find_map(|op| Some((op, op.parent(ir).filter(is_cramped)?))) {
            let cause = format!("cannot become branches inside '{}', which holds only one block", parent.name(ir));
            return Err(op.error(ir, cause));
        }
        // A grid's body must still be one block when it goes into loops.
        let (grids, others): (Vec<Op>, Vec<Op>) =
            ops.into_iter().partition(|op| op.is::<ParallelOp>(ir) || op.is::<ForallOp>(ir));
        let mut loops = others;
        for grid in grids {
            ir.stand_at(grid);
            let made =
                grid.cast(ir).and_then(|op| unfold_parallel(op, ir)).or_else(|| unfold_forall(grid.cast(ir)?, ir));
            loops.extend(
                made.ok_or_else(|| grid.error(ir, "shares tensors, which must become buffers first"))?
                    .into_iter()
                    .map(Op::from),
            );
        }
        // From the last to the first, so that splitting a block moves each op only once.
        loops
            .into_iter()
            .rev()
            .try_for_each(|op| lower(op, ir).ok_or_else(|| op.error(ir, "has no lowering to branches")))
    }
}
