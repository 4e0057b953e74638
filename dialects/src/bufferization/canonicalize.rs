//! Simpler crossings between tensors and buffers, and simpler frees.

use itertools::Itertools;
use terrace::*;

use super::buffers::{always_casts, cast, origin, plain};
use super::*;
use crate::arith::{ConstantOp, OrIOp};
use crate::memref::canonicalize::look_through_casts;
use crate::memref::{self, Mixed};
use crate::tensor::{self, sharpen};

fn use_constant_sizes(op: AllocTensorOp, ir: &mut Ir) -> Option<()> {
    op.copy(ir).is_none().then(|| sharpen::resolve_sizes(ir, *op, 0))?
}

fn size_of_allocation(op: tensor::DimOp, ir: &mut Ir) -> Option<()> {
    let allocation = op.source(ir).defined_by::<AllocTensorOp>(ir)?;
    if let Some(copy) = allocation.copy(ir) {
        op.set_operand(ir, 0, copy);
        return Some(());
    }
    let sizes = Mixed::zip(op.source(ir).ty(ir).shape()?, &allocation.dynamic_sizes(ir));
    let size = sizes.get(usize::try_from(op.index(ir).constant_int(ir)?).ok()?)?.to_value(ir);
    ir.replace(op, &[size]);
    Some(())
}

fn size_of_buffer(op: tensor::DimOp, ir: &mut Ir) -> Option<()> {
    let size = memref::DimOp::emit(ir, op.source(ir).defined_by::<ToTensorOp>(ir)?.buffer(ir), op.index(ir));
    ir.replace(op, &[size]);
    Some(())
}

/// Anything between the two ops could write to the buffer.
fn undo_to_buffer(op: ToTensorOp, ir: &mut Ir) -> Option<()> {
    let inner = op.buffer(ir).defined_by::<ToBufferOp>(ir).filter(|inner| inner.next(ir) == Some(*op))?;
    sharpen::replace_with_cast(ir, *op, inner.tensor(ir))
}

fn undo_to_tensor(op: ToBufferOp, ir: &mut Ir) -> Option<()> {
    let (buffer, ty) = (op.tensor(ir).defined_by::<ToTensorOp>(ir)?.buffer(ir), op.buffer(ir).ty(ir));
    let buffer = (buffer.ty(ir) == ty || always_casts(buffer.ty(ir), ty)).then(|| cast(ir, buffer, ty))?;
    ir.replace(op, &[buffer]);
    Some(())
}

fn cast_the_buffer(op: ToBufferOp, ir: &mut Ir) -> Option<()> {
    let (source, ty) = (op.tensor(ir).defined_by::<tensor::CastOp>(ir)?.source(ir), op.buffer(ir).ty(ir));
    let own = memref::view::with_layout(ty, source.ty(ir).shape()?, ty.layout());
    (ty.rank().is_some() && memref::CastOp::can_cast(own, ty)).then_some(())?;
    let buffer = ToBufferOp::builder().tensor(source).read_only(op.read_only(ir)).result_type(own).build(ir).buffer(ir);
    let buffer = cast(ir, buffer, ty);
    ir.replace(op, &[buffer]);
    Some(())
}

fn load_from_tensor(op: memref::LoadOp, ir: &mut Ir) -> Option<()> {
    let source = op.memref(ir).defined_by::<ToBufferOp>(ir).filter(|source| source.read_only(ir))?;
    let element =
        tensor::ExtractOp::emit(ir, Some(source.tensor(ir)).filter(|it| it.ty(ir).rank().is_some())?, &op.indices(ir));
    ir.replace(op, &[element]);
    Some(())
}

