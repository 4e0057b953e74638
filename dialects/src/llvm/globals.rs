//! Globals, aliases, and the other ops at the top of a module.

use terrace::define::{FromAttr, IntoAttr};
use terrace::{Attr, AttrKind, Error, Ir, Op, OpParser, OpPrinter, Region, Result, SymbolRef, SymbolUserOpInterface};
use terrace::{Syntax, Traits, Type, Verify, VerifyRegions, ensure};

use super::types::is_storable;
use super::*;

fn parse_visibility(p: &mut OpParser) -> Attr {
    eat_case(p).unwrap_or(LinkVisibility::Default).into_attr(Some(Type::I64))
}

fn parse_unnamed_addr(p: &mut OpParser) -> Attr {
    eat_case(p).unwrap_or(UnnamedAddr::Default).into_attr(Some(Type::I64))
}

/// The linkage, the visibility and `unnamed_addr`, each of which may be left out.
pub(super) fn parse_linkage(p: &mut OpParser) -> Result<(Attr, Attr, Attr)> {
    Ok((LinkageAttr::get(eat_case(p).unwrap_or(Linkage::External)).into(), parse_visibility(p), parse_unnamed_addr(p)))
}

pub(super) fn print_linkage(p: &mut OpPrinter, linkage: LinkageAttr, visibility: LinkVisibility, unnamed: UnnamedAddr) {
    p.display(linkage.value());
    print_case(p, visibility, LinkVisibility::Default);
    print_case(p, unnamed, UnnamedAddr::Default);
}

pub(super) fn parse_comdat(p: &mut OpParser) -> Result<()> {
    if !p.eat("comdat") {
        return Ok(());
    }
    p.expect("(")?;
    let group = p.attr()?;
    p.state.set_attr("comdat", group);
    p.expect(")")
}

pub(super) fn verify_comdat(ir: &Ir, op: Op, group: Option<SymbolRef>) -> Result<()> {
    let Some(name) = group else { return Ok(()) };
    let is_selector = ir.lookup_symbol(op, name).is_some_and(|symbol| symbol.is::<ComdatSelectorOp>(ir));
    ensure!(ir, op, is_selector, "names '{name}', which is no comdat selector");
    Ok(())
}

fn verify_in_module(ir: &Ir, op: Op) -> Result<()> {
    let is_module = |parent: Op| parent.has(ir, Traits::SYMBOL_TABLE) && parent.has(ir, Traits::ISOLATED_FROM_ABOVE);
    ensure!(ir, op, op.parent(ir).is_none_or(is_module), "must be directly in a module");
    Ok(())
}

/// The attributes that come before a global's or alias's name, and the name.
const HEAD: [&str; 6] = ["linkage", "visibility_", "thread_local_", "unnamed_addr", "constant", "sym_name"];

fn parse_head(p: &mut OpParser, may_be_constant: bool) -> Result<()> {
    let head = [
        Some(LinkageAttr::get(eat_case(p).unwrap_or(Linkage::External)).into()),
        Some(parse_visibility(p)),
        p.eat("thread_local").then(Attr::unit),
        Some(parse_unnamed_addr(p)),
        (may_be_constant && p.eat("constant")).then(Attr::unit),
        Some(Attr::string(p.symbol_name()?.as_str())),
    ];
    HEAD.iter()
        .zip(head)
        .filter_map(|(name, attr)| Some((name, attr?)))
        .for_each(|(name, attr)| p.state.set_attr(name, attr));
    Ok(())
}

fn print_head(p: &mut OpPrinter, linkage: Linkage, visibility: LinkVisibility) {
    let (ir, op) = (p.ir(), p.op());
    p.display(format_args!(" {linkage}"));
    print_case(p, visibility, LinkVisibility::Default);
    p.print(op.attr(ir, "thread_local_").map(|_| " thread_local"));
    let unnamed = op.attr(ir, "unnamed_addr").and_then(UnnamedAddr::from_attr);
    print_case(p, unnamed.unwrap_or(UnnamedAddr::Default), UnnamedAddr::Default);
    p.print((op.attr(ir, "constant").map(|_| " constant"), " "));
    p.symbol_name(op.symbol_name(ir).unwrap_or(""));
}

fn parse_initializer(p: &mut OpParser) -> Result<()> {
    let region = if p.sees("{") { p.region(&[])? } else { p.empty_region() };
    p.state.regions.push(region);
    Ok(())
}

fn print_initializer(p: &mut OpPrinter, ty: Type, region: Region) {
    p.print((" : ", ty));
    if !region.is_empty(p.ir()) {
        p.print(" ");
        p.region_body(region, true);
    }
}

