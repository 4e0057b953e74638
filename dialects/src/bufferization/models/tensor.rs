//! The ops of the `tensor` dialect.

use std::ops::Range;

use itertools::Itertools;
use terrace::*;

use super::replace;
use crate::arith::{BitcastOp as ScalarBitcastOp, IndexCastOp};
use crate::bufferization::buffers::{any_layout, before_casts, cast, for_each_element, plain};
use crate::bufferization::*;
use crate::memref::mixed::product;
use crate::memref::view::with_layout;
use crate::memref::{self, CopyOp, LoadOp, Mixed, Slice, StoreOp, SubViewOp};
use crate::tensor::*;

/// The type of a buffer, with as much of its shape known as a tensor has.
fn in_shape_of(buffer: Type, tensor: Type) -> Type {
    let unranked = || Type::new(TypeKind::UnrankedMemRef { element: buffer.element(), space: buffer.memory_space() });
    match (tensor.shape(), buffer.rank()) {
        (None, _) => unranked(),
        (Some(shape), Some(_)) => with_layout(buffer, shape, buffer.layout()),
        (Some(shape), None) => any_layout(with_layout(buffer, shape, None)),
    }
}

fn subview(ir: &mut Ir, buffer: Value, slice: &Slice, kept: &[usize]) -> Result<Value> {
    let ty = SubViewOp::type_of(buffer.ty(ir), slice, kept);
    let ty =
        ty.ok_or_else(|| Error::new(ir.loc(), format!("'{}' has no strides, so it cannot be sliced", buffer.ty(ir))))?;
    Ok(SubViewOp::of_slice(ir, ty, buffer, slice))
}

/// Copies a buffer to a slice of another, unless it is that slice.
fn copy_into(ir: &mut Ir, source: Value, dest: Value, slice: &Slice) -> Result<()> {
    let is_there = before_casts(ir, source)
        .defined_by::<SubViewOp>(ir)
        .is_some_and(|view| before_casts(ir, view.source(ir)) == before_casts(ir, dest) && view.slice(ir) == *slice);
    if !is_there {
        let kept = slice.kept_in(source.ty(ir)).unwrap_or_else(|| (0..slice.sizes.len()).collect());
        let target = subview(ir, dest, slice, &kept)?;
        CopyOp::create(ir, source, target);
    }
    Ok(())
}

fn fill(ir: &mut Ir, buffer: Value, element: impl FnOnce(&mut Ir, &[Value]) -> Value) {
    for_each_element(ir, buffer, |ir, indices| {
        let element = element(ir, indices);
        StoreOp::create(ir, element, buffer, indices);
    });
}

/// Whether the strides prove that each run of dimensions is one stretch of memory.
fn is_contiguous(ty: Type, runs: &[Range<usize>]) -> bool {
    let follows = |(strides, _): (Vec<i64>, i64)| {
        let shape = ty.shape().unwrap_or(&[]);
        let mut pairs = runs.iter().flat_map(|run| run.clone().filter(|at| shape[*at] != 1).tuple_windows());
        pairs.all(|(outer, inner)| strides[outer] != DYNAMIC && strides[outer] == product(strides[inner], shape[inner]))
    };
    ty.layout().is_none() || ty.strides().is_some_and(follows)
}

/// Where the element at `indices` of a gather's result, or of a scatter's source, is in the whole tensor.
fn coordinates(ir: &mut Ir, table: Value, dimensions: &[i64], rank: usize, indices: &[Value]) -> List<Value> {
    let (batch, rest) = indices.split_at(table.ty(ir).rank().unwrap_or(1) - 1);
    let (has_all, mut rest) = (rest.len() == rank, rest.iter().copied());
    let coordinate = |dimension: i64| {
        let Some(column) = dimensions.iter().position(|listed| *listed == dimension) else { return rest.next() };
        _ = has_all.then(|| rest.next());
        let column = Mixed::Static(column as i64).to_value(ir);
        let listed = LoadOp::emit(ir, table, &[batch, &[column]].concat());
        Some(if listed.ty(ir) == Type::INDEX { listed } else { IndexCastOp::emit(ir, Type::INDEX, listed) })
    };
    (0..rank as i64).filter_map(coordinate).collect()
}

