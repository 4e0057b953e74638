//! Taking and replacing slices.

use terrace::*;

use super::shape::{known_size, with_shape};
use super::*;
use crate::memref::mixed::{product, sum};
use crate::memref::{Mixed, Slice};

impl Slice {
    /// These offsets and sizes, with strides of 1.
    pub fn contiguous(offsets: &[Mixed], sizes: &[Mixed]) -> Slice {
        Slice {
            offsets: offsets.into(),
            sizes: sizes.into(),
            strides: sizes.iter().map(|_| Mixed::Static(1)).collect(),
        }
    }

    /// For each dimension of `part`, the one of the slice that it is. Those that are left out have size 1.
    pub(crate) fn kept_in(&self, part: Type) -> Option<List<usize>> {
        let (mut wanted, mut kept) = (part.shape()?.iter().peekable(), List::new());
        for (dimension, size) in self.sizes.iter().enumerate() {
            if wanted.next_if_eq(&&size.or_dynamic()).is_some() {
                kept.push(dimension);
            } else if *size != Mixed::Static(1) {
                return None;
            }
        }
        wanted.next().is_none().then_some(kept)
    }

    /// Whether constants show that two slices of one tensor share no element.
    pub fn is_apart_from(&self, other: &Slice) -> bool {
        let span = |slice: &Slice, at: usize| {
            let [offset, size, stride] =
                [&slice.offsets, &slice.sizes, &slice.strides].map(|list| list[at].or_dynamic());
            let last = sum(offset, product(sum(size, -1), stride));
            (last != DYNAMIC && stride > 0).then_some((offset, last))
        };
        let dimensions = 0..self.sizes.len().min(other.sizes.len());
        dimensions.filter_map(|at| span(self, at).zip(span(other, at))).any(|(a, b)| a.1 < b.0 || b.1 < a.0)
    }

    pub(super) fn tensor_type(&self, like: Type, kept: &[usize]) -> Type {
        with_shape(like, &kept.iter().map(|dimension| self.sizes[*dimension].or_dynamic()).collect::<List<_>>())
    }

    /// Gives the op this slice.
    pub(super) fn store(&self, ir: &mut Ir, op: Op) {
        let first = op.def(ir).schema.operands.len() - 3;
        for (index, list) in [&self.offsets, &self.sizes, &self.strides].into_iter().enumerate() {
            let (statics, values) = Mixed::unzip(list);
            op.set_operand_group(ir, first + index, &values);
            op.set_slot(ir, index, Some(Attr::dense_array(Type::I64, &statics)));
        }
    }

    fn is_all_of(&self, ir: &Ir, tensor: Value) -> bool {
        let is_size = |(dimension, size): (usize, &Mixed)| {
            let asked = if let Mixed::Dynamic(size) = size { size.defined_by::<DimOp>(ir) } else { None };
            known_size(ir, tensor, dimension) == Some(*size)
                || asked.is_some_and(|dim| {
                    dim.source(ir) == tensor && dim.index(ir).constant_int(ir) == Some(dimension as i64)
                })
        };
        self.offsets.iter().all(|offset| *offset == Mixed::Static(0))
            && self.strides.iter().all(|stride| *stride == Mixed::Static(1))
            && self.sizes.iter().enumerate().all(is_size)
    }
}

fn verify_slice(ir: &Ir, op: Op, whole: Value, part: Value) -> Result<()> {
    let (whole, part) = (whole.ty(ir), part.ty(ir));
    let shape = whole.shape().unwrap_or(&[]);
    Slice::verify_lists(ir, op, [shape.len(); 3])?;
    let slice = Slice::of(ir, op);
    ensure!(
        ir,
        op,
        part.element() == whole.element() && slice.kept_in(part).is_some(),
        "has a slice of type '{}', or that without some dimensions of size 1, not '{part}'",
        slice.tensor_type(whole, &Vec::from_iter(0..shape.len()))
    );
    ensure!(ir, op, slice.may_fit(shape), "reaches outside '{whole}'");
    Ok(())
}

macro_rules! sliced {
    ($($op:ident: $part:ident in $whole:ident;)*) => {$(
        impl $op {
            /// The offsets, sizes and strides.
            pub fn slice(self, ir: &Ir) -> Slice {
                Slice::of(ir, *self)
            }

            /// For each dimension of the part, the one of the whole tensor that it is.
            pub fn kept_dimensions(self, ir: &Ir) -> Option<List<usize>> {
                self.slice(ir).kept_in(self.$part(ir).ty(ir))
            }

            fn verify_slice(self, ir: &Ir) -> Result<()> {
                verify_slice(ir, *self, self.$whole(ir), self.$part(ir))
            }
        }
    )*};
}
sliced! {
    ExtractSliceOp: result in source;
    InsertSliceOp: source in dest;
    ParallelInsertSliceOp: source in dest;
}

impl ExtractSliceOp {
    /// Makes the op at the cursor, and gives its result, which has all dimensions.
    pub fn of_slice(ir: &mut Ir, source: Value, slice: &Slice) -> Value {
        let [offsets, sizes, strides] = [&slice.offsets, &slice.sizes, &slice.strides].map(|list| Mixed::unzip(list));
        let ty = with_shape(source.ty(ir), &sizes.0);
        Self::emit(ir, ty, source, &offsets.1, &sizes.1, &strides.1, &offsets.0, &sizes.0, &strides.0)
    }
}

impl InsertSliceOp {
    /// Makes the op at the cursor, and gives its result.
    pub fn of_slice(ir: &mut Ir, source: Value, dest: Value, slice: &Slice) -> Value {
        let [offsets, sizes, strides] = [&slice.offsets, &slice.sizes, &slice.strides].map(|list| Mixed::unzip(list));
        Self::emit(ir, source, dest, &offsets.1, &sizes.1, &strides.1, &offsets.0, &sizes.0, &strides.0)
    }
}

impl ParallelInsertSliceOp {
    /// Makes the op at the cursor.
    pub fn of_slice(ir: &mut Ir, source: Value, dest: Value, slice: &Slice) -> ParallelInsertSliceOp {
        let [offsets, sizes, strides] = [&slice.offsets, &slice.sizes, &slice.strides].map(|list| Mixed::unzip(list));
        Self::create(ir, source, dest, &offsets.1, &sizes.1, &strides.1, &offsets.0, &sizes.0, &strides.0)
    }
}

impl Verify for ExtractSliceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        self.verify_slice(ir)
    }
}

impl Verify for InsertSliceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        self.verify_slice(ir)
    }
}

impl Verify for ParallelInsertSliceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        self.verify_slice(ir)
    }
}

impl Fold for ExtractSliceOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let (source, slice) = (self.source(ir), self.slice(ir));
        if let Some(splat) = constants[0].and_then(|dense| dense.as_dense()?.resize_splat(self.result(ir).ty(ir))) {
            return Some(Attr::from(splat).into());
        }
        let inserted = source.defined_by::<InsertSliceOp>(ir).filter(|insert| insert.slice(ir) == slice);
        inserted.map(|insert| insert.source(ir)).or(slice.is_all_of(ir, source).then_some(source)).map(Folded::from)
    }
}

impl Fold for InsertSliceOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let (source, dest, slice) = (self.source(ir), self.dest(ir), self.slice(ir));
        let came_from_there = source
            .defined_by::<ExtractSliceOp>(ir)
            .is_some_and(|extract| extract.source(ir) == dest && extract.slice(ir) == slice);
        if came_from_there || slice.sizes.contains(&Mixed::Static(0)) {
            return Some(dest.into());
        }
        slice.is_all_of(ir, dest).then_some(source.into())
    }
}
