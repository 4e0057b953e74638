//! Freeing buffers.

mod branches;
mod groups;
mod lower;
mod ownership;
mod tasks;

use terrace::*;

use crate::bufferization::canonicalize::{drop_unused_allocation, retain_once, simplify_freed};
use crate::bufferization::*;
use crate::func::{CallIndirectOp, FuncOp};
use crate::memref::{AllocOp, ReallocOp};
use crate::scf::{IfOp, YieldOp};

/// On an op or a function's result: the program itself sees to that buffer.
const MANUAL: &str = "bufferization.manual_deallocation";

/// Whether the op's memref results are new on the heap, as far as the op itself tells.
fn allocates(ir: &Ir, op: Op) -> bool {
    op.is::<AllocOp>(ir) || op.is::<CloneOp>(ir) || op.is::<ReallocOp>(ir) || op.is::<CallIndirectOp>(ir)
}

fn is_manual_result(ir: &Ir, function: Op, result: usize) -> bool {
    function.attr(ir, "res_attrs").and_then(|all| all.as_array()?.get(result)?.entry(MANUAL)).is_some()
}

/// Makes an `scf.if`, whose regions `fill` writes. It gets whether the condition holds there, and gives the results.
fn branch_on(
    ir: &mut Ir,
    condition: Value,
    types: &[Type],
    mut fill: impl FnMut(&mut Ir, bool) -> List<Value>,
) -> IfOp {
    let op = IfOp::create(ir, types, condition);
    for (region, holds) in
        op.regions(ir).into_iter().zip([true, false]).filter(|(_, holds)| *holds || !types.is_empty())
    {
        let block = ir.add_block(region, &[]);
        ir.at(Cursor::End(block), |ir| {
            let results = fill(ir, holds);
            YieldOp::create(ir, &results);
        });
    }
    op
}

impl Pass for MarkManualDeallocation {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        for op in root.descendants(ir) {
            if allocates(ir, op) {
                op.set_attr(ir, MANUAL, Some(Attr::unit()));
            }
            let Some(function) = op.cast::<FuncOp>(ir) else { continue };
            let (results, old) = (function.function_type(ir).results(), function.res_attrs(ir).unwrap_or(&[]));
            let mark = |(index, ty): (usize, &Type)| {
                let entries = old.get(index).and_then(|attrs| attrs.as_dictionary()).into_iter().flatten().copied();
                Attr::dictionary(entries.chain(ty.is_memref().then(|| (Name::new(MANUAL), Attr::unit()))))
            };
            if results.iter().any(|ty| ty.is_memref()) {
                op.set_attr(
                    ir,
                    "res_attrs",
                    Some(Attr::array(&results.iter().enumerate().map(mark).collect::<List<_>>())),
                );
            }
        }
        Ok(())
    }
}

impl Pass for OwnershipBasedBufferDeallocation {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        let functions = root.cast::<FuncOp>(ir).into_iter().chain(root.find_all(ir)).map(Op::from).collect::<Vec<_>>();
        let tasks = tasks::Tasks::of(ir, root);
        functions.into_iter().try_for_each(|function| ownership::free_buffers(ir, &tasks, function))
    }
}

impl Pass for BufferDeallocationSimplification {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        let mut patterns = PatternSet::new();
        patterns.add(simplify_freed).add(retain_once).add(drop_unused_allocation);
        ir.apply_greedily(root, &patterns, GreedyOptions::default()).map(drop)
    }
}

impl Pass for BufferDeallocationPipeline {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        OwnershipBasedBufferDeallocation::default().run(root, ir)?;
        BufferDeallocationSimplification::default().run(root, ir)?;
        LowerDeallocations::default().run(root, ir)
    }
}
