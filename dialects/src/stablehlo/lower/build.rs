//! The pieces that the patterns share.

use terrace::*;

use super::{hlo, scalar, shape};
use crate::arith::ConstantOp;
use crate::linalg::{FillOp, GenericOp, IteratorType};
use crate::memref::{Mixed, Slice};
use crate::scf::ForOp;
use crate::tensor::{EmptyOp, ExtractOp, FromElementsOp, InsertOp};

/// A tensor, and its index in each dimension in terms of a nest's counters.
pub(super) type Indexed = (Value, List<AffineExpr>);

pub(super) fn counter(position: i64) -> AffineExpr {
    AffineExpr::dim(position as u32)
}

pub(super) fn counters(positions: impl IntoIterator<Item = i64>) -> List<AffineExpr> {
    positions.into_iter().map(counter).collect()
}

pub(super) fn first_counters(count: usize) -> List<AffineExpr> {
    counters(0..count as i64)
}

/// A `linalg.generic`, whose loops that index no init are reductions.
pub(super) fn generic(
    ir: &mut Ir,
    loops: usize,
    inputs: &[Indexed],
    (inits, place): (&[Value], &[AffineExpr]),
    body: impl FnOnce(&mut Ir, &[Value]) -> List<Value>,
) -> List<Value> {
    let indices = inputs.iter().map(|(_, indices)| &indices[..]).chain(inits.iter().map(|_| place));
    let maps: List<AffineMap> = indices.map(|indices| AffineMap::new(loops as u32, 0, indices)).collect();
    let kind = |counter| if place.contains(&counter) { IteratorType::Parallel } else { IteratorType::Reduction };
    let kinds: List<IteratorType> = first_counters(loops).into_iter().map(kind).collect();
    let inputs: List<Value> = inputs.iter().map(|(tensor, _)| *tensor).collect();
    GenericOp::with_body(ir, [&inputs, inits], &maps, &kinds, body).results(ir)
}

/// A tensor of that type, each of whose elements comes from one of each input.
pub(super) fn map(ir: &mut Ir, ty: Type, inputs: &[Indexed], body: impl FnOnce(&mut Ir, &[Value]) -> Value) -> Value {
    let (rank, init) = (ty.rank().unwrap_or(0), EmptyOp::emit(ir, ty, &[]));
    let body = |ir: &mut Ir, elements: &[Value]| List::from_slice(&[body(ir, &elements[..inputs.len()])]);
    generic(ir, rank, inputs, (&[init], &first_counters(rank)), body)[0]
}

/// A tensor that is full of one scalar.
pub(super) fn fill(ir: &mut Ir, sizes: &[i64], scalar: Value) -> Value {
    let ty = Type::tensor(sizes, scalar.ty(ir));
    if sizes.is_empty() {
        return FromElementsOp::emit(ir, ty, &[scalar]);
    }
    let init = EmptyOp::emit(ir, ty, &[]);
    FillOp::of(ir, &[scalar], init).expect("the scalar has the elements' type").result(ir, 0)
}

pub(super) fn zeros(ir: &mut Ir, ty: Type) -> Value {
    let zero = scalar::constant(ir, 0, ty.element());
    fill(ir, ty.shape().unwrap_or(&[]), zero)
}

/// The scalar that a tensor is full of, if it has rank 0 or that is plain to see.
pub(super) fn uniform(ir: &mut Ir, tensor: Value) -> Option<Value> {
    let is_single = shape(ir, tensor).is_empty();
    match tensor.defining_op(ir) {
        Some(op) if op.is::<FillOp>(ir) || is_single && op.is::<FromElementsOp>(ir) => {
            Some(op.operand(ir, 0)).filter(|scalar| scalar.ty(ir) == tensor.ty(ir).element())
        }
        _ => None,
    }
    .or_else(|| is_single.then(|| ExtractOp::emit(ir, tensor, &[])))
}

/// The element of a tensor of rank 0.
pub(super) fn element(ir: &mut Ir, tensor: Value) -> Value {
    uniform(ir, tensor).expect("the tensor has rank 0")
}

pub(super) fn elements_at(ir: &mut Ir, tensors: &[Value], indices: &[Value]) -> List<Value> {
    tensors.iter().map(|tensor| ExtractOp::emit(ir, *tensor, indices)).collect()
}

pub(super) fn insert_at(ir: &mut Ir, elements: &[Value], tensors: &[Value], indices: &[Value]) -> List<Value> {
    elements.iter().zip(tensors).map(|(element, tensor)| InsertOp::emit(ir, *element, *tensor, indices)).collect()
}

pub(super) fn converted(ir: &mut Ir, tensor: Value, element: Type) -> Value {
    let ty = tensor.ty(ir);
    if ty.element() == element { tensor } else { hlo::ConvertOp::emit(ir, ty.with_element(element), tensor) }
}

pub(super) fn static_slice(offsets: &[i64], sizes: &[i64], strides: &[i64]) -> Slice {
    let [offsets, sizes, strides] = [offsets, sizes, strides].map(|list| Mixed::zip(list, &[]));
    let mut slice = Slice::contiguous(&offsets, &sizes);
    slice.strides = strides;
    slice
}

/// Copies a region's ops to the cursor, to work on these scalars, and gives the scalars that it returns.
pub(super) fn apply(ir: &mut Ir, region: Region, scalars: &[Value]) -> List<Value> {
    let mut mapping = Mapping::default();
    for (argument, scalar) in region.arguments(ir).into_iter().zip(scalars) {
        let promoted = scalar::convert(ir, *scalar, argument.ty(ir).element());
        mapping.set(argument, fill(ir, &[], promoted));
    }
    let mut ops: Vec<Op> = region.ops(ir).collect();
    let returned = ops.pop().map(|end| end.operands(ir)).unwrap_or_default();
    ops.into_iter().for_each(|op| _ = ir.clone_op(op, &mut mapping));
    returned.into_iter().map(|tensor| element(ir, mapping.get(tensor))).collect()
}

/// The start and the end of a loop.
pub(super) type Range = [Value; 2];

pub(super) fn whole_ranges(ir: &mut Ir, sizes: &[i64]) -> List<Range> {
    sizes.iter().map(|size| [0, *size].map(|bound| ConstantOp::index(ir, bound))).collect()
}

/// A nest of `scf.for`, whose body gets the counters and the carried values, and gives the next ones.
pub(super) fn loops(
    ir: &mut Ir,
    ranges: &[Range],
    initial: &[Value],
    body: impl FnOnce(&mut Ir, &[Value], &[Value]) -> List<Value>,
) -> List<Value> {
    type Body<'a> = Box<dyn FnOnce(&mut Ir, &[Value], &[Value]) -> List<Value> + 'a>;
    fn nest(ir: &mut Ir, ranges: &[Range], outer: &[Value], carried: &[Value], body: Body) -> List<Value> {
        let Some(([start, end], inner)) = ranges.split_first() else { return body(ir, outer, carried) };
        let step = ConstantOp::index(ir, 1);
        let fill =
            |ir: &mut Ir, counter, carried: &[Value]| nest(ir, inner, &[outer, &[counter]].concat(), carried, body);
        ForOp::with_body(ir, [*start, *end, step], carried, fill).results(ir)
    }
    nest(ir, ranges, &[], initial, Box::new(body))
}
