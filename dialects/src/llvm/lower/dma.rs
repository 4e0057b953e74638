//! `memref.dma_start` copies at once, so `memref.dma_wait` has nothing to wait for.

use terrace::{Attr, Conversion, Cursor, Ir, PatternSet, Type, Value};

use super::convention::call_helper;
use super::descriptor::byte_size;
use super::layout::Number;
use super::memref::{is_contiguous, move_pointer, ranked};
use crate::llvm::*;
use crate::memref::{DmaStartOp, DmaWaitOp};

pub(super) fn add(set: &mut PatternSet) {
    set.add_conversion(start).add(wait);
}

fn wait(op: DmaWaitOp, ir: &mut Ir) -> Option<()> {
    ir.erase(op);
    Some(())
}

fn start(op: DmaStartOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let types = op.operand_types(c);
    let target = 1 + types[0].rank()?;
    let count = target + 1 + types[target].rank()?;
    let (sides, strides) = ([types[0], types[target]], &operands[count + 2 + types[count + 1].rank()?..]);
    (sides[0].element() == sides[1].element() && sides.into_iter().all(is_contiguous)).then_some(())?;
    let ((source, element), (destination, _)) = (ranked(*op, operands, 0, c)?, ranked(*op, operands, target, c)?);
    let [from, to] = [(source, 1..target), (destination, target + 1..count)].map(|(buffer, indices)| {
        let address = buffer.address(c, element, &operands[indices]);
        move_pointer(c, address, pointer())
    });
    let mut bytes = |count: Value| byte_size(c, element, Number::Computed(count));
    let total = bytes(operands[count]);
    if let [stride, run] = strides {
        // The stride is in the slower memory, whose space has the lower number.
        let [source_space, target_space] = sides.map(|ty| ty.memory_space().and_then(Attr::as_i64).unwrap_or(0));
        let (stride, run) = (bytes(*stride), bytes(*run));
        let [from_step, to_step] = if source_space <= target_space { [stride, run] } else { [run, stride] };
        call_helper(c, *op, "terrace.copy_runs", &[from, to, total, run, from_step, to_step], define_copy_runs);
    } else {
        MemmoveOp::create(c, to, from, total, false);
    }
    c.erase(op);
    Some(())
}

/// Copies so many bytes, in runs that start a step apart on each side.
fn define_copy_runs(ir: &mut Ir, function: FuncOp) {
    let (body, inputs) = (function.body(ir), function.signature(ir).parameters());
    let [entry, header, copy, exit] = [&inputs[..], &inputs[..3], &[], &[]].map(|types| ir.add_block(body, types));
    let (given, [from, to, left]) = (entry.arguments(ir), [0, 1, 2].map(|index| header.argument(ir, index)));
    ir.set_cursor(Cursor::End(entry));
    BrOp::create(ir, &given[..3], header);
    ir.set_cursor(Cursor::End(header));
    let (run, zero) = (SMinOp::emit(ir, left, given[3]), ConstantOp::int(ir, 0, Type::I64));
    let goes_on = ICmpOp::emit(ir, ICmpPredicate::Sgt, run, zero);
    CondBrOp::create(ir, goes_on, &[], &[], copy, exit);
    ir.set_cursor(Cursor::End(copy));
    MemmoveOp::create(ir, to, from, run, false);
    let [from, to] =
        [(from, given[4]), (to, given[5])].map(|(at, step)| GEPOp::advance(ir, at, Type::I8, step, NoWrapFlags::NONE));
    let left = SubOp::emit(ir, left, run);
    BrOp::create(ir, &[from, to, left], header);
    ir.set_cursor(Cursor::End(exit));
    ReturnOp::create(ir, None);
}
