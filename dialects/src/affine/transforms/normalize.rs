//! `affine-loop-normalize`.

use terrace::{AffineMap, Cursor, Ir, List, Op, Pass, Result};

use super::unroll::unroll_fully;
use super::{apply, dimension, joined, set_range};
use crate::affine::{AffineForOp, AffineLoopNormalize, BoundMap};

fn normalize(ir: &mut Ir, op: AffineForOp) {
    let (lower, step, counter) = (op.lower_bound(ir), op.step(ir), op.counter(ir));
    let overflows = lower.map.as_constant().is_some()
        && op.upper_bound_map(ir).as_constant().is_some()
        && op.trip_count(ir).is_none();
    if lower.map.results.len() > 1 || overflows || (lower.map.as_constant(), step) == (Some(0), 1) {
        return;
    }
    let count = joined(&lower, &op.upper_bound(ir), |start, ends| {
        ends.iter().map(|end| (*end - start[0]).ceil_div(step)).collect()
    });
    set_range(ir, op, &BoundMap { map: AffineMap::constant(0), operands: List::new() }, &count, 1);
    ir.stand_at(*op);
    ir.set_cursor(Cursor::start(ir, op.body(ir)));
    let old = apply(ir, &joined(&dimension(counter), &lower, |round, start| vec![round[0] * step + start[0]]));
    ir.replace_uses_if(counter, old, |ir, site| Some(site.op) != old.defining_op(ir));
}

impl Pass for AffineLoopNormalize {
    fn run(&self, function: Op, ir: &mut Ir) -> Result<()> {
        for op in function.find_all::<AffineForOp>(ir).into_iter().rev() {
            let runs_once = self.promote_single_iter && op.trip_count(ir) == Some(1);
            if !runs_once || unroll_fully(ir, op, &mut { usize::MAX }).is_none() {
                normalize(ir, op);
            }
        }
        Ok(())
    }
}
