//! `toy-to-affine`: a partial conversion, after which only `toy.print` is left.

use terrace::*;
use terrace_dialects::affine::{AffineForOp, AffineLoadOp, AffineStoreOp};
use terrace_dialects::{arith, memref};

use super::shared::{convert, reshape_map, subscripts};
use crate::toy::dialect::*;

/// A splat with more elements than this is filled by a loop.
const MOST_SINGLE_STORES: usize = 16;

/// A buffer for the op's result, which lives as long as the function runs.
fn allocate(cx: &mut Conversion, op: Op) -> Option<Value> {
    let (ty, block) = (cx.convert_type(op.result(cx, 0).ty(cx)), op.block(cx));
    let (start, end) = (Cursor::start(cx, block), Cursor::Before(block.last(cx)?));
    let buffer = cx.at(start, |ir| memref::AllocOp::emit(ir, ty, &[], &[]));
    cx.at(end, |ir| memref::DeallocOp::create(ir, buffer));
    Some(buffer)
}

fn loops(ir: &mut Ir, shape: &[i64], counters: &mut Vec<Value>, body: &dyn Fn(&mut Ir, &[Value])) {
    let Some((size, inner)) = shape.split_first() else { return body(ir, counters) };
    AffineForOp::over(ir, 0..*size, |ir, counter| {
        counters.push(counter);
        with_stack(|| loops(ir, inner, counters, body));
    });
}

/// Replaces the op by a buffer, each element of which `element` computes from its indices.
fn fill(cx: &mut Conversion, op: Op, element: impl Fn(&mut Ir, &[Value]) -> Value) -> Option<()> {
    let (shape, buffer) = (op.result(cx, 0).ty(cx).static_shape()?, allocate(cx, op)?);
    loops(cx, shape, &mut Vec::new(), &|ir, indices| {
        let value = element(ir, indices);
        AffineStoreOp::create(ir, value, buffer, indices, AffineMap::identity(indices.len() as u32));
    });
    cx.replace(op, &[buffer]);
    Some(())
}

fn load(ir: &mut Ir, buffer: Value, indices: &[Value]) -> Value {
    AffineLoadOp::emit(ir, buffer, indices, AffineMap::identity(indices.len() as u32))
}

fn lower_binary(
    cx: &mut Conversion,
    op: Op,
    operands: &[Value],
    combine: fn(&mut Ir, Value, Value) -> Value,
) -> Option<()> {
    fill(cx, op, |ir, indices| {
        let [lhs, rhs] = [operands[0], operands[1]].map(|buffer| load(ir, buffer, indices));
        combine(ir, lhs, rhs)
    })
}

fn lower_transpose(op: TransposeOp, operands: &[Value], cx: &mut Conversion) -> Option<()> {
    fill(cx, *op, |ir, indices| load(ir, operands[0], &indices.iter().rev().copied().collect::<Vec<_>>()))
}

fn lower_matmul(op: MatmulOp, operands: &[Value], cx: &mut Conversion) -> Option<()> {
    let (shape, terms) = (op.output(cx).ty(cx).static_shape()?, *op.lhs(cx).ty(cx).static_shape()?.last()?);
    let (buffer, zero) = (allocate(cx, *op)?, arith::ConstantOp::float(cx, 0.0, Type::F64));
    loops(cx, shape, &mut Vec::new(), &|ir, at| {
        AffineStoreOp::create(ir, zero, buffer, at, AffineMap::identity(2));
        AffineForOp::over(ir, 0..terms, |ir, term| {
            let (lhs, rhs) = (load(ir, operands[0], &[at[0], term]), load(ir, operands[1], &[term, at[1]]));
            let (sum, product) = (load(ir, buffer, at), arith::MulFOp::emit(ir, lhs, rhs));
            let sum = arith::AddFOp::emit(ir, sum, product);
            AffineStoreOp::create(ir, sum, buffer, at, AffineMap::identity(2));
        });
    });
    cx.replace(op, &[buffer]);
    Some(())
}

fn lower_reshape(op: ReshapeOp, operands: &[Value], cx: &mut Conversion) -> Option<()> {
    let map = reshape_map(cx, op)?;
    fill(cx, *op, |ir, indices| AffineLoadOp::emit(ir, operands[0], indices, map))
}

fn lower_constant(op: ConstantOp, _: &[Value], cx: &mut Conversion) -> Option<()> {
    let (value, shape) = (op.value(cx), op.output(cx).ty(cx).static_shape()?);
    if value.is_splat() && value.len() > MOST_SINGLE_STORES {
        return fill(cx, *op, |ir, _| arith::ConstantOp::emit(ir, value.get(0)));
    }
    let buffer = allocate(cx, *op)?;
    for (place, element) in (0..).zip(value.iter()) {
        let element = arith::ConstantOp::emit(cx, element);
        AffineStoreOp::create(
            cx,
            element,
            buffer,
            &[],
            AffineMap::new(0, 0, &subscripts(AffineExpr::constant(place), shape)),
        );
    }
    cx.replace(op, &[buffer]);
    Some(())
}

impl Pass for LowerToAffine {
    fn run(&self, module: Op, ir: &mut Ir) -> Result<()> {
        let mut patterns = PatternSet::new();
        patterns.add_conversion(lower_constant).add_conversion(lower_reshape).add_conversion(lower_transpose);
        patterns.add_conversion(lower_matmul);
        patterns.add_conversion(|op: AddOp, operands: &[Value], cx: &mut Conversion| {
            lower_binary(cx, *op, operands, arith::AddFOp::emit)
        });
        patterns.add_conversion(|op: MulOp, operands: &[Value], cx: &mut Conversion| {
            lower_binary(cx, *op, operands, arith::MulFOp::emit)
        });
        patterns.add_conversion(|op: PrintOp, operands: &[Value], cx: &mut Conversion| {
            op.set_operands(cx, operands);
            Some(())
        });
        let types = TypeConverter::new()
            .with(|ty, _| ty.static_shape().filter(|_| ty.is_tensor()).map(|shape| Type::memref(shape, ty.element())));
        convert(ir, module, patterns, &types, self.exit_status)
    }
}
