//! The `memref` ops that access, measure, cast and copy buffers.

use terrace::{Attr, Conversion, DYNAMIC, Ir, Op, PatternSet, Type, Value};

use super::convention::call_library;
use super::descriptor::{Ranked, byte_size, pack, spill};
use super::layout::Number;
use crate::llvm::*;
use crate::memref;

pub(super) fn add(set: &mut PatternSet) {
    set.add_conversion(load).add_conversion(store).add_conversion(prefetch).add_conversion(copy);
    set.add_conversion(dim).add_conversion(rank).add_conversion(cast);
}

/// The descriptor of an operand, and the LLVM type of its elements.
pub(super) fn ranked(op: Op, operands: &[Value], index: usize, c: &mut Conversion) -> Option<(Ranked, Type)> {
    let ty = op.operand(c, index).ty(c);
    Some((Ranked::new(c, ty, operands[index])?, c.convert_type(ty.element())))
}

/// A pointer in another address space.
pub(super) fn move_pointer(ir: &mut Ir, address: Value, ty: Type) -> Value {
    if address.ty(ir) == ty { address } else { AddrSpaceCastOp::emit(ir, ty, address) }
}

pub(super) fn copy_hints(ir: &mut Ir, old: Op, new: Op) {
    new.set_attr(ir, "alignment", old.attr(ir, "alignment"));
    new.set_attr(
        ir,
        "nontemporal",
        old.attr(ir, "nontemporal").filter(|it| *it == Attr::bool(true)).map(|_| Attr::unit()),
    );
}

fn load(op: memref::LoadOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let (buffer, element) = ranked(*op, operands, 0, c)?;
    let address = buffer.address(c, element, &operands[1..]);
    let load = LoadOp::create(c, element, address);
    copy_hints(c, *op, *load);
    let value = load.res(c);
    c.replace(op, &[value]);
    Some(())
}

fn store(op: memref::StoreOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let (buffer, element) = ranked(*op, operands, 1, c)?;
    let address = buffer.address(c, element, &operands[2..]);
    let store = StoreOp::create(c, operands[0], address);
    copy_hints(c, *op, *store);
    c.erase(op);
    Some(())
}

fn prefetch(op: memref::PrefetchOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let (buffer, element) = ranked(*op, operands, 0, c)?;
    let (address, locality) = (buffer.address(c, element, &operands[1..]), op.locality_hint(c));
    let (is_write, is_data) = (op.is_write(c), op.is_data_cache(c));
    PrefetchOp::create(c, address, is_write.into(), locality, is_data.into());
    c.erase(op);
    Some(())
}

fn rank(op: memref::RankOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let rank = match op.memref(c).ty(c).rank() {
        Some(rank) => Number::Known(rank as i64).value(c),
        None => operands[0].ty(c).is::<StructType>().then(|| ExtractValueOp::member(c, operands[0], &[0]))?,
    };
    c.replace(op, &[rank]);
    Some(())
}

/// A size of an unranked memref, from the descriptor that it points to.
fn unranked_size(ir: &mut Ir, descriptor: Value, dimension: Number) -> Value {
    let (inner, word) = (ExtractValueOp::member(ir, descriptor, &[1]), dimension.plus(ir, Number::Known(3)).value(ir));
    let address = GEPOp::advance(ir, inner, Type::I64, word, NoWrapFlags::NONE);
    LoadOp::emit(ir, Type::I64, address)
}

fn dim(op: memref::DimOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let (index, rank) = (Number::of(c, operands[1]), op.source(c).ty(c).rank());
    let size = match (rank, index) {
        _ if !operands[0].ty(c).is::<StructType>() => return None,
        (None, _) => unranked_size(c, operands[0], index),
        (Some(rank), Number::Known(index)) if (index as usize) < rank => {
            ranked(*op, operands, 0, c)?.0.size(c, index as usize).value(c)
        }
        _ => {
            let (sizes, none) = (ranked(*op, operands, 0, c)?.0.sizes(c), PoisonOp::emit(c, Type::I64));
            (0..).zip(sizes).fold(none, |others, (dimension, size)| {
                let (dimension, size) = (Number::Known(dimension).value(c), size.value(c));
                let is_chosen = ICmpOp::emit(c, ICmpPredicate::Eq, operands[1], dimension);
                SelectOp::emit(c, is_chosen, size, others)
            })
        }
    };
    c.replace(op, &[size]);
    Some(())
}

/// The unranked descriptor of any memref.
fn erase_rank(ir: &mut Ir, memref: Type, descriptor: Value) -> Value {
    let Some(rank) = memref.rank() else { return descriptor };
    let scalars = [Number::Known(rank as i64).value(ir), spill(ir, descriptor)];
    let unranked = Type::new(terrace::TypeKind::UnrankedMemRef { element: memref.element(), space: None });
    pack(ir, unranked, struct_of(&[Type::I64, pointer()]), &scalars)
}

fn cast(op: memref::CastOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let (from, to) = (op.source(c).ty(c), op.dest(c).ty(c));
    let ty = Some(c.convert_type(to)).filter(|ty| *ty != to && operands[0].ty(c) != from)?;
    let descriptor = match (from.rank(), to.rank()) {
        (Some(_), Some(_)) => operands[0],
        (_, None) => erase_rank(c, from, operands[0]),
        (None, _) => {
            let inner = ExtractValueOp::member(c, operands[0], &[1]);
            LoadOp::emit(c, ty, inner)
        }
    };
    c.replace(op, &[descriptor]);
    Some(())
}

/// Whether the type says that the elements lie in order, without gaps.
pub(super) fn is_contiguous(memref: Type) -> bool {
    let Some((shape, (strides, _))) = memref.shape().zip(memref.strides()) else { return false };
    let next = |expected: Option<i64>, (size, stride): (&i64, i64)| {
        (*size == 1 || expected == Some(stride)).then(|| expected?.checked_mul(*size).filter(|_| *size != DYNAMIC))
    };
    memref.layout().is_none() || shape.iter().zip(strides).rev().try_fold(Some(1), next).is_some()
}

fn copy(op: memref::CopyOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let types = op.operand_types(c);
    operands.iter().all(|operand| operand.ty(c).is::<StructType>()).then_some(())?;
    if types.iter().copied().all(is_contiguous) {
        let ((source, element), (target, _)) = (ranked(*op, operands, 0, c)?, ranked(*op, operands, 1, c)?);
        let count = source.sizes(c).into_iter().fold(Number::Known(1), |count, size| count.times(c, size));
        let (bytes, from, to) =
            (byte_size(c, element, count), source.address(c, element, &[]), target.address(c, element, &[]));
        MemmoveOp::create(c, to, from, bytes, false);
    } else {
        // The descriptors go on the stack, which must not grow if this is in a loop.
        let (element, top) = (c.convert_type(types[0].element()), StackSaveOp::emit(c, pointer()));
        let [from, to] = [0, 1].map(|side| {
            let unranked = erase_rank(c, types[side], operands[side]);
            spill(c, unranked)
        });
        let (bytes, ty) = (
            byte_size(c, element, Number::Known(1)),
            FunctionType::get(void(), &[Type::I64, pointer(), pointer()], false),
        );
        call_library(c, *op, "memrefCopy", ty, &[bytes, from, to]);
        StackRestoreOp::create(c, top);
    }
    c.erase(op);
    Some(())
}
