//! The syntax that formats cannot state.

use terrace::*;

use super::FuncOp;

/// A constant's type is that of its literal, unless `-> type` follows.
pub(super) fn parse_literal(p: &mut OpParser) -> Result<(Attr, Type)> {
    let (loc, value) = (p.loc(), p.attr()?);
    let own = value.ty().ok_or_else(|| Error::new(loc, "expected a tensor's elements"))?;
    Ok((value, if p.eat("->") { p.ty()? } else { own }))
}

pub(super) fn print_literal(p: &mut OpPrinter, value: Attr, ty: Type) {
    p.print((value, (value.ty() != Some(ty)).then_some((" -> ", ty))));
}

/// One type for the operands and the result, or else a function type.
pub(super) fn parse_binary_types(p: &mut OpParser) -> Result<(Type, Type, Type)> {
    let (loc, ty) = (p.loc(), p.ty()?);
    match (ty.kind(), ty.inputs(), ty.results()) {
        (_, [lhs, rhs], [output]) => Ok((*lhs, *rhs, *output)),
        (TypeKind::Function { .. }, ..) => Err(Error::new(loc, "expected two inputs and one result")),
        _ => Ok((ty, ty, ty)),
    }
}

pub(super) fn print_binary_types(p: &mut OpPrinter, lhs: Type, rhs: Type, output: Type) {
    if lhs == output && rhs == output { p.print(output) } else { p.signature(&[lhs, rhs], &[output]) }
}

impl Syntax for FuncOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        parse_function(p, |inputs, results, variadic| match variadic {
            true => Err("a Toy function cannot be variadic".to_owned()),
            false => Ok(Type::function(inputs, results)),
        })
    }

    fn print(self, p: &mut OpPrinter) {
        let ty = self.function_type(p.ir());
        print_function(p, *self, ty.inputs(), ty.results(), false, &[]);
    }
}
