//! The ops that make or move elements.

use std::cmp::Ordering;

use itertools::{Itertools, izip};
use num_integer::div_ceil;
use terrace::*;

use super::build::*;
use super::{add_one, hlo, scalar, shape};
use crate::arith::{self, ConstantOp};
use crate::bufferization::AllocTensorOp;
use crate::formula::formula;
use crate::linalg::IndexOp;
use crate::memref::{Mixed, Slice};
use crate::stablehlo::geometry::Padding;
use crate::tensor::{CollapseShapeOp, ExpandShapeOp, ExtractSliceOp, InsertSliceOp};

/// A tensor may be cut into very many slices, and each looks at its users.
const MOST_USERS: usize = 64;

pub(super) fn patterns(set: &mut PatternSet) {
    add_one(set, constant);
    add_one(set, iota);
    add_one(set, bitcast);
    add_one(set, broadcast);
    add_one(set, transpose);
    add_one(set, |op: hlo::ReverseOp, ir| reversed(ir, op.operand(ir), op.dimensions(ir)));
    add_one(set, |op: hlo::ReshapeOp, ir| reshaped(ir, op.operand(ir), shape(ir, op.result(ir))));
    add_one(set, slice);
    add_one(set, dynamic_slice);
    add_one(set, dynamic_update_slice);
    add_one(set, |op: hlo::PadOp, ir| {
        let value = element(ir, op.padding_value(ir));
        padded(ir, op.operand(ir), &op.paddings(ir), value)
    });
}

fn constant(op: hlo::ConstantOp, ir: &mut Ir) -> Value {
    let Some(splat) = op.value(ir).as_dense().filter(|dense| dense.is_splat()) else {
        return ConstantOp::emit(ir, op.value(ir));
    };
    let scalar = ConstantOp::emit(ir, splat.get(0));
    fill(ir, shape(ir, op.result(ir)), scalar)
}

fn iota(op: hlo::IotaOp, ir: &mut Ir) -> Value {
    let (ty, along) = (op.result(ir).ty(ir), op.iota_dimension(ir));
    let integer = if shape(ir, op.result(ir))[along as usize] <= i32::MAX.into() { Type::I32 } else { Type::I64 };
    map(ir, ty, &[], |ir, _| {
        let index = IndexOp::emit(ir, along);
        let number = arith::IndexCastOp::emit(ir, integer, index);
        scalar::convert(ir, number, ty.element())
    })
}

fn bitcast(op: hlo::BitcastConvertOp, ir: &mut Ir) -> Value {
    let (operand, ty) = (op.operand(ir), op.result(ir).ty(ir));
    let ([from, to], rank) = ([operand, op.result(ir)].map(|it| scalar::width(ir, it)), shape(ir, operand).len());
    let [old, new] = [from, to].map(|width| Type::integer(width as u32));
    let part = |part| (operand, first_counters(rank - 1).into_iter().chain([AffineExpr::constant(part)]).collect());
    let inputs = if from < to { (0..to / from).map(part).collect() } else { vec![(operand, first_counters(rank))] };
    map(ir, ty, &inputs, |ir, parts| {
        let parts = parts.iter().map(|part| scalar::reinterpret(ir, *part, old)).collect_vec();
        let bits = match from.cmp(&to) {
            Ordering::Equal => parts[0],
            Ordering::Greater => {
                let place = IndexOp::emit(ir, rank as i64);
                formula(ir, [parts[0], place], |[whole, place]| {
                    (whole >> (place.cast(old, arith::IndexCastOp::emit) * to)).cast(new, arith::TruncIOp::emit)
                })
            }
            Ordering::Less => parts.iter().rev().fold(scalar::constant(ir, 0, new), |higher, part| {
                formula(ir, [higher, *part], |[higher, part]| (higher << from) | part.cast(new, arith::ExtUIOp::emit))
            }),
        };
        scalar::reinterpret(ir, bits, ty.element())
    })
}

fn copy(ir: &mut Ir, ty: Type, source: Indexed) -> Value {
    map(ir, ty, &[source], |_, elements| elements[0])
}

fn broadcast(op: hlo::BroadcastInDimOp, ir: &mut Ir) -> Value {
    let (operand, sizes, dimensions) = (op.operand(ir), shape(ir, op.result(ir)), op.broadcast_dimensions(ir));
    if let Some(scalar) = uniform(ir, operand) {
        return fill(ir, sizes, scalar);
    }
    // Without the dimensions that grow from 1, each index is just a counter.
    let is_kept = |(size, dimension): &(&i64, &i64)| **size == sizes[**dimension as usize];
    let (kept, dimensions): (List<i64>, List<i64>) =
        shape(ir, operand).iter().zip(dimensions).filter(is_kept).map(|(a, b)| (*a, *b)).unzip();
    let source = reshaped(ir, operand, &kept);
    copy(ir, op.result(ir).ty(ir), (source, counters(dimensions)))
}

fn transpose(op: hlo::TransposeOp, ir: &mut Ir) -> Value {
    let inverse = (0..).zip(op.permutation(ir)).sorted_by_key(|(_, source)| **source).map(|(counter, _)| counter);
    copy(ir, op.result(ir).ty(ir), (op.operand(ir), counters(inverse)))
}

