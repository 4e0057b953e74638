//! The checks and builders of the ops that move elements.

use itertools::Itertools;
use terrace::*;

use super::shape::*;
use super::*;
use crate::memref::{Mixed, fills};

impl BroadcastOp {
    /// The value in a type that it can be broadcast to, which may be its own.
    pub(crate) fn to(ir: &mut Ir, value: Value, ty: Type) -> Value {
        if value.ty(ir) == ty { value } else { BroadcastOp::emit(ir, ty, value) }
    }
}

impl ShapeCastOp {
    /// The elements in a type with as many. Either may be a number.
    pub(crate) fn to(ir: &mut Ir, value: Value, ty: Type) -> Value {
        match (value.ty(ir), ty.is_vector()) {
            (own, _) if own == ty || !own.is_vector() => BroadcastOp::to(ir, value, ty),
            (_, true) => ShapeCastOp::emit(ir, ty, value),
            (own, false) => ExtractOp::at(ir, value, &vec![0; sizes(own).len()]),
        }
    }
}

impl TransposeOp {
    pub(crate) fn by(ir: &mut Ir, value: Value, order: &[usize]) -> Value {
        if order.is_sorted() {
            return value;
        }
        let ty = vector_of(&pick(&dims(value.ty(ir)), order), value.ty(ir).element());
        TransposeOp::emit(ir, ty, value, &order.iter().map(|dim| *dim as i64).collect::<List<_>>())
    }

    pub(crate) fn order(self, ir: &Ir) -> List<usize> {
        self.permutation(ir).iter().map(|dim| *dim as usize).collect()
    }
}

impl ExtractOp {
    /// The part at a position. With none, a vector that has dimensions is its own part.
    pub fn at(ir: &mut Ir, value: Value, position: &[i64]) -> Value {
        ExtractOp::at_mixed(ir, value, &Mixed::zip(position, &[]))
    }

    pub(crate) fn at_mixed(ir: &mut Ir, value: Value, position: &[Mixed]) -> Value {
        let (ty, (statics, values)) = (value.ty(ir), Mixed::unzip(position));
        let part = part_of(&dims(ty)[position.len()..], ty.element());
        if part == ty { value } else { ExtractOp::emit(ir, part, value, &values, &statics) }
    }

    pub(crate) fn position(self, ir: &Ir) -> List<Mixed> {
        Mixed::zip(self.static_position(ir), &self.dynamic_position(ir))
    }
}

impl InsertOp {
    /// The vector with the part at a position replaced.
    pub fn at(ir: &mut Ir, part: Value, whole: Value, position: &[i64]) -> Value {
        if part.ty(ir) == whole.ty(ir) { part } else { InsertOp::emit(ir, part, whole, &[], position) }
    }

    pub(crate) fn position(self, ir: &Ir) -> List<Mixed> {
        Mixed::zip(self.static_position(ir), &self.dynamic_position(ir))
    }
}

impl ExtractStridedSliceOp {
    /// The box of type `ty` at these offsets.
    pub(crate) fn at(ir: &mut Ir, value: Value, offsets: &[i64], ty: Type) -> Value {
        let [offsets, sizes, strides] = [offsets, sizes(ty), &vec![1; offsets.len()]].map(integer_attrs);
        ExtractStridedSliceOp::emit(ir, ty, value, &offsets, &sizes, &strides)
    }
}

/// The dimensions of the first operand and of the first result.
fn sides(ir: &Ir, op: Op) -> [List<Dim>; 2] {
    [op.operand(ir, 0), op.result(ir, 0)].map(|value| dims(value.ty(ir)))
}

/// A shaped type that is no vector has an element type too, but is not one.
fn is_vector_or_element(ty: Type) -> bool {
    ty.is_vector() || !ty.is_shaped()
}

impl Verify for BroadcastOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ([from, to], source) = (sides(ir, *self), self.source(ir).ty(ir));
        let fits = is_vector_or_element(source) && broadcasts(&from, &to);
        ensure!(ir, self, fits, "cannot broadcast '{source}' to '{}'", self.vector(ir).ty(ir));
        Ok(())
    }
}

