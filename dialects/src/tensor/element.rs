//! Single elements, and slices at listed coordinates.

use terrace::*;

use super::shape::with_shape;
use super::*;

/// The place in row-major order of constant indices that are in bounds.
fn flat_index(shape: &[i64], indices: &[Option<Attr>]) -> Option<usize> {
    let step = |flat: i64, (size, index): (&i64, &Option<Attr>)| {
        flat.checked_mul(*size)?.checked_add(index.as_ref()?.as_i64().filter(|index| (0..*size).contains(index))?)
    };
    shape.iter().zip(indices).try_fold(0, step)?.try_into().ok()
}

/// Copies the ops of a region's one block to the cursor, with `arguments` for its own, and gives what it yields.
pub(crate) fn compute_element(ir: &mut Ir, body: Region, arguments: &[Value]) -> List<Value> {
    let (mut mapping, mut ops) = (Mapping::default(), Vec::from_iter(body.ops(ir)));
    body.arguments(ir).into_iter().zip(arguments).for_each(|(old, new)| mapping.set(old, *new));
    let yielded = ops.pop().map(|end| end.operands(ir)).unwrap_or_default();
    ops.into_iter().for_each(|op| _ = ir.clone_op(op, &mut mapping));
    yielded.into_iter().map(|value| mapping.get(value)).collect()
}

impl Fold for ExtractOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let tensor = self.tensor(ir);
        let place = || flat_index(tensor.ty(ir).static_shape()?, &constants[1..]);
        if let Some(dense) = constants[0].and_then(Attr::as_dense) {
            Some(dense.get(if dense.is_splat() { 0 } else { place()? }).into())
        } else if let Some(splat) = tensor.defined_by::<SplatOp>(ir) {
            Some(splat.input(ir).into())
        } else if let Some(insert) = tensor.defined_by::<InsertOp>(ir) {
            (insert.indices(ir) == self.indices(ir)).then(|| insert.scalar(ir).into())
        } else {
            Some(tensor.defined_by::<FromElementsOp>(ir)?.operand(ir, place()?).into())
        }
    }
}

impl Fold for InsertOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let is_there =
            constants[1]?.as_dense().is_some_and(|dense| dense.is_splat() && Some(dense.get(0)) == constants[0]);
        is_there.then(|| self.dest(ir).into())
    }
}

/// `slices` has the type of what is at the coordinates of `indices` along `dimensions` of `whole`.
fn verify_coordinates(ir: &Ir, op: Op, [whole, indices, slices]: [Type; 3], dimensions: &[i64]) -> Result<()> {
    let shape = whole.shape().unwrap_or(&[]);
    let are_valid = !dimensions.is_empty()
        && dimensions.is_sorted_by(|a, b| a < b)
        && dimensions.iter().all(|dimension| (0..shape.len() as i64).contains(dimension));
    ensure!(ir, op, are_valid, "needs one or more dimensions of '{whole}', in increasing order");
    let batch = indices.shape().and_then(<[i64]>::split_last).filter(|(last, _)| **last == dimensions.len() as i64);
    let Some((_, batch)) = batch else {
        return Err(op.error(ir, format_args!("needs indices whose last size is {}", dimensions.len())));
    };
    let [kept, dropped] = [Some(1), None].map(|indexed| {
        let rest =
            (0..).zip(shape).filter_map(|(at, size)| if dimensions.contains(&at) { indexed } else { Some(*size) });
        with_shape(whole, &batch.iter().copied().chain(rest).collect::<List<_>>())
    });
    ensure!(
        ir,
        op,
        slices == kept || slices == dropped,
        "needs slices of type '{kept}' or '{dropped}', not '{slices}'"
    );
    Ok(())
}

impl Verify for GatherOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let types = [self.source(ir), self.indices(ir), self.result(ir)].map(|value| value.ty(ir));
        verify_coordinates(ir, *self, types, self.gather_dims(ir))
    }
}

impl Fold for GatherOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        Some(Attr::from(constants[0]?.as_dense()?.resize_splat(self.result(ir).ty(ir))?).into())
    }
}

impl Verify for ScatterOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let types = [self.dest(ir), self.indices(ir), self.source(ir)].map(|value| value.ty(ir));
        verify_coordinates(ir, *self, types, self.scatter_dims(ir))?;
        ensure!(ir, self, self.unique(ir), "needs 'unique', the promise that no coordinate comes twice");
        Ok(())
    }
}
