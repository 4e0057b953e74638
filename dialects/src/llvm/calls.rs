//! Calls of every kind, and landing pads.

use std::ops::Range;

use terrace::{Attr, BranchOpInterface, CallOpInterface, Error, Ir, List, Op, OpParser, OpPrinter, Operand, Result};
use terrace::{SymbolRef, SymbolUserOpInterface, Syntax, Type, Value, Verify, ensure, types_of};

use super::branches::{parse_target, parse_typed_operands, print_target, verify_weights};
use super::*;

/// The attributes that a call's syntax shows outside its dictionary.
const SHOWN: &[&str] = &[
    "callee",
    "intrin",
    "CConv",
    "TailCallKind",
    "var_callee_type",
    "op_bundle_sizes",
    "op_bundle_tags",
    "arg_attrs",
    "res_attrs",
    "operandSegmentSizes",
];

/// `["tag"(%a : T), …]`, if it is there.
fn parse_bundles(p: &mut OpParser, group: usize) -> Result<()> {
    let bundle = |p: &mut OpParser| {
        let tag = Attr::string(p.string()?.as_str());
        p.expect("(")?;
        Ok((tag, parse_typed_operands(p)?))
    };
    let bundles = if p.sees("[") { p.list("[", "]", bundle)? } else { Vec::new() };
    if !bundles.is_empty() {
        p.state.set_attr("op_bundle_tags", Attr::array(&bundles.iter().map(|(tag, _)| *tag).collect::<Vec<_>>()));
    }
    p.state.set_nested_operands(group, &bundles.iter().map(|(_, values)| &values[..]).collect::<Vec<_>>());
    Ok(())
}

fn bundle_tags(ir: &Ir, op: Op) -> &'static [Attr] {
    op.attr(ir, "op_bundle_tags").and_then(Attr::as_array).unwrap_or(&[])
}

fn print_bundles(p: &mut OpPrinter, bundles: Vec<List<Value>>) {
    let (ir, tags) = (p.ir(), bundle_tags(p.ir(), p.op()));
    let bundle = |(tag, values): (&Attr, List<Value>)| {
        let types = types_of(ir, &values);
        (*tag, "(", (!values.is_empty()).then_some((values, " : ", types)), ")")
    };
    let bundles: Vec<_> = tags.iter().zip(bundles).map(bundle).collect();
    p.print((!bundles.is_empty()).then_some((" [", &bundles[..], "]")));
}

fn verify_bundles(ir: &Ir, op: Op, count: usize) -> Result<()> {
    ensure!(ir, op, bundle_tags(ir, op).len() == count, "needs a tag for each of its {count} operand bundles");
    Ok(())
}

/// `@name(%a)` or `%pointer(%a)`. It gives the operands, and whether the first is the callee.
fn parse_callee(p: &mut OpParser) -> Result<(List<Operand>, bool)> {
    let (mut operands, is_indirect) = (List::new(), p.sees("%"));
    if is_indirect {
        operands.push(p.operand()?);
    } else {
        let name = p.symbol_name()?;
        p.state.set_attr("callee", Attr::symbol(name));
    }
    operands.extend(p.operands_in("(", ")")?);
    Ok((operands, is_indirect))
}

fn print_callee(p: &mut OpPrinter, callee: Option<Attr>, operands: &[Value]) {
    let (target, arguments) = operands.split_at(usize::from(callee.is_none()));
    p.print((" ", callee, target, "(", arguments, ")"));
}

