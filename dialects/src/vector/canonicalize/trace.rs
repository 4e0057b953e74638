//! Follows each element of a small result back through the ops that moved it, and makes the result in one step from the
//! earliest place where it can.

use itertools::Itertools;
use terrace::*;

use super::constants::{constant_of, element};
use super::replace;
use crate::ub::PoisonAttr;
use crate::vector::lanes::{Lane, Move};
use crate::vector::shape::*;
use crate::vector::*;

/// The most elements that are followed, and the most ops that they are followed through.
const MOST_LANES: i64 = 256;
const MOST_STEPS: usize = 128;

/// One way to make a value.
enum Form {
    Constant(Attr),
    Part(Value, List<i64>),
    Broadcast(Value),
    InOrder(Value),
    Slice(Value, List<i64>),
    Elements(Vec<Value>),
}

fn origin(lane: &Lane) -> Option<Value> {
    if let Lane::Of(value, _) = lane { Some(*value) } else { None }
}

fn scalars(ir: &Ir, lanes: &[Lane]) -> Option<Vec<Value>> {
    lanes.iter().map(|lane| origin(lane).filter(|value| !value.ty(ir).is_vector())).collect()
}

/// Moves the lanes that come from the latest moving op to its operands.
fn step_back(ir: &Ir, lanes: &mut [Lane]) -> Option<()> {
    let is_fixed = |op: Op| op.iter_operands(ir).chain(op.results(ir)).all(|value| !is_scalable(value.ty(ir)));
    let moved = lanes.iter().filter_map(origin).dedup().filter_map(|value| Some((value, value.defining_op(ir)?)));
    let is_later = |a: Op, b: Op| a.block(ir) == b.block(ir) && b.is_before(ir, a);
    let mut latest: Option<(Value, Op, Move)> = None;
    for (value, op) in moved {
        if latest.as_ref().is_none_or(|(_, known, _)| is_later(op, *known))
            && let Some(how) = Move::of(ir, value).filter(|_| is_fixed(op))
        {
            latest = Some((value, op, how));
        }
    }
    let (value, _, how) = latest?;
    for lane in lanes {
        if let Lane::Of(own, at) = lane
            && *own == value
        {
            *lane = how.lane(at);
        }
    }
    Some(())
}

impl Form {
    fn of(ir: &Ir, ty: Type, lanes: &[Lane]) -> Option<Form> {
        let known = |lane: &Lane| match lane {
            Lane::Of(value, at) => element(value.constant(ir)?, at),
            Lane::Poison => Some(PoisonAttr::get().into()),
        };
        if let Some(elements) = lanes.iter().map(known).collect::<Option<Vec<_>>>() {
            return Some(Form::Constant(constant_of(ty, &elements)));
        }
        let (Lane::Of(source, first), true) = (&lanes[0], lanes.iter().map(origin).all_equal()) else {
            return scalars(ir, lanes).map(Form::Elements);
        };
        let (from, to) = (sizes(source.ty(ir)), sizes(ty));
        let follow = |rule: &dyn Fn(&[i64]) -> List<i64>| {
            positions(to).zip(lanes).all(|(at, lane)| *lane == Lane::Of(*source, rule(&at)))
        };
        let outer = &first[..from.len().saturating_sub(to.len())];
        let stretched = |at: &[i64]| at[to.len() - from.len()..].iter().zip(from).map(|(at, size)| at % size).collect();
        if from.ends_with(to) && to.is_empty() != ty.is_vector() && follow(&|at| [outer, at].concat().into()) {
            Some(Form::Part(*source, outer.into()))
        } else if broadcasts(&dims(source.ty(ir)), &dims(ty)) && follow(&stretched) {
            Some(Form::Broadcast(*source))
        } else if count(from) == count(to) && follow(&|at| position(from, place(to, at))) {
            Some(Form::InOrder(*source))
        } else if from.len() == to.len() && follow(&|at| at.iter().zip(first).map(|(at, offset)| at + offset).collect())
        {
            Some(Form::Slice(*source, first.clone()))
        } else {
            None
        }
    }

    /// Whether it is plainer than the op, on the same operands. Nothing is plainer than its own form.
    fn beats(&self, ir: &Ir, op: Op) -> bool {
        let is_plain = op.is::<ExtractOp>(ir) || op.is::<BroadcastOp>(ir) || op.is::<ShapeCastOp>(ir);
        match self {
            Form::Constant(_) => true,
            Form::Part(..) | Form::Broadcast(_) | Form::InOrder(_) => !is_plain,
            Form::Slice(..) | Form::Elements(_) => false,
        }
    }

    fn make(self, ir: &mut Ir, ty: Type) -> Option<Value> {
        Some(match self {
            Form::Constant(value) => VectorDialect::materialize_constant(ir, value, ty)?,
            Form::Part(source, position) => ExtractOp::at(ir, source, &position),
            Form::Broadcast(source) => BroadcastOp::to(ir, source, ty),
            Form::InOrder(source) => ShapeCastOp::to(ir, source, ty),
            Form::Slice(source, offsets) => ExtractStridedSliceOp::at(ir, source, &offsets, ty),
            Form::Elements(elements) => FromElementsOp::emit(ir, ty, &elements),
        })
    }
}

/// The elements of a small vector of fixed size, or a number.
fn own_lanes(ir: &Ir, value: Value) -> Option<Vec<Lane>> {
    let ty = Some(value.ty(ir)).filter(|ty| count(sizes(*ty)) <= MOST_LANES && !is_scalable(*ty))?;
    Some(positions(sizes(ty)).map(|at| Lane::Of(value, at)).collect())
}

pub(super) fn trace<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let (op, result) = (op.op(), op.op().result(ir, 0));
    // A chain of inserts is followed once, from its end.
    let is_continued = |site: Use| site.op.is::<InsertOp>(ir) && site.index == 1;
    (!op.is::<InsertOp>(ir) || !result.uses(ir).all(is_continued)).then_some(())?;
    let (ty, mut lanes, mut best) = (result.ty(ir), own_lanes(ir, result)?, None);
    for step in 0.. {
        let Some(()) = step_back(ir, &mut lanes) else { break };
        // To go part of the way, again and again, would take quadratic time.
        (step < MOST_STEPS).then_some(())?;
        let is_gain = |form: &Form| {
            if step == 0 { form.beats(ir, op) } else { !matches!(form, Form::Elements(_)) || !op.is::<BroadcastOp>(ir) }
        };
        best = Form::of(ir, ty, &lanes).filter(is_gain).or(best);
    }
    let value = best?.make(ir, ty)?;
    replace(ir, op, |_| value)
}

pub(super) fn trace_elements(op: ToElementsOp, ir: &mut Ir) -> Option<()> {
    let mut lanes = own_lanes(ir, op.source(ir))?;
    step_back(ir, &mut lanes)?;
    let elements = scalars(ir, &lanes).or_else(|| {
        let source = lanes.iter().map(origin).all_equal_value().ok()??;
        let from = Some(sizes(source.ty(ir))).filter(|from| count(from) <= lanes.len() as i64)?;
        let all = ToElementsOp::create(ir, source).elements(ir);
        lanes
            .iter()
            .map(|lane| if let Lane::Of(_, at) = lane { Some(all[place(from, at) as usize]) } else { None })
            .collect()
    })?;
    ir.replace(op, &elements);
    Some(())
}
