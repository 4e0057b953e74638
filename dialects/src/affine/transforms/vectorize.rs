//! `affine-super-vectorize`.

use std::cmp::Ordering;

use itertools::Itertools;
use terrace::*;

use crate::affine::analysis::dependence::{accesses_of, has_dependence};
use crate::affine::widen::{Slopes, Stripping, Widener};
use crate::affine::{AffineForOp, AffineVectorize};
use crate::arith::{MaxSIOp, MinSIOp};
use crate::memref::Mixed;
use crate::vector::shape::Dim;

/// No processor has longer vectors.
const MOST_LANES: u32 = 2048;

fn vectorize(ir: &mut Ir, op: AffineForOp, length: Dim, masks: bool) -> Option<()> {
    (op.step(ir) == 1 && op.result_count(ir) == 0).then_some(())?;
    let (counter, mut ops) = (op.counter(ir), op.body(ir).ops(ir).collect_vec());
    ops.pop();
    let slopes = Slopes::of(ir, [(counter, Some(1))], &ops)?;
    (!has_dependence(ir, op, &accesses_of(ir, op)?, &[(op, Ordering::Less, op)])).then_some(())?;
    ir.stand_at(*op);
    let picks: [fn(&mut Ir, Value, Value) -> Value; 2] = [MaxSIOp::emit, MinSIOp::emit];
    let [from, to] = [(op.lower_bound(ir), picks[0]), (op.upper_bound(ir), picks[1])].map(|(bound, pick)| {
        let constant = bound.map.as_constant().map(Mixed::Static);
        constant.or_else(|| bound.expand_reduced(ir, pick).map(Mixed::Dynamic))
    });
    let masks = masks && slopes.allow_masks(ir, &ops);
    let stripping = Stripping { length: Some(length), together: 1, masks, is_parallel: false };
    stripping.cover(ir, [from?, to?], &[], &mut |ir, strips, _| {
        for strip in strips {
            let mut widener = Widener::new(&slopes, *strip);
            widener.set(counter, strip.start);
            ops.iter().for_each(|op| widener.widen(ir, *op));
        }
        List::new()
    });
    ir.erase(op);
    Some(())
}

impl Pass for AffineVectorize {
    fn run(&self, function: Op, ir: &mut Ir) -> Result<()> {
        let [lanes @ 1..=MOST_LANES] = self.vector_sizes[..] else {
            return Err(function.error(ir, format_args!("needs one 'virtual-vector-size', from 1 to {MOST_LANES}")));
        };
        for op in function.find_all::<AffineForOp>(ir) {
            vectorize(ir, op, Dim { size: lanes.into(), is_scalable: self.scalable }, self.masks);
        }
        Ok(())
    }
}