/// All that follows the arguments and successors: `vararg(T) [bundles] {attributes} : (T {attributes}) -> R`.
fn parse_tail(p: &mut OpParser, (operands, is_indirect): (List<Operand>, bool), bundles: usize) -> Result<()> {
    if p.eat("vararg") {
        p.expect("(")?;
        let ty = p.ty()?;
        p.state.set_attr("var_callee_type", Attr::of_type(ty));
        p.expect(")")?;
    }
    parse_bundles(p, bundles)?;
    p.attr_dict()?;
    p.expect(":")?;
    let (loc, mut types) = (p.loc(), List::new());
    if is_indirect {
        types.push(p.ty()?);
        p.expect(",")?;
    }
    let item = |p: &mut OpParser| Ok((p.ty()?, p.maybe_dictionary()?));
    let inputs = p.list("(", ")", item)?;
    p.expect("->")?;
    let results = if p.sees("(") { p.list("(", ")", item)? } else { vec![(p.ty()?, None)] };
    if results.len() > 1 || results.iter().any(|(ty, _)| ty.is::<VoidType>()) {
        return Err(Error::new(loc, "a call has at most one result, which is not void"));
    }
    for (name, list) in [("arg_attrs", &inputs), ("res_attrs", &results)] {
        if list.iter().any(|(_, attrs)| attrs.is_some_and(|attrs| attrs.as_dictionary() != Some(&[]))) {
            let all: Vec<Attr> = list.iter().map(|(_, attrs)| attrs.unwrap_or_else(|| Attr::dictionary([]))).collect();
            p.state.set_attr(name, Attr::array(&all));
        }
    }
    types.extend(inputs.iter().map(|(ty, _)| *ty));
    let values = p.values(&operands, &types)?;
    p.state.set_operands(0, &values);
    p.state.result_types = results.iter().map(|(ty, _)| *ty).collect();
    Ok(())
}

fn print_tail(p: &mut OpPrinter, is_indirect: bool, bundles: Vec<List<Value>>) {
    let (ir, op) = (p.ir(), p.op());
    p.print(op.attr(ir, "var_callee_type").map(|ty| (" vararg(", ty, ")")));
    print_bundles(p, bundles);
    p.attr_dict(SHOWN);
    let annotated = |types: &[Type], list: &str| -> Vec<_> {
        let attrs =
            |index: usize| op.attr(ir, list)?.as_array()?.get(index).filter(|it| it.as_dictionary() != Some(&[]));
        types.iter().enumerate().map(|(index, ty)| (*ty, attrs(index).map(|attrs| (" ", *attrs)))).collect()
    };
    let types = types_of(ir, &op.operand_group(ir, 0));
    let (target, inputs) = types.split_at(usize::from(is_indirect));
    p.print((" : ", target.first().map(|ty| (*ty, ", ")), "(", &annotated(inputs, "arg_attrs")[..], ") -> "));
    match &annotated(&op.result_types(ir), "res_attrs")[..] {
        [(ty, None)] => p.print(*ty),
        results => p.print(("(", results, ")")),
    }
}

fn parse_convention(p: &mut OpParser) {
    if let Some(convention) = eat_case(p) {
        p.state.set_attr("CConv", CallingConventionAttr::get(convention).into());
    }
}

/// Whether the arguments and the result fit a function of this type.
fn verify_against(ir: &Ir, op: Op, arguments: &[Value], callee: FunctionType) -> Result<()> {
    let (given, wanted) = (types_of(ir, arguments), callee.parameters());
    let fits = if callee.is_variadic() { given.starts_with(&wanted) } else { given[..] == wanted };
    ensure!(ir, op, fits, "passes {given:?}, but the callee has the type '{callee}'");
    let results = op.result_types(ir);
    ensure!(
        ir,
        op,
        results[..] == *callee.returned().as_slice(),
        "expects {results:?}, but the callee has the type '{callee}'"
    );
    Ok(())
}

fn verify_call(ir: &Ir, op: Op) -> Result<()> {
    let (operands, is_indirect) = (op.operand_group(ir, 0), op.attr(ir, "callee").is_none());
    let has_target = !is_indirect || operands.first().is_some_and(|target| target.ty(ir).is::<PointerType>());
    ensure!(ir, op, has_target, "needs a 'callee', or a pointer as its first operand");
    let Some(ty) = op.attr(ir, "var_callee_type").and_then(|ty| ty.as_type()?.cast::<FunctionType>()) else {
        return Ok(());
    };
    ensure!(ir, op, ty.is_variadic(), "needs a variadic type in 'vararg', not '{ty}'");
    verify_against(ir, op, &operands[usize::from(is_indirect)..], ty)
}

