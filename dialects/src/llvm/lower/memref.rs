//! The `memref` ops that allocate, access and cast buffers.

use terrace::{Attr, Conversion, DYNAMIC, Ir, List, Op, PatternSet, Type, Value};

use super::convention::{allocate, call_library, free};
use super::descriptor::{Number, Parts, Ranked, byte_size, contiguous, pack, pointers, spill};
use super::types::pointer_into;
use crate::llvm::*;
use crate::memref;

/// What `malloc` aligns to.
const HEAP_ALIGNMENT: i64 = 16;

pub(super) fn add(set: &mut PatternSet) {
    set.add_conversion(alloc).add_conversion(alloca).add_conversion(dealloc).add_conversion(load).add_conversion(store);
    set.add_conversion(dim).add_conversion(cast).add_conversion(copy);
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

/// The static sizes, with `dynamic` for those that are missing.
pub(super) fn mixed(ir: &Ir, sizes: &[i64], dynamic: &[Value]) -> List<Number> {
    let mut dynamic = dynamic.iter().map(|value| Number::of(ir, *value));
    sizes.iter().filter_map(|size| if *size == DYNAMIC { dynamic.next() } else { Some(Number::Known(*size)) }).collect()
}

/// The strides and the offset of a new buffer, and how many elements it spans.
fn new_layout(
    ir: &mut Ir,
    memref: Type,
    sizes: &[Number],
    symbols: &[Value],
) -> Option<(List<Number>, Number, Number)> {
    if memref.layout().is_none() {
        let (strides, count) = contiguous(ir, sizes);
        return Some((strides, Number::Known(0), count));
    }
    let (strides, offset) = memref.strides()?;
    if !symbols.is_empty() || offset < 0 || strides.iter().any(|stride| *stride < 0) {
        return None;
    }
    // A whole stride for each index is at least enough, and never negative for an empty dimension.
    let strides: List<Number> = strides.into_iter().map(Number::Known).collect();
    let span = sizes.iter().zip(&strides).fold(Number::Known(offset + 1), |span, (size, stride)| {
        let length = size.times(ir, *stride);
        span.plus(ir, length)
    });
    Some((strides, Number::Known(offset), span))
}

/// Replaces an allocation. `reserve` gets the type and count of the elements, and gives the two pointers.
fn replace_allocation(
    op: Op,
    operands: &[Value],
    c: &mut Conversion,
    reserve: impl FnOnce(&mut Ir, Type, Number) -> [Value; 2],
) -> Option<()> {
    let memref = op.result(c, 0).ty(c);
    let (ty, element) = (Some(c.convert_type(memref)).filter(|ty| *ty != memref)?, c.convert_type(memref.element()));
    let (sizes, symbols) = operands.split_at(op.operand_range(c, 0).len());
    let sizes = mixed(c, memref.shape()?, sizes);
    let (strides, offset, count) = new_layout(c, memref, &sizes, symbols)?;
    let pointer = pointer_into(memref)?;
    let [allocated, aligned] = reserve(c, element, count).map(|address| move_pointer(c, address, pointer));
    let descriptor = Parts { allocated, aligned, offset, sizes, strides }.pack(c, memref, ty);
    c.replace(op, &[descriptor]);
    Some(())
}

/// What LLVM assumes of the address of a value of this type.
fn natural_alignment(ty: Type) -> i64 {
    if let Some(array) = ty.cast::<ArrayType>() {
        return natural_alignment(array.element_type());
    }
    let bits =
        ty.element_count().filter(|_| ty.is_vector()).unwrap_or(0) * i64::from(ty.element().bit_width().unwrap_or(64));
    (bits as u64).div_ceil(8).next_power_of_two() as i64
}

fn alloc(op: memref::AllocOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    replace_allocation(*op, operands, c, |ir, element, count| {
        let alignment = op.attr(ir, "alignment").and_then(Attr::as_i64).unwrap_or(1).max(natural_alignment(element));
        let bytes = byte_size(ir, element, count);
        if alignment <= HEAP_ALIGNMENT {
            return [allocate(ir, *op, bytes); 2];
        }
        let slack = Number::Known(alignment - 1).value(ir);
        let bytes = AddOp::emit(ir, bytes, slack);
        let allocated = allocate(ir, *op, bytes);
        let (zero, address) = (Number::Known(0).value(ir), PtrToIntOp::emit(ir, Type::I64, allocated));
        let negated = SubOp::emit(ir, zero, address);
        let padding = AndOp::emit(ir, negated, slack);
        [allocated, GEPOp::advance(ir, allocated, Type::I8, padding, NoWrapFlags::NONE)]
    })
}

fn alloca(op: memref::AllocaOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    replace_allocation(*op, operands, c, |ir, element, count| {
        let count = count.value(ir);
        let slot = AllocaOp::create(ir, pointer(), count, element);
        let alignment = op.attr(ir, "alignment").and_then(Attr::as_i64);
        let least = if element.is_vector() { natural_alignment(element) } else { HEAP_ALIGNMENT };
        slot.set_attr(ir, "alignment", alignment.map(|alignment| Attr::int(alignment.max(least), Type::I64)));
        [slot.res(ir); 2]
    })
}

fn dealloc(op: memref::DeallocOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let ty = op.memref(c).ty(c);
    let [allocated, _] = pointers(c, ty, operands[0])?;
    let allocated = move_pointer(c, allocated, pointer());
    free(c, *op, allocated);
    c.erase(op);
    Some(())
}

fn copy_hints(ir: &mut Ir, old: Op, new: Op) {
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
fn is_contiguous(memref: Type) -> bool {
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
