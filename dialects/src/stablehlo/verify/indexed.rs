//! `gather` and `scatter`.

use super::moves::fits_in;
use super::regions::{common_shape, verify_combiner};
use super::*;
use crate::stablehlo::geometry::{Indexing, picked};

/// Gives the sizes of the batch.
fn verify_indexing(ir: &Ir, op: Op, indexing: &Indexing, [whole, indices, slices]: [Value; 3]) -> Result<List<i64>> {
    let Indexing { window, collapsed, batching, indexed, vector } = indexing;
    let (sizes, index_sizes) = (shape(ir, whole), shape(ir, indices));
    let is_there = (0..=index_sizes.len() as i64).contains(vector);
    ensure!(ir, op, is_there, "needs an 'index_vector_dim' from 0 to the rank of '{}'", indices.ty(ir));
    dimensions_of(ir, op, "the window", window, slices)?;
    dimensions_of(ir, op, "the collapsed and batching dimensions", &[&collapsed[..], &batching[0]].concat(), whole)?;
    dimensions_of(ir, op, "the indexed and batching dimensions", &[&indexed[..], &batching[0]].concat(), whole)?;
    dimensions_of(ir, op, "the batching dimensions", &batching[1], indices)?;
    let are_sorted = window.is_sorted() && collapsed.is_sorted() && batching[0].is_sorted();
    ensure!(ir, op, are_sorted, "needs its window, collapsed and batching dimensions in rising order");
    ensure!(ir, op, !batching[1].contains(vector), "cannot batch along 'index_vector_dim'");

    let [left, right] = [picked(sizes, &batching[0]), picked(index_sizes, &batching[1])];
    ensure!(
        ir,
        op,
        left == right,
        "has batching dimensions of sizes {left:?} in the operand, but {right:?} in the indices"
    );
    let parts = index_sizes.get(*vector as usize).copied().unwrap_or(1);
    ensure!(ir, op, parts == indexed.len() as i64, "has indices of {parts} parts, but maps {}", indexed.len());
    let (spanned, batch) =
        (indexing.spanned(sizes.len()).len(), picked(index_sizes, &indexing.batch(index_sizes.len())));
    ensure!(ir, op, window.len() == spanned, "needs a window of {spanned} dimensions, not {}", window.len());
    let rank = batch.len() + spanned;
    ensure!(
        ir,
        op,
        shape(ir, slices).len() == rank,
        "needs its slices in a tensor of rank {rank}, not '{}'",
        slices.ty(ir)
    );
    Ok(batch)
}

impl Verify for GatherOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (operand, indexing, sizes) = (self.operand(ir), self.indexing(ir), self.slice_sizes(ir));
        let batch = verify_indexing(ir, *self, &indexing, [operand, self.start_indices(ir), self.result(ir)])?;
        fits_in(ir, *self, sizes, operand)?;
        let are_flat = indexing.collapsed.iter().chain(&indexing.batching[0]).all(|at| sizes[*at as usize] <= 1);
        ensure!(ir, self, are_flat, "needs a slice size of at most 1 in each collapsed or batching dimension");
        let window = picked(sizes, &indexing.spanned(sizes.len()));
        gives(ir, *self, &indexing.interleave(&batch, &window), &[element(ir, operand)])
    }
}

impl VerifyRegions for ScatterOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let (inputs, updates, indexing) = (self.inputs(ir), self.updates(ir), self.indexing(ir));
        let (sizes, given) = (common_shape(ir, *self, &inputs)?, common_shape(ir, *self, &updates)?);
        let batch = verify_indexing(ir, *self, &indexing, [inputs[0], self.scatter_indices(ir), updates[0]])?;
        let window = picked(given, &indexing.window);
        let wanted = indexing.interleave(&batch, &window);
        ensure!(ir, self, wanted[..] == *given, "needs updates of sizes {wanted:?}, not {given:?}");
        let fits = window.iter().zip(picked(sizes, &indexing.spanned(sizes.len()))).all(|(size, most)| *size <= most);
        ensure!(ir, self, fits, "has a window of sizes {window:?}, which does not fit in '{}'", inputs[0].ty(ir));
        gives(ir, *self, sizes, &verify_combiner(ir, *self, 0, [&inputs, &updates])?)
    }
}