impl CallOp {
    /// Calls a function of this type by its name.
    pub fn direct(ir: &mut Ir, callee: impl Into<SymbolRef>, ty: FunctionType, arguments: &[Value]) -> CallOp {
        let call = CallOp::builder().callee(callee.into()).callee_operands(arguments).op_bundle_operands(&[]);
        if ty.is_variadic() { call.var_callee_type(*ty) } else { call }.result_type(ty.returned()).build(ir)
    }
}

impl Syntax for CallOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        parse_convention(p);
        if let Some(kind) = eat_case(p) {
            p.state.set_attr("TailCallKind", TailCallKindAttr::get(kind).into());
        }
        let callee = parse_callee(p)?;
        parse_tail(p, callee, 1)
    }

    fn print(self, p: &mut OpPrinter) {
        let ir = p.ir();
        print_case(p, self.c_conv(ir), CallingConvention::Ccc);
        print_case(p, self.tail_call_kind(ir), TailCallKind::None);
        print_callee(p, self.callee_attr(ir), &self.callee_operands(ir));
        print_tail(p, self.callee(ir).is_none(), self.op_bundle_operands(ir));
    }
}

impl Verify for CallOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        ensure!(ir, self, !(self.no_inline(ir) && self.always_inline(ir)), "cannot be 'no_inline' and 'always_inline'");
        verify_bundles(ir, *self, self.op_bundle_operands(ir).len())?;
        verify_call(ir, *self)
    }
}

impl CallOpInterface for CallOp {
    fn call_arguments(self, ir: &Ir) -> List<Value> {
        self.callee_operands(ir).into_iter().skip(usize::from(self.callee(ir).is_none())).collect()
    }
}

impl SymbolUserOpInterface for CallOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result<()> {
        let Some(name) = self.callee(ir) else { return Ok(()) };
        let type_of = |symbol: Op| match symbol.cast::<FuncOp>(ir) {
            Some(function) => function.attr(ir, "function_type"),
            None => symbol.attr(ir, "i_func_type").or_else(|| symbol.attr(ir, "alias_type")),
        };
        let ty = ir.lookup_symbol(*self, name).and_then(|symbol| type_of(symbol)?.as_type()?.cast::<FunctionType>());
        let Some(ty) = ty else {
            return Err(self.error(ir, format_args!("names '{name}', which is no LLVM function")));
        };
        let says_so = !ty.is_variadic() || self.var_callee_type(ir).is_some();
        ensure!(ir, self, says_so, "needs 'vararg({ty})' to call a variadic function");
        verify_against(ir, *self, &self.callee_operands(ir), ty)
    }
}

impl Syntax for InvokeOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        parse_convention(p);
        let callee = parse_callee(p)?;
        for (group, keyword) in [(1, "to"), (2, "unwind")] {
            p.expect(keyword)?;
            let (block, values) = parse_target(p)?;
            p.state.successors.push(block);
            p.state.set_operands(group, &values);
        }
        parse_tail(p, callee, 3)
    }

    fn print(self, p: &mut OpPrinter) {
        let ir = p.ir();
        print_case(p, self.c_conv(ir), CallingConvention::Ccc);
        print_callee(p, self.callee_attr(ir), &self.callee_operands(ir));
        p.print(" to ");
        print_target(p, (self.normal_dest(ir), self.normal_dest_operands(ir)));
        p.print(" unwind ");
        print_target(p, (self.unwind_dest(ir), self.unwind_dest_operands(ir)));
        print_tail(p, self.callee(ir).is_none(), self.op_bundle_operands(ir));
    }
}

impl Verify for InvokeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let lands = self.unwind_dest(ir).first(ir).is_some_and(|first| first.is::<LandingpadOp>(ir));
        ensure!(ir, self, lands, "must unwind to a block that starts with 'llvm.landingpad'");
        verify_weights(ir, *self, self.branch_weights(ir))?;
        verify_bundles(ir, *self, self.op_bundle_operands(ir).len())?;
        verify_call(ir, *self)
    }
}

