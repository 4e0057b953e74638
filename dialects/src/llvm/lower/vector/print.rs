//! `vector.print`, through the functions of MLIR's runner utilities.

use terrace::{Conversion, Cursor, Ir, Op, PatternSet, Type, Value, types_of};

use crate::llvm::lower::arith::resize;
use crate::llvm::lower::convention::{call_helper, call_library};
use crate::llvm::*;
use crate::vector::lower::outer_sizes;
use crate::vector::shape::dims;
use crate::vector::{PrintOp, PrintPunctuation};

pub(super) fn add(set: &mut PatternSet) {
    set.add_conversion(print);
}

fn call(ir: &mut Ir, from: Op, name: &str, arguments: &[Value]) {
    call_library(ir, from, name, FunctionType::get(void(), &types_of(ir, arguments), false), arguments);
}

/// The function that prints a number, and what it takes.
#[derive(Clone, Copy)]
struct Printer {
    name: &'static str,
    takes: Type,
    is_signed: bool,
}

impl Printer {
    fn of(element: Type) -> Option<Printer> {
        let (width, is_signed) = (element.bit_width()?, !element.is_unsigned() && element.bit_width() > Some(1));
        let (name, takes) = match element.float_kind() {
            _ if width > 64 => return None,
            Some(_) if !is_float(element) => return None,
            Some(_) if width == 64 => ("printF64", Type::F64),
            Some(_) => ("printF32", Type::F32),
            None if element.is_unsigned() || element == Type::INDEX => ("printU64", Type::I64),
            None => ("printI64", Type::I64),
        };
        Some(Printer { name, takes, is_signed })
    }

    fn print(self, ir: &mut Ir, from: Op, value: Value) {
        let ty = value.ty(ir);
        let Some(array) = ty.cast::<ArrayType>() else {
            let wide = ty.with_element(self.takes);
            let value = if is_float(self.takes) && wide != ty {
                FPExtOp::emit(ir, wide, value)
            } else {
                resize(ir, value, wide, self.is_signed)
            };
            let Some(length) = dims(ty).pop() else { return call(ir, from, self.name, &[value]) };
            let name = format!("terrace.{}.{}{}", self.name, if length.is_scalable { "nx" } else { "" }, length.size);
            return call_helper(ir, from, &name, &[value], |ir, function| self.define_for_row(ir, function));
        };
        call(ir, from, "printOpen", &[]);
        for index in 0..array.num_elements() as i64 {
            (index > 0).then(|| call(ir, from, "printComma", &[]));
            let inner = ExtractValueOp::member(ir, value, &[index]);
            terrace::with_stack(|| self.print(ir, from, inner));
        }
        call(ir, from, "printClose", &[]);
    }

    fn define_for_row(self, ir: &mut Ir, function: FuncOp) {
        let (body, inputs) = (function.body(ir), function.signature(ir).parameters());
        let [entry, each, between, exit] = [&inputs[..], &[Type::I64], &[], &[]].map(|types| ir.add_block(body, types));
        let (length, lane) = (dims(inputs[0])[0], each.argument(ir, 0));
        ir.set_cursor(Cursor::End(entry));
        let [zero, one, mut end] = [0, 1, length.size].map(|number| ConstantOp::int(ir, number, Type::I64));
        if length.is_scalable {
            let scale = VScaleOp::emit(ir, Type::I64);
            end = MulOp::emit(ir, end, scale);
        }
        call(ir, *function, "printOpen", &[]);
        BrOp::create(ir, &[zero], each);
        ir.set_cursor(Cursor::End(each));
        let (number, next) = (ExtractElementOp::emit(ir, entry.argument(ir, 0), lane), AddOp::emit(ir, lane, one));
        call(ir, *function, self.name, &[number]);
        let goes_on = ICmpOp::emit(ir, ICmpPredicate::Slt, next, end);
        CondBrOp::create(ir, goes_on, &[], &[], between, exit);
        ir.set_cursor(Cursor::End(between));
        call(ir, *function, "printComma", &[]);
        BrOp::create(ir, &[next], each);
        ir.set_cursor(Cursor::End(exit));
        call(ir, *function, "printClose", &[]);
        ReturnOp::create(ir, None);
    }
}

fn print(op: PrintOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    if let Some(ty) = op.source(c).map(|source| source.ty(c)) {
        outer_sizes(ty).and(Printer::of(ty.element()))?.print(c, *op, operands[0]);
    }
    let mark = match (op.attr(c, "stringLiteral").and_then(|text| text.as_bytes()), op.punctuation(c)) {
        (Some(text), _) => {
            Some(("printString", Some(global_string(c, *op, "vector_print_str", &[text, b"\0"].concat()))))
        }
        (_, PrintPunctuation::NoPunctuation) => None,
        (_, PrintPunctuation::NewLine) => Some(("printNewline", None)),
        (_, PrintPunctuation::Comma) => Some(("printComma", None)),
        (_, PrintPunctuation::Open) => Some(("printOpen", None)),
        (_, PrintPunctuation::Close) => Some(("printClose", None)),
    };
    mark.into_iter().for_each(|(name, text)| call(c, *op, name, text.as_slice()));
    c.erase(op);
    Some(())
}
