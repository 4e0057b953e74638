//! The passes on affine loops.

mod fusion;
mod hoist;
mod normalize;
mod parallelize;
mod scalar_replacement;
mod tile;
mod unroll;
mod vectorize;

use terrace::{AffineExpr, AffineMap, IntegerSet, Ir, List, Op, Step, Type, Value};

use super::{AffineApplyOp, AffineForOp, AffineIfOp, BoundMap};

/// The loops that no other affine loop is around.
fn outermost_loops(ir: &Ir, root: Op) -> Vec<AffineForOp> {
    let mut loops = Vec::new();
    root.walk(ir, |op| op.cast(ir).map_or(Step::Enter, |found| (loops.push(found), Step::Skip).1));
    loops
}

/// A map of `combine` on the results of two maps.
fn joined(
    a: &BoundMap,
    b: &BoundMap,
    combine: impl FnOnce(&[AffineExpr], &[AffineExpr]) -> Vec<AffineExpr>,
) -> BoundMap {
    let dims: List<_> = (0..b.map.dims).map(|dim| AffineExpr::dim(a.map.dims + dim)).collect();
    let symbols: List<_> = (0..b.map.symbols).map(|symbol| AffineExpr::symbol(a.map.symbols + symbol)).collect();
    let shifted: List<_> = b.map.results.iter().map(|result| result.substitute(&dims, &symbols)).collect();
    let ((a_dims, a_symbols), (b_dims, b_symbols)) =
        (a.operands.split_at(a.map.dims as usize), b.operands.split_at(b.map.dims as usize));
    let map = AffineMap::new(a.map.dims + b.map.dims, a.map.symbols + b.map.symbols, &combine(a.map.results, &shifted));
    BoundMap { map, operands: [a_dims, b_dims, a_symbols, b_symbols].concat().into() }
}

fn dimension(value: Value) -> BoundMap {
    BoundMap { map: AffineMap::identity(1), operands: List::from_slice(&[value]) }
}

fn apply(ir: &mut Ir, bound: &BoundMap) -> Value {
    AffineApplyOp::emit(ir, bound.map, &bound.operands)
}

/// An `affine.if` without blocks, on whether all the results are at least zero.
fn guard(ir: &mut Ir, conditions: &BoundMap, results: &[Type]) -> AffineIfOp {
    let set = IntegerSet::new(conditions.map, &vec![false; conditions.map.results.len()]);
    AffineIfOp::create(ir, results, &conditions.operands, set)
}

fn set_range(ir: &mut Ir, op: AffineForOp, lower: &BoundMap, upper: &BoundMap, step: i64) {
    let (lower, upper) = (lower.simplified(ir, *op), upper.simplified(ir, *op));
    op.set_lower_bound_map(ir, lower.map);
    op.set_upper_bound_map(ir, upper.map);
    op.set_operand_group(ir, 0, &lower.operands);
    op.set_operand_group(ir, 1, &upper.operands);
    op.set_step(ir, step);
}
