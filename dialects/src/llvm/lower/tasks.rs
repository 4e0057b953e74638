//! The `async.runtime` ops, and the calls that run on other threads, as calls of the back end's thread pool.

use terrace::{Attr, Conversion, Cursor, DYNAMIC, Ir, List, Op, PatternSet, Type, Value, Visibility, types_of};

use super::add_untyped;
use super::convention::{call_library, helper};
use super::descriptor::{byte_size, spill};
use super::layout::Number;
use crate::r#async::{self as tasks, PARTS, TASK, ValueType};
use crate::llvm::types::is_value_type;
use crate::llvm::*;

pub(super) fn add(set: &mut PatternSet) {
    set.add_conversion(create).add_conversion(load).add_conversion(store);
    add_untyped::<tasks::RuntimeCreateGroupOp>(set, |op, operands, c| forward(op, operands, c, "create_group", None));
    add_untyped::<tasks::RuntimeAddToGroupOp>(set, |op, operands, c| forward(op, operands, c, "add_to_group", None));
    add_untyped::<tasks::RuntimeAwaitOp>(set, |op, operands, c| forward(op, operands, c, "await", None));
    add_untyped::<tasks::RuntimeIsErrorOp>(set, |op, operands, c| forward(op, operands, c, "is_error", None));
    add_untyped::<tasks::RuntimeSetAvailableOp>(set, |op, operands, c| forward(op, operands, c, "finish", Some(0)));
    add_untyped::<tasks::RuntimeSetErrorOp>(set, |op, operands, c| forward(op, operands, c, "finish", Some(1)));
    add_untyped::<tasks::RuntimeNumWorkerThreadsOp>(set, |op, operands, c| forward(op, operands, c, "threads", None));
    add_untyped::<tasks::RuntimeAddRefOp>(set, |op, operands, c| count(op, operands, c, 1));
    add_untyped::<tasks::RuntimeDropRefOp>(set, |op, operands, c| count(op, operands, c, -1));
}

fn runtime(ir: &mut Ir, from: Op, name: &str, result: Type, arguments: &[Value]) -> Op {
    call_library(
        ir,
        from,
        &format!("terrace_async_{name}"),
        FunctionType::get(result, &types_of(ir, arguments), false),
        arguments,
    )
}

/// Replaces the op by a call with its operands, and perhaps one more number.
fn forward(op: Op, operands: &[Value], c: &mut Conversion, name: &str, number: Option<i64>) -> Option<()> {
    let result = op.result_types(c).first().map_or_else(void, |ty| c.convert_type(*ty));
    let arguments: List<Value> =
        operands.iter().copied().chain(number.map(|number| Number::Known(number).value(c))).collect();
    let results = runtime(c, op, name, result, &arguments).results(c);
    c.replace(op, &results);
    Some(())
}

fn count(op: Op, operands: &[Value], c: &mut Conversion, sign: i64) -> Option<()> {
    let change = sign * op.attr(c, "count")?.as_i64()?;
    forward(op, operands, c, "count_references", Some(change))
}

/// The LLVM type of what a token or value holds.
fn contents(c: &mut Conversion, promise: Type) -> Option<Type> {
    let held = promise.cast().map(ValueType::value_type);
    // The descriptor of an unranked memref is on the stack of the task.
    held.is_none_or(|ty| !ty.is_memref() || ty.rank().is_some()).then_some(())?;
    Some(held.map_or(Type::I8, |ty| c.convert_type(ty))).filter(|ty| is_value_type(*ty))
}

fn create(op: tasks::RuntimeCreateOp, _: &[Value], c: &mut Conversion) -> Option<()> {
    let promise = op.result(c).ty(c);
    let bytes = contents(c, promise).map(|ty| byte_size(c, ty, Number::Known(1)))?;
    forward(*op, &[bytes], c, "create", None)
}

/// The runtime's memory has no alignment to speak of.
fn load_unaligned(ir: &mut Ir, ty: Type, address: Value) -> Value {
    LoadOp::builder().result_type(ty).addr(address).alignment(1).build(ir).res(ir)
}

fn load(op: tasks::RuntimeLoadOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let promise = op.storage(c).ty(c);
    let (ty, address) = (contents(c, promise)?, runtime(c, *op, "storage", pointer(), operands).result(c, 0));
    let value = load_unaligned(c, ty, address);
    c.replace(op, &[value]);
    Some(())
}

