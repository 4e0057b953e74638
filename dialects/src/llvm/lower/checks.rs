//! Stops a program with a message: at an assertion that fails, and before it writes to a buffer that it did not get.

use terrace::{Attr, Cursor, Ir, List, Op, Type, Value};

use super::convention::{call_helper, call_library};
use super::descriptor::byte_size;
use super::layout::Number;
use crate::llvm::*;

/// More than any machine has, and far enough from 2^63 that padding cannot make it wrap.
const MOST_BYTES: f64 = (1u64 << 56) as f64;

const STANDARD_ERROR: i64 = 2;

/// Checks the product of the factors and of an element's size. As floats they cannot wrap, and a negative one is huge.
pub(super) fn check_size(ir: &mut Ir, op: Op, element: Type, factors: &[Number]) {
    let known = factors.iter().map(|it| if let Number::Known(factor) = it { *factor as u64 as f64 } else { 1.0 });
    let (known, is_static) = (known.product::<f64>(), factors.iter().all(|it| matches!(it, Number::Known(_))));
    if is_static && element.bit_width().is_some_and(|bits| known * f64::from(bits) <= MOST_BYTES) {
        return;
    }
    let mut bytes = ConstantOp::emit(ir, Type::F64, Attr::float(known, Type::F64));
    let computed = factors.iter().filter_map(|it| if let Number::Computed(factor) = it { Some(*factor) } else { None });
    for factor in computed.chain([byte_size(ir, element, Number::Known(1))]) {
        let factor = UIToFPOp::emit(ir, Type::F64, factor);
        bytes = FMulOp::emit(ir, bytes, factor);
    }
    let most = ConstantOp::emit(ir, Type::F64, Attr::float(MOST_BYTES, Type::F64));
    let fits = FCmpOp::emit(ir, FCmpPredicate::Ole, bytes, most);
    check(ir, op, fits, "the size of this buffer is negative or overflows");
}

pub(super) fn check_memory(ir: &mut Ir, op: Op, memory: Value, bytes: Value) {
    let (null, zero) = (ZeroOp::emit(ir, pointer()), Number::Known(0).value(ir));
    let is_there = ICmpOp::emit(ir, ICmpPredicate::Ne, memory, null);
    let is_empty = ICmpOp::emit(ir, ICmpPredicate::Eq, bytes, zero);
    let is_enough = OrOp::emit(ir, is_there, is_empty);
    check(ir, op, is_enough, "there is not enough memory for this buffer");
}

fn check(ir: &mut Ir, op: Op, condition: Value, cause: &str) {
    let position = op.loc(ir).position();
    let place = position.map(|it| format!("{}:{}:{}: ", it.file.as_str(), it.line, it.column)).unwrap_or_default();
    let message = format!("{place}error: {cause}\n");
    let name = position.map(|it| format!("_{}_{}", it.line, it.column)).unwrap_or_default();
    let text = global_string(ir, op, &format!("allocation_msg{name}"), message.as_bytes());
    let length = Number::Known(message.len() as i64).value(ir);
    call_helper(ir, op, "terrace.check", &[condition, text, length], define_check);
}

/// Calls a function of the C library, and ignores its result.
fn call(ir: &mut Ir, from: FuncOp, name: &str, arguments: &[Value]) {
    call_library(ir, *from, name, FunctionType::get(void(), &terrace::types_of(ir, arguments), false), arguments);
}

/// Gives a function the blocks that return if its first argument holds. It leaves the cursor in the block for the other
/// case, and gives the arguments.
fn unless_it_holds(ir: &mut Ir, function: FuncOp) -> List<Value> {
    let (body, inputs) = (function.body(ir), function.signature(ir).parameters());
    let [entry, holds, fails] = [&inputs[..], &[], &[]].map(|types| ir.add_block(body, types));
    ir.at(Cursor::End(entry), |ir| CondBrOp::create(ir, entry.argument(ir, 0), &[], &[], holds, fails));
    ir.at(Cursor::End(holds), |ir| ReturnOp::create(ir, None));
    ir.set_cursor(Cursor::End(fails));
    entry.arguments(ir)
}

fn flush(ir: &mut Ir, from: FuncOp) {
    let every_stream = ZeroOp::emit(ir, pointer());
    call(ir, from, "fflush", &[every_stream]);
}

fn define_check(ir: &mut Ir, function: FuncOp) {
    // One call for each buffer compiles faster than a branch, and costs nothing beside `malloc`.
    function.set_attr(ir, "no_inline", Some(Attr::unit()));
    let arguments = unless_it_holds(ir, function);
    let [stream, status] = [STANDARD_ERROR, 1].map(|number| ConstantOp::int(ir, number, Type::I32));
    flush(ir, function);
    call(ir, function, "write", &[stream, arguments[1], arguments[2]]);
    // Other threads may still be running, so no handler may tear anything down.
    call(ir, function, "_Exit", &[status]);
    UnreachableOp::create(ir);
}

/// Prints a C string and aborts unless the condition holds, as in MLIR.
pub(super) fn assert(ir: &mut Ir, op: Op, condition: Value, message: Value) {
    call_helper(ir, op, "terrace.assert", &[condition, message], |ir, function| {
        let arguments = unless_it_holds(ir, function);
        call(ir, function, "puts", &arguments[1..]);
        flush(ir, function);
        call(ir, function, "abort", &[]);
        UnreachableOp::create(ir);
    });
}