/// Each entry gives what differs from the defaults, and the value that replaces the op's result.
macro_rules! models {
    ($($op:ident($this:ident, $ir:ident, $buffers:pat) $(uses |$operand:pat_param| $usage:expr,)? $(gives $result:expr,)? $body:block)*) => {$(
        attach!($op: AnyBufferizableOpInterface);
        impl BufferizableOpInterface for $op {
            $(fn operand_use(self, $ir: &Ir, $operand: usize) -> OperandUse {
                let $this = self;
                _ = ($this, $ir);
                $usage
            })?

            $(fn result_buffer(self, $ir: &Ir, _: Value) -> ResultBuffer {
                let $this = self;
                _ = ($this, $ir);
                $result
            })?

            fn bufferize(self, $ir: &mut Ir, $buffers: &mut Buffers) -> Result<()> {
                let $this = self;
                let value = $body;
                replace($ir, self, value)
            }
        }
    )*};
}

fn part(ir: &Ir, op: Op, value: Value) -> Part {
    Part { slice: Slice::of(ir, op), ty: value.ty(ir) }
}

fn insertion_use(ir: &Ir, op: Op, operand: usize) -> OperandUse {
    if operand == 0 {
        OperandUse::Read
    } else {
        OperandUse::Insert { part: part(ir, op, op.operand(ir, 0)), source: 0 }
    }
}

