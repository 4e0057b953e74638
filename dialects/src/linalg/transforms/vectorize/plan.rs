//! Chooses the loop that goes along the lanes, and how much of the result stays in registers.

use itertools::Itertools;
use terrace::define::OpDef;
use terrace::*;

use super::nest::Nest;
use crate::affine::widen::Slopes;
use crate::arith::{AtomicRMWKind, FastMathFlags, FastMathFlagsAttr};
use crate::math;
use crate::vector::CombiningKind;
use crate::vector::shape::Dim;

/// So many sums at once hide the latency of an addition.
const STRIPS_TOGETHER: i64 = 4;

/// More of them are worth their code only if each has this many terms.
const LEAST_STEPS: i64 = 16;

/// Each row needs an address in a register.
const MOST_ROWS: i64 = 8;

/// A larger body needs the registers for itself.
const MOST_OPS_IN_ROWS: usize = 8;

/// An input that is used this often is worth a copy in the order of its use.
pub(super) const LEAST_REUSE: i64 = 16;

/// The costs, in ops, of combining the lanes of a vector, and of waiting for the last round's sum.
const ACROSS_LANES: f64 = 12.0;
const LATENCY: f64 = 3.0;

/// The `math` ops that need no library, even on scalable vectors.
const NATIVE_MATH: [fn() -> &'static OpDef; 7] = [
    math::AbsFOp::def,
    math::CeilOp::def,
    math::CopySignOp::def,
    math::FloorOp::def,
    math::FmaOp::def,
    math::RoundEvenOp::def,
    math::SqrtOp::def,
];

pub(super) struct Registers {
    bits: u32,
    count: i64,
    are_scalable: bool,
}

impl Registers {
    pub fn new(ir: &Ir, root: Op, bits: u32, count: u32, are_scalable: bool) -> Result<Self> {
        let fits = bits.is_power_of_two() && (64..=4096).contains(&bits);
        ensure!(ir, root, fits, "cannot be vectorized with {bits} 'vector-bits': give a power of two from 64 to 4096");
        Ok(Registers { bits, count: count.into(), are_scalable })
    }

    /// The length of a vector of the op's widest elements. Indices only count if it has no others.
    fn length(&self, ir: &Ir, nest: &Nest) -> Dim {
        let ops = nest.ops(ir);
        let computed = ops.iter().flat_map(|op| op.result_types(ir)).filter(|ty| ty.float_kind().is_some());
        let types = nest.op.body(ir).argument_types(ir).into_iter().chain(computed);
        let width = types.filter_map(Type::bit_width).max().unwrap_or(64).clamp(8, 64).next_power_of_two();
        // A call of the C library needs a known number of lanes.
        let is_native = |op: &Op| {
            op.def(ir).dialect_name() == "arith"
                || !op.has(ir, Traits::ELEMENTWISE)
                || NATIVE_MATH.iter().any(|def| def() == op.def(ir))
        };
        Dim { size: (self.bits / width).into(), is_scalable: self.are_scalable && ops.iter().all(is_native) }
    }
}

/// A parallel loop, of which several rounds share what one of them loads.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub counter: usize,
    pub count: i64,
}

pub(super) struct Plan {
    /// The innermost loop of those of its kind.
    pub along: usize,
    /// How many of its rounds a vector has. Without one, the loop stays on scalars.
    pub length: Option<Dim>,
    /// How many vectors of each row are computed together.
    pub together: i64,
    pub rows: Option<Rows>,
    /// If the loop is a reduction, how it combines each init's lanes.
    pub across: Option<List<CombiningKind>>,
}

impl Plan {
    pub fn lanes(&self) -> Option<usize> {
        self.length.map(|_| self.along)
    }
}

/// The part of the work that is not wasted, when rounds are done `step` at a time.
fn usefulness(rounds: i64, step: i64) -> f64 {
    rounds as f64 / ((rounds as u64).div_ceil(step as u64) as f64 * step as f64)
}

fn is_cheap(ir: &Ir, nest: &Nest, operand: usize, counter: usize) -> bool {
    nest.route(ir, operand, Some(counter)).is_some_and(|route| route.is_cheap(nest.operands[operand].ty(ir)))
}

/// Rows pay if they share a vector in a reduction, or the cache lines of lanes that lie apart.
fn choose_rows(ir: &Ir, nest: &Nest, along: usize, most: i64) -> Option<Rows> {
    (nest.ops(ir).len() <= MOST_OPS_IN_ROWS && most > 1).then_some(())?;
    let shares = |input: usize, counter: usize| match nest.varies(input, counter) {
        false => nest.varies(input, along) && !nest.reductions.is_empty(),
        true => !is_cheap(ir, nest, input, along) && is_cheap(ir, nest, input, counter),
    };
    let pays = |counter: &usize| nest.reads(ir).iter().any(|input| shares(*input, *counter));
    let counters = nest.parallel.iter().copied().filter(|it| *it != along && nest.rounds(*it) > 1).filter(pays);
    // What the rows share costs about as much as half a row.
    let worth = |rows: &Rows| usefulness(nest.rounds(rows.counter), rows.count) / (1.0 + 0.5 / rows.count as f64);
    let choices = counters.flat_map(|counter| (2..=most).map(move |count| Rows { counter, count }));
    let is_tried = |rows: &Rows| nest.sizes[rows.counter] != DYNAMIC || rows.count == most;
    choices.filter(is_tried).max_by(|a, b| worth(a).total_cmp(&worth(b)))
}

