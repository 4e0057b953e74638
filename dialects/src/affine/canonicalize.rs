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
simplified_maps!(AffineApplyOp AffineMinOp AffineMaxOp);
simplified_maps!(AffineLoadOp AffineStoreOp AffineVectorLoadOp AffineVectorStoreOp AffinePrefetchOp);

impl Canonicalize for AffineForOp {
    fn patterns(set: &mut PatternSet) {
        set.add(simplify_bounds).add(erase_loop_that_never_runs);
    }
}

impl Canonicalize for AffineIfOp {
    fn patterns(set: &mut PatternSet) {
        set.add(simplify_condition);
    }
}
