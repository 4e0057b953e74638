//! The ops that access a memref at the results of a map.

use terrace::*;

use super::validity::verify_operands;
use super::*;

pub(super) fn parse_subscripts(p: &mut OpParser) -> Result<(Vec<Operand>, AffineMap)> {
    p.affine_operands("[", "]").map(|(map, operands)| (operands, map))
}

pub(super) fn print_subscripts(p: &mut OpPrinter, indices: List<Value>, map: AffineMap) {
    p.print("[");
    p.affine_operands(map, &indices);
    p.print("]");
}

pub(super) fn verify_access(ir: &Ir, op: Op, memref: Value, map: AffineMap, indices: &[Value]) -> Result<()> {
    let rank = memref.ty(ir).rank().unwrap_or(0);
    ensure!(ir, op, map.results.len() == rank, "has {} subscripts for a memref of rank {rank}", map.results.len());
    verify_operands(ir, op, map, indices)
}

macro_rules! accesses {
    ($($op:ident)*) => {$(
        impl Verify for $op {
            fn verify(self, ir: &Ir) -> Result<()> {
                verify_access(ir, *self, self.memref(ir), self.map(ir), &self.indices(ir))
            }
        }
    )*};
}
accesses!(AffineLoadOp AffineStoreOp AffineVectorLoadOp AffineVectorStoreOp AffinePrefetchOp);
