//! `convert-scf-to-cf`.

use terrace::*;

use super::{ConvertScfToCf, ForOp, IfOp, SCFDialect, WhileOp};
use crate::arith::{AddIOp, CmpIOp, CmpIPredicate};
use crate::cf::{BranchOp, CondBranchOp};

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

fn lower_for(op: ForOp, ir: &mut Ir) -> Option<()> {
    let ((header, last), predicate) =
        (ends(ir, op.region(ir))?, if op.unsigned_cmp(ir) { CmpIPredicate::Ult } else { CmpIPredicate::Slt });
    let (exit, arguments) = (open(ir, *op, false), header.arguments(ir));
    BranchOp::create(ir, &[&[op.lower_bound(ir)], &op.init_args(ir)[..]].concat(), header);
    let body = ir.split_block(header.first(ir)?);
    ir.set_cursor(Cursor::Before(last));
    let next = AddIOp::emit(ir, arguments[0], op.step(ir));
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

fn lower(op: Op, ir: &mut Ir) -> Option<()> {
    ir.stand_at(op);
    op.cast(ir)
        .map(|op| lower_for(op, ir))
        .or_else(|| op.cast(ir).map(|op| lower_if(op, ir)))
        .or_else(|| op.cast(ir).map(|op| lower_while(op, ir)))?
}

impl Pass for ConvertScfToCf {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        let inner = root.isolated_children(ir);
        with_stack(|| ir.for_each_isolated(&inner, |op, ir| self.run(op, ir))).into_iter().collect::<Result<()>>()?;
        let mut ops = Vec::new();
        root.walk(ir, |op| {
            ops.extend(
                (op.region_count(ir) > 0 && op.def(ir).dialect_name() == SCFDialect::def().schema.name).then_some(op),
            );
            if op.has(ir, Traits::ISOLATED_FROM_ABOVE) { Step::Skip } else { Step::Enter }
        });
        // From the last to the first, so that splitting a block moves each op only once.
        ops.into_iter()
            .rev()
            .try_for_each(|op| lower(op, ir).ok_or_else(|| op.error(ir, "has no lowering to branches")))
    }
}
