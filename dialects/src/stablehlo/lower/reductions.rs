//! `reduce`, and the ops with windows.

use itertools::{Itertools, izip};
use terrace::*;

use super::build::*;
use super::moves::padded;
use super::{add, add_one, hlo, scalar, shape};
use crate::arith::{FastMathFlags, FastMathFlagsAttr, SelectOp};
use crate::formula::formula;
use crate::scf;
use crate::stablehlo::geometry::{Padding, Window, others};
use crate::tensor::{EmptyOp, ExtractOp};

pub(super) fn patterns(set: &mut PatternSet) {
    add(set, reduce);
    add(set, reduce_window);
    add_one(set, select_and_scatter);
}

/// The order of a reduction is open, which `reassoc` says of each float op that just combines two arguments.
fn allow_any_order(ir: &mut Ir, body: Region) {
    for op in body.ops(ir).collect_vec() {
        let combines =
            op.has(ir, Traits::COMMUTATIVE) && op.iter_operands(ir).all(|it| it.argument_of(ir) == body.entry(ir));
        if combines && op.result(ir, 0).ty(ir).element().float_kind().is_some() {
            op.set_attr(ir, "fastmath", Some(FastMathFlagsAttr::get(FastMathFlags::REASSOC).into()));
        }
    }
}

/// Each result, full of its initial value.
fn initial(ir: &mut Ir, op: Op, values: &[Value]) -> List<Value> {
    let types = op.result_types(ir);
    let filled = |(value, ty): (&Value, Type)| {
        let scalar = element(ir, *value);
        let promoted = scalar::convert(ir, scalar, ty.element());
        fill(ir, ty.shape().unwrap_or(&[]), promoted)
    };
    values.iter().zip(types).map(filled).collect()
}

/// The body of a nest that reduces: the running values are its last arguments, but the region's first.
fn combine(region: Region, count: usize) -> impl FnOnce(&mut Ir, &[Value]) -> List<Value> {
    move |ir, elements| {
        allow_any_order(ir, region);
        apply(ir, region, &[&elements[elements.len() - count..], &elements[..count]].concat())
    }
}

fn reduce(op: hlo::ReduceOp, ir: &mut Ir) -> List<Value> {
    let (rank, inits) = (shape(ir, op.operand(ir, 0)).len(), initial(ir, *op, &op.init_values(ir)));
    let inputs = op.inputs(ir).into_iter().map(|input| (input, first_counters(rank))).collect_vec();
    let place = counters(others(rank, &[op.dimensions(ir)]));
    generic(ir, rank, &inputs, (&inits, &place), combine(op.body(ir), inits.len()))
}

/// If each window is all that lies before its place in one dimension: which, and whether it is all that lies after.
fn as_scan(windows: &[Window], sizes: &[i64]) -> Option<(usize, bool)> {
    let is_dense = windows.iter().all(|it| (it.stride, it.dilation, it.padding.interior) == (1, 1, 0));
    let (along, window) =
        windows.iter().enumerate().filter(|(_, it)| it.size > 1 || it.padding != Padding::NONE).exactly_one().ok()?;
    let (edges, rest) = ((window.padding.low, window.padding.high), sizes[along] - 1);
    (is_dense && window.size == sizes[along] && [(rest, 0), (0, rest)].contains(&edges))
        .then_some((along, edges.0 == 0))
}

/// A running sum, in linear time. The first round reads its own place, which still has the initial value.
fn scan(op: hlo::ReduceWindowOp, ir: &mut Ir, inits: &[Value], along: usize, is_backwards: bool) -> List<Value> {
    let sizes = shape(ir, inits[0]);
    let ranges = whole_ranges(ir, sizes);
    loops(ir, &ranges, inits, |ir, counters, results| {
        let before = formula(ir, [counters[along]], |[round]| (round - 1).at_least(0));
        let [here, before] = [counters[along], before].map(|round| {
            let index =
                formula(ir, [round], |[round]| if is_backwards { round.like(sizes[along] - 1) - round } else { round });
            [&counters[..along], &[index], &counters[along + 1..]].concat()
        });
        let mut halves = [elements_at(ir, results, &before), elements_at(ir, &op.inputs(ir), &here)];
        halves.rotate_left(is_backwards.into());
        let combined = apply(ir, op.body(ir), &[&halves[0][..], &halves[1]].concat());
        insert_at(ir, &combined, results, &here)
    })
}

