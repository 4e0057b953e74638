//! Structured ops on buffers, as loops.

use itertools::Itertools;
use terrace::*;

use crate::affine::validity::is_symbol;
use crate::affine::{AffineApplyOp, AffineForOp, AffineLoadOp, AffineStoreOp, AffineYieldOp};
use crate::linalg::structured::{all_structured, loop_of};
use crate::linalg::*;
use crate::memref::{LoadOp, Mixed, StoreOp};
use crate::scf;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Loops {
    Sequential,
    Parallel,
    Affine,
}

/// Gives a loop its block and its terminator, and puts the cursor inside.
fn enter<T: Into<Op>>(ir: &mut Ir, op: Op, counters: usize, end: impl FnOnce(&mut Ir) -> T) -> List<Value> {
    let body = ir.add_block(op.region(ir, 0), &vec![Type::INDEX; counters]);
    let end = ir.at(Cursor::End(body), end).into();
    ir.set_cursor(Cursor::Before(end));
    body.arguments(ir)
}

/// Makes the loops, leaves the cursor in the innermost, and gives their counters.
fn nest(ir: &mut Ir, kind: Loops, sizes: &[Mixed], iterators: &[IteratorType]) -> List<Value> {
    let mut counters = List::new();
    if kind == Loops::Affine {
        for size in sizes {
            let (bound, operands) = match size {
                Mixed::Static(size) => (AffineMap::constant(*size), &[][..]),
                Mixed::Dynamic(size) => (AffineMap::new(0, 1, &[AffineExpr::symbol(0)]), std::slice::from_ref(size)),
            };
            let op = AffineForOp::create(ir, &[], &[], operands, &[], AffineMap::constant(0), bound, 1);
            counters.extend(enter(ir, *op, 1, |ir| AffineYieldOp::create(ir, &[])));
        }
        return counters;
    }
    let sizes = sizes.iter().map(|size| size.to_value(ir)).collect_vec();
    let [zero, one] = [0, 1].map(|constant| Mixed::Static(constant).to_value(ir));
    while let Some(size) = sizes.get(counters.len()) {
        let run = iterators[counters.len()..]
            .iter()
            .take_while(|it| kind == Loops::Parallel && **it == IteratorType::Parallel)
            .count();
        counters.extend(if run > 0 {
            let op = scf::ParallelOp::create(
                ir,
                &[],
                &vec![zero; run],
                &sizes[counters.len()..][..run],
                &vec![one; run],
                &[],
            );
            enter(ir, *op, run, |ir| scf::ReduceOp::create(ir, &[]))
        } else {
            let op = scf::ForOp::create(ir, &[], zero, *size, one, &[]);
            enter(ir, *op, 1, |ir| scf::YieldOp::create(ir, &[]))
        });
    }
    counters
}

/// The results of a map, with `affine.apply` for those that are not just a counter.
pub(super) fn indices(ir: &mut Ir, map: AffineMap, counters: &[Value]) -> List<Value> {
    let apply = |ir: &mut Ir, index| AffineApplyOp::emit(ir, AffineMap::new(map.dims, 0, &[index]), counters);
    map.results
        .iter()
        .map(|index| loop_of(*index).map_or_else(|| apply(ir, *index), |counter| counters[counter]))
        .collect()
}

fn lower(ir: &mut Ir, op: AnyLinalgOp, mut kind: Loops) {
    ir.stand_at(op.into());
    let (sizes, maps, body, operands) = (op.loop_sizes(ir), op.maps(ir), op.body(ir), op.operands(ir));
    if kind == Loops::Affine && !Mixed::unzip(&sizes).1.iter().all(|size| is_symbol(ir, *size, op.into())) {
        kind = Loops::Sequential;
    }
    let counters = nest(ir, kind, &sizes, &op.iterators(ir));
    op.counters(ir).into_iter().for_each(|index| ir.replace(index, &[counters[index.dim(ir) as usize]]));
    let arguments = body.arguments(ir);
    let load = |((operand, map), argument): ((&Value, &AffineMap), Value)| match kind {
        _ if !operand.ty(ir).is_memref() || !argument.is_used(ir) => *operand,
        Loops::Affine => AffineLoadOp::emit(ir, *operand, &counters, *map),
        _ => {
            let indices = indices(ir, *map, &counters);
            LoadOp::emit(ir, *operand, &indices)
        }
    };
    let elements: List<Value> = operands.iter().zip(&maps).zip(arguments).map(load).collect();
    let end = body.last(ir).expect("a body ends in 'linalg.yield'");
    ir.inline_block(body, ir.cursor(), &elements);
    for (init, element) in op.init_operands(ir).zip(end.operands(ir)) {
        if kind == Loops::Affine {
            AffineStoreOp::create(ir, element, operands[init], &counters, maps[init]);
        } else {
            let indices = indices(ir, maps[init], &counters);
            StoreOp::create(ir, element, operands[init], &indices);
        }
    }
    ir.erase(end);
    ir.erase(op);
}

/// Ops on tensors stay.
fn lower_all(root: Op, ir: &mut Ir, kind: Loops) -> Result<()> {
    for op in all_structured(ir, root) {
        if op.is_on_buffers(ir) {
            lower(ir, op, kind);
        }
    }
    Ok(())
}

impl Pass for ConvertLinalgToLoops {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        lower_all(root, ir, Loops::Sequential)
    }
}

impl Pass for ConvertLinalgToParallelLoops {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        lower_all(root, ir, Loops::Parallel)
    }
}

impl Pass for ConvertLinalgToAffineLoops {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        lower_all(root, ir, Loops::Affine)
    }
}
