//! `linalg-decompose-ops`.

use std::ops::Range;

use itertools::Itertools;
use terrace::*;

use crate::arith::{AddFOp, ConstantOp, DivFOp, MaxNumFOp, SubFOp};
use crate::linalg::pack::Packing;
use crate::linalg::shaped::others;
use crate::linalg::structured::pick;
use crate::linalg::*;
use crate::memref::reshape::reassociation;
use crate::memref::{self, Mixed, Slice};
use crate::tensor::{self, CollapseShapeOp, EmptyOp, ExpandShapeOp, ExtractSliceOp, PadOp, cast_to, compute};

/// What an op has written: its result, or else the buffer.
fn written(ir: &Ir, op: Op) -> Value {
    op.results(ir).first().copied().unwrap_or(op.operand(ir, op.operand_count(ir) - 1))
}

/// The greatest element is subtracted first, so that no exponential overflows.
fn softmax(ir: &mut Ir, op: SoftmaxOp) -> Result<()> {
    let (input, along, element) = (op.input(ir), op.dimension(ir) as usize, op.input(ir).ty(ir).element());
    ensure!(ir, op, element.float_kind().is_some(), "can be computed only for floats");
    let mut sizes = tensor::sizes(ir, input);
    let (rank, _) = (sizes.len(), sizes.remove(along));
    let (each, row) = (AffineMap::identity(rank as u32), pick(rank, others(rank, &[along as i64])));
    let parallel = vec![IteratorType::Parallel; rank];
    let reduce = |ir: &mut Ir, input: Value, start: f64, combine: fn(&mut Ir, Value, Value) -> Value| {
        let (shape, dynamic) = Mixed::unzip(&sizes);
        let rows = match input.ty(ir).is_tensor() {
            true => EmptyOp::of_sizes(ir, &sizes, element),
            false => memref::AllocOp::emit(ir, Type::memref(&shape, element), &dynamic, &[]),
        };
        let (start, mut iterators) = (ConstantOp::float(ir, start, element), parallel.clone());
        iterators[along] = IteratorType::Reduction;
        let rows = FillOp::of(ir, &[start], rows).map(|fill| written(ir, *fill))?;
        let op = GenericOp::with_body(ir, [&[input], &[rows]], &[each, row], &iterators, |ir, it| {
            List::from_slice(&[combine(ir, it[0], it[1])])
        });
        Ok::<_, Error>(written(ir, *op))
    };
    let scale = |ir: &mut Ir, [input, rows, init]: [Value; 3], combine: fn(&mut Ir, Value, Value) -> Value| {
        let op = GenericOp::with_body(ir, [&[input, rows], &[init]], &[each, row, each], &parallel, |ir, it| {
            List::from_slice(&[combine(ir, it[0], it[1])])
        });
        if rows.ty(ir).is_memref() {
            memref::DeallocOp::create(ir, rows);
        }
        written(ir, *op)
    };
    let greatest = reduce(ir, input, f64::NEG_INFINITY, MaxNumFOp::emit)?;
    let powers = scale(ir, [input, greatest, op.output(ir)], |ir, element, greatest| {
        let difference = SubFOp::emit(ir, element, greatest);
        crate::math::ExpOp::emit(ir, difference)
    });
    let sums = reduce(ir, powers, 0.0, AddFOp::emit)?;
    let result = scale(ir, [powers, sums, powers], DivFOp::emit);
    ir.replace(op, &[result][..op.result_count(ir)]);
    Ok(())
}

/// The tensor between a plain and a packed one, in which each tile's dimension follows the one that counts tiles.
struct Split {
    /// For each of its dimensions, that of the packed tensor.
    packed: Vec<usize>,
    /// Its dimensions for each of the plain tensor.
    runs: Vec<Range<usize>>,
    sizes: Vec<Mixed>,
}

