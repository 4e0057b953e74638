//! Questions about shapes, and casts.

use terrace::{Attr, CastOpInterface, DYNAMIC, Fold, Folded, Ir, Type, TypeKind, Value};

use super::*;

/// The size of a dimension, if the memref's type or the op that gives it has it.
pub(super) fn known_size(ir: &Ir, memref: Value, index: usize) -> Option<Mixed> {
    let shape = memref.ty(ir).shape()?;
    if *shape.get(index)? != DYNAMIC {
        return Some(Mixed::Static(shape[index]));
    }
    let (op, dynamic_before) =
        (memref.defining_op(ir)?, shape[..index].iter().filter(|size| **size == DYNAMIC).count());
    if op.is::<AllocOp>(ir) || op.is::<AllocaOp>(ir) {
        Some(Mixed::Dynamic(op.operand(ir, dynamic_before)))
    } else if let Some(view) = op.cast::<ViewOp>(ir) {
        Some(Mixed::Dynamic(view.sizes(ir)[dynamic_before]))
    } else if let Some(view) = op.cast::<SubViewOp>(ir) {
        Some(view.slice(ir).sizes[view.kept_dimensions(ir)?[index]])
    } else if let Some(view) = op.cast::<ExpandShapeOp>(ir) {
        Some(Mixed::zip(view.static_output_shape(ir), &view.output_shape(ir))[index])
    } else {
        Some(op.cast::<ReinterpretCastOp>(ir)?.slice(ir).sizes[index])
    }
}

impl Fold for DimOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        known_size(ir, self.source(ir), constants[1]?.as_i64()?.try_into().ok()?).map(Folded::from)
    }
}

impl Fold for RankOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        Some(Attr::int(self.memref(ir).ty(ir).rank()? as i64, Type::INDEX).into())
    }
}

impl CastOpInterface for MemorySpaceCastOp {
    fn are_cast_compatible(self, _: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
        let apart_from_space =
            |ty: Type| (ty.shape(), ty.element(), ty.layout(), matches!(ty.kind(), TypeKind::MemRef { .. }));
        apart_from_space(inputs[0]) == apart_from_space(outputs[0])
    }
}

impl CastOpInterface for CastOp {
    fn are_cast_compatible(self, _: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
        CastOp::can_cast(inputs[0], outputs[0])
    }
}

impl CastOp {
    /// Whether one buffer could have both types.
    pub fn can_cast(from: Type, to: Type) -> bool {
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
