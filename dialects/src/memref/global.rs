//! `memref.global` and `memref.get_global`.

use terrace::*;

use super::{GetGlobalOp, GlobalOp};

pub(super) fn parse_visibility(p: &mut OpParser) -> Result<Option<Attr>> {
    p.sees("\"").then(|| p.attr_of(Some(Type::NONE))).transpose()
}

pub(super) fn print_visibility(p: &mut OpPrinter, visibility: Option<Attr>) {
    p.print(visibility.map(|visibility| (visibility, " ")));
}

fn tensor_of(memref: Type) -> Option<Type> {
    Some(Type::tensor(memref.static_shape().filter(|_| memref.is_memref())?, memref.element()))
}

/// `type`, `type = uninitialized` or `type = elements`.
pub(super) fn parse_contents(p: &mut OpParser) -> Result<(Attr, Option<Attr>)> {
    let (loc, ty) = (p.loc(), p.ty()?);
    let tensor = tensor_of(ty)
        .ok_or_else(|| Error::new(loc, format!("a global needs a memref with a static shape, not '{ty}'")))?;
    let value = match p.eat("=") {
        false => None,
        true if p.eat("uninitialized") => Some(Attr::unit()),
        true => {
            let elements = Some(p.attr_of(Some(tensor))?).filter(|value| value.ty() == Some(tensor));
            Some(elements.ok_or_else(|| Error::new(loc, "a global's value is 'uninitialized' or elements"))?)
        }
    };
    Ok((Attr::of_type(ty), value))
}

pub(super) fn print_contents(p: &mut OpPrinter, ty: Attr, value: Option<Attr>) {
    p.print((ty, value.map(|_| " = ")));
    match value {
        Some(value) if value == Attr::unit() => p.print("uninitialized"),
        _ => value.into_iter().for_each(|value| p.untyped_attr(value)),
    }
}

impl Verify for GlobalOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let tensor = self.attr(ir, "type").and_then(Attr::as_type).and_then(tensor_of);
        let holds_elements = |value: Attr| {
            value.ty().is_some_and(|ty| {
                (ty.shape(), Some(ty.element())) == (tensor.and_then(Type::shape), tensor.map(Type::element))
            })
        };
        let fits = self.initial_value(ir).is_none_or(|value| value == Attr::unit() || holds_elements(value));
        ensure!(ir, self, fits, "needs elements of its own shape and type as its value");
        Ok(())
    }
}

impl SymbolUserOpInterface for GetGlobalOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result<()> {
        let global = self.attr(ir, "name").and_then(Attr::as_symbol).and_then(|name| ir.lookup_symbol(*self, name));
        let ty =
            global.filter(|global| global.is::<GlobalOp>(ir)).and_then(|global| global.attr(ir, "type")?.as_type());
        let ty = ty.ok_or_else(|| self.error(ir, "does not name a 'memref.global'"))?;
        ensure!(ir, self, self.result(ir).ty(ir) == ty, "must have the global's type, '{ty}'");
        Ok(())
    }
}