/// If the original or the copy is freed before anything else is, the other can stand for both.
fn drop_clone(op: CloneOp, ir: &mut Ir) -> Option<()> {
    let (input, output) = (op.input(ir), op.output(ir));
    if !output.is_used(ir) {
        ir.erase(op);
        return Some(());
    }
    (input.ty(ir) == output.ty(ir) || always_casts(input.ty(ir), output.ty(ir))).then_some(())?;
    let may_free = |op: &Op| !op.all_effects(ir, |_, access| access.kind != AccessKind::Free);
    let free = std::iter::successors(op.next(ir), |op| op.next(ir)).find(may_free)?.cast::<memref::DeallocOp>(ir)?;
    [origin(ir, input), output].contains(&origin(ir, free.memref(ir))).then_some(())?;
    let same = cast(ir, input, output.ty(ir));
    ir.replace(op, &[same]);
    ir.erase(free);
    Some(())
}

/// Lists each buffer once, and not if its condition is false. A new buffer needs no view to stand for it.
pub(super) fn simplify_freed(op: DeallocOp, ir: &mut Ir) -> Option<()> {
    let (mut memrefs, mut conditions) = (List::<Value>::new(), List::<Value>::new());
    for (memref, condition) in op.memrefs(ir).into_iter().zip(op.conditions(ir)) {
        let whole = Some(origin(ir, memref)).filter(|whole| whole.defined_by::<memref::AllocOp>(ir).is_some());
        let memref = whole.filter(|whole| whole.ty(ir) == plain(whole.ty(ir))).unwrap_or(memref);
        match memrefs.iter().position(|known| *known == memref) {
            _ if condition.constant_int(ir) == Some(0) => {}
            Some(index) if conditions[index] == condition => {}
            Some(index) => conditions[index] = OrIOp::emit(ir, conditions[index], condition),
            None => _ = (memrefs.push(memref), conditions.push(condition)),
        }
    }
    if memrefs.is_empty() {
        let results = op.results(ir).iter().map(|_| ConstantOp::int(ir, 0, Type::I1)).collect_vec();
        ir.replace(op, &results);
        return Some(());
    }
    (memrefs != op.memrefs(ir)).then_some(())?;
    op.set_operand_group(ir, 0, &memrefs);
    op.set_operand_group(ir, 1, &conditions);
    Some(())
}

pub(super) fn retain_once(op: DeallocOp, ir: &mut Ir) -> Option<()> {
    let (old, retained) = (op.retained(ir), op.retained(ir).into_iter().unique().collect_vec());
    (retained.len() < old.len()).then_some(())?;
    let new = DeallocOp::create(ir, &op.memrefs(ir), &op.conditions(ir), &retained);
    let results = old.iter().filter_map(|value| retained.iter().position(|kept| kept == value));
    ir.replace(op, &results.map(|index| new.result(ir, index)).collect_vec());
    Some(())
}

/// A buffer that is only ever freed need not exist.
pub(super) fn drop_unused_allocation(op: DeallocOp, ir: &mut Ir) -> Option<()> {
    let (mut memrefs, mut conditions) = (op.memrefs(ir), op.conditions(ir));
    let index = memrefs.iter().position(|it| it.has_one_use(ir) && it.defined_by::<memref::AllocOp>(ir).is_some())?;
    _ = (memrefs.remove(index), conditions.remove(index));
    op.set_operand_group(ir, 0, &memrefs);
    op.set_operand_group(ir, 1, &conditions);
    Some(())
}

crate::memref::canonicalize::canonicalize! {
    CloneOp => [drop_clone, look_through_casts];
    DeallocOp => [simplify_freed, retain_once, drop_unused_allocation];
}

impl Canonicalize for AllocTensorOp {
    fn patterns(set: &mut PatternSet) {
        set.add(use_constant_sizes).add(size_of_allocation);
    }
}

impl Canonicalize for ToTensorOp {
    fn patterns(set: &mut PatternSet) {
        set.add(undo_to_buffer).add(size_of_buffer);
    }
}

impl Canonicalize for ToBufferOp {
    fn patterns(set: &mut PatternSet) {
        set.add(undo_to_tensor).add(cast_the_buffer).add(load_from_tensor);
    }
}
