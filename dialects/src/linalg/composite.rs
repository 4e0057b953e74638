//! The shapes of `linalg.softmax` and of Winograd's transforms.

use terrace::*;

use super::*;
use crate::memref::mixed::product;

impl Verify for SoftmaxOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (input, output) = (self.input(ir).ty(ir), self.output(ir).ty(ir));
        let fits = input.has_compatible_shape(output)
            && input.rank() == output.rank()
            && input.is_tensor() == output.is_tensor();
        ensure!(ir, self, fits && !input.is_vector(), "cannot write the softmax of '{input}' to '{output}'");
        ensure!(
            ir,
            self,
            Some(self.dimension(ir) as usize) < input.rank(),
            "names a dimension that '{input}' does not have"
        );
        Ok(())
    }
}

impl WinogradConv2DFmr {
    /// The sizes of an output tile, of the filter, and of an input tile.
    fn sizes(self) -> [i64; 3] {
        let (tile, filter) = match self {
            Self::Tile2Filter3 => (2, 3),
            Self::Tile4Filter3 => (4, 3),
            Self::Tile2Filter5 => (2, 5),
        };
        [tile, filter, tile + filter - 1]
    }
}

fn shapes(ir: &Ir, op: Op) -> [&'static [i64]; 2] {
    [0, 1].map(|index| op.operand(ir, index).ty(ir).shape().unwrap_or(&[]))
}

fn verify_output(ir: &Ir, op: Op, shape: &[i64]) -> Result<()> {
    let output = op.operand(ir, 1).ty(ir);
    let expected = Type::tensor(shape, output.element());
    ensure!(ir, op, output.has_compatible_shape(expected), "must write to '{expected}', not '{output}'");
    Ok(())
}

// An axis of size 1 is not transformed.

impl Verify for WinogradFilterTransformOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ([_, size, alpha], [filter, _]) = (self.fmr(ir).sizes(), shapes(ir, *self));
        let fits = filter[1..3].iter().all(|axis| [1, size].contains(axis)) && filter[1..3] != [1, 1];
        ensure!(ir, self, fits, "needs a filter whose height and width are {size}, or one of them 1");
        let [height, width] = [1, 2].map(|axis| if filter[axis] == 1 { 1 } else { alpha });
        verify_output(ir, *self, &[height, width, filter[3], filter[0]])
    }
}

impl Verify for WinogradInputTransformOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ([tile, filter, alpha], [input, output]) = (self.fmr(ir).sizes(), shapes(ir, *self));
        let [height, width] = [0, 1].map(|axis| match input[axis + 1] {
            size if output[axis] == 1 => [1, size],
            DYNAMIC => [alpha, DYNAMIC],
            size => [alpha, (size - (filter - 1)).max(0) / tile],
        });
        verify_output(ir, *self, &[height[0], width[0], height[1], width[1], input[0], input[3]])
    }
}

impl Verify for WinogradOutputTransformOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ([tile, _, alpha], [value, _]) = (self.fmr(ir).sizes(), shapes(ir, *self));
        let fits = value[..2].iter().all(|axis| [1, alpha, DYNAMIC].contains(axis));
        ensure!(ir, self, fits, "needs tiles whose height and width are {alpha} or 1");
        let scale = |axis: usize| if value[axis] == alpha { tile } else { value[axis] };
        let [height, width] = [0, 1].map(|axis| product(scale(axis), value[axis + 2]));
        verify_output(ir, *self, &[value[4], height, width, value[5]])
    }
}
