//! Turns a model into a function that reads its arguments from buffers, and writes its results to others.

use itertools::{Itertools, izip};
use terrace::*;
use terrace_dialects::bufferization::{MaterializeInDestinationOp, ToTensorOp};
use terrace_dialects::func::{FuncOp, ReturnOp};
use terrace_dialects::{memref, tensor};

use super::{ENTRY, Model};

/// Adds a copy of the model as the only public function, since others may call the model as it is.
pub(super) fn isolate(ir: &mut Ir, model: &Model) -> Result<()> {
    if let Some(taken) = model.module.symbol(ir, ENTRY) {
        return Err(taken.error(ir, format_args!("cannot be named '{ENTRY}' beside a model")));
    }
    let original = model.module.symbol(ir, model.name).ok_or_else(|| Error::new(model.loc, "the model is gone"))?;
    let functions = model.module.body(ir).ops(ir).filter(|op| op.is::<FuncOp>(ir)).collect_vec();
    functions.into_iter().for_each(|function| function.set_visibility(ir, Visibility::Private));
    ir.stand_at(original);
    let copy = ir.clone_op(original, &mut Mapping::default());
    copy.set_visibility(ir, Visibility::Public);
    for (name, attr) in [("sym_name", Some(Attr::string(ENTRY))), ("arg_attrs", None), ("res_attrs", None)] {
        copy.set_attr(ir, name, attr);
    }
    PassManager::on::<ModuleOp>().add_pipeline("symbol-dce")?.run(model.module, ir)
}

fn buffer_for(ty: Type) -> Type {
    Type::memref(ty.shape().unwrap_or(&[]), ty.element())
}

fn view(ir: &mut Ir, buffer: Value, ty: Type, is_writable: bool) -> Value {
    ToTensorOp::builder().result_type(ty).buffer(buffer).restrict(true).writable(is_writable).build(ir).result(ir)
}

/// The `tensor.empty` that a tensor is computed in, if nothing else sees any step on the way.
fn birthplace(ir: &Ir, mut value: Value) -> Option<tensor::EmptyOp> {
    loop {
        let op = value.defining_op(ir).filter(|op| op.block(ir).is_entry(ir))?;
        let (init, _) =
            op.interface::<AnyDestinationStyleOpInterface>(ir)?.ties(ir).find(|(_, result)| *result == value)?;
        value = Some(op.operand(ir, init)).filter(|init| init.has_one_use(ir))?;
        if let Some(empty) = value.defined_by::<tensor::EmptyOp>(ir) {
            return Some(empty);
        }
    }
}

fn write_result(ir: &mut Ir, result: Value, buffer: Value, is_only_return: bool) {
    if !result.ty(ir).is_tensor() {
        memref::StoreOp::create(ir, result, buffer, &[]);
        return;
    }
    // If it is computed where it is wanted, there is nothing left to copy.
    if let Some(empty) = birthplace(ir, result).filter(|_| is_only_return) {
        let place = ir.at(Cursor::Before(*empty), |ir| view(ir, buffer, result.ty(ir), true));
        ir.replace(empty, &[place]);
    }
    MaterializeInDestinationOp::builder().source(result).dest(buffer).writable(true).build(ir);
}

pub(super) fn take_buffers(ir: &mut Ir, module: ModuleOp) {
    let function = module.symbol(ir, ENTRY).and_then(|op| op.cast::<FuncOp>(ir)).expect("it is public");
    let (ty, loc, block) =
        (function.function_type(ir), function.loc(ir), function.body(ir).entry(ir).expect("it has a body"));
    let buffers = ty.inputs().iter().chain(ty.results()).map(|ty| buffer_for(*ty)).collect_vec();
    let old = block.arguments(ir);
    let new = buffers.iter().map(|ty| ir.add_argument(block, *ty, loc)).collect_vec();
    ir.set_cursor(Cursor::start(ir, block));
    ir.set_loc(loc);
    for (argument, buffer, ty) in izip!(&old, &new, ty.inputs()) {
        let value = if ty.is_tensor() { view(ir, *buffer, *ty, false) } else { memref::LoadOp::emit(ir, *buffer, &[]) };
        ir.replace_uses(*argument, value);
    }
    (0..old.len()).rev().for_each(|position| ir.erase_argument(block, position));
    let ends = function.body(ir).ops(ir).filter(|op| op.is::<ReturnOp>(ir)).collect_vec();
    for end in &ends {
        ir.stand_at(*end);
        izip!(end.operands(ir), &new[old.len()..])
            .for_each(|(result, buffer)| write_result(ir, result, *buffer, ends.len() == 1));
        end.set_operands(ir, &[]);
    }
    function.set_function_type(ir, Type::function(&buffers, &[]));
}
