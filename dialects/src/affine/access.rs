//! `affine.load` and `affine.store`.

use terrace::*;

use super::validity::is_dim;
use super::{AffineLoadOp, AffineStoreOp};

pub(super) fn parse_subscripts(p: &mut OpParser) -> Result<(Vec<Operand>, AffineMap)> {
    p.affine_operands("[", "]").map(|(map, operands)| (operands, map))
}

pub(super) fn print_subscripts(p: &mut OpPrinter, indices: List<Value>, map: AffineMap) {
    p.print("[");
    p.affine_operands(map, &indices);
    p.print("]");
}

fn verify_access(ir: &Ir, op: Op, memref: Value, map: AffineMap, indices: &[Value]) -> Result<()> {
    let rank = memref.ty(ir).rank().unwrap_or(0);
    ensure!(ir, op, map.results.len() == rank, "has {} subscripts for a memref of rank {rank}", map.results.len());
    ensure!(
        ir,
        op,
        indices.len() == map.inputs(),
        "has {} operands for the {} inputs of {map}",
        indices.len(),
        map.inputs()
    );
    ensure!(
        ir,
        op,
        indices.iter().all(|index| is_dim(ir, *index, op)),
        "has an index that is neither a dimension nor a symbol"
    );
    Ok(())
}

impl Verify for AffineLoadOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_access(ir, *self, self.memref(ir), self.map(ir), &self.indices(ir))
    }
}

impl Verify for AffineStoreOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_access(ir, *self, self.memref(ir), self.map(ir), &self.indices(ir))
    }
}