impl Split {
    fn of(ir: &mut Ir, op: Op, packed_tensor: Value) -> Split {
        let (packing, mut packed, mut runs) = (Packing::of(ir, op), Vec::new(), Vec::new());
        for dimension in 0..packing.order.len() {
            let start = packed.len();
            packed.extend(packing.order.iter().position(|it| *it == dimension));
            packed.extend(
                packing.tiles.iter().position(|(it, _)| *it == dimension).map(|tile| packing.order.len() + tile),
            );
            runs.push(start..packed.len());
        }
        Split { sizes: packed.iter().map(|at| tensor::size(ir, packed_tensor, *at)).collect(), packed, runs }
    }

    /// The sizes of the plain tensor, with whole tiles.
    fn padded_sizes(&self, ir: &mut Ir) -> Vec<Mixed> {
        let whole = |run: &Range<usize>| match self.sizes[run.clone()] {
            [count, tile] => compute(ir, [count, tile], |[count, tile]| [count * tile]),
            _ => self.sizes[run.start],
        };
        self.runs.iter().map(whole).collect()
    }

    fn padded_type(&self, element: Type) -> Type {
        let merged = |run: &Range<usize>| tensor::merged_size(&Mixed::unzip(&self.sizes[run.clone()]).0);
        Type::tensor(&self.runs.iter().map(merged).collect_vec(), element)
    }
}

fn pack(ir: &mut Ir, op: PackOp) {
    let (split, mut source) = (Split::of(ir, *op, op.dest(ir)), op.source(ir));
    let element = source.ty(ir).element();
    if let Some(padding) = op.padding_value(ir) {
        let (padded, own) = (split.padded_sizes(ir), tensor::sizes(ir, source));
        let high =
            padded.iter().zip(&own).map(|(padded, own)| compute(ir, [*padded, *own], |[a, b]| [a - b])).collect_vec();
        let ty = Type::tensor(&Mixed::unzip(&padded).0, element);
        source = PadOp::with_value(ir, ty, source, [&vec![Mixed::Static(0); high.len()], &high], padding);
    }
    let ((shape, dynamic), source) = (Mixed::unzip(&split.sizes), cast_to(ir, source, split.padded_type(element)));
    let tiles =
        ExpandShapeOp::emit(ir, Type::tensor(&shape, element), source, &reassociation(&split.runs), &dynamic, &shape);
    let permutation = (0..shape.len() as i64).sorted_by_key(|at| split.packed[*at as usize]).collect_vec();
    let packed = TransposeOp::of(ir, tiles, op.dest(ir), &permutation);
    ir.replace(op, &packed.results(ir));
}

fn unpack(ir: &mut Ir, op: UnPackOp) -> Result<()> {
    let (split, dest) = (Split::of(ir, *op, op.source(ir)), op.dest(ir));
    let (element, permutation) = (dest.ty(ir).element(), split.packed.iter().map(|at| *at as i64).collect_vec());
    let empty = EmptyOp::of_sizes(ir, &split.sizes, element);
    let tiles = TransposeOp::of(ir, op.source(ir), empty, &permutation).result(ir)[0];
    let padded = CollapseShapeOp::emit(ir, split.padded_type(element), tiles, &reassociation(&split.runs));
    let sizes = tensor::sizes(ir, dest);
    let plain = ExtractSliceOp::of_slice(ir, padded, &Slice::contiguous(&vec![Mixed::Static(0); sizes.len()], &sizes));
    let copy = CopyOp::of(ir, &[plain], dest)?;
    ir.replace(op, &copy.results(ir));
    Ok(())
}

impl Pass for LinalgDecomposeOps {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        for op in root.descendants(ir) {
            ir.stand_at(op);
            if let Some(op) = op.cast(ir) {
                softmax(ir, op)?;
            } else if let Some(op) = op.cast(ir) {
                pack(ir, op);
            } else if let Some(op) = op.cast(ir) {
                unpack(ir, op)?;
            }
        }
        Ok(())
    }
}
