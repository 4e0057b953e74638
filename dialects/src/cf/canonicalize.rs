//! Simpler branches.

use terrace::{AnyBranchOpInterface, Block, Canonicalize, Cursor, Ir, Op, OpType, PatternSet, Value};

use super::switch::Target;
use super::{AssertOp, BranchOp, CondBranchOp, SwitchOp};
use crate::arith::SelectOp;

/// How many blocks that only branch on are skipped at once. A cycle of them is left alone.
const LONGEST_SKIP: usize = 64;

fn branch_instead(ir: &mut Ir, op: Op, (block, values): Target) -> Option<()> {
    BranchOp::create(ir, &values, block);
    ir.erase(op);
    Some(())
}

/// Where a block that does nothing but branch goes.
fn passed_through(ir: &Ir, (block, values): &Target) -> Option<Target> {
    let branch = block.first(ir)?.cast::<BranchOp>(ir)?;
    let stays_inside = |argument: &Value| argument.uses(ir).all(|site| site.op == *branch);
    let mapped = |value: Value| if value.argument_of(ir) == Some(*block) { values[value.position(ir)] } else { value };
    block
        .arguments(ir)
        .iter()
        .all(stays_inside)
        .then(|| (branch.dest(ir), branch.iter_operands(ir).map(mapped).collect()))
}

fn skip_empty_blocks<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let branch = op.op().interface::<AnyBranchOpInterface>(ir)?;
    let (mut lists, mut changed) = (branch.passed_values(ir), false);
    for (index, (block, passed)) in branch.successors(ir).into_iter().zip(&mut lists).enumerate() {
        let path = std::iter::successors(Some((block, passed.clone())), |target| passed_through(ir, target));
        if let Some((1..LONGEST_SKIP, (block, values))) = path.take(LONGEST_SKIP + 1).enumerate().last() {
            branch.set_successor(ir, index, block);
            (*passed, changed) = (values, true);
        }
    }
    changed.then(|| branch.set_successor_operands(ir, &lists))
}

fn merge_with_only_successor(op: BranchOp, ir: &mut Ir) -> Option<()> {
    let (home, next, values): (Block, _, _) = (op.block(ir), op.dest(ir), op.dest_operands(ir));
    let uses_own = values.iter().any(|value| value.block(ir) == next);
    (next != home && next.predecessor_count(ir) == 1 && !uses_own).then_some(())?;
    ir.erase(op);
    ir.inline_block(next, Cursor::End(home), &values);
    Some(())
}

fn targets(op: CondBranchOp, ir: &Ir) -> [Target; 2] {
    [(op.true_dest(ir), op.true_dest_operands(ir)), (op.false_dest(ir), op.false_dest_operands(ir))]
}

fn take_known_branch(op: CondBranchOp, ir: &mut Ir) -> Option<()> {
    let [yes, no] = targets(op, ir);
    branch_instead(ir, *op, if op.condition(ir).constant(ir)?.as_bool()? { yes } else { no })
}

fn select_instead_of_branching(op: CondBranchOp, ir: &mut Ir) -> Option<()> {
    let ([(block, yes), (other, no)], condition) = (targets(op, ir), op.condition(ir));
    (block == other && (yes == no || block.predecessor_count(ir) == 2)).then_some(())?;
    let select = |(yes, no)| if yes == no { yes } else { SelectOp::emit(ir, condition, yes, no) };
    let values = yes.into_iter().zip(no).map(select).collect();
    branch_instead(ir, *op, (block, values))
}

fn take_known_case(op: SwitchOp, ir: &mut Ir) -> Option<()> {
    let (cases, default) = (op.cases(ir), (op.default_destination(ir), op.default_operands(ir)));
    let flag = op.flag(ir).constant(ir).filter(|flag| flag.as_int().is_some());
    (flag.is_some() || cases.is_empty()).then_some(())?;
    branch_instead(
        ir,
        *op,
        cases.into_iter().find(|(value, _)| Some(*value) == flag).map_or(default, |(_, target)| target),
    )
}

fn drop_cases_like_the_default(op: SwitchOp, ir: &mut Ir) -> Option<()> {
    use itertools::Itertools;
    let default = (op.default_destination(ir), op.default_operands(ir));
    let kept =
        op.cases(ir).into_iter().unique_by(|(value, _)| *value).filter(|(_, target)| *target != default).collect_vec();
    (kept.len() + 1 < op.successor_count(ir)).then_some(())?;
    SwitchOp::with_cases(ir, op.flag(ir), &default, &kept);
    ir.erase(op);
    Some(())
}

fn erase_true_assertion(op: AssertOp, ir: &mut Ir) -> Option<()> {
    op.arg(ir).constant(ir)?.as_bool()?.then(|| ir.erase(op))
}

impl Canonicalize for AssertOp {
    fn patterns(set: &mut PatternSet) {
        set.add(erase_true_assertion);
    }
}

impl Canonicalize for BranchOp {
    fn patterns(set: &mut PatternSet) {
        set.add(merge_with_only_successor).add(skip_empty_blocks::<Self>);
    }
}

impl Canonicalize for CondBranchOp {
    fn patterns(set: &mut PatternSet) {
        set.add(take_known_branch).add(skip_empty_blocks::<Self>).add(select_instead_of_branching);
    }
}

impl Canonicalize for SwitchOp {
    fn patterns(set: &mut PatternSet) {
        set.add(take_known_case).add(drop_cases_like_the_default).add(skip_empty_blocks::<Self>);
    }
}