fn reduce_window(op: hlo::ReduceWindowOp, ir: &mut Ir) -> List<Value> {
    let (windows, inits) = (op.windows(ir).unwrap_or_default(), initial(ir, *op, &op.init_values(ir)));
    if let Some((along, is_backwards)) = as_scan(&windows, shape(ir, op.operand(ir, 0))) {
        return scan(op, ir, &inits, along, is_backwards);
    }
    // A window has a loop where it has more than one element.
    let (rank, mut extents, mut indices) = (windows.len(), Vec::new(), List::new());
    for (at, window) in (0..).zip(&windows) {
        let offset = counter((rank + extents.len()) as i64) * if window.size > 1 { window.dilation } else { 0 };
        indices.push(counter(at) * window.stride + offset);
        extents.extend(Some(window.size).filter(|size| *size > 1));
    }
    let (paddings, mut inputs) = (windows.iter().map(|window| window.padding).collect_vec(), Vec::new());
    for (input, value) in op.inputs(ir).into_iter().zip(op.init_values(ir)) {
        let value = element(ir, value);
        inputs.push((padded(ir, input, &paddings, value), indices.clone()));
    }
    let loops = rank + extents.len();
    if !extents.is_empty() {
        let ty = Type::tensor(&extents, inits[0].ty(ir).element());
        inputs.push((EmptyOp::emit(ir, ty, &[]), counters(rank as i64..loops as i64)));
    }
    generic(ir, loops, &inputs, (&inits, &first_counters(rank)), combine(op.body(ir), inits.len()))
}

/// The indices of the element that `select` keeps, among those in the ranges, which are not empty.
fn selected(op: hlo::SelectAndScatterOp, ir: &mut Ir, ranges: &[Range]) -> List<Value> {
    let with_element =
        |ir: &mut Ir, indices: &[Value]| [&[ExtractOp::emit(ir, op.operand(ir), indices)], indices].concat();
    let first = with_element(ir, &ranges.iter().map(|[start, _]| *start).collect_vec());
    let best = loops(ir, ranges, &first, |ir, indices, best| {
        let next = with_element(ir, indices);
        let stays = apply(ir, op.select(ir), &[best[0], next[0]])[0];
        best.iter().zip(next).map(|(best, next)| SelectOp::emit(ir, stays, *best, next)).collect()
    });
    best[1..].into()
}

fn select_and_scatter(op: hlo::SelectAndScatterOp, ir: &mut Ir) -> Value {
    let (windows, sizes) = (op.windows(ir).unwrap_or_default(), shape(ir, op.result(ir)));
    let (inits, places) = (initial(ir, *op, &[op.init_value(ir)]), whole_ranges(ir, shape(ir, op.source(ir))));
    loops(ir, &places, &inits, |ir, place, result| {
        let (mut ranges, mut has_any) = (Vec::new(), scalar::constant(ir, 1, Type::I1));
        for (counter, window, size) in izip!(place, &windows, sizes) {
            let start = formula(ir, [*counter], |[counter]| counter * window.stride - window.padding.low);
            let end = formula(ir, [start], |[start]| (start + window.size).at_most(*size));
            let start = formula(ir, [start], |[start]| start.at_least(0));
            has_any = formula(ir, [has_any, start, end], |[has_any, start, end]| has_any & start.lt(end));
            ranges.push([start, end]);
        }
        let branch = scf::IfOp::create(ir, &types_of(ir, result), has_any);
        let [then, otherwise] = [0, 1].map(|index| Cursor::End(ir.add_block(branch.region(ir, index), &[])));
        ir.at(otherwise, |ir| scf::YieldOp::create(ir, result));
        ir.at(then, |ir| {
            let chosen = selected(op, ir, &ranges);
            let pair = [ExtractOp::emit(ir, result[0], &chosen), ExtractOp::emit(ir, op.source(ir), place)];
            let combined = apply(ir, op.scatter(ir), &pair);
            let updated = insert_at(ir, &combined, result, &chosen);
            scf::YieldOp::create(ir, &updated);
        });
        branch.results(ir)
    })[0]
}