/// The region only computes a value of the type that `fits`.
fn verify_initializer(ir: &Ir, op: Op, fits: impl Fn(Type) -> bool, wanted: Type) -> Result<()> {
    let Some(block) = op.region(ir, 0).entry(ir) else { return Ok(()) };
    ensure!(ir, op, block.argument_count(ir) == 0, "cannot have arguments in its initializer");
    let given = block
        .terminator(ir)
        .filter(|last| last.is::<ReturnOp>(ir))
        .map(|last| last.operand_types(ir))
        .unwrap_or_default();
    ensure!(ir, op, matches!(given[..], [ty] if fits(ty)), "needs a region that returns '{wanted}', not {given:?}");
    let impure = block.ops(ir).find(|inner| !inner.has_no_effect(ir));
    impure.map_or(Ok(()), |inner| Err(inner.error(ir, "has an effect, so it cannot be in an initializer")))
}

impl Syntax for GlobalOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        parse_head(p, true)?;
        p.expect("(")?;
        let value = if p.sees(")") { None } else { Some(p.attr()?) };
        value.into_iter().for_each(|value| p.state.set_attr("value", value));
        p.expect(")")?;
        parse_comdat(p)?;
        p.attr_dict()?;
        let types = if p.eat(":") { p.types()? } else { Default::default() };
        let ty = match (&types[..], value.and_then(Attr::as_bytes)) {
            ([ty], _) => *ty,
            ([], Some(bytes)) => array_of(Type::I8, bytes.len() as u64),
            _ => return Err(Error::new(p.op_loc(), "a global needs one type, unless its value is a string")),
        };
        p.state.set_attr("global_type", Attr::of_type(ty));
        parse_initializer(p)
    }

    fn print(self, p: &mut OpPrinter) {
        let (ir, value) = (p.ir(), self.value(p.ir()));
        print_head(p, self.linkage(ir), self.visibility(ir));
        p.print(("(", value, ")", self.comdat_attr(ir).map(|group| (" comdat(", group, ")"))));
        // The address space is printed even at its default.
        let is_shown = |name: &str| HEAD.contains(&name) || ["global_type", "value", "comdat"].contains(&name);
        let rest = self.attrs(ir).filter(|(name, _)| !is_shown(name)).map(|(name, attr)| (name.into(), attr));
        p.print((" ", Attr::dictionary(rest)));
        if value.and_then(Attr::as_bytes).is_none() {
            print_initializer(p, self.global_type(ir), self.initializer(ir));
        }
    }
}

fn is_zero(value: Attr) -> bool {
    match value.scalar().kind() {
        AttrKind::Integer(number, _) => number.is_zero(),
        AttrKind::Float(bits, _) => *bits == 0,
        AttrKind::Array(parts) => terrace::with_stack(|| parts.iter().copied().all(is_zero)),
        _ => value.is::<ZeroAttr>(),
    }
}

impl Verify for GlobalOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (ty, value) = (self.global_type(ir), self.value(ir));
        ensure!(ir, self, is_llvm_type(ty) && (is_storable(ty) || ty.is::<FunctionType>()), "cannot hold '{ty}'");
        verify_in_module(ir, *self)?;
        if let Some(string) = value.filter(|value| value.as_bytes().is_some()) {
            constants::check(string, ty).map_err(|cause| self.error(ir, cause))?;
        }
        if let Some(target) = ty.cast::<TargetExtType>() {
            ensure!(ir, self, target.has_zero(), "cannot hold '{ty}'");
            ensure!(ir, self, value.is_none(), "can give '{ty}' a value only through its region");
        }
        let linkage = self.linkage(ir);
        ensure!(
            ir,
            self,
            linkage != Linkage::Common || value.is_none_or(is_zero),
            "must be zero to have 'common' linkage"
        );
        ensure!(ir, self, linkage != Linkage::Appending || ty.is::<ArrayType>(), "must be an array to be 'appending'");
        ensure!(
            ir,
            self,
            self.alignment(ir).is_none_or(|it| (it as u64).is_power_of_two()),
            "needs a power of 2 as its alignment"
        );
        verify_comdat(ir, *self, self.comdat(ir))
    }
}

impl VerifyRegions for GlobalOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let ty = self.global_type(ir);
        verify_initializer(ir, *self, |given| given == ty, ty)?;
        ensure!(
            ir,
            self,
            self.value(ir).is_none() || self.initializer(ir).is_empty(ir),
            "cannot have both a value and a region"
        );
        Ok(())
    }
}

impl Syntax for AliasOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        parse_head(p, false)?;
        p.attr_dict()?;
        let ty = p.colon_type()?;
        p.state.set_attr("alias_type", Attr::of_type(ty));
        parse_initializer(p)
    }

    fn print(self, p: &mut OpPrinter) {
        let ir = p.ir();
        print_head(p, self.linkage(ir), self.visibility(ir));
        p.attr_dict(&[&HEAD[..], &["alias_type"]].concat());
        print_initializer(p, self.alias_type(ir), self.initializer(ir));
    }
}

/// Whether a symbol of this linkage has its own definition.
fn verify_defining_linkage(ir: &Ir, op: Op, linkage: Linkage) -> Result<()> {
    let is_refused = matches!(linkage, Linkage::Appending | Linkage::Common | Linkage::ExternWeak);
    ensure!(ir, op, !is_refused, "cannot have '{linkage}' linkage");
    Ok(())
}