pub(super) fn reversed(ir: &mut Ir, tensor: Value, dimensions: &[i64]) -> Value {
    let index =
        |(at, size): (i64, &i64)| if dimensions.contains(&at) { -counter(at) + (size - 1) } else { counter(at) };
    let indices = (0..).zip(shape(ir, tensor)).map(index).collect();
    if dimensions.is_empty() { tensor } else { copy(ir, tensor.ty(ir), (tensor, indices)) }
}

/// Which of the fine dimensions make up each coarse one, if they can be grouped so.
fn grouping(fine: &[i64], coarse: &[i64]) -> Option<Vec<Attr>> {
    let (mut groups, mut next) = (Vec::new(), 0);
    for (place, size) in coarse.iter().enumerate() {
        let (start, mut product) = (next, 1);
        while next == start || product < *size || place + 1 == coarse.len() && next < fine.len() {
            product *= fine.get(next)?;
            next += 1;
        }
        (product == *size).then_some(())?;
        groups.push(Attr::array(&(start..next).map(|at| Attr::int(at as i64, Type::I64)).collect_vec()));
    }
    Some(groups)
}

/// For a tensor that has elements.
pub(super) fn reshaped(ir: &mut Ir, tensor: Value, sizes: &[i64]) -> Value {
    let (old, ty) = (shape(ir, tensor), Type::tensor(sizes, tensor.ty(ir).element()));
    match (grouping(old, sizes), grouping(sizes, old)) {
        _ if old == sizes => tensor,
        (Some(groups), _) => CollapseShapeOp::emit(ir, ty, tensor, &groups),
        (_, Some(groups)) => ExpandShapeOp::emit(ir, ty, tensor, &groups, &[], sizes),
        _ => {
            let flat = reshaped(ir, tensor, &[sizes.iter().product()]);
            reshaped(ir, flat, sizes)
        }
    }
}

/// A stride means nothing where there is one element, and could be large enough to overflow.
fn strided(offsets: &[i64], sizes: &[i64], strides: &[i64]) -> Slice {
    let strides = izip!(sizes, strides).map(|(size, stride)| if *size > 1 { *stride } else { 1 });
    static_slice(offsets, sizes, &strides.collect_vec())
}

/// A slice of a tensor that is also updated gets a buffer of its own. As a view, it could force a copy of the whole.
fn extracted(ir: &mut Ir, whole: Value, slice: &Slice) -> Value {
    let updates = |op: Op| op.is::<hlo::ScatterOp>(ir) || op.is::<hlo::DynamicUpdateSliceOp>(ir);
    let is_updated = whole.uses(ir).take(MOST_USERS).any(|site| site.index == 0 && updates(site.op));
    let view = ExtractSliceOp::of_slice(ir, whole, slice);
    if is_updated {
        AllocTensorOp::builder().result_type(view.ty(ir)).copy(Some(view)).build(ir).result(ir)
    } else {
        view
    }
}

fn slice(op: hlo::SliceOp, ir: &mut Ir) -> Value {
    let slice = strided(op.start_indices(ir), shape(ir, op.result(ir)), op.strides(ir));
    extracted(ir, op.operand(ir), &slice)
}

fn clamped_slice(ir: &mut Ir, whole_sizes: &[i64], starts: &[Value], sizes: &[i64]) -> Slice {
    let offset = |(start, size, most): (&Value, &i64, &i64)| {
        if size == most {
            return Mixed::Static(0);
        }
        let start = element(ir, *start);
        Mixed::Dynamic(scalar::clamped_index(ir, start, 0, most - size))
    };
    let offsets = izip!(starts, sizes, whole_sizes).map(offset).collect_vec();
    Slice::contiguous(&offsets, &Mixed::zip(sizes, &[]))
}

fn dynamic_slice(op: hlo::DynamicSliceOp, ir: &mut Ir) -> Value {
    let slice = clamped_slice(ir, shape(ir, op.operand(ir)), &op.start_indices(ir), op.slice_sizes(ir));
    extracted(ir, op.operand(ir), &slice)
}

fn dynamic_update_slice(op: hlo::DynamicUpdateSliceOp, ir: &mut Ir) -> Value {
    let slice = clamped_slice(ir, shape(ir, op.operand(ir)), &op.start_indices(ir), shape(ir, op.update(ir)));
    InsertSliceOp::of_slice(ir, op.update(ir), op.operand(ir), &slice)
}

pub(super) fn padded(ir: &mut Ir, tensor: Value, paddings: &[Padding], value: Value) -> Value {
    if paddings.iter().all(|padding| *padding == Padding::NONE) {
        return tensor;
    }
    // For each dimension: its new size, and which elements survive, how many, where they land and how far apart.
    let (sizes, firsts, counts, offsets, steps): (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
        izip!(paddings, shape(ir, tensor))
            .map(|(padding, old)| {
                let (size, step) = (padding.applied_to(*old).unwrap_or(0), padding.interior + 1);
                let (first, end) = (div_ceil(-padding.low, step).max(0), div_ceil(size - padding.low, step).min(*old));
                (size, first, end - first, padding.low + first * step, step)
            })
            .multiunzip();
    if counts.iter().any(|count| *count <= 0) {
        return fill(ir, &sizes, value);
    }
    let kept = ExtractSliceOp::of_slice(ir, tensor, &static_slice(&firsts, &counts, &vec![1; sizes.len()]));
    let border = fill(ir, &sizes, value);
    InsertSliceOp::of_slice(ir, kept, border, &strided(&offsets, &counts, &steps))
}
