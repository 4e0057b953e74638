//! `toy-to-linalg`: each op becomes a structured one on tensors, and the default pipeline does the rest.

use terrace::*;
use terrace_dialects::{arith, bufferization, linalg, tensor};

use super::shared::{convert, reshape_map};
use crate::toy::dialect::*;

/// Replaces the op by one that `make` gives a place for its result.
fn replace(ir: &mut Ir, op: Op, make: impl FnOnce(&mut Ir, Value) -> Result<Op>) -> Option<()> {
    let place = tensor::EmptyOp::emit(ir, op.result(ir, 0).ty(ir), &[]);
    let new = make(ir, place).ok()?;
    ir.replace(op, &new.results(ir));
    Some(())
}

/// Replaces the op by a copy of its operand, whose indices the map gives.
fn rearrange(ir: &mut Ir, op: Op, map: AffineMap) -> Option<()> {
    let (maps, loops) = ([map, AffineMap::identity(map.dims)], vec![linalg::IteratorType::Parallel; map.dims as usize]);
    replace(ir, op, |ir, place| {
        Ok(*linalg::GenericOp::with_body(ir, [&op.operands(ir), &[place]], &maps, &loops, |_, it| it[..1].into()))
    })
}

fn lower_transpose(op: TransposeOp, ir: &mut Ir) -> Option<()> {
    let rank = op.input(ir).ty(ir).rank()? as u32;
    rearrange(ir, *op, AffineMap::new(rank, 0, &(0..rank).rev().map(AffineExpr::dim).collect::<Vec<_>>()))
}

fn lower_matmul(op: MatmulOp, ir: &mut Ir) -> Option<()> {
    replace(ir, *op, |ir, place| {
        let zero = arith::ConstantOp::float(ir, 0.0, Type::F64);
        let zeros = linalg::FillOp::of(ir, &[zero], place)?.result(ir, 0);
        Ok(*linalg::MatmulOp::of(ir, &op.operands(ir), zeros)?)
    })
}

fn lower_constant(op: ConstantOp, ir: &mut Ir) -> Option<()> {
    let (value, ty) = (op.value(ir), op.output(ir).ty(ir));
    if value.is_splat() {
        let element = arith::ConstantOp::emit(ir, value.get(0));
        return replace(ir, *op, |ir, place| Ok(*linalg::FillOp::of(ir, &[element], place)?));
    }
    let constant = arith::ConstantOp::emit(ir, Dense::new(ty, value.iter()).into());
    ir.replace(op, &[constant]);
    Some(())
}

fn print_buffer(op: PrintOp, ir: &mut Ir) -> Option<()> {
    let ty = Type::memref(op.input(ir).ty(ir).static_shape()?, Type::F64);
    let view = bufferization::ToBufferOp::create(ir, ty, op.input(ir));
    view.set_read_only(ir, true);
    op.set_operands(ir, &view.results(ir));
    Some(())
}

impl Pass for LowerToLinalg {
    fn run(&self, module: Op, ir: &mut Ir) -> Result<()> {
        let mut patterns = PatternSet::new();
        patterns.add(lower_constant).add(lower_matmul).add(lower_transpose).add(print_buffer);
        patterns.add(|op: ReshapeOp, ir: &mut Ir| rearrange(ir, *op, reshape_map(ir, op)?));
        patterns.add(|op: AddOp, ir: &mut Ir| {
            replace(ir, *op, |ir, place| Ok(*linalg::AddOp::of(ir, &op.operands(ir), place)?))
        });
        patterns.add(|op: MulOp, ir: &mut Ir| {
            replace(ir, *op, |ir, place| Ok(*linalg::MulOp::of(ir, &op.operands(ir), place)?))
        });
        convert(ir, module, patterns, &TypeConverter::new(), self.exit_status)
    }
}
