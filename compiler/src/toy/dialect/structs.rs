//! Struct constants and their members.

use terrace::*;

use super::functions::fits;
use super::{ConstantOp, StructAccessOp, StructConstantOp, StructType, ToyDialect};

/// Whether the attribute is a value of the type.
fn is_value_of(value: Attr, ty: Type) -> bool {
    let Some(members) = ty.cast::<StructType>().map(StructType::members) else {
        return value.as_dense().is_some_and(|dense| dense.ty().element() == Type::F64 && fits(dense.ty(), ty));
    };
    let fit = |values: &[Attr]| {
        values.len() == members.len() && values.iter().zip(&members).all(|(value, ty)| is_value_of(*value, *ty))
    };
    with_stack(|| value.as_array().is_some_and(fit))
}

impl Verify for StructConstantOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ty = self.output(ir).ty(ir);
        ensure!(ir, self, is_value_of(self.value_attr(ir), ty), "has a value that is not of the type '{ty}'");
        Ok(())
    }
}

impl Verify for StructAccessOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (index, ty) = (self.index(ir), self.input(ir).ty(ir));
        let member = ty.cast::<StructType>().and_then(|ty| ty.members().get(index as usize).copied());
        let member =
            member.ok_or_else(|| self.error(ir, format_args!("takes member {index}, which '{ty}' does not have")))?;
        ensure!(ir, self, self.output(ir).ty(ir) == member, "must have the member's type, '{member}'");
        Ok(())
    }
}

impl Fold for StructAccessOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        constants[0]?.as_array()?.get(self.index(ir) as usize).copied().map(Folded::Attr)
    }
}

impl MaterializeConstant for ToyDialect {
    fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
        Some(match value.as_array() {
            Some(members) => StructConstantOp::emit(ir, ty, members),
            None => ConstantOp::emit(ir, ty, value.as_dense()?),
        })
    }
}
