//! `memref.collapse_shape` and `memref.expand_shape`.

use std::ops::Range;

use terrace::*;

use super::mixed::{fills, product};
use super::view::{strided_like, with_layout};
use super::{CollapseShapeOp, ExpandShapeOp};

/// The runs of the larger shape's dimensions that each dimension of the smaller stands for, if they are in order.
pub(crate) fn runs(reassociation: &[Attr]) -> Option<Vec<Range<usize>>> {
    let mut next = 0;
    let run = |group: &Attr| {
        let (group, start) = (group.as_array()?, next);
        next += group.len();
        (start as i64..).zip(group).all(|(wanted, dimension)| dimension.as_i64() == Some(wanted)).then_some(start..next)
    };
    reassociation.iter().map(run).collect()
}

pub(crate) fn reassociation(runs: &[Range<usize>]) -> Vec<Attr> {
    let group = |run: &Range<usize>| {
        Attr::array(&run.clone().map(|dimension| Attr::int(dimension as i64, Type::I64)).collect::<Vec<_>>())
    };
    runs.iter().map(group).collect()
}

pub(crate) fn verify_runs(
    ir: &Ir,
    op: Op,
    reassociation: &[Attr],
    small: &[i64],
    large: &[i64],
) -> Result<Vec<Range<usize>>> {
    ensure!(
        ir,
        op,
        small.len() <= large.len(),
        "goes the wrong way between the ranks {} and {}",
        small.len(),
        large.len()
    );
    ensure!(
        ir,
        op,
        reassociation.len() == small.len(),
        "needs {} groups of dimensions, but has {}",
        small.len(),
        reassociation.len()
    );
    let covers = |runs: &Vec<Range<usize>>| {
        runs.last().map_or(large.iter().all(|size| *size == 1), |last| last.end == large.len())
    };
    let runs =
        runs(reassociation).filter(covers).ok_or_else(|| op.error(ir, "must group each dimension once, in order"))?;
    for (size, run) in small.iter().zip(&runs) {
        let parts = &large[run.clone()];
        let whole = if parts.contains(&DYNAMIC) { DYNAMIC } else { parts.iter().copied().fold(1, product) };
        ensure!(
            ir,
            op,
            *size == whole,
            "has a group of dimensions, {run:?}, whose sizes do not multiply to that of the merged one"
        );
    }
    Ok(runs)
}

impl CollapseShapeOp {
    /// The source's dimensions that each of the result's is made of.
    pub fn runs(self, ir: &Ir) -> Vec<Range<usize>> {
        runs(self.reassociation(ir)).unwrap_or_default()
    }

    /// The type that merging these runs gives, unless one is certainly not contiguous.
    pub fn type_of(source: Type, runs: &[Range<usize>]) -> Option<Type> {
        let (shape, (strides, offset)) = (source.shape()?, source.strides()?);
        let size = |run: &Range<usize>| {
            if shape[run.clone()].contains(&DYNAMIC) {
                DYNAMIC
            } else {
                shape[run.clone()].iter().copied().fold(1, product)
            }
        };
        let sizes: Vec<i64> = runs.iter().map(size).collect();
        if source.layout().is_none() {
            return Some(with_layout(source, &sizes, None));
        }
        let stride = |run: &Range<usize>| {
            let last = run.clone().rev().find(|dimension| shape[*dimension] != 1).unwrap_or(run.start);
            // A dynamic size may be 1, and its stride then means nothing.
            let merged = if *shape.get(last)? == DYNAMIC && last > run.start { DYNAMIC } else { strides[last] };
            let mut expected = merged;
            let is_contiguous = (run.start + 1..run.end).rev().all(|inner| {
                expected = product(expected, shape[inner]);
                shape[inner - 1] == 1
                    || expected == strides[inner - 1]
                    || expected == DYNAMIC
                    || strides[inner - 1] == DYNAMIC
            });
            is_contiguous.then_some(merged)
        };
        Some(strided_like(source, &sizes, &runs.iter().map(stride).collect::<Option<Vec<_>>>()?, offset))
    }
}

impl Verify for CollapseShapeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (source, ty) = (self.src(ir).ty(ir), self.result(ir).ty(ir));
        let runs =
            verify_runs(ir, *self, self.reassociation(ir), ty.shape().unwrap_or(&[]), source.shape().unwrap_or(&[]))?;
        let expected = CollapseShapeOp::type_of(source, &runs)
            .ok_or_else(|| self.error(ir, "merges dimensions that are not contiguous"))?;
        ensure!(ir, self, ty == expected, "must give '{expected}'");
        Ok(())
    }
}

impl ExpandShapeOp {
    /// The result's dimensions that each of the source's is split into.
    pub fn runs(self, ir: &Ir) -> Vec<Range<usize>> {
        runs(self.reassociation(ir)).unwrap_or_default()
    }

    /// The type that splitting the source into these runs of `shape` gives.
    pub fn type_of(source: Type, runs: &[Range<usize>], shape: &[i64]) -> Option<Type> {
        if source.layout().is_none() {
            return Some(with_layout(source, shape, None));
        }
        let ((outer, offset), mut strides) = (source.strides()?, vec![1; shape.len()]);
        for (run, mut stride) in runs.iter().zip(outer) {
            for dimension in run.clone().rev() {
                (strides[dimension], stride) = (stride, product(stride, shape[dimension]));
            }
        }
        Some(strided_like(source, shape, &strides, offset))
    }
}

impl Verify for ExpandShapeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (source, ty, given) = (self.src(ir).ty(ir), self.result(ir).ty(ir), self.static_output_shape(ir));
        let shape = ty.shape().unwrap_or(&[]);
        let runs = verify_runs(ir, *self, self.reassociation(ir), source.shape().unwrap_or(&[]), shape)?;
        let expected = ExpandShapeOp::type_of(source, &runs, shape).unwrap_or(source);
        let is_plain = |ty: Type| ty.strides() == with_layout(ty, ty.shape().unwrap_or(&[]), None).strides();
        ensure!(
            ir,
            self,
            ty == expected || is_plain(source) && ty == with_layout(source, shape, None),
            "must give '{expected}'"
        );
        let agrees = given.len() == shape.len()
            && shape.iter().zip(given).all(|(size, given)| size == given || *size == DYNAMIC);
        ensure!(
            ir,
            self,
            agrees && fills(given, &self.output_shape(ir)),
            "has an 'output_shape' that is not that of '{ty}'"
        );
        Ok(())
    }
}