impl Verify for ShapeCastOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let measure = |dims: List<Dim>| {
            (
                dims.iter().fold(Int::ONE, |count, dim| &count * &dim.size.into()),
                dims.iter().filter(|dim| dim.is_scalable).count(),
            )
        };
        let [from, to] = sides(ir, *self).map(measure);
        ensure!(ir, self, from.0 == to.0, "takes {} elements, but gives {}", from.0, to.0);
        ensure!(ir, self, from.1 == to.1, "takes {} scalable dimensions, but gives {}", from.1, to.1);
        Ok(())
    }
}

impl Verify for TransposeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ([from, to], order) = (sides(ir, *self), self.order(ir));
        ensure!(
            ir,
            self,
            order.iter().copied().sorted().eq(0..from.len()),
            "needs each of the {} dimensions once",
            from.len()
        );
        let wanted = vector_of(&pick(&from, &order), self.vector(ir).ty(ir).element());
        ensure!(ir, self, dims(wanted) == to, "must give '{wanted}'");
        Ok(())
    }
}

/// Gives the type of the part at the position.
fn verify_position(ir: &Ir, op: Op, whole: Type, position: &[i64], values: &[Value]) -> Result<Type> {
    let dims = dims(whole);
    ensure!(ir, op, fills(position, values), "needs a value for each dynamic index");
    ensure!(ir, op, position.len() <= dims.len(), "has {} indices for a vector of rank {}", position.len(), dims.len());
    for (index, dim) in position.iter().zip(&dims) {
        ensure!(
            ir,
            op,
            *index == DYNAMIC || (-1..dim.size).contains(index),
            "has the index {index} in a dimension of {}",
            dim.size
        );
    }
    Ok(part_of(&dims[position.len()..], whole.element()))
}

impl Verify for ExtractOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let wanted =
            verify_position(ir, *self, self.source(ir).ty(ir), self.static_position(ir), &self.dynamic_position(ir))?;
        let given = self.result(ir).ty(ir);
        ensure!(
            ir,
            self,
            given == wanted || !wanted.is_vector() && given == Type::vector(&[1], wanted),
            "must give '{wanted}'"
        );
        Ok(())
    }
}

impl Verify for InsertOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let wanted =
            verify_position(ir, *self, self.dest(ir).ty(ir), self.static_position(ir), &self.dynamic_position(ir))?;
        ensure!(ir, self, self.value_to_store(ir).ty(ir) == wanted, "needs '{wanted}' for that position");
        Ok(())
    }
}

/// The box lies inside the vector, has all of each scalable dimension, and has no gaps.
fn verify_box(ir: &Ir, op: Op, whole: &[Dim], offsets: &[i64], part: &[Dim], strides: &[Attr]) -> Result<()> {
    ensure!(ir, op, integers(strides).iter().all(|stride| *stride == 1), "needs strides of 1");
    for (index, (whole, offset, part)) in itertools::izip!(whole, offsets, part).enumerate() {
        let is_inside = *offset >= 0 && part.size > 0 && part.size <= whole.size - offset;
        ensure!(
            ir,
            op,
            is_inside,
            "takes {} from {offset} on, in dimension {index}, which has {}",
            part.size,
            whole.size
        );
        ensure!(
            ir,
            op,
            whole == part || !whole.is_scalable && !part.is_scalable,
            "must take all of the scalable dimension {index}"
        );
    }
    Ok(())
}

impl Verify for ExtractStridedSliceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ([from, to], offsets, sizes) = (sides(ir, *self), integers(self.offsets(ir)), integers(self.sizes(ir)));
        let are_alike =
            [offsets.len(), sizes.len(), self.strides(ir).len()].iter().all_equal() && sizes.len() <= from.len();
        ensure!(ir, self, are_alike, "needs as many offsets, sizes and strides, and at most {}", from.len());
        let mut wanted = from.clone();
        wanted.iter_mut().zip(sizes).for_each(|(dim, size)| dim.size = size);
        verify_box(ir, *self, &from, &offsets, &wanted, self.strides(ir))?;
        ensure!(ir, self, wanted == to, "must give '{}'", vector_of(&wanted, self.source(ir).ty(ir).element()));
        Ok(())
    }
}

