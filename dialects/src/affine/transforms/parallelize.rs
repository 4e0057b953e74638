//! `affine-parallelize`.

use std::cmp::Ordering;

use terrace::*;

use crate::affine::analysis::dependence::{accesses_of, has_dependence};
use crate::affine::{AffineForOp, AffineParallelOp, AffineParallelize};
use crate::arith::AtomicRMWKind;

fn parallelize(ir: &mut Ir, op: AffineForOp) -> Option<()> {
    let (body, lower, upper) = (op.body(ir), op.lower_bound(ir), op.upper_bound(ir));
    let (end, arguments) = (body.last(ir)?, body.arguments(ir));
    let reductions: Vec<_> = arguments[1..]
        .iter()
        .zip(end.operands(ir))
        .map(|(argument, next)| AtomicRMWKind::of_step(ir, *argument, next))
        .collect::<Option<_>>()?;
    (!has_dependence(ir, op, &accesses_of(ir, op)?, &[(op, Ordering::Less, op)])).then_some(())?;
    for (index, (combine, _)) in reductions.iter().enumerate().rev() {
        let other = combine.iter_operands(ir).find(|operand| *operand != arguments[index + 1])?;
        ir.replace(*combine, &[other]);
        ir.erase_argument(body, index + 1);
    }
    ir.stand_at(*op);
    let kinds: Vec<Attr> = reductions.iter().map(|(_, kind)| Attr::int(kind.bits(), Type::I64)).collect();
    let group =
        |map: AffineMap| Dense::new(Type::tensor(&[1], Type::I32), [Attr::int(map.results.len() as i64, Type::I32)]);
    let bounds = AffineParallelOp::builder()
        .lower_bounds_map(lower.map)
        .lower_bounds_groups(group(lower.map))
        .upper_bounds_map(upper.map);
    let bounds = bounds.upper_bounds_groups(group(upper.map)).map_operands(&[lower.operands, upper.operands].concat());
    let rest = bounds.steps(&[Attr::int(op.step(ir), Type::I64)]).reductions(&kinds).result_types(&op.result_types(ir));
    let totals = rest.regions(&[ir.take_region(*op, 0)]).build(ir).results(ir);
    let parts = itertools::izip!(reductions, op.inits(ir), totals);
    let results: List<Value> = parts
        .filter_map(|((_, kind), initial, total)| Some(kind.reduction(total.ty(ir))?.1(ir, initial, total)))
        .collect();
    ir.replace(op, &results);
    Some(())
}

impl Pass for AffineParallelize {
    fn run(&self, function: Op, ir: &mut Ir) -> Result<()> {
        for op in function.find_all::<AffineForOp>(ir) {
            let around = op.ancestors(ir).filter(|outer| outer.is::<AffineParallelOp>(ir)).count();
            if around < self.max_nested as usize && (self.reductions || op.result_count(ir) == 0) {
                parallelize(ir, op);
            }
        }
        Ok(())
    }
}
