//! `dot_general` and `convolution`: each is one nest that multiplies and adds.

use itertools::Itertools;
use terrace::*;

use super::build::*;
use super::moves::{padded, reshaped, reversed};
use super::{add_one, hlo, scalar, shape};
use crate::arith::{AddFOp, FastMathFlags, MulFOp};
use crate::stablehlo::geometry::{Padding, others};

pub(super) fn patterns(set: &mut PatternSet) {
    add_one(set, dot);
    add_one(set, convolution);
}

/// The type of the products and the sums. A float of 16 bits would soon stop growing.
fn accumulator(ir: &Ir, op: Op) -> Type {
    let asked = op.attr(ir, "algorithm").and_then(Attr::cast::<hlo::DotAlgorithmAttr>).map(|it| it.accumulation_type());
    let types =
        op.operand_types(ir).into_iter().chain(op.result_types(ir)).map(Type::element).chain(asked).collect_vec();
    match op.result(ir, 0).ty(ir).element() {
        _ if types.contains(&Type::F64) => Type::F64,
        _ if types.iter().any(|ty| ty.float_kind().is_some()) => Type::F32,
        integer => integer,
    }
}

fn multiply_add(ir: &mut Ir, elements: &[Value]) -> List<Value> {
    let (&[lhs, rhs, sum], flags) = (elements, FastMathFlags::REASSOC | FastMathFlags::CONTRACT) else {
        unreachable!()
    };
    List::from_slice(&[if sum.ty(ir).float_kind().is_some() {
        let product = MulFOp::builder().lhs(lhs).rhs(rhs).fastmath(flags).build(ir).result(ir);
        AddFOp::builder().lhs(sum).rhs(product).fastmath(flags).build(ir).result(ir)
    } else {
        let product = hlo::MulOp::emit(ir, lhs, rhs);
        hlo::AddOp::emit(ir, sum, product)
    }])
}

/// The first loops are those of the result.
fn contract(ir: &mut Ir, loops: usize, inputs: [Indexed; 2], sizes: &[i64]) -> Value {
    let init = zeros(ir, Type::tensor(sizes, inputs[0].0.ty(ir).element()));
    generic(ir, loops, &inputs, (&[init], &first_counters(sizes.len())), multiply_add)[0]
}

fn dot(op: hlo::DotGeneralOp, ir: &mut Ir) -> Value {
    let (numbers, result, element) = (op.dot_dimension_numbers(ir), op.result(ir), accumulator(ir, *op));
    let (sizes, batches) = (shape(ir, result), numbers.lhs_batching_dimensions().len() as i64);
    let (lhs, rhs, mut free_counters) = (op.lhs(ir), op.rhs(ir), batches..);
    let mut access = |tensor: Value, batch: &[i64], contracted: &[i64]| {
        let free = others(shape(ir, tensor).len(), &[batch, contracted]);
        let pairs = (batch.iter().zip(0..).chain(contracted.iter().zip(sizes.len() as i64..)))
            .chain(free.iter().zip(&mut free_counters));
        (converted(ir, tensor, element), counters(pairs.sorted().map(|(_, counter)| counter)))
    };
    let lhs = access(lhs, &numbers.lhs_batching_dimensions(), &numbers.lhs_contracting_dimensions());
    let rhs = access(rhs, &numbers.rhs_batching_dimensions(), &numbers.rhs_contracting_dimensions());
    let sums = contract(ir, sizes.len() + numbers.lhs_contracting_dimensions().len(), [lhs, rhs], sizes);
    converted(ir, sums, result.ty(ir).element())
}

/// The sizes, with one dimension cut into that many groups.
fn split(sizes: &[i64], at: usize, groups: i64) -> Vec<i64> {
    [&sizes[..at], &[groups, sizes[at] / groups], &sizes[at + 1..]].concat()
}

fn convolution(op: hlo::ConvolutionOp, ir: &mut Ir) -> Value {
    let (numbers, result, element) = (op.dimension_numbers(ir), op.result(ir), accumulator(ir, *op));
    if op.operand_types(ir).iter().any(|ty| ty.element_count() == Some(0)) {
        return zeros(ir, result.ty(ir));
    }
    let [input, kernel, output] = [numbers.input(), numbers.kernel(), numbers.output()]
        .map(|layout| layout.iter().map(|at| *at as usize).collect_vec());
    let (rank, windows) = (input.len(), op.windows(ir).unwrap_or_default());
    let [by_feature, by_batch] = [op.feature_group_count(ir), op.batch_group_count(ir)];
    let groups = by_feature * by_batch;

    // The loops are the result's, with one for the group before its features; then the window's; then the input features.
    let mut sizes = shape(ir, result).to_vec();
    let outer = |at: usize| counter((at + usize::from(groups > 1 && at >= output[1])) as i64);
    let inner = |at: usize| counter((rank + usize::from(groups > 1) + at) as i64);
    let (mut lhs_indices, mut rhs_indices, mut paddings) =
        (first_counters(rank), first_counters(rank), vec![Padding::NONE; rank]);
    (lhs_indices[input[0]], lhs_indices[input[1]]) = (outer(output[0]), inner(rank - 2));
    (rhs_indices[kernel[0]], rhs_indices[kernel[1]]) = (outer(output[1]), inner(rank - 2));
    for (axis, window) in windows.iter().enumerate() {
        lhs_indices[input[axis + 2]] = outer(output[axis + 2]) * window.stride + inner(axis) * window.dilation;
        (rhs_indices[kernel[axis + 2]], paddings[input[axis + 2]]) = (inner(axis), window.padding);
    }

    let [lhs, rhs] = [op.lhs(ir), op.rhs(ir)].map(|operand| converted(ir, operand, element));
    let backwards = op.window_reversal(ir).unwrap_or(&[]).iter().zip(&kernel[2..]).filter(|(flag, _)| **flag != 0);
    let (backwards, zero) = (backwards.map(|(_, at)| *at as i64).collect_vec(), scalar::constant(ir, 0, element));
    let mut inputs = [(padded(ir, lhs, &paddings, zero), lhs_indices), (reversed(ir, rhs, &backwards), rhs_indices)];
    if groups > 1 {
        for ((tensor, indices), at) in inputs.iter_mut().zip([input[usize::from(by_feature > 1)], kernel[0]]) {
            *tensor = reshaped(ir, *tensor, &split(shape(ir, *tensor), at, groups));
            indices.insert(at, counter(output[1] as i64));
        }
        sizes = split(&sizes, output[1], groups);
    }
    let sums = contract(ir, sizes.len() + rank - 1, inputs, &sizes);
    let sums = reshaped(ir, sums, shape(ir, result));
    converted(ir, sums, result.ty(ir).element())
}
