//! `toy-to-llvm`: through `scf` and `cf`, and then a full conversion.

use terrace::*;
use terrace_dialects::affine::LowerAffine;
use terrace_dialects::{arith, llvm, memref, scf};

use crate::toy::dialect::{LowerToLlvm, PrintOp, ToyDialect};

/// Calls `printf` with a format that is a global of that name.
fn printf(ir: &mut Ir, from: Op, name: &str, format: &[u8], arguments: &[Value]) {
    let ty = llvm::FunctionType::get(Type::I32, &[llvm::pointer()], true);
    let (function, format) =
        (llvm::lookup_or_declare_function(ir, from, "printf", ty), llvm::global_string(ir, from, name, format));
    llvm::CallOp::direct(ir, function, ty, &[&[format], arguments].concat());
}

/// Prints the part of the buffer whose first indices are given. A line ends after each round of an outer loop.
fn print_part(ir: &mut Ir, op: PrintOp, shape: &[i64], indices: &[Value]) {
    let Some((size, inner)) = shape.split_first() else {
        let element = memref::LoadOp::emit(ir, op.input(ir), indices);
        return printf(ir, *op, "frmt_spec", b"%f \0", &[element]);
    };
    let range = [0, *size, 1].map(|bound| arith::ConstantOp::index(ir, bound));
    scf::ForOp::with_body(ir, range, &[], |ir, index, _| {
        with_stack(|| print_part(ir, op, inner, &[indices, &[index]].concat()));
        if !inner.is_empty() {
            printf(ir, *op, "nl", b"\n\0", &[]);
        }
        List::new()
    });
}

fn lower_print(op: PrintOp, ir: &mut Ir) -> Option<()> {
    print_part(ir, op, Some(op.input(ir).ty(ir)).filter(|ty| ty.is_memref())?.static_shape()?, &[]);
    ir.erase(op);
    Some(())
}

impl Pass for LowerToLlvm {
    fn run(&self, module: Op, ir: &mut Ir) -> Result<()> {
        let mut printing = PatternSet::new();
        printing.add(lower_print);
        ir.convert_partially(
            module,
            &ConversionTarget::new().illegal_dialect::<ToyDialect>(),
            &printing,
            &TypeConverter::new(),
        )?;
        PassManager::on::<ModuleOp>()
            .add(LowerAffine::default())
            .add(scf::ConvertScfToCf::default())
            .run(module, ir)?;
        let target = ConversionTarget::new().legal_dialect::<llvm::LLVMDialect>().legal::<ModuleOp>();
        ir.convert_fully(module, &target, &llvm::lower::patterns(), &llvm::lower::type_converter())
    }
}
