//! Reductions of next to nothing, sums after contractions, and needless masks.

use itertools::Itertools;
use terrace::*;

use super::replace;
use crate::arith;
use crate::vector::masks::uniform;
use crate::vector::shape::*;
use crate::vector::*;

/// The longest `vector.step` whose comparisons are tried lane by lane.
const LONGEST_STEP: i64 = 1024;

/// Replaces a reduction that meets one element of `source` for each of its result.
fn combine_once(ir: &mut Ir, op: Op, kind: CombiningKind, source: Value, acc: Option<Value>) -> Option<()> {
    let ty = op.result(ir, 0).ty(ir);
    let combiner = kind.combiner(ty.element()).filter(|_| MaskOp::around(ir, op).is_none())?;
    replace(ir, op, |ir| {
        let only = ShapeCastOp::to(ir, source, ty);
        acc.map_or(only, |acc| (combiner.emit)(ir, acc, only))
    })
}

pub(super) fn reduce_one_element(op: ReductionOp, ir: &mut Ir) -> Option<()> {
    let is_lone = dims(op.vector(ir).ty(ir)).iter().all(|dim| *dim == Dim::UNIT);
    is_lone.then(|| combine_once(ir, *op, op.kind(ir), op.vector(ir), op.acc(ir)))?
}

pub(super) fn reduce_unit_dimensions(op: MultiDimReductionOp, ir: &mut Ir) -> Option<()> {
    let dims = dims(op.source(ir).ty(ir));
    let are_units = op.reduction_dims(ir).iter().all(|dim| dims[*dim as usize] == Dim::UNIT);
    are_units.then(|| combine_once(ir, *op, op.kind(ir), op.source(ir), Some(op.acc(ir))))?
}

/// A sum from zero, plus a value, is a sum from that value. With floats it would round differently.
pub(super) fn absorb_sum(op: ContractionOp, ir: &mut Ir) -> Option<()> {
    let (result, start) = (op.result(ir, 0), op.acc(ir).constant(ir)?.scalar());
    (op.kind(ir) == CombiningKind::Add && start.as_int()?.is_zero()).then_some(())?;
    let site = result
        .uses(ir)
        .exactly_one()
        .ok()
        .filter(|site| site.op.is::<arith::AddIOp>(ir) && site.op.block(ir) == op.block(ir))?;
    ir.move_op(op, Cursor::Before(site.op));
    op.set_operand(ir, 2, site.op.operand(ir, 1 - site.index));
    replace(ir, site.op, |_| result)
}

/// A comparison with a splat may come out the same in every lane.
pub(super) fn decide_comparisons(op: StepOp, ir: &mut Ir) -> Option<()> {
    let steps = op.result(ir);
    let [Dim { size: length @ ..=LONGEST_STEP, is_scalable: false }] = dims(steps.ty(ir))[..] else { return None };
    let outcome = |site: Use| {
        let other = site.op.cast::<arith::CmpIOp>(ir)?.operand(ir, 1 - site.index).constant(ir)?.scalar();
        let in_lane = |lane| {
            let mut operands = [other; 2];
            operands[site.index] = Attr::int(lane, Type::INDEX);
            site.op.evaluate(ir, &operands)
        };
        let Evaluation::Values(values) = other.as_int().and((0..length).map(in_lane).all_equal_value().ok())? else {
            return None;
        };
        Some((site.op, values[0]))
    };
    let (comparison, bit) = steps.uses(ir).find_map(outcome)?;
    let all = Dense::new(comparison.result(ir, 0).ty(ir), [bit]);
    replace(ir, comparison, |ir| arith::ConstantOp::emit(ir, all.into()))
}

pub(super) fn drop_needless_mask(op: MaskOp, ir: &mut Ir) -> Option<()> {
    let (mask, region) = (op.mask(ir), op.mask_region(ir));
    match (op.masked(ir), op.passthru(ir)) {
        _ if uniform(ir, mask) == Some(true) => crate::regions::replace_by_region(ir, *op, region, &[]),
        (None, None) => crate::regions::replace_by_region(ir, *op, region, &[]),
        (None, Some(passthru)) if dims(passthru.ty(ir)) == dims(mask.ty(ir)) => {
            let yielded = crate::regions::yielded(ir, region)[0];
            replace(ir, op, |ir| arith::SelectOp::emit(ir, mask, yielded, passthru))
        }
        _ => None,
    }
}
