//! What is made of a filled tensor is full of the same value.

use itertools::Itertools;
use terrace::*;

use crate::linalg::*;
use crate::memref::{Mixed, Slice};
use crate::tensor::{
    self, CollapseShapeOp, ConcatOp, EmptyOp, ExpandShapeOp, ExtractOp, InsertSliceOp, PadOp, compute,
};

pub(super) fn patterns(set: &mut PatternSet) {
    set.add(extract_filled).add(pad_filled).add(insert_padded).add(concat_filled).add(pack_filled).add(copy_filled);
    set.add(reshape_filled::<CollapseShapeOp>).add(reshape_filled::<ExpandShapeOp>).add(transpose_filled);
}

/// The value that a tensor is filled with, and what was filled.
fn filling(ir: &Ir, tensor: Value) -> Option<(Value, Value)> {
    tensor.defined_by::<FillOp>(ir).map(|fill| (fill.operand(ir, 0), fill.operand(ir, 1)))
}

fn replace_by_fill(ir: &mut Ir, op: Op, value: Value, init: Value) -> Option<()> {
    let fill = FillOp::of(ir, &[value], init).ok()?;
    tensor::sharpen::replace_with_cast(ir, op, fill.result(ir, 0))
}

fn extract_filled(op: ExtractOp, ir: &mut Ir) -> Option<()> {
    filling(ir, op.tensor(ir)).map(|(value, _)| ir.replace(op, &[value]))
}

/// The fill comes after the op, which then works on what was filled.
fn fill_afterwards(ir: &mut Ir, op: Op, value: Value, inits: &[Value]) -> Option<()> {
    let mut state = OpState::like(ir, op);
    state.operands[..inits.len()].copy_from_slice(inits);
    let init = ir.insert(state).result(ir, 0);
    replace_by_fill(ir, op, value, init)
}

fn reshape_filled<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let (value, init) = filling(ir, op.op().operand(ir, 0))?;
    fill_afterwards(ir, op.op(), value, &[init])
}

fn concat_filled(op: ConcatOp, ir: &mut Ir) -> Option<()> {
    let (values, inits): (List<Value>, List<Value>) =
        op.iter_operands(ir).map(|input| filling(ir, input)).collect::<Option<_>>()?;
    fill_afterwards(ir, *op, values.into_iter().all_equal_value().ok()?, &inits)
}

fn pad_filled(op: PadOp, ir: &mut Ir) -> Option<()> {
    let (value, init) =
        filling(ir, op.source(ir)).filter(|(value, _)| Some(*value) == op.uniform_value(ir) && !op.nofold(ir))?;
    let ([low, high], ty) = (op.border(ir), op.result(ir).ty(ir));
    let total = |at: usize| {
        let size = tensor::size(ir, init, at);
        compute(ir, [low[at], size, high[at]], |[a, b, c]| [a + b + c]).to_value(ir)
    };
    let sizes = ty.shape()?.iter().positions(|size| *size == DYNAMIC).map(total).collect_vec();
    let empty = EmptyOp::emit(ir, ty, &sizes);
    replace_by_fill(ir, *op, value, empty)
}

/// A border need not be inserted where the tensor still has its value.
fn insert_padded(op: InsertSliceOp, ir: &mut Ir) -> Option<()> {
    let (pad, slice) = (op.source(ir).defined_by::<PadOp>(ir)?, op.slice(ir));
    let ([low, high], mut dest) = (pad.border(ir), op.dest(ir));
    while let Some(earlier) =
        dest.defined_by::<InsertSliceOp>(ir).filter(|earlier| earlier.slice(ir).is_apart_from(&slice))
    {
        dest = earlier.dest(ir);
    }
    let only_grows = low.iter().chain(&high).all(|size| !matches!(size, Mixed::Static(..0)));
    (low.len() == slice.sizes.len() && only_grows && filling(ir, dest)?.0 == pad.uniform_value(ir)?).then_some(())?;
    let offset = |at: usize| {
        compute(ir, [slice.offsets[at], low[at], slice.strides[at]], |[offset, low, stride]| [offset + low * stride])
    };
    let offsets = (0..low.len()).map(offset).collect();
    let slice = Slice { offsets, sizes: tensor::sizes(ir, pad.source(ir)), strides: slice.strides };
    let new = InsertSliceOp::of_slice(ir, pad.source(ir), op.dest(ir), &slice);
    ir.replace(op, &[new]);
    Some(())
}

fn pack_filled(op: PackOp, ir: &mut Ir) -> Option<()> {
    let (value, _) = filling(ir, op.source(ir))?;
    op.padding_value(ir).is_none_or(|padding| padding == value).then(|| replace_by_fill(ir, *op, value, op.dest(ir)))?
}

fn copy_filled(op: CopyOp, ir: &mut Ir) -> Option<()> {
    let init = op.operand(ir, 1);
    match filling(ir, op.operand(ir, 0)) {
        Some((value, _)) if value.ty(ir) == init.ty(ir).element() => replace_by_fill(ir, *op, value, init),
        _ => filling(ir, init).map(|(_, unfilled)| op.set_operand(ir, 1, unfilled)),
    }
}

fn transpose_filled(op: TransposeOp, ir: &mut Ir) -> Option<()> {
    replace_by_fill(ir, *op, filling(ir, op.input(ir))?.0, op.init(ir))
}
