//! `dot_general` and `convolution`.

use super::*;
use crate::stablehlo::geometry::{others, picked};

impl Verify for DotGeneralOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let numbers = self.dot_dimension_numbers(ir);
        // The sizes of the batch, the contracted and the other dimensions.
        let sizes = |tensor: Value, batch: &[i64], contracted: &[i64]| {
            dimensions_of(ir, *self, "'batching_dims' and 'contracting_dims'", &[batch, contracted].concat(), tensor)?;
            let all = shape(ir, tensor);
            Ok([batch, contracted, &others(all.len(), &[batch, contracted])].map(|list| picked(all, list)))
        };
        let lhs = sizes(self.lhs(ir), &numbers.lhs_batching_dimensions(), &numbers.lhs_contracting_dimensions())?;
        let rhs = sizes(self.rhs(ir), &numbers.rhs_batching_dimensions(), &numbers.rhs_contracting_dimensions())?;
        for (what, left, right) in [("batch", &lhs[0], &rhs[0]), ("contracting", &lhs[1], &rhs[1])] {
            ensure!(
                ir,
                self,
                left == right,
                "has {what} dimensions of sizes {left:?} on the left, but {right:?} on the right"
            );
        }
        gives(ir, *self, &[&lhs[0][..], &lhs[2], &rhs[2]].concat(), &[element(ir, self.result(ir))])
    }
}

impl VerifyData for ConvDimensionsAttr {
    fn verify(self) -> Result<(), String> {
        let rank = self.input().len().max(2) as i64;
        let is_layout = |list: &[i64]| list.iter().copied().sorted().eq(0..rank);
        let are_layouts = is_layout(&self.input()) && is_layout(&self.kernel()) && is_layout(&self.output());
        are_layouts.then_some(()).ok_or_else(|| "the three layouts must name the same dimensions, each once".into())
    }
}

impl Verify for ConvolutionOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (numbers, op) = (self.dimension_numbers(ir), *self);
        for tensor in [self.lhs(ir), self.rhs(ir), self.result(ir)] {
            one_for_each(ir, op, "an entry of 'dim_numbers'", &[numbers.input().len()], tensor)?;
        }
        let input = picked(shape(ir, self.lhs(ir)), &numbers.input());
        let kernel = picked(shape(ir, self.rhs(ir)), &numbers.kernel());
        let is_whole = self.window_reversal(ir).is_none_or(|flags| flags.len() == input.len() - 2);
        ensure!(ir, op, is_whole, "needs {} booleans in 'window_reversal'", input.len() - 2);

        let [by_feature, by_batch] = [self.feature_group_count(ir), self.batch_group_count(ir)];
        ensure!(ir, op, by_feature == 1 || by_batch == 1, "cannot have groups of both features and batches");
        for (what, size, groups) in [
            ("a batch", input[0], by_batch),
            ("input features", input[1], by_feature),
            ("output features", kernel[0], by_feature * by_batch),
        ] {
            ensure!(ir, op, size % groups == 0, "cannot divide {what} of size {size} into {groups} groups");
        }
        let features = input[1] / by_feature;
        ensure!(ir, op, kernel[1] == features, "needs a kernel with {features} input features, not {}", kernel[1]);

        let sizes = [input[0] / by_batch, kernel[0]].into_iter().chain(places(ir, op, self.windows(ir), &input[2..])?);
        let sizes = numbers.output().to_vec().into_iter().zip(sizes).sorted().map(|(_, size)| size).collect_vec();
        gives(ir, op, &sizes, &[element(ir, self.result(ir))])
    }
}
