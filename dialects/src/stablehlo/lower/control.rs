//! Loops and branches.

use itertools::Itertools;
use terrace::*;

use super::build::{element, fill};
use super::{add, hlo};
use crate::arith::IndexCastOp;
use crate::scf;

pub(super) fn patterns(set: &mut PatternSet) {
    add(set, repeat);
    add(set, |op: hlo::IfOp, ir| {
        let condition = element(ir, op.pred(ir));
        let new = scf::IfOp::create(ir, &op.result_types(ir), condition);
        move_branches(ir, &op.regions(ir), *new)
    });
    add(set, case);
    add(set, |op: hlo::OptimizationBarrierOp, ir| op.inputs(ir));
}

/// Moves a region's ops to the cursor, and gives what it returned.
fn inline(ir: &mut Ir, region: Region, arguments: &[Value]) -> List<Value> {
    let block = region.entry(ir).expect("the region has a block");
    let end = block.last(ir).expect("it ends in 'stablehlo.return'");
    ir.inline_block(block, ir.cursor(), arguments);
    let returned = end.operands(ir);
    ir.erase(end);
    returned
}

fn move_branches(ir: &mut Ir, branches: &[Region], new: Op) -> List<Value> {
    for (branch, region) in branches.iter().zip(new.regions(ir)) {
        let block = ir.add_block(region, &[]);
        ir.at(Cursor::End(block), |ir| {
            let results = inline(ir, *branch, &[]);
            scf::YieldOp::create(ir, &results);
        });
    }
    new.results(ir)
}

fn case(op: hlo::CaseOp, ir: &mut Ir) -> List<Value> {
    let (mut branches, index) = (op.branches(ir), element(ir, op.index(ir)));
    // The last is the default, which comes first.
    branches.rotate_right(1);
    let (index, cases) = (IndexCastOp::emit(ir, Type::INDEX, index), (0..branches.len() as i64 - 1).collect_vec());
    let regions = branches.iter().map(|_| ir.new_region(scf::IndexSwitchOp::def())).collect_vec();
    let new = scf::IndexSwitchOp::builder().result_types(&op.result_types(ir)).arg(index).cases(&cases);
    let new = new.regions(&regions).build(ir);
    move_branches(ir, &branches, *new)
}

/// A tensor of rank 0, such as a counter, is carried as a scalar.
fn carried(ir: &mut Ir, tensors: &[Value]) -> List<Value> {
    tensors.iter().map(|tensor| if tensor.ty(ir).rank() == Some(0) { element(ir, *tensor) } else { *tensor }).collect()
}

fn as_tensors(ir: &mut Ir, values: &[Value]) -> List<Value> {
    values.iter().map(|value| if value.ty(ir).is_tensor() { *value } else { fill(ir, &[], *value) }).collect()
}

fn repeat(op: hlo::WhileOp, ir: &mut Ir) -> List<Value> {
    let inits = carried(ir, &op.inits(ir));
    let types = types_of(ir, &inits);
    let new = scf::WhileOp::create(ir, &types, &inits);
    for index in 0..2 {
        let block = ir.add_block(new.region(ir, index), &types);
        ir.at(Cursor::End(block), |ir| {
            let tensors = as_tensors(ir, &block.arguments(ir));
            let returned = inline(ir, op.region(ir, index), &tensors);
            let returned = carried(ir, &returned);
            if index == 0 {
                scf::ConditionOp::create(ir, returned[0], &block.arguments(ir));
            } else {
                scf::YieldOp::create(ir, &returned);
            }
        });
    }
    as_tensors(ir, &new.results(ir))
}
