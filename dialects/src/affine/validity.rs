//! Which values may be the dimensions and symbols of a map.

use terrace::*;

use super::{AffineApplyOp, AffineDialect, AffineForOp, AffineParallelOp};

/// The region around the op in which symbols are fixed: that of the nearest op with `AffineScope`.
pub(super) fn scope(ir: &Ir, op: Op) -> Option<Region> {
    let opens = |op: Op| op.parent(ir).is_some_and(|parent| parent.has(ir, Traits::AFFINE_SCOPE));
    op.ancestors(ir).find(|op| opens(*op)).map(|op| op.parent_region(ir))
}

/// Whether the value and all that it is computed from are symbols or, if `allow_dims`, dimensions.
fn is_valid(ir: &Ir, value: Value, scope: Option<Region>, allow_dims: bool) -> bool {
    let (mut pending, mut seen) = (List::from_slice(&[(value, allow_dims)]), rustc_hash::FxHashSet::default());
    while let Some((value, allow_dims)) = pending.pop() {
        let (home, owner) = (value.block(ir).region(ir), value.block(ir).parent(ir));
        let is_counter =
            value.argument_of(ir).is_some() && owner.is_some_and(|owner| is_loop_counter(ir, owner, value));
        let is_outside = || scope.and_then(|scope| scope.parent(ir)).is_some_and(|op| !value.is_defined_inside(ir, op));
        if value.ty(ir) != Type::INDEX {
            return false;
        } else if Some(home) == scope || allow_dims && is_counter || is_outside() {
            continue;
        }
        let Some(op) = value.defining_op(ir) else { return false };
        let is_affine = op.def(ir).dialect_name() == AffineDialect::def().schema.name;
        if !op.is_pure(ir) && !op.is::<crate::memref::DimOp>(ir) || op.region_count(ir) > 0 {
            return false;
        } else if seen.insert((op, allow_dims)) {
            let keeps_dims = allow_dims && (op.is::<AffineApplyOp>(ir) || is_affine && op.attr(ir, "map").is_none());
            let is_fixed = |operand: &Value| {
                operand.ty(ir) != Type::INDEX
                    && (Some(operand.block(ir).region(ir)) == scope || operand.constant(ir).is_some())
            };
            pending
                .extend(op.iter_operands(ir).filter(|operand| !is_fixed(operand)).map(|operand| (operand, keeps_dims)));
        }
    }
    true
}

fn is_loop_counter(ir: &Ir, owner: Op, argument: Value) -> bool {
    owner.is::<AffineForOp>(ir) && argument.position(ir) == 0 || owner.is::<AffineParallelOp>(ir)
}

/// Whether the value stays the same throughout the scope of `user`.
pub(crate) fn is_symbol(ir: &Ir, value: Value, user: Op) -> bool {
    is_valid(ir, value, scope(ir, user), false)
}

/// The op has one operand for each input of the map, and each may stand where it does.
pub(super) fn verify_operands(ir: &Ir, op: Op, map: AffineMap, operands: &[Value]) -> Result<()> {
    ensure!(
        ir,
        op,
        operands.len() == map.inputs(),
        "has {} operands for the {} inputs of {map}",
        operands.len(),
        map.inputs()
    );
    let scope = scope(ir, op);
    for (index, operand) in operands.iter().enumerate() {
        let is_dim = index < map.dims as usize;
        let what = if is_dim { "a dimension" } else { "a symbol" };
        ensure!(ir, op, is_valid(ir, *operand, scope, is_dim), "uses a value as {what} that cannot be one");
    }
    Ok(())
}

impl DialectInlinerInterface for AffineDialect {
    /// What is a symbol at the top of the callee is one only at the top of the caller.
    fn may_inline_op(self, ir: &Ir, op: Op, call: Op) -> bool {
        let stays_valid = |operand: Value| {
            let is_counter = operand
                .argument_of(ir)
                .and_then(|block| block.parent(ir))
                .is_some_and(|owner| is_loop_counter(ir, owner, operand));
            operand.ty(ir) != Type::INDEX
                || is_counter
                || operand.constant(ir).is_some()
                || operand.defined_by::<AffineApplyOp>(ir).is_some()
        };
        scope(ir, call) == Some(call.parent_region(ir))
            || op.has(ir, Traits::TERMINATOR)
            || op.iter_operands(ir).all(stays_valid)
    }
}