/// How each init's lanes are combined, if the order of its terms is free.
fn combiners(ir: &Ir, nest: &Nest) -> Option<List<CombiningKind>> {
    let combiner = |(init, next): (usize, Value)| {
        let (op, kind) = AtomicRMWKind::of_step(ir, nest.element(ir, init), next)?;
        let flags = op.attr(ir, "fastmath").and_then(|flags| flags.cast()).map(FastMathFlagsAttr::value);
        let rounds = matches!(kind, AtomicRMWKind::AddF | AtomicRMWKind::MulF);
        // A part of a sum may overflow where the whole does not.
        let promises = op.attr(ir, "overflowFlags").and_then(|flags| flags.cast());
        let may_wrap = promises.map(crate::arith::IntegerOverflowFlagsAttr::value).is_none_or(|it| it.is_empty());
        (may_wrap && (!rounds || flags.is_some_and(|flags| flags.contains(FastMathFlags::REASSOC)))).then_some(())?;
        CombiningKind::like(kind, next.ty(ir))
    };
    nest.inits().zip(nest.yielded(ir)).map(combiner).collect()
}

/// A plan with vectors along a loop, and about what one round then costs.
fn along(ir: &Ir, nest: &Nest, registers: &Registers, along: usize, packs: bool) -> Option<(f64, Plan)> {
    let (slopes, length, ops): (Slopes, _, _) =
        (nest.slopes(ir, Some(along))?, registers.length(ir, nest), nest.ops(ir));
    let (terms, lanes) = (nest.total(nest.reductions.iter().copied()) as f64, length.size as f64);
    let is_light = ops.len() <= MOST_OPS_IN_ROWS && !nest.reductions.is_empty();
    let most = if is_light { STRIPS_TOGETHER / nest.inits().len() as i64 } else { 1 };
    let mut together = most.min((nest.rounds(along) as u64).div_ceil(length.size as u64) as i64).max(1);
    let mut plan = Plan { along, length: Some(length), together, rows: None, across: None };
    let mut cost = ops.len() as f64;
    if nest.reductions.contains(&along) {
        plan.across = Some(combiners(ir, nest).filter(|_| slopes.allow_masks(ir, &ops))?);
        // In a short loop, the next element's sum starts before this one's has ended.
        plan.together = together.min(nest.rounds(along) / length.size / LEAST_STEPS).max(1);
        cost += ACROSS_LANES * lanes / terms;
    } else {
        together = together.min((registers.count / 8).max(1));
        let sums = (registers.count - together - 2) / together / nest.inits().len() as i64;
        plan.rows = choose_rows(ir, nest, along, sums.min(MOST_ROWS));
        plan.together = plan.rows.map_or(plan.together, |_| together);
        for init in nest.inits() {
            nest.route(ir, init, Some(along))?;
            cost += if is_cheap(ir, nest, init, along) { 1.0 } else { 2.0 * lanes } / terms;
        }
    }
    for input in nest.reads(ir) {
        let rows = plan.rows.filter(|rows| !nest.varies(input, rows.counter));
        let reuse = nest.total(nest.parallel.iter().copied().filter(|counter| !nest.varies(input, *counter))) as f64;
        let is_packed = packs && rows.is_some() && !nest.reductions.is_empty();
        let load = match is_cheap(ir, nest, input, along) {
            true => 1.0,
            false if is_packed => 1.0 + lanes * rows.map_or(1, |rows| rows.count) as f64 / reuse,
            false => lanes,
        };
        cost += load / rows.map_or(if nest.varies(input, along) { 1 } else { plan.together }, |rows| rows.count) as f64;
    }
    let loads = ops.iter().filter_map(|op| slopes.access(ir, *op));
    cost += lanes * loads.filter(|(access, route)| !route.is_cheap(access.memref.ty(ir))).count() as f64;
    Some((cost / lanes / usefulness(nest.rounds(along), length.size), plan))
}

/// The cheapest plan. With `packs`, an input that is used often can be copied first.
pub(super) fn choose(ir: &Ir, nest: &Nest, registers: &Registers, packs: bool) -> Option<Plan> {
    let loops = nest.parallel.iter().rev().chain(nest.reductions.iter().rev()).filter(|it| nest.rounds(**it) > 1);
    let mut plans = loops.filter_map(|counter| along(ir, nest, registers, *counter, packs)).collect_vec();
    let last = nest.parallel.iter().rfind(|counter| nest.rounds(**counter) > 1).or(nest.parallel.last());
    if let Some(&along) = last.filter(|_| nest.slopes(ir, None).is_some()) {
        let wait = if nest.reductions.is_empty() { 1.0 } else { LATENCY };
        let cost = (nest.ops(ir).len() + nest.reads(ir).len()) as f64 + wait;
        plans.push((cost, Plan { along, length: None, together: 1, rows: None, across: None }));
    }
    plans.into_iter().min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, plan)| plan)
}