impl BranchOpInterface for InvokeOp {
    fn successor_operands(self, ir: &Ir) -> List<Range<usize>> {
        (1..=2).map(|group| self.operand_range(ir, group)).collect()
    }

    fn set_successor_operands(self, ir: &mut Ir, lists: &[List<Value>]) {
        (1..).zip(lists).for_each(|(group, values)| self.set_operand_group(ir, group, values));
    }
}

impl Syntax for CallIntrinsicOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let name = p.string()?;
        p.state.set_attr("intrin", Attr::string(name.as_str()));
        let arguments = p.operands_in("(", ")")?;
        parse_tail(p, (arguments, false), 1)
    }

    fn print(self, p: &mut OpPrinter) {
        let ir = p.ir();
        print_callee(p, self.attr(ir, "intrin"), &self.args(ir));
        print_tail(p, false, self.op_bundle_operands(ir));
    }
}

impl Verify for CallIntrinsicOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        ensure!(ir, self, self.intrin(ir).starts_with("llvm."), "needs a name that starts with 'llvm.'");
        verify_bundles(ir, *self, self.op_bundle_operands(ir).len())
    }
}

impl Syntax for AssumeOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let condition = p.operand()?;
        parse_bundles(p, 1)?;
        let ty = p.colon_type()?;
        let condition = p.value(condition, ty)?;
        p.state.set_operands(0, &[condition]);
        p.attr_dict()
    }

    fn print(self, p: &mut OpPrinter) {
        let ir = p.ir();
        p.print((" ", self.cond(ir)));
        print_bundles(p, self.op_bundle_operands(ir));
        p.print(" : i1");
        p.attr_dict(SHOWN);
    }
}

impl Verify for AssumeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_bundles(ir, *self, self.op_bundle_operands(ir).len())
    }
}

impl Verify for InlineAsmOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        ensure!(ir, self, self.tail_call_kind(ir) != TailCallKind::Musttail, "cannot be 'musttail'");
        Ok(())
    }
}

impl Syntax for LandingpadOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        if p.eat("cleanup") {
            p.state.set_attr("cleanup", Attr::unit());
        }
        while p.eat("(") {
            if !p.eat("filter") {
                p.expect("catch")?;
            }
            let clause = parse_typed_operands(p)?;
            p.state.operands.extend(clause);
        }
        p.attr_dict()?;
        let ty = p.colon_type()?;
        p.state.result_types.push(ty);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter) {
        let ir = p.ir();
        p.print(self.cleanup(ir).then_some(" cleanup"));
        for clause in self.clauses(ir) {
            let ty = clause.ty(ir);
            p.print((if ty.is::<ArrayType>() { " (filter " } else { " (catch " }, clause, " : ", ty, ")"));
        }
        p.attr_dict(&["cleanup"]);
        p.print((" : ", self.res(ir).ty(ir)));
    }
}

impl Verify for LandingpadOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let function = self.ancestors(ir).find_map(|op| op.cast::<FuncOp>(ir));
        ensure!(
            ir,
            self,
            function.is_none_or(|it| it.personality(ir).is_some()),
            "needs a function with a 'personality'"
        );
        ensure!(ir, self, self.cleanup(ir) || self.operand_count(ir) > 0, "needs a clause, or 'cleanup'");
        let is_constant = |clause: Value| {
            let source = clause.defined_by::<BitcastOp>(ir).map_or(clause, |cast| cast.arg(ir));
            source.defined_by::<AddressOfOp>(ir).is_some() || source.defined_by::<ZeroOp>(ir).is_some()
        };
        let wrong = self.iter_operands(ir).position(|clause| !clause.ty(ir).is::<ArrayType>() && !is_constant(clause));
        wrong.map_or(Ok(()), |index| {
            Err(self.error(ir, format_args!("needs a global's address or null as clause #{index}")))
        })
    }
}
