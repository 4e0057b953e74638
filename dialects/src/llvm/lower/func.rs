//! The `func` ops, and the wrappers that `llvm.emit_c_interface` asks for.

use terrace::{Attr, Conversion, Cursor, Ir, List, Op, PatternSet, Type, Value};

use super::convention::{Signature, call_pointer, from_bare, move_unranked, to_bare};
use super::descriptor::{spill, stack_slot};
use crate::func;
use crate::llvm::*;

const C_INTERFACE: &str = "llvm.emit_c_interface";

/// With `is_bare`, each memref crosses a call as one pointer.
pub(super) fn add(set: &mut PatternSet, is_bare: bool) {
    set.add_conversion(move |op, _: &[Value], c: &mut Conversion| function(op, c, is_bare));
    set.add_conversion(move |op, operands: &[Value], c: &mut Conversion| leave(op, operands, c, is_bare));
    set.add_conversion(move |op, operands: &[Value], c: &mut Conversion| call(op, operands, c, is_bare));
    set.add_conversion(move |op, operands: &[Value], c: &mut Conversion| call_indirect(op, operands, c, is_bare));
    set.add_conversion(move |op, _: &[Value], c: &mut Conversion| address(op, c, is_bare));
}

fn is_variadic(ir: &Ir, function: Op) -> bool {
    function.attr(ir, "func.varargs").and_then(Attr::as_bool) == Some(true)
}

/// Gives the new function the old one's attributes. Of a memref's, only the aligned pointer gets any.
fn copy_attrs(ir: &mut Ir, old: func::FuncOp, new: FuncOp, signature: &Signature) {
    for (name, attr) in old.attrs(ir).collect::<Vec<_>>() {
        match name {
            "function_type" | "func.varargs" => {}
            "res_attrs" if old.function_type(ir).results().len() != 1 => {}
            "llvm.linkage" => new.set_attr(ir, "linkage", Some(attr)),
            "arg_attrs" => {
                let spread = |(input, attrs): (usize, &Attr)| {
                    let (count, attrs) = (signature.spread(input).len(), *attrs);
                    (0..count).map(move |index| if count == 1 || index == 1 { attrs } else { Attr::dictionary([]) })
                };
                let all: Vec<Attr> = attr.as_array().unwrap_or(&[]).iter().enumerate().flat_map(spread).collect();
                new.set_attr(ir, name, Some(Attr::array(&all)));
            }
            _ => new.set_attr(ir, name, Some(attr)),
        }
    }
}

/// Gives the entry block the new arguments, and makes the old ones from them.
fn convert_entry(c: &mut Conversion, function: FuncOp, signature: &Signature) {
    let Some(entry) = function.body(c).entry(c) else { return };
    if !signature.inputs.iter().any(|ty| ty.is_memref()) {
        return c.convert_arguments(entry);
    }
    let old = entry.arguments(c);
    for (input, argument) in old.iter().enumerate() {
        let loc = argument.loc(c);
        signature.spread(input).into_iter().for_each(|ty| _ = c.add_argument(entry, ty, loc));
    }
    let (start, new) = (Cursor::start(c, entry), entry.arguments(c));
    c.set_cursor(start);
    for (argument, packed) in old.iter().zip(signature.gather_values(c, &new[old.len()..])) {
        let ty = argument.ty(c);
        let original = c.cast(packed, ty);
        c.replace_uses(*argument, original);
    }
    (0..old.len()).rev().for_each(|position| c.erase_argument(entry, position));
}

fn function(op: func::FuncOp, c: &mut Conversion, is_bare: bool) -> Option<()> {
    let ty = op.function_type(c);
    let (signature, name, is_variadic) =
        (Signature::new(c, ty.inputs(), ty.results(), is_bare)?, op.sym_name(c), is_variadic(c, *op));
    let (has_body, body) = (!op.body(c).is_empty(c), c.take_region(*op, 0));
    let new = FuncOp::builder().sym_name(name).function_type(*signature.function_type(is_variadic)).regions(&[body]);
    let new = new.unnamed_addr(UnnamedAddr::Default).build(c);
    copy_attrs(c, op, new, &signature);
    convert_entry(c, new, &signature);
    if op.attr(c, C_INTERFACE).is_some() && !is_variadic && !is_bare {
        c.stand_at(*op);
        let wrapper = FuncOp::declare(c, &format!("_mlir_ciface_{name}"), c_type(&signature));
        for shared in [C_INTERFACE, "sym_visibility"] {
            let attr = op.attr(c, shared);
            wrapper.set_attr(c, shared, attr);
        }
        if has_body { wrap_for_c(c, wrapper, new, &signature) } else { call_into_c(c, new, wrapper, &signature) }
    }
    c.erase(op);
    Some(())
}

/// The result, if C takes it through a first argument.
fn out_parameter(signature: &Signature) -> Option<Type> {
    signature.result.filter(|ty| ty.is::<StructType>())
}

/// The type that C sees: each descriptor, and a result that is a struct, goes by a pointer.
fn c_type(signature: &Signature) -> FunctionType {
    let inputs =
        signature.inputs.iter().zip(&signature.packed).map(|(old, new)| if old.is_memref() { pointer() } else { *new });
    let inputs: Vec<Type> = out_parameter(signature).map(|_| pointer()).into_iter().chain(inputs).collect();
    FunctionType::get(
        signature.result.filter(|_| out_parameter(signature).is_none()).unwrap_or_else(void),
        &inputs,
        false,
    )
}

