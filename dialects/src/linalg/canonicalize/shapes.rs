//! Making the sizes of operands static.

use terrace::*;

use crate::linalg::AnyLinalgOp;
use crate::linalg::structured::{loop_of, loops_of};
use crate::memref;
use crate::tensor::sharpen::{is_as_sharp, set_tied_operands, try_edit};
use crate::tensor::{CastOp, cast_to, with_shape};

pub(super) fn absorb_buffer_casts(op: AnyLinalgOp, ir: &mut Ir) -> Option<()> {
    let before = |operand| memref::canonicalize::before_cast(ir, operand).unwrap_or(operand);
    let operands: List<Value> = op.iter_operands(ir).map(before).collect();
    (operands != op.operands(ir)).then(|| try_edit(ir, op.into(), |ir| op.set_operands(ir, &operands)))?
}

/// Casts each operand to the sizes that the loops have, and some to more.
fn sharpen(op: AnyLinalgOp, ir: &mut Ir, sizes: &[i64]) -> Option<()> {
    let sharper = |(ty, map): (Type, AffineMap)| {
        let size = |(size, index): (&i64, &AffineExpr)| {
            loop_of(*index).filter(|_| *size == DYNAMIC).map_or(*size, |it| sizes[it])
        };
        let shape = ty.shape().filter(|_| ty.is_tensor());
        shape.map_or(ty, |shape| with_shape(ty, &shape.iter().zip(map.results).map(size).collect::<List<_>>()))
    };
    let types: List<Type> = op.operand_types(ir).into_iter().zip(op.maps(ir)).map(sharper).collect();
    // With other indices the sharper op might not verify, and then the casts would be made in vain, again and again.
    (types != op.operand_types(ir) && op.maps(ir).into_iter().all(|map| loops_of(map).is_some())).then_some(())?;
    ir.stand_at(op.into());
    let operands: List<Value> =
        op.operands(ir).into_iter().zip(types).map(|(operand, ty)| cast_to(ir, operand, ty)).collect();
    try_edit(ir, op.into(), |ir| set_tied_operands(ir, op.into(), &operands))
}

pub(super) fn share_sizes(op: AnyLinalgOp, ir: &mut Ir) -> Option<()> {
    let has_dynamic =
        op.iter_operands(ir).any(|operand| operand.ty(ir).shape().is_some_and(|shape| shape.contains(&DYNAMIC)));
    has_dynamic.then(|| sharpen(op, ir, &op.static_loop_sizes(ir)))?
}

/// What a cast claims of a result holds of the loops too, if both ops run together.
pub(super) fn cast_the_init(cast: CastOp, ir: &mut Ir) -> Option<()> {
    let (source, ty) = (cast.source(ir), cast.dest(ir).ty(ir));
    let op = source.defining_op(ir).filter(|op| op.block(ir) == cast.block(ir))?.interface::<AnyLinalgOp>(ir)?;
    is_as_sharp(ty, source.ty(ir)).then_some(())?;
    let (mut sizes, map) = (op.static_loop_sizes(ir), op.maps(ir)[op.init_operands(ir).start + source.position(ir)]);
    for (counter, size) in loops_of(map)?.into_iter().zip(ty.shape()?) {
        sizes[counter] = if sizes[counter] == DYNAMIC { *size } else { sizes[counter] };
    }
    sharpen(op, ir, &sizes)
}
