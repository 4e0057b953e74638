//! `gather` and `scatter`.

use itertools::{Itertools, izip};
use terrace::*;

use super::build::*;
use super::scalar::clamped_index;
use super::{add, add_one, hlo, shape};
use crate::arith::{AddIOp, ConstantOp};
use crate::formula::formula;
use crate::linalg::IndexOp;
use crate::stablehlo::geometry::{Indexing, others, picked};
use crate::tensor::ExtractOp;

pub(super) fn patterns(set: &mut PatternSet) {
    add_one(set, gather);
    add(set, scatter);
}

impl Indexing {
    /// Where a part of the index for some place in the batch is, in indices of that rank.
    fn part_at<T: Copy>(&self, rank: usize, batch: &[T], part: T) -> List<T> {
        let mut indices = List::from_slice(batch);
        if rank > batch.len() {
            indices.insert(self.vector as usize, part);
        }
        indices
    }

    /// Where the slice for some place in the batch starts, in each dimension of the whole. `parts` are its index.
    fn starts(&self, ir: &mut Ir, rank: usize, batch: &[Value], parts: &[Value]) -> Vec<Value> {
        let mut starts = vec![ConstantOp::index(ir, 0); rank];
        for (whole, own) in self.batching[0].iter().zip(&self.batching[1]) {
            starts[*whole as usize] = batch[(own - i64::from(*own > self.vector)) as usize];
        }
        self.indexed.iter().zip(parts).for_each(|(at, part)| starts[*at as usize] = *part);
        starts
    }
}

fn gather(op: hlo::GatherOp, ir: &mut Ir) -> Value {
    let (whole, indices, ty, indexing) = (op.operand(ir), op.start_indices(ir), op.result(ir).ty(ir), op.indexing(ir));
    let (sizes, slice_sizes) = (shape(ir, whole), op.slice_sizes(ir));
    // A collapsed dimension may have slices of size 0, and the result elements all the same.
    if sizes.contains(&0) {
        return zeros(ir, ty);
    }
    let batch = others(shape(ir, op.result(ir)).len(), &[&indexing.window]);
    let part = |part| indexing.part_at(shape(ir, indices).len(), &counters(batch.clone()), AffineExpr::constant(part));
    let inputs = (0..indexing.indexed.len() as i64).map(|number| (indices, part(number))).collect_vec();
    map(ir, ty, &inputs, |ir, parts| {
        let room = indexing.indexed.iter().map(|at| sizes[*at as usize] - slice_sizes[*at as usize].max(1));
        let parts = parts.iter().zip(room).map(|(part, room)| clamped_index(ir, *part, 0, room)).collect_vec();
        let batch = batch.iter().map(|at| IndexOp::emit(ir, *at)).collect_vec();
        let mut place = indexing.starts(ir, sizes.len(), &batch, &parts);
        for (own, at) in indexing.window.iter().zip(indexing.spanned(sizes.len())) {
            let offset = IndexOp::emit(ir, *own);
            place[at as usize] = AddIOp::emit(ir, place[at as usize], offset);
        }
        ExtractOp::emit(ir, whole, &place)
    })
}

/// Each slice has a loop for every dimension of the whole, over just the part that is in range.
fn scatter(op: hlo::ScatterOp, ir: &mut Ir) -> List<Value> {
    let (indices, updates, indexing) = (op.scatter_indices(ir), op.updates(ir), op.indexing(ir));
    let (sizes, index_sizes) = (shape(ir, op.operand(ir, 0)), shape(ir, indices));
    let (spanned, mut extents) = (indexing.spanned(sizes.len()), vec![1; sizes.len()]);
    izip!(&spanned, picked(shape(ir, updates[0]), &indexing.window))
        .for_each(|(at, size)| extents[*at as usize] = size);
    let inits =
        izip!(op.inputs(ir), op.result_types(ir)).map(|(input, ty)| converted(ir, input, ty.element())).collect_vec();
    let batches = whole_ranges(ir, &picked(index_sizes, &indexing.batch(index_sizes.len())));
    loops(ir, &batches, &inits, |ir, batch, results| {
        let part = |(number, at): (i64, &i64)| {
            let number = ConstantOp::index(ir, number);
            let part = ExtractOp::emit(ir, indices, &indexing.part_at(index_sizes.len(), batch, number));
            clamped_index(ir, part, -extents[*at as usize], sizes[*at as usize])
        };
        let parts = (0..).zip(&indexing.indexed).map(part).collect_vec();
        let (starts, mut ranges) = (indexing.starts(ir, sizes.len(), batch, &parts), whole_ranges(ir, &extents));
        for at in indexing.indexed.iter().map(|at| *at as usize) {
            ranges[at] = [
                formula(ir, [starts[at]], |[start]| (start.like(0) - start).at_least(0)),
                formula(ir, [starts[at]], |[start]| (start.like(sizes[at]) - start).at_most(extents[at])),
            ];
        }
        loops(ir, &ranges, results, |ir, offsets, results| {
            let place = izip!(&starts, offsets).map(|(start, offset)| AddIOp::emit(ir, *start, *offset)).collect_vec();
            let mut elements = elements_at(ir, results, &place);
            elements.extend(elements_at(ir, &updates, &indexing.interleave(batch, &picked(offsets, &spanned))));
            let combined = apply(ir, op.update_computation(ir), &elements);
            insert_at(ir, &combined, results, &place)
        })
    })
}
