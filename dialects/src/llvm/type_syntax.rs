//! How LLVM's types are written. Inside one, another goes without its `!llvm.`.

use terrace::define::TypeDef;
use terrace::{DataSyntax, Error, Name, Parser, Printer, Result, Type};

use super::types::is_wholly_llvm;
use super::{FunctionType, StructType, TargetExtType, pointer};

pub(super) fn parse_inner_type(p: &mut Parser) -> Result<Type> {
    let (word, name) = (p.peek_keyword(), format!("llvm.{}", p.peek_keyword()));
    if TypeDef::named(&name).is_some() && p.eat(word) { p.stripped_type(&name) } else { p.ty() }
}

pub(super) fn print_inner_type(p: &mut Printer, ty: Type) {
    let Some(keyword) = ty.name().strip_prefix("llvm.").filter(|_| is_wholly_llvm(ty)) else { return p.print(ty) };
    p.print(keyword);
    if !ty.params().is_empty() && ty != pointer() {
        p.stripped_type(ty);
    }
}

fn print_inner_types(p: &mut Printer, types: &[Type]) {
    for (index, ty) in types.iter().enumerate() {
        p.print((index > 0).then_some(", "));
        print_inner_type(p, *ty);
    }
}

impl DataSyntax for StructType {
    fn parse(p: &mut Parser) -> Result<Self> {
        p.expect("<")?;
        let (loc, name) = (p.loc(), if p.sees("\"") { Some(p.string()?) } else { None });
        let is_reference = name.is_some() && p.sees(">");
        if name.is_some() && !is_reference {
            p.expect(",")?;
        }
        let is_opaque = p.eat("opaque");
        let is_packed = !is_opaque && p.eat("packed");
        let body = if is_reference || is_opaque { Vec::new() } else { p.list("(", ")", parse_inner_type)? };
        p.expect(">")?;
        let ty = StructType::try_get(name.map(Name::as_str), &body, is_packed, is_opaque, is_reference)
            .map_err(|cause| Error::new(loc, cause))?;
        match name.filter(|_| !is_reference) {
            Some(name) if p.first_named(name, *ty) != *ty => {
                Err(Error::new(loc, format!("the struct \"{name}\" was given other members before")))
            }
            _ => Ok(ty),
        }
    }

    fn print(self, p: &mut Printer) {
        p.print("<");
        if let Some(name) = self.identifier() {
            p.string(name);
            p.print((!self.is_reference()).then_some(", "));
        }
        if self.is_opaque() {
            p.print("opaque");
        } else if !self.is_reference() {
            p.print(if self.is_packed() { "packed (" } else { "(" });
            // A reference is as much an LLVM type as the struct around it.
            let is_foreign = |member: StructType| member.is_reference() && !is_wholly_llvm(*self);
            for (index, member) in self.body().into_iter().enumerate() {
                p.print((index > 0).then_some(", "));
                if member.cast().is_some_and(is_foreign) { p.print(member) } else { print_inner_type(p, member) }
            }
            p.print(")");
        }
        p.print(">");
    }
}

impl DataSyntax for FunctionType {
    fn parse(p: &mut Parser) -> Result<Self> {
        let (loc, mut is_variadic) = (p.loc(), false);
        p.expect("<")?;
        let result = parse_inner_type(p)?;
        let inputs = p.list("(", ")", |p| {
            if is_variadic {
                return Err(p.error("'...' must come last"));
            }
            is_variadic = p.eat("...");
            if is_variadic { Ok(None) } else { parse_inner_type(p).map(Some) }
        })?;
        p.expect(">")?;
        let inputs: Vec<Type> = inputs.into_iter().flatten().collect();
        FunctionType::try_get(result, &inputs, is_variadic).map_err(|cause| Error::new(loc, cause))
    }

    fn print(self, p: &mut Printer) {
        let inputs = self.parameters();
        p.print("<");
        print_inner_type(p, self.return_type());
        p.print(" (");
        print_inner_types(p, &inputs);
        p.print((self.is_variadic().then_some(if inputs.is_empty() { "..." } else { ", ..." }), ")>"));
    }
}

impl DataSyntax for TargetExtType {
    fn parse(p: &mut Parser) -> Result<Self> {
        p.expect("<")?;
        let (name, mut types, mut numbers) = (p.string()?, Vec::new(), Vec::new());
        while p.eat(",") {
            if numbers.is_empty() && !p.sees_number() {
                types.push(parse_inner_type(p)?);
            } else {
                let loc = p.loc();
                numbers.push(u32::try_from(p.integer()?).map_err(|_| Error::new(loc, "expected 32 unsigned bits"))?);
            }
        }
        p.expect(">")?;
        Ok(TargetExtType::get(&name, &types, &numbers))
    }

    fn print(self, p: &mut Printer) {
        p.print("<");
        p.string(self.ext_type_name());
        self.type_params().into_iter().for_each(|ty| p.print((", ", ty)));
        self.int_params().into_iter().for_each(|number| p.print((", ", number)));
        p.print(">");
    }
}
