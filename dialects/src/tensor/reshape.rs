//! The same elements in another shape.

use std::ops::Range;

use terrace::*;

use super::*;
use crate::memref::Mixed;
use crate::memref::mixed::{fills, product};
use crate::memref::reshape::{runs, verify_runs};

/// The size of a run of dimensions, once they are one.
pub(crate) fn merged_size(sizes: &[i64]) -> i64 {
    if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().copied().fold(1, product) }
}

fn verify_regrouping(ir: &Ir, op: Op, reassociation: &[Attr], small: Type, large: Type) -> Result<()> {
    let (Some(small_shape), Some(large_shape)) = (small.shape(), large.shape()) else {
        return Err(op.error(ir, "works only on ranked tensors"));
    };
    ensure!(ir, op, small.element() == large.element(), "cannot change the element type");
    // Beside a single element, a dynamic size can only be 1.
    let known = |size: &i64| if *size == DYNAMIC && small_shape.is_empty() { 1 } else { *size };
    verify_runs(ir, op, reassociation, small_shape, &large_shape.iter().map(known).collect::<List<_>>()).map(drop)
}

/// The op's first operand if that has its type already, or else a constant in the new shape.
fn fold_reshape(ir: &Ir, op: Op, constant: Option<Attr>, keeps_sizes: bool) -> Option<Folded> {
    let (source, ty) = (op.operand(ir, 0), op.result(ir, 0).ty(ir));
    if keeps_sizes && source.ty(ir) == ty {
        return Some(source.into());
    }
    Some(Attr::from(constant?.as_dense()?.reshape(ty)?).into())
}

impl CollapseShapeOp {
    /// The source's dimensions that each of the result's is made of.
    pub fn runs(self, ir: &Ir) -> Vec<Range<usize>> {
        runs(self.reassociation(ir)).unwrap_or_default()
    }
}

impl Verify for CollapseShapeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_regrouping(ir, *self, self.reassociation(ir), self.result(ir).ty(ir), self.src(ir).ty(ir))
    }
}

impl Fold for CollapseShapeOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        fold_reshape(ir, *self, constants[0], true)
    }
}

impl ExpandShapeOp {
    /// The result's dimensions that each of the source's is split into.
    pub fn runs(self, ir: &Ir) -> Vec<Range<usize>> {
        runs(self.reassociation(ir)).unwrap_or_default()
    }

    /// The result's sizes.
    pub fn sizes(self, ir: &Ir) -> List<Mixed> {
        Mixed::zip(self.static_output_shape(ir), &self.output_shape(ir))
    }
}

impl Verify for ExpandShapeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (ty, given) = (self.result(ir).ty(ir), self.static_output_shape(ir));
        verify_regrouping(ir, *self, self.reassociation(ir), self.src(ir).ty(ir), ty)?;
        let agrees = ty.shape().is_some_and(|shape| super::shape::may_equal(shape, given))
            && given.iter().all(|size| *size >= 0 || *size == DYNAMIC)
            && fills(given, &self.output_shape(ir));
        ensure!(ir, self, agrees, "has an 'output_shape' that is not that of '{ty}'");
        Ok(())
    }
}

impl Fold for ExpandShapeOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        fold_reshape(ir, *self, constants[0], true)
    }
}

impl Verify for ReshapeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (from, to) = (self.source(ir).ty(ir), self.result(ir).ty(ir));
        ensure!(ir, self, from.element() == to.element(), "cannot change the element type");
        let counts = from.element_count().zip(to.element_count());
        ensure!(ir, self, counts.is_none_or(|(from, to)| from == to), "cannot change the number of elements");
        let fits = to.rank().is_none_or(|rank| self.shape(ir).ty(ir).element_count() == Some(rank as i64));
        ensure!(ir, self, fits, "needs a shape with one size for each dimension of '{to}'");
        Ok(())
    }
}

impl Fold for ReshapeOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let (source, ty) = (self.source(ir), self.result(ir).ty(ir));
        let is_own_size = |(size, (dimension, known)): (Value, (i64, &i64))| {
            let asked = size.defined_by::<DimOp>(ir).filter(|dim| dim.source(ir) == source);
            *known != DYNAMIC || asked.is_some_and(|dim| dim.index(ir).constant_int(ir) == Some(dimension))
        };
        let keeps_sizes = ty.shape().is_some_and(|shape| {
            let listed = self.shape(ir).defined_by::<FromElementsOp>(ir);
            shape.len() <= 1
                || !shape.contains(&DYNAMIC)
                || listed.is_some_and(|sizes| sizes.iter_operands(ir).zip((0..).zip(shape)).all(is_own_size))
        });
        fold_reshape(ir, *self, constants[0], keeps_sizes)
    }
}
