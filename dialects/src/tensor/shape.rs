//! Sizes, and casts.

use terrace::*;

use super::*;
use crate::affine::{AffineApplyOp, AffineMinOp};
use crate::memref::{self, Mixed};

/// A tensor type with the elements and the encoding of `like`.
pub(crate) fn with_shape(like: Type, shape: &[i64]) -> Type {
    Type::new(TypeKind::Tensor { shape: shape.into(), element: like.element(), encoding: encoding(like) })
}

pub(crate) fn encoding(ty: Type) -> Option<Attr> {
    if let TypeKind::Tensor { encoding, .. } = ty.kind() { *encoding } else { None }
}

/// Whether each pair of sizes could be equal at run time.
pub(super) fn may_equal(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b || [*a, *b].contains(&DYNAMIC))
}

/// What two shapes of one tensor say together.
pub(super) fn meet(a: &[i64], b: &[i64]) -> List<i64> {
    a.iter().zip(b).map(|(a, b)| if *a == DYNAMIC { *b } else { *a }).collect()
}

/// The size of a dimension, if the tensor's type or the op that gives it has it.
pub(super) fn known_size(ir: &Ir, tensor: Value, index: usize) -> Option<Mixed> {
    let shape = tensor.ty(ir).shape()?;
    if *shape.get(index)? != DYNAMIC {
        return Some(Mixed::Static(shape[index]));
    }
    let op = tensor.defining_op(ir)?;
    if let Some(slice) = op.cast::<ExtractSliceOp>(ir) {
        Some(slice.slice(ir).sizes[slice.kept_dimensions(ir)?[index]])
    } else if let Some(expand) = op.cast::<ExpandShapeOp>(ir) {
        Some(expand.sizes(ir)[index])
    } else if op.is::<EmptyOp>(ir) || op.is::<GenerateOp>(ir) || op.is::<SplatOp>(ir) {
        Mixed::zip(shape, &op.operand_group(ir, op.def(ir).schema.operands.len() - 1)).get(index).copied()
    } else {
        None
    }
}

/// The size of a dimension of a tensor or memref. If nothing has it yet, an op at the cursor asks for it.
pub fn size(ir: &mut Ir, shaped: Value, dimension: usize) -> Mixed {
    known_size(ir, shaped, dimension).unwrap_or_else(|| {
        let index = Mixed::Static(dimension as i64).to_value(ir);
        let ask = if shaped.ty(ir).is_memref() { memref::DimOp::emit } else { DimOp::emit };
        let size = ask(ir, shaped, index);
        Mixed::Dynamic(ir.folded(size))
    })
}

/// The [`size`] of each dimension.
pub fn sizes(ir: &mut Ir, shaped: Value) -> List<Mixed> {
    (0..shaped.ty(ir).rank().unwrap_or(0)).map(|dimension| size(ir, shaped, dimension)).collect()
}

/// The least of the expressions that `formula` makes of the inputs: a constant, an input, or a new op at the cursor.
pub(crate) fn compute<const N: usize, const M: usize>(
    ir: &mut Ir,
    inputs: [Mixed; N],
    formula: impl FnOnce([AffineExpr; N]) -> [AffineExpr; M],
) -> Mixed {
    let mut values = List::new();
    let results = formula(inputs.map(|input| match input {
        Mixed::Static(constant) => constant.into(),
        Mixed::Dynamic(value) => (AffineExpr::symbol(values.len() as u32), values.push(value)).0,
    }));
    let constants: Option<List<i64>> = results.iter().map(|result| result.as_constant()).collect();
    match (constants.and_then(|constants| constants.into_iter().min()), results[0].kind()) {
        (Some(constant), _) => Mixed::Static(constant),
        (_, AffineKind::Symbol(position)) if M == 1 => Mixed::Dynamic(values[position as usize]),
        _ => {
            let emit = if M == 1 { AffineApplyOp::emit } else { AffineMinOp::emit };
            Mixed::Dynamic(emit(ir, AffineMap::new(0, values.len() as u32, &results), &values))
        }
    }
}

/// The tensor itself if it has the type, and otherwise a cast at the cursor.
pub(crate) fn cast_to(ir: &mut Ir, tensor: Value, ty: Type) -> Value {
    if tensor.ty(ir) == ty { tensor } else { CastOp::emit(ir, ty, tensor) }
}

impl Fold for DimOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        known_size(ir, self.source(ir), constants[1]?.as_i64()?.try_into().ok()?).map(Folded::from)
    }
}

impl Fold for RankOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        Some(Attr::int(self.tensor(ir).ty(ir).rank()? as i64, Type::INDEX).into())
    }
}

impl CastOpInterface for CastOp {
    fn are_cast_compatible(self, _: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
        inputs[0].element() == outputs[0].element() && inputs[0].has_compatible_shape(outputs[0])
    }
}

impl CastOpInterface for BitcastOp {
    fn are_cast_compatible(self, _: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
        inputs[0].element().bit_width() == outputs[0].element().bit_width()
            && inputs[0].has_compatible_shape(outputs[0])
    }
}