models! {
    DimOp(op, ir, _) uses |_| OperandUse::Sizes, { memref::DimOp::emit(ir, op.source(ir), op.index(ir)) }
    RankOp(op, ir, _) uses |_| OperandUse::Sizes, { memref::RankOp::emit(ir, op.tensor(ir)) }
    ExtractOp(op, ir, _) { LoadOp::emit(ir, op.tensor(ir), &op.indices(ir)) }
    InsertOp(op, ir, _) { StoreOp::create(ir, op.scalar(ir), op.dest(ir), &op.indices(ir)).memref(ir) }

    EmptyOp(op, ir, buffers) gives ResultBuffer::Undefined, {
        buffers.allocate(ir, op.result(ir).ty(ir), &op.dynamic_sizes(ir))
    }
    SplatOp(op, ir, buffers) {
        let buffer = buffers.allocate(ir, op.aggregate(ir).ty(ir), &op.dynamic_sizes(ir));
        fill(ir, buffer, |ir, _| op.input(ir));
        buffer
    }
    FromElementsOp(op, ir, buffers) {
        let buffer = buffers.allocate(ir, op.result(ir).ty(ir), &[]);
        let places = buffer.ty(ir).shape().into_iter().flatten().map(|size| 0..*size).multi_cartesian_product();
        for (element, place) in op.elements(ir).into_iter().zip(places) {
            let indices = place.into_iter().map(|index| Mixed::Static(index).to_value(ir)).collect_vec();
            StoreOp::create(ir, element, buffer, &indices);
        }
        buffer
    }
    GenerateOp(op, ir, buffers) {
        let buffer = buffers.allocate(ir, op.result(ir).ty(ir), &op.dynamic_extents(ir));
        fill(ir, buffer, |ir, indices| compute_element(ir, op.body(ir), indices)[0]);
        buffer
    }
    PadOp(op, ir, buffers) {
        let ([low, high], sizes) = (op.border(ir), sizes(ir, op.source(ir)));
        let total = |ir: &mut Ir, at: usize| compute(ir, [low[at], sizes[at], high[at]], |[a, b, c]| [a + b + c]);
        let buffer = buffers.allocate_by(ir, op.result(ir).ty(ir), total)?;
        fill(ir, buffer, |ir, indices| compute_element(ir, op.region(ir), indices)[0]);
        copy_into(ir, op.source(ir), buffer, &Slice::contiguous(&low, &sizes))?;
        buffer
    }
    ConcatOp(op, ir, buffers) {
        let (along, mut end, mut slices) = (op.dim(ir) as usize, Mixed::Static(0), Vec::new());
        for input in op.inputs(ir) {
            let sizes = sizes(ir, input);
            let offsets = (0..sizes.len()).map(|at| if at == along { end } else { Mixed::Static(0) }).collect_vec();
            end = compute(ir, [end, sizes[along]], |[start, size]| [start + size]);
            slices.push(Slice::contiguous(&offsets, &sizes));
        }
        let buffer = buffers.allocate_by(ir, op.result(ir).ty(ir), |_, at| if at == along { end } else { slices[0].sizes[at] })?;
        op.inputs(ir).into_iter().zip(&slices).try_for_each(|(input, slice)| copy_into(ir, input, buffer, slice))?;
        buffer
    }
    BitcastOp(op, ir, buffers) {
        let (source, ty) = (op.source(ir), op.dest(ir).ty(ir));
        let is_signless = |ty: Type| !ty.is_integer() || Some(ty) == ty.int_width().map(Type::integer);
        let buffer = buffers.allocate_by(ir, ty, |ir, at| size(ir, source, at))?;
        ensure!(ir, op, source.ty(ir).rank().is_some(), "needs a rank, to be bufferized");
        ensure!(ir, op, is_signless(ty.element()) && is_signless(source.ty(ir).element()), "is bufferized only for signless integers and floats");
        fill(ir, buffer, |ir, indices| {
            let element = LoadOp::emit(ir, source, indices);
            ScalarBitcastOp::emit(ir, ty.element(), element)
        });
        buffer
    }
    GatherOp(op, ir, buffers) {
        let (source, table, dimensions, ty) = (op.source(ir), op.indices(ir), op.gather_dims(ir), op.result(ir).ty(ir));
        let [rank, batch] = [source.ty(ir).rank().unwrap_or(0), table.ty(ir).rank().unwrap_or(1) - 1];
        let rest = (0..rank).filter(|at| ty.rank() == Some(batch + rank) || !dimensions.contains(&(*at as i64))).collect_vec();
        let buffer = buffers.allocate_by(ir, ty, |ir, at| if at < batch { size(ir, table, at) } else { size(ir, source, rest[at - batch]) })?;
        fill(ir, buffer, |ir, indices| {
            let place = coordinates(ir, table, dimensions, rank, indices);
            LoadOp::emit(ir, source, &place)
        });
        buffer
    }
    ScatterOp(op, ir, _) {
        for_each_element(ir, op.source(ir), |ir, indices| {
            let place = coordinates(ir, op.indices(ir), op.scatter_dims(ir), op.dest(ir).ty(ir).rank().unwrap_or(0), indices);
            let element = LoadOp::emit(ir, op.source(ir), indices);
            StoreOp::create(ir, element, op.dest(ir), &place);
        });
        op.dest(ir)
    }

    ExtractSliceOp(op, ir, _)
    uses |_| OperandUse::ReadPart(part(ir, *op, op.result(ir))),
    gives ResultBuffer::Part(0, part(ir, *op, op.result(ir))), {
        subview(ir, op.source(ir), &op.slice(ir), &op.kept_dimensions(ir).unwrap_or_default())?
    }
    InsertSliceOp(op, ir, _) uses |operand| insertion_use(ir, *op, operand), {
        copy_into(ir, op.source(ir), op.dest(ir), &op.slice(ir))?;
        op.dest(ir)
    }

    CastOp(op, ir, _) gives ResultBuffer::OneOf(List::from_slice(&[0])), {
        cast(ir, op.source(ir), in_shape_of(op.source(ir).ty(ir), op.dest(ir).ty(ir)))
    }
    CollapseShapeOp(op, ir, buffers) gives ResultBuffer::View(0), {
        let (source, runs) = (op.src(ir), op.runs(ir));
        let source = if is_contiguous(source.ty(ir), &runs) { source } else { buffers.copy(ir, source)? };
        let ty = memref::CollapseShapeOp::type_of(source.ty(ir), &runs).unwrap_or(plain(op.result(ir).ty(ir)));
        memref::CollapseShapeOp::emit(ir, ty, source, op.reassociation(ir))
    }
    ExpandShapeOp(op, ir, _) gives ResultBuffer::View(0), {
        let (source, shape) = (op.src(ir), op.result(ir).ty(ir).shape().unwrap_or(&[]));
        let known = |(size, known): (Mixed, &i64)| if *known == DYNAMIC { size } else { Mixed::Static(*known) };
        let (statics, values) = Mixed::unzip(&op.sizes(ir).into_iter().zip(shape).map(known).collect_vec());
        let ty = memref::ExpandShapeOp::type_of(source.ty(ir), &op.runs(ir), shape);
        let ty = ty.ok_or_else(|| op.error(ir, "needs a buffer with strides"))?;
        memref::ExpandShapeOp::emit(ir, ty, source, op.reassociation(ir), &values, &statics)
    }
    ReshapeOp(op, ir, buffers) gives ResultBuffer::View(0), {
        let source = buffers.convert(ir, op.source(ir), plain(op.source(ir).ty(ir)))?;
        let shape = buffers.convert(ir, op.shape(ir), plain(op.shape(ir).ty(ir)))?;
        memref::ReshapeOp::emit(ir, plain(in_shape_of(source.ty(ir), op.result(ir).ty(ir))), source, shape)
    }
}

attach!(ParallelInsertSliceOp: AnyBufferizableOpInterface);
impl BufferizableOpInterface for ParallelInsertSliceOp {
    fn operand_use(self, ir: &Ir, operand: usize) -> OperandUse {
        insertion_use(ir, *self, operand)
    }

    fn bufferize(self, ir: &mut Ir, _: &mut Buffers) -> Result<()> {
        copy_into(ir, self.source(ir), self.dest(ir), &self.slice(ir))?;
        ir.erase(self);
        Ok(())
    }
}
