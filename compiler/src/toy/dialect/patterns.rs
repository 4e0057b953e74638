//! The pattern that is written by hand, and what the rules in `Rules.td` call.

use terrace::{Attr, Canonicalize, Ir, PatternSet, Type};

use super::TransposeOp;

fn cancel_transposes(outer: TransposeOp, ir: &mut Ir) -> Option<()> {
    let original = outer.input(ir).defined_by::<TransposeOp>(ir)?.input(ir);
    (original.ty(ir) == outer.output(ir).ty(ir)).then(|| ir.replace(outer, &[original]))
}

impl Canonicalize for TransposeOp {
    fn patterns(set: &mut PatternSet) {
        set.add(cancel_transposes);
    }
}

pub(super) fn reshaped(value: Attr, ty: Type) -> Option<Attr> {
    let value = value.as_dense()?;
    if value.ty().rank() == Some(0) { value.resize_splat(ty) } else { value.reshape(ty) }.map(Attr::from)
}
