//! `linalg.pack` and `linalg.unpack`.

use terrace::*;

use super::shaped::are_dimensions;
use super::{PackOp, UnPackOp};
use crate::memref::Mixed;
use crate::memref::mixed::fills;

/// How a plain tensor and a packed one correspond.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Packing {
    /// For each outer dimension of the packed tensor, that of the plain one.
    pub order: List<usize>,
    /// For each inner dimension, that of the plain tensor, and its size.
    pub tiles: List<(usize, Mixed)>,
}

fn list(ir: &Ir, op: Op, name: &str) -> &'static [i64] {
    op.attr(ir, name).and_then(Attr::as_dense_array).unwrap_or(&[])
}

/// The plain operand, and the packed one.
pub(super) fn sides(ir: &Ir, op: Op) -> [Value; 2] {
    if op.is::<PackOp>(ir) { [0, 1] } else { [1, 0] }.map(|index| op.operand(ir, index))
}

fn tile_values(ir: &Ir, op: Op) -> List<Value> {
    op.operand_group(ir, op.def(ir).schema.operands.len() - 1)
}

impl Packing {
    pub fn of(ir: &Ir, op: Op) -> Packing {
        let (order, rank) = (list(ir, op, "outer_dims_perm"), sides(ir, op)[0].ty(ir).rank().unwrap_or(0));
        let sizes = Mixed::zip(list(ir, op, "static_inner_tiles"), &tile_values(ir, op));
        Packing {
            order: (0..rank).map(|outer| order.get(outer).map_or(outer, |dimension| *dimension as usize)).collect(),
            tiles: list(ir, op, "inner_dims_pos").iter().map(|dimension| *dimension as usize).zip(sizes).collect(),
        }
    }

    pub fn tile_of(&self, dimension: usize) -> Option<Mixed> {
        self.tiles.iter().find(|(tiled, _)| *tiled == dimension).map(|(_, size)| *size)
    }

    /// The packed sizes that follow from the plain ones.
    pub fn packed_shape(&self, plain: &[i64]) -> List<i64> {
        let outer = |dimension: &usize| match (plain[*dimension], self.tile_of(*dimension).map_or(1, Mixed::or_dynamic))
        {
            (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
            (size, tile) => AffineOperator::CeilDiv.apply(size, tile).unwrap_or(DYNAMIC),
        };
        self.order.iter().map(outer).chain(self.tiles.iter().map(|(_, size)| size.or_dynamic())).collect()
    }

    /// For each tiled dimension, whether the tiles fill it, if that is known.
    pub fn fills(&self, plain: &[i64]) -> impl Iterator<Item = Option<bool>> {
        self.tiles.iter().map(|(dimension, tile)| match (plain[*dimension], tile.or_dynamic()) {
            (_, 1) => Some(true),
            (DYNAMIC, _) | (_, DYNAMIC) => None,
            (size, tile) => Some(size % tile == 0),
        })
    }
}

fn verify_packing(ir: &Ir, op: Op) -> Result<()> {
    let [plain, packed] = sides(ir, op).map(|value| value.ty(ir));
    let [order, tiled, tiles] =
        ["outer_dims_perm", "inner_dims_pos", "static_inner_tiles"].map(|name| list(ir, op, name));
    let shape = plain.shape().unwrap_or(&[]);
    ensure!(
        ir,
        op,
        are_dimensions(tiled, shape.len()),
        "needs 'inner_dims_pos' to list different dimensions of '{plain}'"
    );
    let is_order = order.is_empty() || order.len() == shape.len() && are_dimensions(order, shape.len());
    ensure!(ir, op, is_order, "needs 'outer_dims_perm' to be a permutation of {} dimensions", shape.len());
    ensure!(
        ir,
        op,
        tiles.len() == tiled.len() && fills(tiles, &tile_values(ir, op)),
        "needs a tile size for each of 'inner_dims_pos'"
    );
    ensure!(ir, op, tiles.iter().all(|size| *size > 0 || *size == DYNAMIC), "needs tile sizes above zero");
    let expected = Type::tensor(&Packing::of(ir, op).packed_shape(shape), plain.element());
    ensure!(ir, op, packed.has_compatible_shape(expected), "packs '{plain}' as '{expected}', not as '{packed}'");
    Ok(())
}

impl Verify for PackOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_packing(ir, *self)?;
        let plain = self.source(ir).ty(ir);
        match self.padding_value(ir) {
            Some(padding) => {
                ensure!(ir, self, padding.ty(ir) == plain.element(), "needs a padding of type '{}'", plain.element())
            }
            None => {
                let is_full =
                    Packing::of(ir, *self).fills(plain.shape().unwrap_or(&[])).all(|fills| fills != Some(false));
                ensure!(
                    ir,
                    self,
                    is_full,
                    "has tiles that do not divide the sizes of '{plain}', so it needs a 'padding_value'"
                );
            }
        }
        Ok(())
    }
}

impl Verify for UnPackOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_packing(ir, *self)
    }
}

crate::memref::named_results!(PackOp "pack", UnPackOp "unpack");
