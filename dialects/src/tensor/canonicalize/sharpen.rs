//! Rewrites that learn more of a type. A cast gives the old one back to the users.

use terrace::*;

use crate::memref::Mixed;
use crate::tensor::shape::{cast_to, encoding, known_size, may_equal, meet, with_shape};
use crate::tensor::*;

/// Whether `sharp` says all that `blunt` does.
pub(crate) fn is_as_sharp(sharp: Type, blunt: Type) -> bool {
    let knows =
        |sharp: &[i64]| blunt.shape().is_none_or(|blunt| may_equal(sharp, blunt) && meet(sharp, blunt)[..] == *sharp);
    encoding(sharp) == encoding(blunt) && sharp.shape().is_some_and(knows)
}

/// What a value was cast from, if that says all that its type does; or else the value.
pub(crate) fn before_cast(ir: &Ir, value: Value) -> Value {
    let source = value.defined_by::<CastOp>(ir).map(|cast| cast.source(ir));
    source.filter(|source| is_as_sharp(source.ty(ir), value.ty(ir))).unwrap_or(value)
}

pub(crate) fn replace_with_cast(ir: &mut Ir, op: Op, value: Value) -> Option<()> {
    let ty = Some(op.result(ir, 0).ty(ir)).filter(|ty| ty.has_compatible_shape(value.ty(ir)))?;
    let value = cast_to(ir, value, ty);
    ir.replace(op, &[value]);
    Some(())
}

/// Keeps an edit of the op's operands, attributes and result types if it changes something and the op still verifies.
/// Constants can show that sizes disagree, in code that never runs.
pub(crate) fn try_edit(ir: &mut Ir, op: Op, edit: impl FnOnce(&mut Ir)) -> Option<()> {
    let parts = |ir: &Ir| (op.operands(ir), op.result_types(ir), op.attrs(ir).collect::<Vec<_>>());
    let old = parts(ir);
    edit(ir);
    (parts(ir) != old).then_some(())?;
    let (operands, types, attrs) = old;
    let results = op.results(ir).into_iter().zip(types);
    if !results.clone().all(|(result, ty)| result.ty(ir).has_compatible_shape(ty)) || ir.verify(op).is_err() {
        op.set_operands(ir, &operands);
        results.for_each(|(result, ty)| result.set_type(ir, ty));
        attrs.into_iter().for_each(|(name, attr)| op.set_attr(ir, name, Some(attr)));
        return None;
    }
    for (result, ty) in results {
        if result.ty(ir) != ty {
            let cast = ir.at(Cursor::after(ir, op), |ir| CastOp::create(ir, ty, result));
            ir.replace_uses_if(result, cast.dest(ir), |_, site| site.op != *cast);
        }
    }
    Some(())
}

/// Gives the op's result what `shape` knows.
pub(crate) fn learn_shape(ir: &mut Ir, op: Op, shape: &[i64]) {
    let ty = op.result(ir, 0).ty(ir);
    let sharper = with_shape(ty, &meet(shape, ty.shape().unwrap_or(&[])));
    if sharper != ty {
        op.result(ir, 0).set_type(ir, sharper);
    }
}

/// Sets the operands, and the types of the results that are tied to them.
pub(crate) fn set_tied_operands(ir: &mut Ir, op: Op, operands: &[Value]) {
    for (index, operand) in operands.iter().enumerate() {
        if op.operand(ir, index) != *operand {
            op.set_operand(ir, index, *operand);
        }
    }
    let ties = op.interface::<AnyDestinationStyleOpInterface>(ir).map(|op| op.ties(ir).collect::<List<_>>());
    for (index, result) in ties.unwrap_or_default() {
        if result.ty(ir) != operands[index].ty(ir) {
            result.set_type(ir, operands[index].ty(ir));
        }
    }
}

pub(crate) fn skip_casts(ir: &mut Ir, op: Op) {
    set_tied_operands(ir, op, &op.iter_operands(ir).map(|operand| before_cast(ir, operand)).collect::<List<_>>());
}

/// For an op that takes tensors of any sizes.
pub(crate) fn absorb_casts(op: impl Into<Op>, ir: &mut Ir) -> Option<()> {
    let op = op.into();
    op.iter_operands(ir).any(|operand| before_cast(ir, operand) != operand).then_some(())?;
    try_edit(ir, op, |ir| skip_casts(ir, op))
}