impl Verify for InsertStridedSliceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ([part, whole], offsets) = (sides(ir, *self), integers(self.offsets(ir)));
        ensure!(ir, self, part.len() <= whole.len(), "cannot insert a vector of a higher rank");
        ensure!(ir, self, offsets.len() == whole.len(), "needs {} offsets", whole.len());
        ensure!(ir, self, self.strides(ir).len() == part.len(), "needs {} strides", part.len());
        let outer = whole.len() - part.len();
        let is_inside = offsets.iter().zip(&whole[..outer]).all(|(offset, dim)| (0..dim.size).contains(offset));
        ensure!(ir, self, is_inside, "has an offset outside the vector");
        verify_box(ir, *self, &whole[outer..], &offsets[outer..], &part, self.strides(ir))
    }
}

impl InferTypes for ShuffleOp {
    fn infer_types(ir: &Ir, state: &OpState) -> Result<List<Type>, String> {
        let length = state.attr("mask").and_then(Attr::as_dense_array).map_or(0, <[_]>::len);
        let ty = state.operands.first().map(|first| first.ty(ir)).filter(|ty| ty.is_vector() && length > 0);
        let ty = ty.ok_or("needs two vectors, and a mask that is not empty")?;
        let shape: List<i64> = [length as i64].into_iter().chain(sizes(ty).iter().skip(1).copied()).collect();
        Ok(List::from_slice(&[Type::vector(&shape, ty.element())]))
    }
}

impl InferTypes for ToElementsOp {
    fn infer_types(ir: &Ir, state: &OpState) -> Result<List<Type>, String> {
        const MOST: i64 = 1 << 20;
        let ty = state.operands.first().map(|source| source.ty(ir)).filter(|ty| count(sizes(*ty)) <= MOST);
        let ty = ty.ok_or_else(|| format!("needs a vector of at most {MOST} elements"))?;
        Ok(List::from_elem(ty.element(), count(sizes(ty)) as usize))
    }
}

impl Verify for ShuffleOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let [first, second] = [self.v1(ir), self.v2(ir)].map(|operand| sizes(operand.ty(ir)));
        let are_alike = first.len() == second.len() && first.get(1..) == second.get(1..);
        ensure!(ir, self, are_alike, "needs two vectors that differ only in their first dimension");
        let length = first.first().unwrap_or(&1).saturating_add(*second.first().unwrap_or(&1));
        let wrong = self.mask(ir).iter().find(|entry| !(-1..length).contains(*entry));
        wrong.map_or(Ok(()), |entry| Err(self.error(ir, format_args!("chooses entry {entry} of {length}"))))
    }
}

fn verify_doubled(ir: &Ir, op: Op, half: Value, whole: Value) -> Result<()> {
    let (half, whole) = (half.ty(ir), whole.ty(ir));
    let mut wanted = dims(half);
    let last = wanted.pop().unwrap_or(Dim::UNIT);
    wanted.push(Dim { size: last.size.saturating_mul(2), ..last });
    ensure!(
        ir,
        op,
        whole == vector_of(&wanted, half.element()),
        "needs '{whole}' to be twice '{half}' in its last dimension"
    );
    Ok(())
}

impl Verify for InterleaveOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_doubled(ir, *self, self.lhs(ir), self.result(ir))
    }
}

impl Verify for DeinterleaveOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_doubled(ir, *self, self.res1(ir), self.source(ir))
    }
}

impl Verify for BitCastOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let row = |value: Value| {
            let mut dims = dims(value.ty(ir));
            let last = dims.pop().unwrap_or(Dim::UNIT);
            (
                dims,
                value.ty(ir).element().bit_width().map(|width| i128::from(last.size) * i128::from(width)),
                last.is_scalable,
            )
        };
        ensure!(
            ir,
            self,
            row(self.source(ir)) == row(self.result(ir)),
            "must keep the bits of each row, and the other dimensions"
        );
        Ok(())
    }
}

fn verify_run(ir: &Ir, op: Op, part: Value, start: i64) -> Result<()> {
    let length = sizes(part.ty(ir))[0];
    ensure!(ir, op, start % length == 0, "starts at {start}, which is no multiple of {length}");
    Ok(())
}

impl Verify for ScalableExtractOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_run(ir, *self, self.result(ir), self.pos(ir))
    }
}

impl Verify for ScalableInsertOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_run(ir, *self, self.value_to_store(ir), self.pos(ir))
    }
}
