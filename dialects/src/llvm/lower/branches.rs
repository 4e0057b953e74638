//! The `cf` ops.

use terrace::{Conversion, List, Op, PatternSet, Value};

use crate::cf;
use crate::llvm::*;

pub(super) fn add(set: &mut PatternSet) {
    set.add_conversion(branch).add_conversion(conditional_branch).add_conversion(switch).add_conversion(assert);
}

/// Gives the successors' arguments their LLVM types, if they all have one.
fn convert_successors(op: Op, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let all_convert = operands.iter().all(|operand| is_llvm_type(operand.ty(c)));
    all_convert.then(|| op.successors(c).into_iter().for_each(|block| c.convert_arguments(block)))
}

fn branch(op: cf::BranchOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    convert_successors(*op, operands, c)?;
    let target = op.dest(c);
    BrOp::create(c, operands, target);
    c.erase(op);
    Some(())
}

fn conditional_branch(op: cf::CondBranchOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    convert_successors(*op, operands, c)?;
    let [if_true, if_false] = [1, 2].map(|group| &operands[op.operand_range(c, group)]);
    let (then, otherwise, weights) = (op.true_dest(c), op.false_dest(c), op.branch_weights_attr(c));
    CondBrOp::create(c, operands[0], if_true, if_false, then, otherwise).set_attr(c, "branch_weights", weights);
    c.erase(op);
    Some(())
}

fn switch(op: cf::SwitchOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    convert_successors(*op, operands, c)?;
    let (default, ty) = ((op.default_destination(c), operands[op.operand_range(c, 1)].into()), operands[0].ty(c));
    let mut passed = operands[op.operand_range(c, 2)].iter().copied();
    // LLVM refuses a case that comes twice; the first one wins.
    let (mut cases, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
    for (value, (block, values)) in op.cases(c) {
        let values: List<Value> = passed.by_ref().take(values.len()).collect();
        if seen.insert(value) {
            cases.push((terrace::Attr::int(value.as_int()?.clone(), ty), (block, values)));
        }
    }
    SwitchOp::with_cases(c, operands[0], &default, &cases);
    c.erase(op);
    Some(())
}

fn assert(op: cf::AssertOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let message = [op.attr(c, "msg")?.as_bytes()?, b"\0"].concat();
    let message = global_string(c, *op, "assert_msg", &message);
    super::checks::assert(c, *op, operands[0], message);
    c.erase(op);
    Some(())
}