/// Gives an op, whose declared operand `group` has the dynamic sizes, the type of these.
fn set_sizes(ir: &mut Ir, op: Op, group: usize, sizes: &[Mixed]) -> Option<()> {
    let (shape, values) = Mixed::unzip(sizes);
    (values.len() < op.operand_range(ir, group).len()).then_some(())?;
    try_edit(ir, op, |ir| {
        op.set_operand_group(ir, group, &values);
        learn_shape(ir, op, &shape);
    })
}

pub(crate) fn resolve_sizes(ir: &mut Ir, op: Op, group: usize) -> Option<()> {
    let sizes = Mixed::zip(op.result(ir, 0).ty(ir).shape()?, &op.operand_group(ir, group));
    set_sizes(ir, op, group, &sizes.iter().map(|size| size.resolved(ir, 0)).collect::<List<_>>())
}

pub(super) fn use_constant_sizes(op: impl Into<Op>, ir: &mut Ir) -> Option<()> {
    let op = op.into();
    resolve_sizes(ir, op, op.def(ir).schema.operands.len() - 1)
}

/// The type between two casts may check sizes that neither end has, and must then stay.
pub(super) fn merge_casts(op: CastOp, ir: &mut Ir) -> Option<()> {
    let source = op.source(ir).defined_by::<CastOp>(ir)?.source(ir);
    let [first, middle, last] = [source, op.source(ir), op.dest(ir)].map(|value| value.ty(ir));
    first.has_compatible_shape(last).then_some(())?;
    let both = first.shape().zip(last.shape()).map(|(first, last)| meet(first, last));
    let ends = both.as_deref().or(first.shape()).or(last.shape());
    let checks_nothing = middle.shape().is_none_or(|middle| ends.is_some_and(|ends| meet(ends, middle)[..] == *ends));
    checks_nothing.then(|| replace_with_cast(ir, *op, source))?
}

pub(super) fn merge_bitcasts(op: BitcastOp, ir: &mut Ir) -> Option<()> {
    let source = op.source(ir).defined_by::<BitcastOp>(ir)?.source(ir);
    try_edit(ir, *op, |ir| op.set_operand(ir, 0, source))
}

/// What a cast claims holds of its operand too, if nothing else uses that and both run together.
pub(super) fn sharpen_producer(op: CastOp, ir: &mut Ir) -> Option<()> {
    let (source, ty) = (op.source(ir), op.dest(ir).ty(ir));
    let (producer, shape) = (source.defining_op(ir)?, ty.shape()?);
    is_as_sharp(ty, source.ty(ir)).then_some(())?;
    let sizes = |ir: &Ir| -> Option<List<Mixed>> {
        let size = |(at, size): (usize, &i64)| {
            if *size == DYNAMIC { known_size(ir, source, at) } else { Some(Mixed::Static(*size)) }
        };
        shape.iter().enumerate().map(size).collect()
    };
    if producer.is::<EmptyOp>(ir) {
        let empty = EmptyOp::emit(ir, ty, &Mixed::unzip(&sizes(ir)?).1);
        return replace_with_cast(ir, *op, empty);
    }
    if let Some(extract) = producer.cast::<ExtractSliceOp>(ir) {
        let mut slice = extract.slice(ir);
        extract.kept_dimensions(ir)?.into_iter().zip(sizes(ir)?).for_each(|(at, size)| slice.sizes[at] = size);
        slice.may_fit(extract.source(ir).ty(ir).shape()?).then_some(())?;
        let new = ExtractSliceOp::of_slice(ir, extract.source(ir), &slice);
        new.set_type(ir, ty);
        return replace_with_cast(ir, *op, new);
    }
    (producer.is::<PadOp>(ir) && source.has_one_use(ir) && producer.block(ir) == op.block(ir)).then_some(())?;
    try_edit(ir, producer, |ir| learn_shape(ir, producer, shape))
}

pub(super) fn drop_lone_concat(op: ConcatOp, ir: &mut Ir) -> Option<()> {
    (op.operand_count(ir) == 1).then(|| replace_with_cast(ir, *op, op.operand(ir, 0)))?
}

pub(super) fn sharpen_concat(op: ConcatOp, ir: &mut Ir) -> Option<()> {
    try_edit(ir, *op, |ir| {
        skip_casts(ir, *op);
        op.inferred_shape(ir).into_iter().for_each(|shape| learn_shape(ir, *op, &shape));
    })
}
