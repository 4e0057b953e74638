//! `memref.subview` and `memref.reinterpret_cast`.

use itertools::izip;
use terrace::*;

use super::mixed::{fills, product, sum};
use super::view::{strided_like, verify_same_storage};
use super::{Mixed, ReinterpretCastOp, SubViewOp};

/// Offsets, sizes and strides.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Slice {
    /// Where it starts in each dimension.
    pub offsets: List<Mixed>,
    /// How many elements it has in each.
    pub sizes: List<Mixed>,
    /// How far apart they are.
    pub strides: List<Mixed>,
}

/// An op's offsets, sizes and strides, which are its last three declared operands, each with its name and its array.
fn lists(ir: &Ir, op: Op) -> [(&'static str, &'static [i64], List<Value>); 3] {
    let schema = &op.def(ir).schema;
    [0, 1, 2].map(|list| {
        let (group, statics) = (schema.operands.len() - 3 + list, op.slot(ir, list).and_then(Attr::as_dense_array));
        (schema.operands[group].name, statics.unwrap_or(&[]), op.operand_group(ir, group))
    })
}

impl Slice {
    pub(crate) fn of(ir: &Ir, op: Op) -> Slice {
        let [offsets, sizes, strides] = lists(ir, op).map(|(_, statics, values)| Mixed::zip(statics, &values));
        Slice { offsets, sizes, strides }
    }

    pub(crate) fn verify_lists(ir: &Ir, op: Op, counts: [usize; 3]) -> Result<()> {
        for ((name, statics, values), count) in lists(ir, op).into_iter().zip(counts) {
            ensure!(ir, op, statics.len() == count, "needs {count} {name}, but has {}", statics.len());
            ensure!(ir, op, fills(statics, &values), "needs an operand for each of its dynamic {name}");
            let is_signed = |entry: &i64| *entry < 0 && *entry != DYNAMIC;
            ensure!(ir, op, name == "strides" || !statics.iter().any(is_signed), "cannot have negative {name}");
        }
        Ok(())
    }

    /// The same, with the constant values made static.
    pub(crate) fn resolved(&self, ir: &Ir) -> Slice {
        let resolve = |list: &[Mixed], least| list.iter().map(|entry| entry.resolved(ir, least)).collect();
        Slice {
            offsets: resolve(&self.offsets, 0),
            sizes: resolve(&self.sizes, 0),
            strides: resolve(&self.strides, i64::MIN),
        }
    }

    /// The sizes, strides and offset of this part of a buffer.
    pub(super) fn layout_in(&self, source: Type) -> Option<(Vec<i64>, Vec<i64>, i64)> {
        let (strides, offset) = source.strides()?;
        let offset = self
            .offsets
            .iter()
            .zip(&strides)
            .fold(offset, |total, (own, stride)| sum(total, product(own.or_dynamic(), *stride)));
        let strides = self.strides.iter().zip(strides).map(|(own, stride)| product(own.or_dynamic(), stride)).collect();
        Some((self.sizes.iter().map(|size| size.or_dynamic()).collect(), strides, offset))
    }

    /// Whether no constant shows that it reaches outside the shape.
    pub(crate) fn may_fit(&self, shape: &[i64]) -> bool {
        izip!(shape, &self.offsets, &self.sizes, &self.strides).all(|(bound, offset, size, stride)| {
            let last = sum(offset.or_dynamic(), product(sum(size.or_dynamic(), -1), stride.or_dynamic()));
            let (first, is_empty) = (offset.or_dynamic(), *size == Mixed::Static(0));
            *bound == DYNAMIC || if is_empty { first <= *bound } else { first.max(last) < *bound }
        })
    }
}

macro_rules! sliced {
    ($($op:ident)*) => {$(
        impl $op {
            /// The offsets, sizes and strides.
            pub fn slice(self, ir: &Ir) -> Slice {
                Slice::of(ir, *self)
            }

            /// Makes the op at the cursor, and gives its result.
            pub fn of_slice(ir: &mut Ir, ty: Type, source: Value, slice: &Slice) -> Value {
                let [offsets, sizes, strides] = [&slice.offsets, &slice.sizes, &slice.strides].map(|list| Mixed::unzip(list));
                Self::emit(ir, ty, source, &offsets.1, &sizes.1, &strides.1, &offsets.0, &sizes.0, &strides.0)
            }

            fn verify_lists(self, ir: &Ir, counts: [usize; 3]) -> Result<()> {
                Slice::verify_lists(ir, *self, counts)?;
                verify_same_storage(ir, *self, self.source(ir).ty(ir), self.result(ir).ty(ir))
            }
        }
    )*};
}
sliced!(SubViewOp ReinterpretCastOp);

impl SubViewOp {
    /// For each dimension of the result, the one of the source that it is. Those that are left out have size 1.
    pub fn kept_dimensions(self, ir: &Ir) -> Option<List<usize>> {
        let ((sizes, strides, _), ty) = (self.slice(ir).layout_in(self.source(ir).ty(ir))?, self.result(ir).ty(ir));
        let (mut wanted, mut kept) = (ty.shape()?.iter().copied().zip(ty.strides()?.0).peekable(), List::new());
        for (dimension, own) in sizes.into_iter().zip(strides).enumerate() {
            if wanted.next_if_eq(&own).is_some() {
                kept.push(dimension);
            } else if own.0 != 1 {
                return None;
            }
        }
        wanted.next().is_none().then_some(kept)
    }

    /// The type of a slice of `source` that has only the `kept` dimensions.
    pub fn type_of(source: Type, slice: &Slice, kept: &[usize]) -> Option<Type> {
        let (sizes, strides, offset) = slice.layout_in(source)?;
        let pick = |list: &[i64]| kept.iter().map(|dimension| list[*dimension]).collect::<Vec<_>>();
        Some(strided_like(source, &pick(&sizes), &pick(&strides), offset))
    }
}

impl Verify for SubViewOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (source, ty) = (self.source(ir).ty(ir), self.result(ir).ty(ir));
        let shape = source.shape().unwrap_or(&[]);
        self.verify_lists(ir, [shape.len(); 3])?;
        let whole = SubViewOp::type_of(source, &self.slice(ir), &Vec::from_iter(0..shape.len()));
        let whole = whole.ok_or_else(|| self.error(ir, format_args!("needs a source with strides, not '{source}'")))?;
        let offset = |ty: Type| ty.strides().map(|(_, offset)| offset);
        let fits = offset(ty) == offset(whole) && self.kept_dimensions(ir).is_some();
        ensure!(ir, self, fits, "must give '{whole}', or that without some dimensions of size 1");
        ensure!(ir, self, self.slice(ir).may_fit(shape), "reaches outside '{source}'");
        Ok(())
    }
}

impl Verify for ReinterpretCastOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ty = self.result(ir).ty(ir);
        let (shape, (strides, offset)) = (ty.shape().unwrap_or(&[]), ty.strides().unwrap_or_default());
        self.verify_lists(ir, [1, shape.len(), shape.len()])?;
        let lists = [
            ("offset", &[offset][..], self.static_offsets(ir)),
            ("sizes", shape, self.static_sizes(ir)),
            ("strides", &strides, self.static_strides(ir)),
        ];
        for (name, promised, given) in lists {
            let agree = promised.iter().zip(given).all(|(promised, given)| promised == given || *promised == DYNAMIC);
            ensure!(ir, self, agree, "does not give the {name} of '{ty}'");
        }
        Ok(())
    }
}
