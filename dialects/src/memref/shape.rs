//! `memref.dim` and `memref.cast`.

use terrace::{Attr, CastOpInterface, DYNAMIC, Fold, Folded, Ir, Type};

use super::{AllocOp, AllocaOp, CastOp, DimOp};

impl Fold for DimOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let (source, index) = (self.source(ir), usize::try_from(constants[1]?.as_i64()?).ok()?);
        let shape = source.ty(ir).shape()?;
        if *shape.get(index)? != DYNAMIC {
            return Some(Attr::int(shape[index], Type::INDEX).into());
        }
        let allocation = source.defining_op(ir).filter(|op| op.is::<AllocOp>(ir) || op.is::<AllocaOp>(ir))?;
        Some(allocation.operand(ir, shape[..index].iter().filter(|size| **size == DYNAMIC).count()).into())
    }
}

impl CastOpInterface for CastOp {
    fn are_cast_compatible(self, _: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
        let (from, to) = (inputs[0], outputs[0]);
        let agree = |a: &i64, b: &i64| a == b || [*a, *b].contains(&DYNAMIC);
        let layouts_agree = || match (from.strides(), to.strides(), from.shape()) {
            _ if from.layout() == to.layout() => true,
            (Some((a, a_offset)), Some((b, b_offset)), Some(shape)) => {
                agree(&a_offset, &b_offset)
                    && a.iter().zip(&b).zip(shape).all(|((a, b), size)| agree(a, b) || *size == 1)
            }
            _ => false,
        };
        let shapes_agree = match (from.shape(), to.shape()) {
            (Some(_), Some(_)) => from.has_compatible_shape(to) && layouts_agree(),
            (from, to) => from.is_some() || to.is_some(),
        };
        shapes_agree && (from.element(), from.memory_space()) == (to.element(), to.memory_space())
    }
}
