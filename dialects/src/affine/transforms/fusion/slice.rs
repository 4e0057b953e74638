//! A nest that writes one buffer moves into a nest that uses it. Each round of the consumer's outer loops starts with a
//! slice: those rounds of the producer that write the elements which it is about to touch.

use std::cmp::Ordering::{Equal, Less};

use itertools::Itertools;
use terrace::*;

use super::{Nest, distinct};
use crate::affine::analysis::dependence::{ElementAccess, Order, accesses_of, has_dependence, may_hold, may_meet};
use crate::affine::frame::Frame;
use crate::affine::transforms::{apply, guard, set_range};
use crate::affine::{AffineForOp, AffineLoopFusion};
use crate::memref::{AllocOp, AllocaOp, DeallocOp};

/// The most loops of either nest that take part.
const DEEPEST: usize = 8;

/// The most uses of a buffer that are looked at to learn who needs it.
const MOST_USES: usize = 1024;

/// The most pairs of accesses that are compared for one slice.
const MOST_PAIRS: usize = 512;

/// One nest's accesses to the buffer.
struct Side<'a> {
    nest: &'a Nest,
    accesses: Vec<&'a ElementAccess>,
    subscripts: Vec<List<AffineExpr>>,
    /// The loops around all of them, each directly in the one before.
    loops: Vec<AffineForOp>,
}

impl<'a> Side<'a> {
    fn new(ir: &Ir, frame: &mut Frame, nest: &'a Nest, buffer: Value) -> Option<Self> {
        let accesses = nest.accesses.iter().filter(|access| access.memref == buffer).collect_vec();
        let around = accesses.first()?.op.ancestors(ir).take_while_inclusive(|op| *op != *nest.op).collect_vec();
        let holds_all = |op: &AffineForOp| accesses.iter().all(|access| op.contains(ir, access.op));
        let loops = around.iter().rev().map_while(|op| op.cast(ir).filter(holds_all)).take(DEEPEST).collect();
        let subscripts = accesses.iter().map(|access| frame.results(ir, &access.subscripts, access.op)).collect();
        Some(Side { nest, accesses, subscripts, loops })
    }

    /// Whether running a round again changes nothing: it writes each element before it reads it.
    fn is_idempotent(&self, ir: &Ir) -> bool {
        let first = self.accesses[0];
        let follows = |access: &&ElementAccess| access.op.ancestors(ir).any(|op| op.block(ir) == first.op.block(ir));
        let first_in_text = || self.accesses.iter().all(|other| !precedes(ir, other.op, first.op));
        self.accesses.iter().all(|access| access.is_write)
            || first.is_write
                && self.subscripts.iter().all_equal()
                && self.accesses.iter().all(follows)
                && first_in_text()
    }
}

/// Whether `op`, or an op around it, comes before `other` in that one's block.
fn precedes(ir: &Ir, op: Op, other: Op) -> bool {
    op.ancestors(ir).any(|op| op.block(ir) == other.block(ir) && op != other && op.is_before(ir, other))
}

/// The rounds of one of the producer's loops that a slice has.
struct Window {
    op: AffineForOp,
    /// The dimension of the buffer that the loop goes along, and the subscript there less the counter.
    dimension: usize,
    offset: AffineExpr,
    start: AffineExpr,
    width: i64,
}

struct Plan<'a> {
    options: &'a AffineLoopFusion,
    buffer: Value,
    frame: Frame,
    producer: Side<'a>,
    consumer: Side<'a>,
}

/// Whether the expression can be computed where it was not before.
fn is_total(expr: AffineExpr) -> bool {
    let mut all = true;
    expr.walk(&mut |part| {
        if let AffineKind::Binary(AffineOperator::Mod | AffineOperator::FloorDiv | AffineOperator::CeilDiv, _, by) =
            part.kind()
        {
            all &= by.as_constant() > Some(0);
        }
    });
    all
}

/// How many ops run, if that is known, where the loops with a window have only its rounds.
fn cost(ir: &Ir, op: Op, windows: &[Window]) -> Option<f64> {
    let rounds = match op.cast::<AffineForOp>(ir) {
        Some(op) => windows.iter().find(|it| it.op == op).map_or_else(|| op.trip_count(ir), |it| Some(it.width))?,
        None if op.region_count(ir) == 0 => return Some(f64::from(!op.has(ir, Traits::TERMINATOR))),
        None => 1,
    };
    let inner = op.regions(ir).into_iter().flat_map(|region| region.ops(ir));
    Some(rounds as f64 * with_stack(|| inner.map(|op| cost(ir, op, windows)).sum::<Option<f64>>())?)
}

