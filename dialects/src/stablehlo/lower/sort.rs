//! `sort`, as a stable merge sort from the bottom up, and `top_k`.

use itertools::{Itertools, izip};
use terrace::*;

use super::build::*;
use super::{add, hlo, shape};
use crate::arith::{ConstantOp, IndexCastOp, SelectOp};
use crate::formula::formula;
use crate::tensor::{EmptyOp, ExtractOp};

/// For a larger `k`, the worst case of insertion would be far slower than a sort.
const MOST_INSERTED: i64 = 64;

pub(super) fn patterns(set: &mut PatternSet) {
    add(set, sort);
    add(
        set,
        |op: hlo::TopKOp, ir| if op.k(ir) <= MOST_INSERTED { top_by_insertion(op, ir) } else { top_by_sorting(op, ir) },
    );
}

/// Merges the runs from `start` to `middle` and from there to `end`, in one row. `at` gives the indices of a place in it.
fn merge(
    op: hlo::SortOp,
    ir: &mut Ir,
    [sources, targets]: [&[Value]; 2],
    [start, middle, end]: [Value; 3],
    at: impl Fn(Value) -> Vec<Value>,
) -> List<Value> {
    let merged = loops(ir, &[[start, end]], &[&[start, middle], targets].concat(), |ir, place, carried| {
        let (left, right) = (carried[0], carried[1]);
        let [lefts, rights] = [left, right].map(|next| {
            // A run that is used up is read all the same.
            let index = formula(ir, [next, end], |[next, end]| next.at_most(end - 1));
            elements_at(ir, sources, &at(index))
        });
        let is_less = apply(ir, op.comparator(ir), &rights.iter().interleave(&lefts).copied().collect_vec())[0];
        let takes_right = formula(ir, [is_less, left, right, middle, end], |[is_less, left, right, middle, end]| {
            right.lt(end) & (is_less | left.eq(middle))
        });
        let taken =
            izip!(rights, lefts).map(|(right, left)| SelectOp::emit(ir, takes_right, right, left)).collect_vec();
        let left = formula(ir, [left, takes_right], |[left, takes_right]| (left + 1).unless(takes_right, left));
        let right = formula(ir, [right, takes_right], |[right, takes_right]| right.unless(takes_right, right + 1));
        [left, right].into_iter().chain(insert_at(ir, &taken, &carried[2..], &at(place[0]))).collect()
    });
    merged[2..].into()
}

fn sort(op: hlo::SortOp, ir: &mut Ir) -> List<Value> {
    let (inputs, sizes) = (op.inputs(ir), shape(ir, op.operand(ir, 0)));
    let along = op.dimension(ir).rem_euclid(sizes.len() as i64) as usize;
    let length = sizes[along];
    let passes = whole_ranges(ir, &[(length as u64).next_power_of_two().ilog2().into()]);
    loops(ir, &passes, &inputs, |ir, pass, sources| {
        let targets = op.result_types(ir).into_iter().map(|ty| EmptyOp::emit(ir, ty, &[])).collect_vec();
        let mut ranges = whole_ranges(ir, sizes);
        let pairs = formula(ir, [pass[0]], |[pass]| (pass.like(length - 1) >> (pass + 1)) + 1);
        ranges.remove(along);
        ranges.push([ConstantOp::index(ir, 0), pairs]);
        loops(ir, &ranges, &targets, |ir, counters, targets| {
            let (row, pair) = counters.split_at(counters.len() - 1);
            let bounds = [0, 1, 2].map(|runs: i64| {
                formula(ir, [pair[0], pass[0]], |[pair, pass]| ((pair * 2 + runs) << pass).at_most(length))
            });
            merge(op, ir, [sources, targets], bounds, |index| [&row[..along], &[index], &row[along..]].concat())
        })
    })
}

/// For tensors or scalars.
fn greater(ir: &mut Ir, lhs: Value, rhs: Value) -> Value {
    let op = hlo::CompareOp::create(ir, lhs, rhs, hlo::ComparisonDirection::Gt);
    op.set_compare_type(ir, lhs.ty(ir).element().float_kind().map(|_| hlo::ComparisonType::TotalOrder));
    op.result(ir)
}

fn top_by_sorting(op: hlo::TopKOp, ir: &mut Ir) -> List<Value> {
    let (operand, sizes) = (op.operand(ir), shape(ir, op.values(ir)));
    let (types, rank) = ([operand.ty(ir), operand.ty(ir).with_element(Type::I32)], sizes.len());
    let places = hlo::IotaOp::emit(ir, types[1], rank as i64 - 1);
    let sorted = hlo::SortOp::create(ir, &types, &[operand, places]);
    let arguments = types.iter().flat_map(|ty| [Type::tensor(&[], ty.element()); 2]).collect_vec();
    let body = ir.add_block(sorted.comparator(ir), &arguments);
    ir.at(Cursor::End(body), |ir| {
        let comes_first = greater(ir, body.argument(ir, 0), body.argument(ir, 1));
        hlo::ReturnOp::create(ir, &[comes_first]);
    });
    let (starts, strides) = (vec![0; rank], vec![1; rank]);
    let parts = izip!(op.result_types(ir), sorted.results(ir));
    parts.map(|(ty, whole)| hlo::SliceOp::emit(ir, ty, whole, &starts, sizes, &strides)).collect()
}

/// An element that belongs among the best so far takes its place, and pushes each after it one further.
fn top_by_insertion(op: hlo::TopKOp, ir: &mut Ir) -> List<Value> {
    let (k, ranges) = (op.k(ir), whole_ranges(ir, shape(ir, op.operand(ir))));
    let inits = op.result_types(ir).into_iter().map(|ty| zeros(ir, ty)).collect_vec();
    loops(ir, &ranges, &inits, |ir, place, best| {
        let (seen, at) = (place[place.len() - 1], |slot| [&place[..place.len() - 1], &[slot]].concat());
        let [first, last] = [0, k - 1].map(|slot| ConstantOp::index(ir, slot));
        let (value, worst) = (ExtractOp::emit(ir, op.operand(ir), place), ExtractOp::emit(ir, best[0], &at(last)));
        let is_better = greater(ir, value, worst);
        let end = formula(ir, [seen, is_better], |[seen, is_better]| {
            seen.like(0).unless(is_better, k).unless(seen.lt(k), seen + 1)
        });
        let start = [ConstantOp::int(ir, 0, Type::I1), value, IndexCastOp::emit(ir, Type::I32, seen), best[0], best[1]];
        let pushed = loops(ir, &[[first, end]], &start, |ir, slot, carried| {
            let (moving, best, here) = (&carried[1..3], &carried[3..], at(slot[0]));
            let resting = elements_at(ir, best, &here);
            let is_better = greater(ir, moving[0], resting[0]);
            let swaps = formula(ir, [carried[0], is_better, slot[0], seen], |[has_swapped, is_better, slot, seen]| {
                has_swapped | is_better | slot.eq(seen)
            });
            let [stay, go] = [(moving, &resting[..]), (&resting[..], moving)].map(|(these, those)| {
                izip!(these, those).map(|(a, b)| SelectOp::emit(ir, swaps, *a, *b)).collect_vec()
            });
            [swaps].into_iter().chain(go).chain(insert_at(ir, &stay, best, &here)).collect()
        });
        pushed[3..].into()
    })
}
