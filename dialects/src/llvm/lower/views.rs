//! The `memref` ops that make a new descriptor for the same memory, or take one apart.

use terrace::{Conversion, Cursor, DYNAMIC, Ir, List, Op, PatternSet, Type, Value};

use super::add_untyped;
use super::arith::resize;
use super::convention::call_helper;
use super::descriptor::{byte_size, describe, pack, pointers};
use super::layout::{Layout, Number, slice};
use super::memref::{move_pointer, ranked};
use super::types::pointer_into;
use crate::llvm::*;
use crate::memref;

pub(super) fn add(set: &mut PatternSet) {
    add_untyped::<memref::SubViewOp>(set, strided_view);
    add_untyped::<memref::CollapseShapeOp>(set, strided_view);
    add_untyped::<memref::ExpandShapeOp>(set, strided_view);
    add_untyped::<memref::TransposeOp>(set, strided_view);
    add_untyped::<memref::AssumeAlignmentOp>(set, forward);
    add_untyped::<memref::DistinctObjectsOp>(set, forward);
    set.add_conversion(reinterpret).add_conversion(view).add_conversion(reshape).add_conversion(change_space);
    set.add_conversion(aligned_address).add_conversion(metadata);
}

/// The LLVM type of the op's first result, and the pointers of its first operand.
fn prepare(op: Op, operands: &[Value], c: &mut Conversion) -> Option<(Type, [Value; 2])> {
    let (from, to) = (op.operand(c, 0).ty(c), op.result(c, 0).ty(c));
    Some((Some(c.convert_type(to)).filter(|ty| *ty != to)?, pointers(c, from, operands[0])?))
}

fn finish(op: Op, c: &mut Conversion, ty: Type, pointers: [Value; 2], layout: &Layout) -> Option<()> {
    let memref = op.result(c, 0).ty(c);
    let descriptor = describe(c, memref, ty, pointers, layout);
    c.replace(op, &[descriptor]);
    Some(())
}

/// The op only promises something, which LLVM can do without.
fn forward(op: Op, operands: &[Value], c: &mut Conversion) -> Option<()> {
    c.replace(op, operands);
    Some(())
}

fn strided_view(op: Op, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let ((source, _), (ty, pointers)) = (ranked(op, operands, 0, c)?, prepare(op, operands, c)?);
    let layout = source.layout(c).viewed(c, op, operands)?;
    finish(op, c, ty, pointers, &layout)
}

fn reinterpret(op: memref::ReinterpretCastOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let ((ty, pointers), [offsets, sizes, strides]) = (prepare(*op, operands, c)?, slice(c, *op, operands));
    finish(*op, c, ty, pointers, &Layout { offset: offsets[0], sizes, strides })
}

fn view(op: memref::ViewOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let ((bytes, _), (ty, [allocated, _])) = (ranked(*op, operands, 0, c)?, prepare(*op, operands, c)?);
    let (aligned, sizes) =
        (bytes.address(c, Type::I8, &operands[1..2]), Number::list(c, op.result(c).ty(c).shape()?, &operands[2..]));
    let layout = Layout::contiguous(c, sizes);
    finish(*op, c, ty, [allocated, aligned], &layout)
}

fn reshape(op: memref::ReshapeOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let ((shape, element), (ty, pointers)) = (ranked(*op, operands, 1, c)?, prepare(*op, operands, c)?);
    let Some(stated) = op.result(c).ty(c).shape() else {
        let (rank, sizes, memref) = (shape.size(c, 0), shape.address(c, element, &[]), op.result(c).ty(c));
        let (inner, rank) = (new_inner(c, rank).0, rank.value(c));
        store_pointers(c, inner, pointers);
        // The zero tells the helper what the sizes' type is.
        let (name, zero) = (format!("terrace.reshape.{element}"), ZeroOp::emit(c, element));
        let sizes = move_pointer(c, sizes, pointer());
        call_helper(c, *op, &name, &[inner, rank, sizes, zero], define_reshape);
        let descriptor = pack(c, memref, ty, &[rank, inner]);
        c.replace(op, &[descriptor]);
        return Some(());
    };
    let size = |(dimension, stated): (i64, &i64)| {
        if *stated != DYNAMIC {
            return Number::Known(*stated);
        }
        let index = Number::Known(dimension).value(c);
        let address = shape.address(c, element, &[index]);
        let size = LoadOp::emit(c, element, address);
        Number::Computed(resize(c, size, Type::I64, false))
    };
    let sizes = (0..).zip(stated).map(size).collect();
    let layout = Layout::contiguous(c, sizes);
    finish(*op, c, ty, pointers, &layout)
}