/// Each way in which one round of the loops comes before another.
fn earlier_rounds(loops: &[AffineForOp]) -> impl Iterator<Item = Vec<Order>> {
    let order = |carrier, (level, op): (usize, &AffineForOp)| (*op, if level == carrier { Less } else { Equal }, *op);
    (0..loops.len()).map(move |carrier| loops[..=carrier].iter().enumerate().map(|it| order(carrier, it)).collect())
}

impl Plan<'_> {
    /// Rounds of the loop that has a window touch different elements, so they do not depend on each other.
    fn window(&mut self, ir: &Ir, op: AffineForOp, outer: &[AffineForOp]) -> Option<Window> {
        let (counter, producer, consumer) = (self.frame.value(op.counter(ir)), &self.producer, &self.consumer);
        let is_known = |value: Value| {
            !value.is_defined_inside(ir, *producer.nest.op) && !value.is_defined_inside(ir, *consumer.nest.op)
        };
        (0..producer.subscripts[0].len()).find_map(|dimension| {
            let offset =
                (producer.subscripts.iter().map(|all| all[dimension]).all_equal_value().ok()? - counter).collected();
            let first = consumer.subscripts[0][dimension];
            let distances: List<i64> =
                consumer.subscripts.iter().map(|all| all[dimension].distance_from(first)).collect::<Option<_>>()?;
            let (least, greatest) = distances.into_iter().minmax().into_option()?;
            let (start, width) = ((first + least - offset).collected(), greatest.checked_sub(least)?.checked_add(1)?);
            let is_at_hand = |value| is_known(value) || outer.iter().any(|op| op.counter(ir) == value);
            (self.frame.uses_only(offset, is_known) && self.frame.uses_only(start, is_at_hand) && is_total(start))
                .then_some(Window { op, dimension, offset, start, width })
        })
    }

    /// Whether the window passes over all of its loop's rounds as `along` runs, wherever the other loops stand.
    fn sweeps(&mut self, ir: &Ir, window: &Window, along: AffineForOp) -> bool {
        let shift = (window.start - self.frame.value(along.counter(ir))).collected();
        let ([lower, upper], [from, to]) = (self.frame.range(ir, along), self.frame.range(ir, window.op));
        let ([lower], [upper]) = (&lower[..], &upper[..]) else { return false };
        let is_fixed = |expr| self.frame.uses_only(expr, |value| !value.is_defined_inside(ir, *self.consumer.nest.op));
        along.step(ir) == 1
            && [shift, *lower, *upper].into_iter().all(is_fixed)
            && (window.width == 1 || along.trip_count(ir) > Some(0))
            && from.iter().any(|from| from.distance_from(*lower + shift) >= Some(0))
            && to.iter().any(|to| (*upper + shift + (window.width - 1)).distance_from(*to) >= Some(0))
    }

    /// Whether each round of the producer is in some slice.
    fn covers(&mut self, ir: &Ir, windows: &[Window], outer: &[AffineForOp]) -> bool {
        let mut idle = outer.to_vec();
        let mut is_swept = |window| idle.iter().position(|op| self.sweeps(ir, window, *op)).map(|at| idle.remove(at));
        windows.iter().all(|window| is_swept(window).is_some()) && idle.iter().all(|op| op.trip_count(ir) > Some(0))
    }

    /// Whether the buffer is made in the nests' block, and only accessed by the ops of that block that are `allowed`.
    fn is_local(&self, ir: &Ir, allowed: impl Fn(Op) -> bool) -> bool {
        let block = self.consumer.nest.op.block(ir);
        let is_new = |op: Op| (op.is::<AllocOp>(ir) || op.is::<AllocaOp>(ir)) && op.block(ir) == block;
        let is_allowed = |(count, site): (usize, Use)| {
            let is_access = ElementAccess::of(ir, site.op).is_some_and(|it| site.index == usize::from(it.is_write));
            let top = || site.op.ancestors(ir).find(|op| op.block(ir) == block);
            count < MOST_USES && (site.op.is::<DeallocOp>(ir) || is_access && top().is_some_and(&allowed))
        };
        self.buffer.defining_op(ir).is_some_and(is_new) && self.buffer.uses(ir).enumerate().all(is_allowed)
    }

    fn may_repeat(&self, ir: &Ir, windows: &[Window], outer: &[AffineForOp]) -> bool {
        let is_cheap = || {
            let (producer, consumer) = (*self.producer.nest.op, *self.consumer.nest.op);
            let rounds = outer.iter().map(|op| Some(op.trip_count(ir)? as f64)).product::<Option<f64>>()?;
            let (once, sliced) = (cost(ir, producer, &[])?, rounds * cost(ir, producer, windows)?);
            Some(sliced - once <= self.options.compute_tolerance * (once + cost(ir, consumer, &[])?))
        };
        self.consumer.nest.footprint.writes(self.buffer) == Some(false)
            && self.producer.is_idempotent(ir)
            && (self.options.maximal || is_cheap() == Some(true))
    }

    /// Whether no access that now comes before one of the slice conflicts with it.
    fn keeps_order(&self, ir: &Ir, slice: &[ElementAccess], outer: &[AffineForOp], may_repeat: bool) -> bool {
        let comes_first = |(a, b): (&ElementAccess, &ElementAccess)| {
            let common = &outer[..outer.iter().take_while(|op| op.contains(ir, a.op)).count()];
            let same_round = outer.get(common.len()).filter(|next| precedes(ir, a.op, ***next));
            let same_round = same_round.map(|_| common.iter().map(|op| (*op, Equal, *op)).collect());
            earlier_rounds(common).chain(same_round).any(|orders| may_meet(ir, [outer[0]; 2], [a, b], &orders))
        };
        let (slice, own) = (distinct(ir, slice), distinct(ir, &self.consumer.nest.accesses));
        let pairs = itertools::iproduct!(own.iter().chain(&slice).copied(), slice.iter().copied());
        let pairs =
            pairs.filter(|(a, b)| a.conflicts_with(b) && !(may_repeat && a.memref == self.buffer)).collect_vec();
        pairs.len() <= MOST_PAIRS && !pairs.into_iter().any(comes_first)
    }

    /// Cuts the buffer down to what one round of the `outer` loops touches, unless a value passes between rounds.
    fn shrink(&mut self, ir: &mut Ir, windows: &[Window], outer: &[AffineForOp]) -> Option<()> {
        let (ty, nest) = (self.buffer.ty(ir), outer[0]);
        let mut shape = ty.static_shape().filter(|_| self.is_local(ir, |op| op == *nest))?.to_vec();
        let accesses = accesses_of(ir, nest)?.into_iter().filter(|access| access.memref == self.buffer).collect_vec();
        let is_written = self.consumer.nest.footprint.writes(self.buffer) == Some(true);
        (!is_written || !earlier_rounds(outer).any(|orders| has_dependence(ir, nest, &accesses, &orders)))
            .then_some(())?;
        let windows = windows.iter().filter(|window| window.width <= shape[window.dimension]).collect_vec();
        for access in accesses {
            let mut subscripts = self.frame.results(ir, &access.subscripts, access.op);
            for Window { dimension, offset, start, .. } in &windows {
                subscripts[*dimension] = (subscripts[*dimension] - *start - *offset).collected();
            }
            access.set_subscripts(ir, &self.frame.bind(ir, &subscripts, access.op));
        }
        windows.iter().for_each(|window| shape[window.dimension] = window.width);
        let bits = shape.iter().map(|size| *size as f64).product::<f64>()
            * f64::from(ty.element().bit_width().unwrap_or(u32::MAX));
        let is_fast = self.options.fast_space != 0 && bits <= self.options.fast_kib as f64 * 8192.0;
        let space = if is_fast { Some(Attr::int(self.options.fast_space, Type::I64)) } else { ty.memory_space() };
        self.buffer.set_type(
            ir,
            Type::new(TypeKind::MemRef { shape: shape.into(), element: ty.element(), layout: None, space }),
        );
        Some(())
    }

    /// Fuses with a slice in each round of the `outer` loops.
    fn fuse_at(&mut self, ir: &mut Ir, outer: &[AffineForOp], is_temporary: bool) -> Option<()> {
        let (producer, loops) = (self.producer.nest.op, self.producer.loops.clone());
        let loops = loops.into_iter().take_while(|op| op.result_count(ir) == 0).filter(|op| op.step(ir) == 1);
        let windows = loops.filter_map(|op| self.window(ir, op, outer)).collect_vec();
        (!windows.is_empty() && (is_temporary || self.covers(ir, &windows, outer))).then_some(())?;
        let (may_repeat, mut mapping) = (self.may_repeat(ir, &windows, outer), Mapping::default());
        let slice = ir.at(Cursor::start(ir, outer.last()?.body(ir)), |ir| ir.clone_op(*producer, &mut mapping));
        let mut frame = self.frame.mapped(&mapping);
        let narrowed = windows.iter().map(|window| {
            let op = AffineForOp::wrap(mapping.get(window.op.counter(ir)).block(ir).parent(ir)?);
            Some((op, narrow(ir, &mut frame, outer[0], op, window)))
        });
        let narrowed: Vec<_> = narrowed.collect::<Option<_>>()?;
        if !accesses_of(ir, AffineForOp::wrap(slice)).is_some_and(|all| self.keeps_order(ir, &all, outer, may_repeat)) {
            ir.erase(slice);
            return None;
        }
        for (window, (op, conditions)) in windows.iter().zip(narrowed).rev().filter(|(window, _)| window.width == 1) {
            inline_round(ir, &frame, op, window.start, &conditions);
        }
        ir.erase(producer);
        self.shrink(ir, &windows, outer);
        Some(())
    }
}

