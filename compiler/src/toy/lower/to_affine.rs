//! `toy-to-affine`: a partial conversion, after which only `toy.print` is left.

use terrace::*;
use terrace_dialects::affine::{AffineForOp, AffineLoadOp, AffineStoreOp};
use terrace_dialects::{arith, func, memref};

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

/// The subscripts of the element at that place in row-major order.
fn subscripts(place: AffineExpr, shape: &[i64]) -> Vec<AffineExpr> {
    let mut stride = 1;
    let subscript = |size: &i64| (place.floor_div(stride) % (*size).max(1), stride *= (*size).max(1)).0;
    shape.iter().rev().map(subscript).collect::<Vec<_>>().into_iter().rev().collect()
}

fn lower_reshape(op: ReshapeOp, operands: &[Value], cx: &mut Conversion) -> Option<()> {
    let (from, to) = (op.input(cx).ty(cx).static_shape()?, op.output(cx).ty(cx).static_shape()?);
    let place = (0..).zip(to).fold(AffineExpr::constant(0), |outer, (dim, size)| outer * *size + AffineExpr::dim(dim));
    let map = AffineMap::new(to.len() as u32, 0, &subscripts(place, from));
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
        let with_signature = |function: &FuncOp| function.function_type(ir) != Type::function(&[], &[]);
        if let Some(function) = module.find_all(ir).into_iter().find(with_signature) {
            return Err(Error::new(
                function.loc(ir),
                format!("'{}' is run from outside, so it can have no parameter and no result", function.sym_name(ir)),
            ));
        }
        let status: &[Type] = if self.exit_status { &[Type::I32] } else { &[] };
        let mut patterns = PatternSet::new();
        patterns.add_conversion(lower_constant).add_conversion(lower_reshape).add_conversion(lower_transpose);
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
        patterns.add(move |op: FuncOp, ir: &mut Ir| {
            let (function, body) = (func::FuncOp::builder().sym_name(op.sym_name(ir)), ir.take_region(*op, 0));
            function.function_type(Type::function(&[], status)).regions(&[body]).build(ir);
            ir.erase(op);
            Some(())
        });
        patterns.add(move |op: ReturnOp, ir: &mut Ir| {
            let zeros: List<Value> = status.iter().map(|ty| arith::ConstantOp::int(ir, 0, *ty)).collect();
            func::ReturnOp::create(ir, &zeros);
            ir.erase(op);
            Some(())
        });
        let target = ConversionTarget::new()
            .illegal_dialect::<ToyDialect>()
            .legal_if(|op: PrintOp, ir| op.input(ir).ty(ir).is_memref());
        let types = TypeConverter::new()
            .with(|ty, _| ty.static_shape().filter(|_| ty.is_tensor()).map(|shape| Type::memref(shape, ty.element())));
        ir.convert_partially(module, &target, &patterns, &types)
    }
}
