//! `affine-loop-unroll` and `affine-loop-unroll-jam`.

use terrace::{AffineExpr, AffineMap, Cursor, Ir, List, Mapping, Op, OpType, Pass, Result, Value};

use super::{apply, dimension, joined, outermost_loops, set_range};
use crate::affine::{AffineForOp, AffineLoopFusion, AffineLoopUnroll, AffineLoopUnrollAndJam, BoundMap};

/// The most ops that unrolling may add to a function.
const BUDGET: usize = 200_000;

/// Takes the cost of that many copies of the body out of the budget, if it has enough.
fn afford(ir: &Ir, op: AffineForOp, copies: i64, budget: &mut usize) -> Option<()> {
    *budget = budget.checked_sub((op.descendants(ir).len() + 1).checked_mul(copies.try_into().ok()?)?)?;
    Some(())
}

/// Copies the body's ops to the cursor, for one round. It gives the values that the round yields.
fn copy_round(
    ir: &mut Ir,
    op: AffineForOp,
    (ops, yielded): (&[Op], &[Value]),
    counter: &BoundMap,
    carried: &[Value],
) -> List<Value> {
    let (mut mapping, arguments) = (Mapping::default(), op.body(ir).arguments(ir));
    if arguments[0].is_used(ir) {
        mapping.set(arguments[0], apply(ir, counter));
    }
    arguments[1..].iter().zip(carried).for_each(|(argument, value)| mapping.set(*argument, *value));
    ops.iter().for_each(|op| _ = ir.clone_op(*op, &mut mapping));
    yielded.iter().map(|value| mapping.get(*value)).collect()
}

fn shifted(bound: &BoundMap, distance: i64) -> BoundMap {
    let map = AffineMap::new(bound.map.dims, bound.map.symbols, &[bound.map.results[0] + distance]);
    BoundMap { map, operands: bound.operands.clone() }
}

/// The body's ops without its terminator, and that terminator.
fn contents(ir: &Ir, op: AffineForOp) -> Option<(Vec<Op>, Op)> {
    let mut ops: Vec<Op> = op.body(ir).ops(ir).collect();
    ops.pop().map(|end| (ops, end))
}

pub(super) fn unroll_fully(ir: &mut Ir, op: AffineForOp, budget: &mut usize) -> Option<()> {
    let (count, (ops, end)) = (op.trip_count(ir)?, contents(ir, op)?);
    // A buffer on the stack lasts only as long as its round.
    op.find_all::<crate::memref::AllocaOp>(ir).is_empty().then_some(())?;
    afford(ir, op, count, budget)?;
    ir.stand_at(*op);
    let (lower, step, yielded) = (op.lower_bound(ir), op.step(ir), end.operands(ir));
    let results = (0..count).fold(op.inits(ir), |carried, round| {
        copy_round(ir, op, (&ops, &yielded), &shifted(&lower, round * step), &carried)
    });
    ir.replace(op, &results);
    Some(())
}

/// Makes each round do `factor` of the old ones. It gives the loop that does the rest, if one is needed.
fn unroll(ir: &mut Ir, op: AffineForOp, factor: i64, budget: &mut usize) -> Option<Option<AffineForOp>> {
    let (lower, upper, step, count) = (op.lower_bound(ir), op.upper_bound(ir), op.step(ir), op.trip_count(ir));
    let stride = step.checked_mul(factor).filter(|_| factor > 1 && count.is_none_or(|count| count >= factor))?;
    let is_known =
        count.is_some() || op.lower_bound_map(ir).as_constant().zip(op.upper_bound_map(ir).as_constant()).is_none();
    (is_known && lower.map.results.len() == 1 && upper.map.results.len() == 1).then_some(())?;
    afford(ir, op, factor, budget)?;
    let whole_rounds =
        |start: AffineExpr, end: AffineExpr| start + (end - start).ceil_div(step).floor_div(factor) * stride;
    let split = joined(&lower, &upper, |start, end| vec![whole_rounds(start[0], end[0])]);
    let rest = count.is_none_or(|count| count % factor != 0).then(|| {
        let rest = AffineForOp::wrap(ir.at(Cursor::after(ir, *op), |ir| ir.clone_op(*op, &mut Mapping::default())));
        op.results(ir).into_iter().zip(rest.results(ir)).for_each(|(old, new)| ir.replace_uses(old, new));
        rest.set_operand_group(ir, 2, &op.results(ir));
        // If the range is empty, the split comes before its start.
        let start = joined(&split, &lower, |split, start| [split, if count.is_some() { &[] } else { start }].concat());
        set_range(ir, rest, &start, &upper, step);
        rest
    });
    set_range(ir, op, &lower, &split, stride);
    let ((ops, end), counter) = (contents(ir, op)?, dimension(op.counter(ir)));
    ir.stand_at(end);
    let yielded = end.operands(ir);
    let last = (1..factor).fold(yielded.clone(), |carried, round| {
        copy_round(ir, op, (&ops, &yielded), &shifted(&counter, round * step), &carried)
    });
    end.set_operands(ir, &last);
    Some(rest)
}

impl Pass for AffineLoopUnroll {
    fn run(&self, function: Op, ir: &mut Ir) -> Result<()> {
        let budget = &mut { BUDGET };
        for _ in 0..self.repeats.min(64) {
            let mut loops = function.find_all::<AffineForOp>(ir);
            // In pre-order, a loop's first inner loop comes right after it.
            let has_inner: Vec<bool> = (0..loops.len())
                .map(|at| loops.get(at + 1).is_some_and(|next| loops[at].contains(ir, **next)))
                .collect();
            let (by_threshold, mut has_inner) = (self.factor == -1 && self.full_threshold > 0, has_inner.into_iter());
            loops.retain(|op| {
                if by_threshold {
                    op.trip_count(ir).is_some_and(|count| count <= self.full_threshold)
                } else {
                    has_inner.next() == Some(false)
                }
            });
            for op in loops.into_iter().rev() {
                let fits = |count: i64| count == self.factor || self.up_to_factor && count < self.factor;
                if self.factor == -1 || op.trip_count(ir).is_some_and(fits) {
                    unroll_fully(ir, op, budget);
                } else if let Some(Some(rest)) = unroll(ir, op, self.factor, budget)
                    && (self.cleanup || rest.trip_count(ir) == Some(1))
                {
                    unroll_fully(ir, rest, budget);
                }
            }
        }
        Ok(())
    }
}

impl Pass for AffineLoopUnrollAndJam {
    /// Jamming is fusion, which leaves the copies apart where a dependence forbids it.
    fn run(&self, function: Op, ir: &mut Ir) -> Result<()> {
        let (budget, mut jam) = (&mut { BUDGET }, AffineLoopFusion::default());
        (jam.maximal, jam.mode) = (true, "sibling".into());
        for op in outermost_loops(ir, function) {
            if unroll(ir, op, self.factor.into(), budget).is_some() {
                jam.run(*op, ir)?;
            }
        }
        Ok(())
    }
}