/// Keeps a loop inside `nest` to a window. Of its own bounds it keeps those that the window may cross, and gives what
/// must be at least zero for the window's start to be within them.
fn narrow(ir: &mut Ir, frame: &mut Frame, nest: AffineForOp, op: AffineForOp, window: &Window) -> Vec<AffineExpr> {
    let ([mut lower, mut upper], start, end) = (frame.range(ir, op), window.start, window.start + window.width);
    let may_be_positive = |excess: AffineExpr| may_hold(ir, nest, *op, &frame.bind(ir, &[excess - 1], *op));
    lower.retain(|bound| may_be_positive(*bound - start));
    upper.retain(|bound| may_be_positive(end - *bound));
    let conditions = lower.iter().map(|bound| start - *bound).chain(upper.iter().map(|bound| *bound - end)).collect();
    let [lower, upper] =
        [(start, lower), (end, upper)].map(|(own, old)| frame.bind(ir, &[&[own], &old[..]].concat(), *op));
    set_range(ir, op, &lower, &upper, 1);
    conditions
}

/// Replaces a loop by its one round, which runs if no condition is negative.
fn inline_round(ir: &mut Ir, frame: &Frame, op: AffineForOp, counter: AffineExpr, conditions: &[AffineExpr]) {
    ir.stand_at(*op);
    if !conditions.is_empty() {
        let then = guard(ir, &frame.bind(ir, conditions, *op), &[]).then_region(ir);
        let block = ir.add_block(then, &[]);
        let end = ir.at(Cursor::End(block), |ir| *crate::affine::AffineYieldOp::create(ir, &[]));
        ir.move_op(op, Cursor::Before(end));
        ir.stand_at(*op);
    }
    let counter = apply(ir, &frame.bind(ir, &[counter], *op));
    crate::regions::replace_by_region(ir, *op, op.region(ir), &[counter]);
    for access in counter.users(ir).into_iter().filter_map(|user| ElementAccess::of(ir, user)).collect_vec() {
        access.set_subscripts(ir, &access.subscripts.simplified(ir, access.op));
    }
    counter.defining_op(ir).filter(|op| !op.is_used(ir)).into_iter().for_each(|op| ir.erase(op));
}

/// Puts slices of the producer as deep in the consumer as is safe and cheap, and erases it.
pub(super) fn fuse(ir: &mut Ir, options: &AffineLoopFusion, producer: &Nest, consumer: &Nest) -> Option<()> {
    let (buffer, _) = *producer.footprint.0.iter().filter(|(_, is_written)| *is_written).exactly_one().ok()?;
    let is_plain = buffer.ty(ir).layout().is_none() && producer.op.result_count(ir) == 0;
    (is_plain && !producer.footprint.has_hidden_conflict(ir, &producer.footprint)).then_some(())?;
    let mut frame = Frame::default();
    let sides = (Side::new(ir, &mut frame, consumer, buffer)?, Side::new(ir, &mut frame, producer, buffer)?);
    let mut plan = Plan { options, buffer, frame, consumer: sides.0, producer: sides.1 };
    // What no later op reads need not be computed.
    let (is_temporary, loops) = (plan.is_local(ir, |op| !consumer.op.is_before(ir, op)), plan.consumer.loops.clone());
    (1..=loops.len()).rev().find_map(|depth| plan.fuse_at(ir, &loops[..depth], is_temporary))
}