/// Room on the stack for a ranked descriptor, and its size in bytes.
fn new_inner(ir: &mut Ir, rank: Number) -> (Value, Value) {
    let words = rank.times(ir, Number::Known(2)).plus(ir, Number::Known(3));
    let count = words.value(ir);
    (AllocaOp::emit(ir, pointer(), count, Type::I64), byte_size(ir, Type::I64, words))
}

fn store_word(ir: &mut Ir, inner: Value, word: Number, value: Value) {
    let word = word.value(ir);
    let address = GEPOp::advance(ir, inner, Type::I64, word, NoWrapFlags::NONE);
    StoreOp::create(ir, value, address);
}

fn store_pointers(ir: &mut Ir, inner: Value, pointers: [Value; 2]) {
    (0..).zip(pointers).for_each(|(word, address)| store_word(ir, inner, Number::Known(word), address));
}

/// Writes the offset, sizes and strides of contiguous elements into a descriptor, from the last dimension to the first.
fn define_reshape(ir: &mut Ir, function: FuncOp) {
    let (region, inputs) = (function.body(ir), function.signature(ir).parameters());
    let [entry, header, body, exit] = [&inputs[..], &[Type::I64; 2], &[], &[]].map(|types| ir.add_block(region, types));
    let ([inner, rank, sizes], [left, stride]) =
        ([0, 1, 2].map(|i| entry.argument(ir, i)), [0, 1].map(|i| header.argument(ir, i)));
    ir.set_cursor(Cursor::End(entry));
    let [zero, one] = [0, 1].map(|number| Number::Known(number).value(ir));
    store_word(ir, inner, Number::Known(2), zero);
    BrOp::create(ir, &[rank, one], header);
    ir.set_cursor(Cursor::End(header));
    let is_done = ICmpOp::emit(ir, ICmpPredicate::Eq, left, zero);
    CondBrOp::create(ir, is_done, &[], &[], exit, body);
    ir.set_cursor(Cursor::End(body));
    let dimension = SubOp::emit(ir, left, one);
    let address = GEPOp::advance(ir, sizes, inputs[3], dimension, NoWrapFlags::NONE);
    let size = LoadOp::emit(ir, inputs[3], address);
    let (size, size_word) =
        (resize(ir, size, Type::I64, false), Number::Computed(dimension).plus(ir, Number::Known(3)));
    let stride_word = size_word.plus(ir, Number::Computed(rank));
    store_word(ir, inner, size_word, size);
    store_word(ir, inner, stride_word, stride);
    let next = MulOp::emit(ir, stride, size);
    BrOp::create(ir, &[dimension, next], header);
    ir.set_cursor(Cursor::End(exit));
    ReturnOp::create(ir, None);
}

fn change_space(op: memref::MemorySpaceCastOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let memref = op.dest(c).ty(c);
    let (space, (ty, pointers)) = (pointer_into(memref)?, prepare(*op, operands, c)?);
    let pointers = pointers.map(|address| move_pointer(c, address, space));
    if let Some((source, _)) = ranked(*op, operands, 0, c) {
        let layout = source.layout(c);
        return finish(*op, c, ty, pointers, &layout);
    }
    let [rank, old] = [0, 1].map(|field| ExtractValueOp::member(c, operands[0], &[field]));
    let (new, bytes) = new_inner(c, Number::Computed(rank));
    MemcpyOp::create(c, new, old, bytes, false);
    store_pointers(c, new, pointers);
    let descriptor = pack(c, memref, ty, &[rank, new]);
    c.replace(op, &[descriptor]);
    Some(())
}

fn aligned_address(op: memref::ExtractAlignedPointerAsIndexOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let (ty, [_, aligned]) = prepare(*op, operands, c)?;
    let address = PtrToIntOp::emit(c, ty, aligned);
    c.replace(op, &[address]);
    Some(())
}

fn metadata(op: memref::ExtractStridedMetadataOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let ((source, _), (ty, pointers)) = (ranked(*op, operands, 0, c)?, prepare(*op, operands, c)?);
    let (layout, scalar, memref) = (source.layout(c), Layout::contiguous(c, List::new()), op.base_buffer(c).ty(c));
    let (base, numbers) = (
        describe(c, memref, ty, pointers, &scalar),
        [layout.offset].into_iter().chain(layout.sizes).chain(layout.strides),
    );
    let results: Vec<Value> = [base].into_iter().chain(numbers.map(|number| number.value(c))).collect();
    c.replace(op, &results);
    Some(())
}
