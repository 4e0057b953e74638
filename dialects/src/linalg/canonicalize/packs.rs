//! Packing and unpacking.

use terrace::*;

use super::layouts::replace_by_splat;
use crate::linalg::pack::{Packing, sides};
use crate::linalg::{PackOp, UnPackOp};
use crate::memref::Mixed;
use crate::tensor::sharpen::{before_cast, replace_with_cast, set_tied_operands, try_edit};
use crate::tensor::{ExtractSliceOp, cast_to, with_shape};

/// The tiles that are constants, or that the packed type knows, are static.
fn resolved(ir: &Ir, op: Op) -> Packing {
    let (mut packing, packed) = (Packing::of(ir, op), before_cast(ir, sides(ir, op)[1]).ty(ir));
    for ((_, tile), known) in packing.tiles.iter_mut().zip(&packed.shape().unwrap_or(&[])[packing.order.len()..]) {
        *tile = if *known > 0 && tile.or_dynamic() == DYNAMIC { Mixed::Static(*known) } else { tile.resolved(ir, 1) };
    }
    packing
}

/// Both operands get the sizes that casts hide, and those of the other's dimensions that have no tiles.
fn sharpen(op: impl Into<Op>, ir: &mut Ir) -> Option<()> {
    let op = op.into();
    let (old, packing) = (sides(ir, op), resolved(ir, op));
    let new = old.map(|side| before_cast(ir, side));
    let [mut plain, mut packed] = new.map(|side| List::from_slice(side.ty(ir).shape().unwrap_or(&[])));
    for (outer, dimension) in packing.order.iter().enumerate().filter(|(_, it)| packing.tile_of(**it).is_none()) {
        let size = if plain[*dimension] == DYNAMIC { packed[outer] } else { plain[*dimension] };
        [&mut plain[*dimension], &mut packed[outer]].into_iter().filter(|it| **it == DYNAMIC).for_each(|it| *it = size);
    }
    let types = [with_shape(new[0].ty(ir), &plain), with_shape(new[1].ty(ir), &packed)];
    let has_padding = op.cast::<PackOp>(ir).is_none_or(|pack| pack.padding_value(ir).is_some());
    let is_valid = types[1].has_compatible_shape(with_shape(types[1], &packing.packed_shape(&plain)))
        && (has_padding || packing.fills(&plain).all(|fills| fills != Some(false)));
    (is_valid && types != old.map(|side| side.ty(ir))).then_some(())?;
    let mut operands = [0, 1].map(|side| cast_to(ir, new[side], types[side]));
    operands.rotate_left(usize::from(op.is::<UnPackOp>(ir)));
    let (statics, values) = Mixed::unzip(&packing.tiles.iter().map(|(_, size)| *size).collect::<List<_>>());
    try_edit(ir, op, |ir| {
        set_tied_operands(ir, op, &operands);
        op.set_operand_group(ir, op.def(ir).schema.operands.len() - 1, &values);
        op.set_attr(ir, "static_inner_tiles", Some(Attr::dense_array(Type::I64, &statics)));
    })
}

fn undo_unpack(op: PackOp, ir: &mut Ir) -> Option<()> {
    let inner = op.source(ir).defined_by::<UnPackOp>(ir).filter(|_| op.padding_value(ir).is_none())?;
    (resolved(ir, *inner) == resolved(ir, *op) && inner.source(ir).ty(ir) == op.dest(ir).ty(ir))
        .then(|| replace_with_cast(ir, *op, inner.source(ir)))?
}

/// With padding, equal types could still hide that the result is larger or smaller than what was packed.
fn undo_pack(op: UnPackOp, ir: &mut Ir) -> Option<()> {
    let (inner, ty) = (op.source(ir).defined_by::<PackOp>(ir)?, op.dest(ir).ty(ir));
    let is_exact = inner.source(ir).ty(ir) == ty && (inner.padding_value(ir).is_none() || ty.static_shape().is_some());
    (is_exact && resolved(ir, *inner) == resolved(ir, *op)).then(|| replace_with_cast(ir, *op, inner.source(ir)))?
}

fn drop_needless_padding(op: PackOp, ir: &mut Ir) -> Option<()> {
    op.padding_value(ir)?;
    let is_full = Packing::of(ir, *op).fills(op.source(ir).ty(ir).shape()?).all(|fills| fills == Some(true));
    is_full.then(|| op.set_operand_group(ir, 2, &[]))
}

fn pack_splat(op: PackOp, ir: &mut Ir) -> Option<()> {
    let element = op.source(ir).constant(ir)?.scalar();
    op.padding_value(ir)
        .is_none_or(|padding| padding.constant(ir) == Some(element))
        .then(|| replace_by_splat(ir, *op, op.source(ir)))?
}

fn unpack_splat(op: UnPackOp, ir: &mut Ir) -> Option<()> {
    replace_by_splat(ir, *op, op.source(ir))
}

/// Every element is overwritten, so what an earlier op wrote there does not matter.
fn skip_overwritten_dest(op: UnPackOp, ir: &mut Ir) -> Option<()> {
    let earlier = op.dest(ir).defining_op(ir)?.interface::<AnyDestinationStyleOpInterface>(ir)?;
    let (init, _) = earlier.ties(ir).find(|(_, result)| *result == op.dest(ir))?;
    op.set_operand(ir, 1, earlier.operand(ir, init));
    Some(())
}

/// Unpacking itself drops what is in the last tiles past the end.
fn unpack_into_slice(op: ExtractSliceOp, ir: &mut Ir) -> Option<()> {
    let unpack = op.source(ir).defined_by::<UnPackOp>(ir).filter(|_| op.source(ir).has_one_use(ir))?;
    let (slice, shape) = (op.slice(ir), op.result(ir).ty(ir).static_shape()?);
    let starts_whole = slice.offsets.iter().all(|it| *it == Mixed::Static(0))
        && slice.strides.iter().all(|it| *it == Mixed::Static(1));
    (starts_whole && shape.len() == slice.sizes.len()).then_some(())?;
    (Packing::of(ir, *unpack).packed_shape(shape)[..] == *unpack.source(ir).ty(ir).static_shape()?).then_some(())?;
    let mut state = OpState::like(ir, *unpack);
    state.operands[1] = ExtractSliceOp::of_slice(ir, unpack.dest(ir), &slice);
    state.result_types[0] = state.operands[1].ty(ir);
    let new = ir.insert(state).result(ir, 0);
    replace_with_cast(ir, *op, new)
}

crate::memref::canonicalize::canonicalize! {
    PackOp => [undo_unpack, drop_needless_padding, pack_splat, sharpen];
}

impl Canonicalize for UnPackOp {
    fn patterns(set: &mut PatternSet) {
        set.add(undo_pack).add(unpack_splat).add(skip_overwritten_dest).add::<Self, _>(sharpen).add(unpack_into_slice);
    }
}
