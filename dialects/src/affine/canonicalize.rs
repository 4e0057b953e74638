//! Simpler maps, loops and conditions.

use terrace::*;

use super::*;
use crate::regions::replace_by_region;

/// Simplifies the map in the attribute `name`, whose operands are the declared operand `group`.
fn simplify_map(ir: &mut Ir, op: Op, name: &str, group: usize) -> Option<()> {
    let old = BoundMap {
        map: op.attr(ir, name)?.as_affine_map()?,
        operands: op.operand_range(ir, group).map(|index| op.operand(ir, index)).collect(),
    };
    let new = Some(old.simplified(ir, op)).filter(|new| *new != old)?;
    op.set_attr(ir, name, Some(new.map.into()));
    op.set_operand_group(ir, group, &new.operands);
    Some(())
}

fn simplify_last_operand<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    simplify_map(ir, op.op(), "map", T::def().schema.operands.len() - 1)
}

fn simplify_bounds(op: AffineForOp, ir: &mut Ir) -> Option<()> {
    let lower = simplify_map(ir, *op, "lowerBoundMap", 0);
    simplify_map(ir, *op, "upperBoundMap", 1).or(lower)
}

fn erase_loop_that_never_runs(op: AffineForOp, ir: &mut Ir) -> Option<()> {
    (op.trip_count(ir)? == 0).then(|| ir.replace(op, &op.inits(ir)))
}

/// A loop whose body only yields gives values that were there before.
fn replace_empty_loop(op: AffineForOp, ir: &mut Ir) -> Option<()> {
    let (body, initial, runs) = (op.body(ir), op.inits(ir), op.trip_count(ir).is_some_and(|count| count > 0));
    let result = |(index, value): (usize, Value)| match value.argument_of(ir) == Some(body) {
        true => (value.position(ir) == index + 1).then_some(initial[index]),
        false => (runs || value == initial[index]).then_some(value),
    };
    let end = body.first(ir).filter(|first| first.next(ir).is_none())?;
    let results: List<Value> = end.iter_operands(ir).enumerate().map(result).collect::<Option<_>>()?;
    ir.replace(op, &results);
    Some(())
}

fn drop_empty_else(op: AffineIfOp, ir: &mut Ir) -> Option<()> {
    let block =
        op.else_region(ir).entry(ir).filter(|block| op.result_count(ir) == 0 && block.first(ir) == block.last(ir))?;
    ir.erase_block(block);
    Some(())
}

/// Takes in the results of inner ops of the same kind, and drops those that another always beats.
fn simplify_extreme<T: OpType, const IS_MAX: bool>(op: T, ir: &mut Ir) -> Option<()> {
    const MOST_RESULTS: usize = 32;
    let bound = |op: Op| Some(BoundMap { map: op.attr(ir, "map")?.as_affine_map()?, operands: op.operands(ir) });
    let old = bound(op.op()).filter(|old| old.map.results.len() <= MOST_RESULTS)?;
    let (mut operands, mut results) = (List::new(), Vec::new());
    let mut rebased = |part: &BoundMap, results: &[AffineExpr]| {
        let inputs: List<_> =
            (0..part.operands.len()).map(|index| AffineExpr::dim((operands.len() + index) as u32)).collect();
        operands.extend_from_slice(&part.operands);
        let (dims, symbols) = inputs.split_at(part.map.dims as usize);
        results.iter().map(|result| result.substitute(dims, symbols)).collect::<Vec<_>>()
    };
    let mut has_merged = false;
    for (result, own) in old.map.results.iter().zip(rebased(&old, old.map.results)) {
        let position = match result.kind() {
            AffineKind::Dim(position) => Some(position),
            AffineKind::Symbol(position) => Some(old.map.dims + position),
            _ => None,
        };
        let inner = position.and_then(|position| bound(old.operands[position as usize].defined_by::<T>(ir)?.op()));
        has_merged |= inner.is_some();
        results.extend(inner.map_or_else(|| vec![own], |inner| rebased(&inner, inner.map.results)));
    }
    let beats = |a: AffineExpr, b: AffineExpr| {
        a.distance_from(b).is_some_and(|distance| distance == 0 || (distance > 0) == IS_MAX)
    };
    let merged = BoundMap { map: AffineMap::new(operands.len() as u32, 0, &results), operands }.simplified(ir, op.op());
    let mut kept: Vec<AffineExpr> = Vec::new();
    for result in merged.map.results {
        if !kept.iter().any(|known| beats(*known, *result)) {
            kept.retain(|known| !beats(*result, *known));
            kept.push(*result);
        }
    }
    let map = AffineMap::new(merged.map.dims, merged.map.symbols, &kept);
    if kept.len() == 1 {
        let value = AffineApplyOp::emit(ir, map, &merged.operands);
        ir.replace(op.op(), &[value]);
        return Some(());
    }
    (has_merged || kept.len() < old.map.results.len()).then_some(())?;
    op.op().set_attr(ir, "map", Some(map.into()));
    op.op().set_operands(ir, &merged.operands);
    Some(())
}

fn simplify_condition(op: AffineIfOp, ir: &mut Ir) -> Option<()> {
    let (set, old) = (op.condition(ir), BoundMap { map: op.condition(ir).map(), operands: op.point(ir) });
    let (new, equalities) =
        (old.simplified(ir, *op), set.constraints().map(|(_, is_equality)| is_equality).collect::<List<_>>());
    let holds = |(expr, is_equality): (&AffineExpr, &bool)| {
        expr.as_constant().map(|value| value == 0 || value > 0 && !is_equality)
    };
    let known: List<Option<bool>> = new.map.results.iter().zip(&equalities).map(holds).collect();
    if known.contains(&Some(false)) || !known.contains(&None) {
        let region = if known.contains(&Some(false)) { op.else_region(ir) } else { op.then_region(ir) };
        return replace_by_region(ir, *op, region, &[]);
    }
    (new != old).then_some(())?;
    op.set_condition(ir, IntegerSet::new(new.map, &equalities));
    op.set_operands(ir, &new.operands);
    Some(())
}

macro_rules! simplified_maps {
    ($($op:ident)*) => {$(
        impl Canonicalize for $op {
            fn patterns(set: &mut PatternSet) {
                set.add(simplify_last_operand::<Self>).add(crate::memref::look_through_casts::<Self>);
            }
        }
    )*};
}

simplified_maps!(AffineApplyOp AffineLoadOp AffineStoreOp AffineVectorLoadOp AffineVectorStoreOp AffinePrefetchOp);

impl Canonicalize for AffineForOp {
    fn patterns(set: &mut PatternSet) {
        set.add(simplify_bounds).add(erase_loop_that_never_runs).add(replace_empty_loop);
    }
}

impl Canonicalize for AffineIfOp {
    fn patterns(set: &mut PatternSet) {
        set.add(simplify_condition).add(drop_empty_else);
    }
}

impl Canonicalize for AffineMinOp {
    fn patterns(set: &mut PatternSet) {
        set.add(simplify_last_operand::<Self>).add(simplify_extreme::<Self, false>);
    }
}

impl Canonicalize for AffineMaxOp {
    fn patterns(set: &mut PatternSet) {
        set.add(simplify_last_operand::<Self>).add(simplify_extreme::<Self, true>);
    }
}
