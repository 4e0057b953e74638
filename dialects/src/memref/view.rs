//! The other views, and what all views share.

use itertools::Itertools;
use terrace::*;

use super::{ExtractStridedMetadataOp, ReshapeOp, TransposeOp, ViewOp};

/// A memref with the element type and memory space of `like`.
pub(crate) fn with_layout(like: Type, shape: &[i64], layout: Option<Attr>) -> Type {
    Type::new(TypeKind::MemRef { shape: shape.into(), element: like.element(), layout, space: like.memory_space() })
}

pub(crate) fn strided_like(like: Type, shape: &[i64], strides: &[i64], offset: i64) -> Type {
    with_layout(like, shape, Some(Attr::new(AttrKind::Strided { strides: strides.into(), offset })))
}

pub(super) fn verify_same_storage(ir: &Ir, op: Op, from: Type, to: Type) -> Result<()> {
    ensure!(
        ir,
        op,
        from.memory_space() == to.memory_space(),
        "cannot change the memory space, from '{from}' to '{to}'"
    );
    ensure!(ir, op, from.element() == to.element(), "cannot change the element type, from '{from}' to '{to}'");
    Ok(())
}

impl Verify for ViewOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (from, to) = (self.source(ir).ty(ir), self.result(ir).ty(ir));
        ensure!(ir, self, from.layout().is_none() && to.layout().is_none(), "works only on buffers without a layout");
        ensure!(ir, self, from.memory_space() == to.memory_space(), "cannot change the memory space");
        ensure!(
            ir,
            self,
            super::mixed::fills(to.shape().unwrap_or(&[]), &self.sizes(ir)),
            "needs a size for each '?' in '{to}'"
        );
        Ok(())
    }
}

impl Verify for ReshapeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (from, to, length) =
            (self.source(ir).ty(ir), self.result(ir).ty(ir), self.shape(ir).ty(ir).element_count());
        ensure!(ir, self, from.element() == to.element(), "cannot change the element type");
        ensure!(ir, self, from.layout().is_none() && to.layout().is_none(), "works only on buffers without a layout");
        ensure!(
            ir,
            self,
            to.rank().is_none_or(|rank| length == Some(rank as i64)),
            "needs a shape with one size for each dimension of '{to}'"
        );
        Ok(())
    }
}

pub(super) fn parse_bare_map(p: &mut OpParser) -> Result<AffineMap> {
    p.affine_map()
}

pub(super) fn print_bare_map(p: &mut OpPrinter, map: AffineMap) {
    p.display(map);
}

impl TransposeOp {
    /// For each dimension of the result, the one of the source that it is; nothing if the map is no permutation.
    pub fn order(self, ir: &Ir) -> Option<List<usize>> {
        let map = self.permutation(ir);
        let dimension = |result: &AffineExpr| {
            if let AffineKind::Dim(position) = result.kind() { Some(position as usize) } else { None }
        };
        let order: List<usize> = map.results.iter().map(dimension).collect::<Option<_>>()?;
        (order.len() == map.dims as usize && order.iter().all_unique()).then_some(order)
    }
}

impl Verify for TransposeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (from, to) = (self.operand(ir, 0).ty(ir), self.result(ir).ty(ir));
        let (shape, (strides, offset)) = (from.shape().unwrap_or(&[]), from.strides().unwrap_or_default());
        let order = self.order(ir).filter(|order| order.len() == shape.len());
        let order =
            order.ok_or_else(|| self.error(ir, format_args!("needs a permutation of {} dimensions", shape.len())))?;
        let permuted = |list: &[i64]| order.iter().map(|dimension| list[*dimension]).collect_vec();
        let expected = strided_like(from, &permuted(shape), &permuted(&strides), offset);
        ensure!(
            ir,
            self,
            (to.shape(), to.strides()) == (expected.shape(), expected.strides()),
            "must give '{expected}'"
        );
        verify_same_storage(ir, *self, from, to)
    }
}

impl Verify for ExtractStridedMetadataOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let source = self.source(ir).ty(ir);
        let (base, rank) = (with_layout(source, &[], None), source.rank().unwrap_or(0));
        ensure!(ir, self, self.base_buffer(ir).ty(ir) == base, "must give a base of type '{base}'");
        ensure!(ir, self, self.sizes(ir).len() == rank, "must give {rank} sizes and {rank} strides");
        Ok(())
    }
}