fn store(op: tasks::RuntimeStoreOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let promise = op.storage(c).ty(c);
    let address = contents(c, promise).map(|_| runtime(c, *op, "storage", pointer(), &operands[1..]).result(c, 0))?;
    StoreOp::builder().value(operands[0]).addr(address).alignment(1).build(c);
    c.erase(op);
    Some(())
}

/// For each argument that a value of this type is passed as, the number that the type fixes.
fn known_parts(ty: Type) -> Vec<Option<i64>> {
    let Some((shape, (strides, offset))) = ty.shape().zip(ty.strides()).filter(|_| ty.is_memref()) else {
        return vec![None];
    };
    [&[DYNAMIC, DYNAMIC, offset], shape, &strides]
        .concat()
        .into_iter()
        .map(|it| (it != DYNAMIC).then_some(it))
        .collect()
}

/// Hands a call to the pool, if its attribute allows that. The pool calls a function that takes the arguments from a
/// record, after the two ends of a part if the call has a range.
pub(super) fn launch(ir: &mut Ir, call: Op, callee: &str, ty: FunctionType, arguments: &[Value]) -> Option<Op> {
    let (old, types) = (call.operand_types(ir), types_of(ir, arguments));
    let is_open = || ir.lookup_symbol(call, callee).is_some_and(|it| it.visibility(ir) == Visibility::Public);
    let (name, own, numbers) =
        match (call.attr(ir, PARTS).and_then(Attr::as_dense_array), call.attr(ir, TASK).and_then(Attr::as_i64)) {
            _ if call.result_count(ir) > 0 || ty.is_variadic() => return None,
            (Some(limits @ [_, _]), _) if old.starts_with(&[Type::INDEX; 2]) && is_open() => {
                ("share_out", 2, limits.to_vec())
            }
            // A task may outlive the stack that holds an unranked memref's descriptor.
            _ if old.iter().any(|ty| ty.is_memref() && ty.rank().is_none()) => return None,
            (_, Some(count)) if old.get(..usize::try_from(count).ok()?)?.iter().copied().all(tasks::is_promise) => {
                ("start", 0, vec![count])
            }
            _ => return None,
        };
    let known =
        Some(old.iter().flat_map(|ty| known_parts(*ty)).collect::<Vec<_>>()).filter(|it| it.len() == types.len());
    let known = known.unwrap_or_else(|| vec![None; types.len()]);
    let stored: Vec<Value> =
        (own..types.len()).filter(|place| known[*place].is_none()).map(|place| arguments[place]).collect();
    let (record, inputs) = (struct_of(&types_of(ir, &stored)), [&types[..own], &[pointer()]].concat());
    let entry_name = format!("{callee}.{name}");
    helper(ir, call, &entry_name, FunctionType::get(void(), &inputs, false), |ir, function| {
        let entry = ir.add_block(function.body(ir), &inputs);
        ir.set_cursor(Cursor::End(entry));
        let (mut passed, all) = (entry.arguments(ir), load_unaligned(ir, record, entry.argument(ir, own)));
        let mut fields = 0..;
        passed.pop();
        passed.extend(known[own..].iter().map(|known| match known {
            Some(number) => Number::Known(*number).value(ir),
            None => ExtractValueOp::member(ir, all, fields.next().as_slice()),
        }));
        CallOp::direct(ir, callee, ty, &passed);
        ReturnOp::create(ir, None);
    });
    // A loop's function is public only so that no pass takes its one call for all that it gets.
    if let Some(function) = ir.lookup_symbol(call, callee).filter(|it| own > 0 && !it.region(ir, 0).is_empty(ir)) {
        let name = if function.is::<FuncOp>(ir) { "linkage" } else { "llvm.linkage" };
        function.set_attr(ir, name, Some(LinkageAttr::get(Linkage::Internal).into()));
    }
    let (top, empty) = (StackSaveOp::emit(ir, pointer()), PoisonOp::emit(ir, record));
    let all = (0..).zip(stored).fold(empty, |all, (index, value)| InsertValueOp::emit(ir, all, value, &[index]));
    let mut passed = vec![AddressOfOp::emit(ir, pointer(), entry_name.as_str().into()), spill(ir, all)];
    passed.extend(if own > 0 { arguments[..own].to_vec() } else { vec![byte_size(ir, record, Number::Known(1))] });
    passed.extend(numbers.into_iter().map(|number| Number::Known(number).value(ir)));
    let handover = runtime(ir, call, name, void(), &passed);
    StackRestoreOp::create(ir, top);
    Some(handover)
}
