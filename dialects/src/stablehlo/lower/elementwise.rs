//! Loops over the elements.

use terrace::*;

use super::build::*;
use super::scalar::convert;
use super::{hlo, is_ours};
use crate::arith::FastMathFlagsAttr;
use crate::formula::is_bf16;
use crate::linalg::{AnyLinalgOp, GenericOp, YieldOp};

/// Reads what a broadcast, transposition or reversal was made from, so that it need never be stored.
fn through_copies(ir: &Ir, (tensor, indices): Indexed) -> Indexed {
    let source = || {
        let copy =
            tensor.defined_by::<GenericOp>(ir).filter(|op| op.operand_count(ir) == 2 && op.inputs(ir).len() == 1)?;
        let (maps, body) = (copy.interface::<AnyLinalgOp>(ir)?.maps(ir), copy.region(ir).entry(ir)?);
        let is_copy =
            body.first(ir)?.cast::<YieldOp>(ir)?.operand(ir, 0) == body.argument(ir, 0) && maps[1].is_identity();
        is_copy.then(|| (copy.operand(ir, 0), maps[0].results.iter().map(|it| it.substitute(&indices, &[])).collect()))
    };
    source().unwrap_or((tensor, indices))
}

/// Makes an elementwise op again, on scalars, for the rules to lower. What computes with `bf16` does so in `f32`.
fn scalar_op(ir: &mut Ir, op: Op, operands: &[Value], ty: Type) -> Value {
    let computes = !(op.is::<hlo::SelectOp>(ir) || op.is::<hlo::ConvertOp>(ir) || op.is::<hlo::NextAfterOp>(ir));
    let widened = |ty: Type| if computes && is_bf16(ty) { Type::F32 } else { ty };
    let mut state = OpState::like(ir, op);
    state.operands = operands.iter().map(|operand| convert(ir, *operand, widened(operand.ty(ir)))).collect();
    state.result_types = List::from_slice(&[widened(ty)]);
    let foreign = op.extra_attrs(ir).iter().filter(|(_, attr)| !attr.is::<FastMathFlagsAttr>());
    foreign.for_each(|(name, _)| state.unset_attr(name));
    let result = ir.insert(state).result(ir, 0);
    convert(ir, result, ty)
}

pub(super) fn on_scalars(op: Op, ir: &mut Ir) -> Option<()> {
    let is_elementwise = op.has(ir, Traits::ELEMENTWISE) || op.is::<hlo::SelectOp>(ir) || op.is::<hlo::ClampOp>(ir);
    let ty = (is_elementwise && is_ours(ir, op)).then(|| op.result(ir, 0).ty(ir))?;
    let (rank, operands) = (ty.rank()?, op.operands(ir));
    let scalars: List<Option<Value>> = operands.iter().map(|operand| uniform(ir, *operand)).collect();
    let compute = |ir: &mut Ir, elements: &[Value]| {
        let mut elements = elements.iter().copied();
        let operands: List<Value> = scalars.iter().filter_map(|scalar| scalar.or_else(|| elements.next())).collect();
        scalar_op(ir, op, &operands, ty.element())
    };
    let varying = operands.iter().zip(&scalars).filter(|(_, scalar)| scalar.is_none());
    let inputs: Vec<Indexed> =
        varying.map(|(operand, _)| through_copies(ir, (*operand, first_counters(rank)))).collect();
    let result = if inputs.is_empty() {
        let scalar = compute(ir, &[]);
        fill(ir, ty.shape()?, scalar)
    } else {
        map(ir, ty, &inputs, compute)
    };
    ir.replace(op, &[result]);
    Some(())
}