/// Adds the entry block, puts the cursor there, and gives its arguments.
fn begin(ir: &mut Ir, function: FuncOp) -> List<Value> {
    let entry = ir.add_block(function.body(ir), &function.signature(ir).parameters());
    ir.set_cursor(Cursor::End(entry));
    entry.arguments(ir)
}

fn call_function(ir: &mut Ir, callee: FuncOp, arguments: &[Value]) -> Option<Value> {
    CallOp::direct(ir, callee.sym_name(ir), callee.signature(ir), arguments).returned(ir)
}

fn wrap_for_c(ir: &mut Ir, wrapper: FuncOp, function: FuncOp, signature: &Signature) {
    let arguments = begin(ir, wrapper);
    let (out, inputs) = arguments.split_at(usize::from(out_parameter(signature).is_some()));
    let load = |(index, input): (usize, &Value)| {
        if signature.inputs[index].is_memref() { LoadOp::emit(ir, signature.packed[index], *input) } else { *input }
    };
    let inputs: List<Value> = inputs.iter().enumerate().map(load).collect();
    let inputs = signature.spread_values(ir, &inputs);
    let result = call_function(ir, function, &inputs);
    if let (Some(result), [out]) = (result, out) {
        StoreOp::create(ir, result, *out);
    }
    ReturnOp::create(ir, result.filter(|_| out.is_empty()));
}

fn call_into_c(ir: &mut Ir, function: FuncOp, external: FuncOp, signature: &Signature) {
    function.set_linkage(ir, Linkage::Private);
    let arguments = begin(ir, function);
    let (out, inputs) =
        (out_parameter(signature).map(|ty| (ty, stack_slot(ir, ty))), signature.gather_values(ir, &arguments));
    let inputs =
        inputs.iter().zip(&signature.inputs).map(|(input, ty)| if ty.is_memref() { spill(ir, *input) } else { *input });
    let inputs: List<Value> = out.map(|(_, slot)| slot).into_iter().chain(inputs).collect();
    let result = call_function(ir, external, &inputs).or_else(|| out.map(|(ty, slot)| LoadOp::emit(ir, ty, slot)));
    ReturnOp::create(ir, result);
}

fn leave(op: func::ReturnOp, operands: &[Value], c: &mut Conversion, is_bare: bool) -> Option<()> {
    let (function, types) = (op.parent(c)?.cast::<FuncOp>(c)?, op.operand_types(c));
    let pass = |(ty, value): (&Type, &Value)| {
        if is_bare { to_bare(c, *ty, *value) } else { move_unranked(c, *op, *ty, *value, true) }
    };
    let values: List<Value> = types.iter().zip(operands).map(pass).collect();
    let result = match (&values[..], function.signature(c).returned()) {
        ([_, _, ..], Some(ty)) => {
            let empty = PoisonOp::emit(c, ty);
            Some(
                (0..).zip(&values).fold(empty, |whole, (index, value)| InsertValueOp::emit(c, whole, *value, &[index])),
            )
        }
        _ => values.first().copied(),
    };
    ReturnOp::create(c, result);
    c.erase(op);
    Some(())
}

/// Replaces a call by the one that `make` builds from the lowered signature and arguments.
fn replace_call(
    op: Op,
    c: &mut Conversion,
    arguments: &[Value],
    is_bare: bool,
    make: impl FnOnce(&mut Ir, &Signature, &[Value]) -> Op,
) -> Option<()> {
    let (inputs, types) = (op.operand_types(c), op.result_types(c));
    let signature = Signature::new(c, &inputs[inputs.len() - arguments.len()..], &types, is_bare)?;
    let arguments = signature.spread_values(c, arguments);
    let mut results = make(c, &signature, &arguments).results(c);
    if types.len() > 1 {
        results = (0..types.len() as i64).map(|index| ExtractValueOp::member(c, results[0], &[index])).collect();
    }
    let receive = |(ty, value): (&Type, Value)| {
        let packed = c.convert_type(*ty);
        if is_bare { from_bare(c, *ty, packed, value) } else { move_unranked(c, op, *ty, value, false) }
    };
    let results: List<Value> = types.iter().zip(results).map(receive).collect();
    c.replace(op, &results);
    Some(())
}

fn call(op: func::CallOp, operands: &[Value], c: &mut Conversion, is_bare: bool) -> Option<()> {
    let callee = op.callee(c);
    let is_variadic = c.lookup_symbol(*op, callee).is_some_and(|function| {
        function
            .cast::<FuncOp>(c)
            .map_or_else(|| is_variadic(c, function), |function| function.signature(c).is_variadic())
    });
    replace_call(*op, c, operands, is_bare, |ir, signature, arguments| {
        let ty = signature.function_type(is_variadic);
        super::tasks::launch(ir, *op, &callee.root, ty, arguments).unwrap_or_else(|| {
            let new = CallOp::direct(ir, callee, ty, arguments);
            new.set_no_inline(ir, op.no_inline(ir));
            *new
        })
    })
}

fn call_indirect(op: func::CallIndirectOp, operands: &[Value], c: &mut Conversion, is_bare: bool) -> Option<()> {
    replace_call(*op, c, &operands[1..], is_bare, |ir, signature, arguments| {
        call_pointer(ir, operands[0], signature.function_type(false), arguments)
    })
}

fn address(op: func::ConstantOp, c: &mut Conversion, is_bare: bool) -> Option<()> {
    let (name, ty) = (op.value(c), op.result_types(c)[0]);
    Signature::new(c, ty.inputs(), ty.results(), is_bare)?;
    let address = AddressOfOp::emit(c, pointer(), name);
    c.replace(op, &[address]);
    Some(())
}
