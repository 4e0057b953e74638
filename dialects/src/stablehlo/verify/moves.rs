//! The ops that make or move elements.

use std::cmp::Ordering;

use itertools::izip;

use super::*;
use crate::stablehlo::geometry::picked;

impl Verify for IotaOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        dimensions_of(ir, *self, "'dim'", &[self.iota_dimension(ir)], self.result(ir))
    }
}

impl Verify for BitcastConvertOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (operand, new) = (self.operand(ir), element(ir, self.result(ir)));
        let [from, to] = [element(ir, operand), new].map(|ty| i64::from(ty.bit_width().unwrap_or(1)));
        let mut sizes = shape(ir, operand).to_vec();
        match from.cmp(&to) {
            Ordering::Equal => {}
            Ordering::Greater => sizes.push(from / to),
            Ordering::Less => {
                ensure!(ir, self, sizes.pop() == Some(to / from), "needs a last dimension of {}", to / from)
            }
        }
        gives(ir, *self, &sizes, &[new])
    }
}

impl Verify for BroadcastInDimOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (operand, result, dimensions) = (self.operand(ir), self.result(ir), self.broadcast_dimensions(ir));
        one_for_each(ir, *self, "an entry of 'dims'", &[dimensions.len()], operand)?;
        dimensions_of(ir, *self, "'dims'", dimensions, result)?;
        for (dimension, &from, to) in izip!(0.., shape(ir, operand), picked(shape(ir, result), dimensions)) {
            ensure!(ir, self, from == 1 || from == to, "cannot broadcast dimension {dimension} from {from} to {to}");
        }
        Ok(())
    }
}

impl Verify for TransposeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (operand, permutation) = (self.operand(ir), self.permutation(ir));
        one_for_each(ir, *self, "an entry of 'dims'", &[permutation.len()], operand)?;
        dimensions_of(ir, *self, "'dims'", permutation, operand)?;
        gives(ir, *self, &picked(shape(ir, operand), permutation), &[element(ir, operand)])
    }
}

impl Verify for ReverseOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        dimensions_of(ir, *self, "'dims'", self.dimensions(ir), self.operand(ir))
    }
}

impl Verify for SliceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (operand, lists) = (self.operand(ir), [self.start_indices(ir), self.limit_indices(ir), self.strides(ir)]);
        one_for_each(ir, *self, "a range", &lists.map(<[i64]>::len), operand)?;
        let mut sizes = Vec::new();
        for (&start, &limit, &stride, &size) in izip!(lists[0], lists[1], lists[2], shape(ir, operand)) {
            let fits = 0 <= start && start <= limit && limit <= size && stride > 0;
            ensure!(ir, self, fits, "cannot take {start}:{limit}:{stride} of a dimension of size {size}");
            sizes.push(num_integer::div_ceil(limit - start, stride));
        }
        gives(ir, *self, &sizes, &[element(ir, operand)])
    }
}

pub(super) fn fits_in(ir: &Ir, op: Op, sizes: &[i64], tensor: Value) -> Result<()> {
    let whole = shape(ir, tensor);
    let fits = sizes.len() == whole.len() && sizes.iter().zip(whole).all(|(size, most)| (0..=*most).contains(size));
    ensure!(ir, op, fits, "has a slice of sizes {sizes:?}, which does not fit in '{}'", tensor.ty(ir));
    Ok(())
}

fn verify_starts(ir: &Ir, op: Op, starts: &[Value], tensor: Value) -> Result<()> {
    ensure!(ir, op, types_of(ir, starts).iter().all_equal(), "needs start indices of one type");
    one_for_each(ir, op, "a start index", &[starts.len()], tensor)
}

impl Verify for DynamicSliceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_starts(ir, *self, &self.start_indices(ir), self.operand(ir))?;
        fits_in(ir, *self, self.slice_sizes(ir), self.operand(ir))?;
        gives(ir, *self, self.slice_sizes(ir), &[element(ir, self.operand(ir))])
    }
}

impl Verify for DynamicUpdateSliceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_starts(ir, *self, &self.start_indices(ir), self.operand(ir))?;
        fits_in(ir, *self, shape(ir, self.update(ir)), self.operand(ir))
    }
}

impl Verify for PadOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (operand, lists) =
            (self.operand(ir), [self.edge_padding_low(ir), self.edge_padding_high(ir), self.interior_padding(ir)]);
        one_for_each(ir, *self, "a low, high and interior padding", &lists.map(<[i64]>::len), operand)?;
        ensure!(ir, self, lists[2].iter().all(|interior| *interior >= 0), "cannot have negative interior padding");
        let sizes = self.paddings(ir).into_iter().zip(shape(ir, operand));
        let sizes = sizes.map(|(padding, size)| padding.applied_to(*size).filter(|size| *size >= 0));
        let sizes: Option<List<i64>> = sizes.collect();
        let sizes = sizes.ok_or_else(|| self.error(ir, "gives a size that is negative, or 2^48 or more"))?;
        gives(ir, *self, &sizes, &[element(ir, operand)])
    }
}

impl Verify for ConcatenateOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (inputs, along) = (self.inputs(ir), self.dimension(ir) as usize);
        ensure!(ir, self, !inputs.is_empty(), "needs at least one input");
        inputs.iter().try_for_each(|input| dimensions_of(ir, *self, "'dim'", &[along as i64], *input))?;
        let with_size =
            |input: Value, size| [&shape(ir, input)[..along], &[size], &shape(ir, input)[along + 1..]].concat();
        let agree = inputs.iter().map(|input| with_size(*input, 0)).all_equal();
        ensure!(ir, self, agree, "needs inputs that differ only in dimension {along}");
        let total = inputs.iter().map(|input| shape(ir, *input)[along]).fold(0, i64::saturating_add);
        gives(ir, *self, &with_size(inputs[0], total), &[element(ir, inputs[0])])
    }
}