impl Verify for AliasOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ty = self.alias_type(ir);
        ensure!(ir, self, is_llvm_type(ty) && (is_storable(ty) || ty.is::<FunctionType>()), "cannot stand for '{ty}'");
        verify_defining_linkage(ir, *self, self.linkage(ir))
    }
}

impl VerifyRegions for AliasOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        verify_initializer(ir, *self, Type::is::<PointerType>, pointer())
    }
}

impl SymbolUserOpInterface for IFuncOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result<()> {
        let resolver = ir.lookup_symbol(*self, self.resolver(ir));
        let is_defined = |function: FuncOp| {
            let returned =
                function.attr(ir, "function_type").and_then(|ty| ty.as_type()?.cast::<FunctionType>()?.returned());
            returned.is_some_and(Type::is::<PointerType>) && function.regions(ir).iter().any(|body| !body.is_empty(ir))
        };
        let fits = resolver.is_some_and(|symbol| symbol.is::<AliasOp>(ir) || symbol.cast(ir).is_some_and(is_defined));
        ensure!(ir, self, fits, "needs a resolver that is defined here and returns a pointer");
        ensure!(ir, self, self.resolver_type(ir).is::<PointerType>(), "needs a pointer as its resolver's type");
        ensure!(ir, self, self.linkage(ir) != Linkage::AvailableExternally, "cannot be 'available_externally'");
        verify_defining_linkage(ir, *self, self.linkage(ir))
    }
}

/// The symbol of that name in the module around `from`, which may be a function's or a global's region.
fn find_in_module(ir: &Ir, from: Op, name: SymbolRef, kinds: &[&str]) -> Result<Op> {
    let symbol = ir.lookup_symbol(from, name).filter(|symbol| kinds.contains(&symbol.name(ir)));
    symbol.ok_or_else(|| from.error(ir, format_args!("names '{name}', which is no '{}'", kinds.join("' or '"))))
}

impl SymbolUserOpInterface for AddressOfOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result<()> {
        let kinds = ["llvm.mlir.global", "llvm.func", "llvm.mlir.alias", "llvm.mlir.ifunc"];
        let symbol = find_in_module(ir, *self, self.global_name(ir), &kinds)?;
        let space_of = |ty: Type| Some(i64::from(ty.cast::<PointerType>()?.address_space()));
        let space = match symbol.cast::<AliasOp>(ir) {
            Some(_) => (|| space_of(*symbol.regions(ir).first()?.entry(ir)?.last(ir)?.operand_types(ir).first()?))(),
            None => symbol.attr(ir, "addr_space").and_then(Attr::as_i64),
        };
        let Some(space) = space else { return Ok(()) };
        ensure!(ir, self, space_of(self.res(ir).ty(ir)) == Some(space), "must give a pointer in address space {space}");
        Ok(())
    }
}

impl SymbolUserOpInterface for DSOLocalEquivalentOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result<()> {
        let symbol = find_in_module(ir, *self, self.function_name(ir), &["llvm.func", "llvm.mlir.alias"])?;
        let is_weak = symbol.attr(ir, "linkage") == Some(LinkageAttr::get(Linkage::ExternWeak).into());
        ensure!(ir, self, !is_weak, "cannot name an 'extern_weak' function");
        Ok(())
    }
}

fn verify_structors(ir: &Ir, op: Op, functions: &[Attr], priorities: &[Attr], data: &[Attr]) -> Result<()> {
    let is_even = functions.len() == priorities.len() && functions.len() == data.len();
    ensure!(ir, op, is_even, "needs a priority and data for each function");
    let is_data = |item: &Attr| item.as_symbol().is_some() || item.is::<ZeroAttr>();
    ensure!(ir, op, data.iter().all(is_data), "needs a symbol or #llvm.zero as each function's data");
    for name in functions.iter().filter_map(|function| function.as_symbol()) {
        let function = find_in_module(ir, op, name, &["llvm.func"])?;
        ensure!(
            ir,
            op,
            function.regions(ir).iter().any(|body| !body.is_empty(ir)),
            "names '{name}', which has no body"
        );
    }
    Ok(())
}

impl SymbolUserOpInterface for GlobalCtorsOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result<()> {
        verify_structors(ir, *self, self.ctors(ir), self.priorities(ir), self.data(ir))
    }
}

impl SymbolUserOpInterface for GlobalDtorsOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result<()> {
        verify_structors(ir, *self, self.dtors(ir), self.priorities(ir), self.data(ir))
    }
}

impl VerifyRegions for ComdatOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let other = self.body(ir).ops(ir).find(|op| !op.is::<ComdatSelectorOp>(ir));
        other.map_or(Ok(()), |op| Err(op.error(ir, "cannot be in a comdat, which holds only selectors")))
    }
}

impl Verify for LinkerOptionsOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_in_module(ir, *self)
    }
}

impl Verify for ModuleFlagsOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_in_module(ir, *self)
    }
}
