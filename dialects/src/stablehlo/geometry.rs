//! Shapes, windows and indexed slices, as both the verifiers and the lowering see them.

use itertools::{Itertools, izip};
use terrace::{Attr, Ir, List, Op, Value};

use super::*;

/// No size reaches this, as the spec's tensor constraint says.
const TOO_MANY: i128 = 1 << 48;

pub(super) fn shape(ir: &Ir, tensor: Value) -> &'static [i64] {
    tensor.ty(ir).shape().unwrap_or(&[])
}

/// The items at those places.
pub(super) fn picked<T: Copy>(items: &[T], places: &[i64]) -> List<T> {
    places.iter().map(|place| items[*place as usize]).collect()
}

/// The dimensions that are in none of the lists.
pub(super) fn others(rank: usize, lists: &[&[i64]]) -> List<i64> {
    (0..rank as i64).filter(|dimension| !lists.iter().any(|list| list.contains(dimension))).collect()
}

/// What is added to one dimension.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Padding {
    pub low: i64,
    pub high: i64,
    pub interior: i64,
}

impl Padding {
    pub const NONE: Padding = Padding { low: 0, high: 0, interior: 0 };

    /// The new size, which may be negative, unless something is out of range.
    pub fn applied_to(self, size: i64) -> Option<i64> {
        let [low, high, interior, size] = [self.low, self.high, self.interior, size].map(i128::from);
        let spread = size + (size - 1).max(0) * interior;
        let parts = [low, high, interior, spread, low + spread + high];
        (interior >= 0 && parts.iter().all(|part| part.abs() < TOO_MANY)).then_some(parts[4] as i64)
    }
}

impl PadOp {
    pub(super) fn paddings(self, ir: &Ir) -> List<Padding> {
        let lists = izip!(self.edge_padding_low(ir), self.edge_padding_high(ir), self.interior_padding(ir));
        lists.map(|(&low, &high, &interior)| Padding { low, high, interior }).collect()
    }
}

/// How a window slides along one dimension.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub size: i64,
    pub stride: i64,
    pub dilation: i64,
    pub padding: Padding,
}

impl Window {
    /// In how many places it fits.
    pub fn places(self, size: i64) -> Option<i64> {
        let extent = Padding { interior: self.dilation - 1, ..Padding::NONE }.applied_to(self.size)?;
        let padded = self.padding.applied_to(size)?;
        Some(if padded <= 0 || extent > padded { 0 } else { (padded - extent) / self.stride + 1 })
    }
}

/// A positive number for each dimension, which is 1 if the op lacks the attribute.
fn steps(ir: &Ir, op: Op, name: &str, rank: usize) -> Result<List<i64>, String> {
    let steps = op.attr(ir, name).and_then(Attr::as_dense_array).map_or_else(|| vec![1; rank].into(), List::from_slice);
    let is_whole = steps.len() == rank && steps.iter().all(|step| (1..TOO_MANY).contains(&i128::from(*step)));
    is_whole.then_some(steps).ok_or_else(|| format!("needs {rank} positive numbers below 2^48 in '{name}'"))
}

fn windows(ir: &Ir, op: Op, sizes: &[i64], [base, own]: [&str; 2]) -> Result<List<Window>, String> {
    let rank = sizes.len();
    let edges = match op.attr(ir, "padding").and_then(Attr::as_dense) {
        None => vec![(0, 0); rank],
        Some(pairs) if pairs.ty().shape() == Some(&[rank as i64, 2]) => {
            pairs.iter().filter_map(Attr::as_i64).tuples().collect()
        }
        Some(_) => return Err(format!("needs {rank} pairs in 'padding'")),
    };
    let [strides, base, own] = ["window_strides", base, own].map(|name| steps(ir, op, name, rank));
    let window = |(&size, stride, base, dilation, (low, high)): (&i64, i64, i64, i64, _)| Window {
        size,
        stride,
        dilation,
        padding: Padding { low, high, interior: base - 1 },
    };
    Ok(izip!(sizes, strides?, base?, own?, edges).map(window).collect())
}

impl ConvolutionOp {
    /// One for each spatial dimension.
    pub(super) fn windows(self, ir: &Ir) -> Result<List<Window>, String> {
        let sizes = picked(shape(ir, self.rhs(ir)), &self.dimension_numbers(ir).kernel()[2..]);
        windows(ir, *self, &sizes, ["lhs_dilation", "rhs_dilation"])
    }
}

impl ReduceWindowOp {
    pub(super) fn windows(self, ir: &Ir) -> Result<List<Window>, String> {
        let sizes = steps(ir, *self, "window_dimensions", shape(ir, self.operand(ir, 0)).len())?;
        windows(ir, *self, &sizes, ["base_dilations", "window_dilations"])
    }
}

impl SelectAndScatterOp {
    pub(super) fn windows(self, ir: &Ir) -> Result<List<Window>, String> {
        let sizes = steps(ir, *self, "window_dimensions", shape(ir, self.operand(ir)).len())?;
        windows(ir, *self, &sizes, ["", ""])
    }
}

/// What a gather and a scatter have in common. Each relates a *whole* tensor to a tensor of *slices*, through *indices*.
pub(super) struct Indexing {
    /// The dimensions of the slices that go along the whole.
    pub window: Vec<i64>,
    /// The dimensions of the whole that the slices leave out.
    pub collapsed: Vec<i64>,
    /// The dimensions of the whole and of the indices that go in step.
    pub batching: [Vec<i64>; 2],
    /// The dimension of the whole for each part of an index.
    pub indexed: Vec<i64>,
    /// The dimension of the indices that has those parts, or their rank if there is just one.
    pub vector: i64,
}

impl Indexing {
    /// The dimension of the whole for each of `window`.
    pub fn spanned(&self, rank: usize) -> List<i64> {
        others(rank, &[&self.collapsed, &self.batching[0]])
    }

    /// The dimensions of the indices that the slices have too.
    pub fn batch(&self, rank: usize) -> List<i64> {
        others(rank, &[&[self.vector]])
    }

    /// Something for each dimension of the slices, from those for the batch and those for the window.
    pub fn interleave<T: Copy>(&self, batch: &[T], window: &[T]) -> List<T> {
        let mut all = List::from_slice(batch);
        self.window.iter().zip(window).for_each(|(dimension, item)| all.insert(*dimension as usize, *item));
        all
    }
}

impl GatherOp {
    pub(super) fn indexing(self, ir: &Ir) -> Indexing {
        let numbers = self.dimension_numbers(ir);
        Indexing {
            window: numbers.offset_dims().to_vec(),
            collapsed: numbers.collapsed_slice_dims().to_vec(),
            batching: [numbers.operand_batching_dims().to_vec(), numbers.start_indices_batching_dims().to_vec()],
            indexed: numbers.start_index_map().to_vec(),
            vector: numbers.index_vector_dim(),
        }
    }
}

impl ScatterOp {
    pub(super) fn indexing(self, ir: &Ir) -> Indexing {
        let numbers = self.scatter_dimension_numbers(ir);
        Indexing {
            window: numbers.update_window_dims().to_vec(),
            collapsed: numbers.inserted_window_dims().to_vec(),
            batching: [numbers.input_batching_dims().to_vec(), numbers.scatter_indices_batching_dims().to_vec()],
            indexed: numbers.scatter_dims_to_operand_dims().to_vec(),
            vector: numbers.index_vector_dim(),
        }
    }
}
