//! The checks of the ops that access memory, other than transfers.

use terrace::*;

use super::shape::*;
use super::*;

pub(super) fn verify_indices(ir: &Ir, op: Op, base: Value, indices: &[Value]) -> Result<()> {
    let rank = base.ty(ir).rank().ok_or_else(|| op.error(ir, "needs a memref or tensor of known rank"))?;
    ensure!(ir, op, indices.len() == rank, "has {} indices for {rank} dimensions", indices.len());
    Ok(())
}

/// Whether `vector.load` and `vector.store` can work on such a memref with a vector of that shape.
pub(super) fn is_plain_access(memref: Type, ty: Type) -> bool {
    let is_lone = count(sizes(ty)) == 1 && !is_scalable(ty);
    let has_no_gaps = memref.strides().is_some_and(|(strides, _)| strides.last().is_none_or(|last| *last == 1));
    (is_lone || has_no_gaps) && (memref.element().is_vector() || memref.rank() >= ty.rank())
}

fn verify_plain(ir: &Ir, op: Op, base: Value, indices: &[Value], vector: Value) -> Result<()> {
    let (memref, ty) = (base.ty(ir), vector.ty(ir));
    ensure!(
        ir,
        op,
        is_plain_access(memref, ty),
        "needs a memref with at least the vector's rank, whose last stride is 1"
    );
    if memref.element().is_vector() {
        ensure!(ir, op, memref.element() == ty, "needs the memref's own type of vector, '{}'", memref.element());
    } else {
        ensure!(ir, op, memref.element() == ty.element(), "needs a vector of '{}'", memref.element());
    }
    verify_indices(ir, op, base, indices)
}

impl Verify for LoadOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_plain(ir, *self, self.base(ir), &self.indices(ir), self.result(ir))
    }
}

impl Verify for StoreOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_plain(ir, *self, self.base(ir), &self.indices(ir), self.value_to_store(ir))
    }
}

macro_rules! masked_accesses {
    ($($op:ident $indices:ident $value:ident;)*) => {$(
        impl Verify for $op {
            fn verify(self, ir: &Ir) -> Result<()> {
                let (base, ty) = (self.base(ir).ty(ir), self.$value(ir).ty(ir));
                let are_alike = self.operand_types(ir).into_iter().filter(|ty| ty.is_vector()).all(|other| dims(other) == dims(ty));
                ensure!(ir, self, are_alike, "needs all its vectors to have the dimensions of '{ty}'");
                let is_given = self.result_types(ir).iter().filter(|ty| ty.is_tensor()).all(|ty| *ty == base);
                ensure!(ir, self, is_given, "must give the tensor's type");
                verify_indices(ir, *self, self.base(ir), &self.$indices(ir))
            }
        }
    )*};
}
masked_accesses! {
    MaskedLoadOp indices result;
    MaskedStoreOp indices value_to_store;
    ExpandLoadOp indices result;
    CompressStoreOp indices value_to_store;
    GatherOp offsets result;
    ScatterOp offsets value_to_store;
}

impl Verify for TypeCastOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let [from, to] = [self.memref(ir), self.result(ir)].map(|memref| memref.ty(ir));
        let is_plain = |ty: Type| ty.strides() == Type::memref(ty.shape().unwrap_or(&[]), ty.element()).strides();
        ensure!(ir, self, is_plain(from) && is_plain(to), "needs memrefs without gaps or an offset");
        ensure!(ir, self, from.memory_space() == to.memory_space(), "must stay in one memory space");
        let flat = |ty: Type| ([ty.shape().unwrap_or(&[]), sizes(ty.element())].concat(), ty.element().element());
        ensure!(ir, self, flat(from) == flat(to), "must keep the sizes and the type of the numbers");
        Ok(())
    }
}

impl Verify for PrintOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (source, is_plain) = (self.source(ir), self.punctuation(ir) == PrintPunctuation::NewLine);
        ensure!(
            ir,
            self,
            self.string_literal_attr(ir).is_none() || source.is_none() && is_plain,
            "prints a text alone"
        );
        let element = source.map(|source| source.ty(ir)).map(|ty| if ty.is_vector() { ty.element() } else { ty });
        ensure!(ir, self, element.is_none_or(|ty| ty.bit_width().is_some()), "prints only numbers and vectors of them");
        Ok(())
    }
}
