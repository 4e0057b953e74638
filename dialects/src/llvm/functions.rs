//! `llvm.func`, and when one may be inlined.

use rustc_hash::FxHashSet;
use terrace::define::{OpDef, OpType};
use terrace::{Attr, CallableOpInterface, DialectInlinerInterface, Ir, List, Op, OpParser, OpPrinter, Result, Syntax};
use terrace::{Traits, Type, Verify, ensure};

use super::globals::{parse_comdat, verify_comdat};
use super::*;

impl FuncOp {
    /// A function without a body.
    pub fn declare(ir: &mut Ir, name: &str, ty: FunctionType) -> FuncOp {
        FuncOp::builder().sym_name(name).function_type(*ty).unnamed_addr(UnnamedAddr::Default).build(ir)
    }

    /// The function's type.
    pub fn signature(self, ir: &Ir) -> FunctionType {
        self.function_type(ir).cast().expect("a valid function has a function type")
    }
}

impl CallableOpInterface for FuncOp {
    fn input_types(self, ir: &Ir) -> List<Type> {
        self.signature(ir).parameters().into()
    }

    fn output_types(self, ir: &Ir) -> List<Type> {
        self.signature(ir).returned().into_iter().collect()
    }
}

fn function_type(inputs: &[Type], results: &[Type], is_variadic: bool) -> Result<Type, String> {
    if let Some(foreign) = inputs.iter().chain(results).find(|ty| !is_llvm_type(**ty)) {
        return Err(format!("'{foreign}' is not an LLVM type"));
    }
    if results.len() > 1 {
        return Err("an LLVM function has at most one result".into());
    }
    FunctionType::try_get(results.first().copied().unwrap_or_else(void), inputs, is_variadic).map(Type::from)
}

impl Syntax for FuncOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let (linkage, visibility, unnamed) = parse_linkage(p)?;
        let convention = eat_case(p).unwrap_or(CallingConvention::Ccc);
        p.state.set_attr("linkage", linkage);
        p.state.set_attr("visibility_", visibility);
        p.state.set_attr("unnamed_addr", unnamed);
        p.state.set_attr("CConv", CallingConventionAttr::get(convention).into());
        let arguments = terrace::parse_function_header(p, function_type)?;
        if p.eat("vscale_range") {
            let [least, most] = p.list("(", ")", |p| Ok(Attr::int(p.integer()?, Type::I32)))?[..] else {
                return Err(p.error("'vscale_range' takes two integers"));
            };
            p.state.set_attr("vscale_range", VScaleRangeAttr::get(least, most).into());
        }
        parse_comdat(p)?;
        terrace::parse_function_body(p, &arguments)
    }

    fn print(self, p: &mut OpPrinter) {
        let (ir, ty) = (p.ir(), self.signature(p.ir()));
        print_case(p, self.linkage(ir), Linkage::External);
        print_case(p, self.visibility(ir), LinkVisibility::Default);
        print_case(p, self.unnamed_addr(ir), UnnamedAddr::Default);
        print_case(p, self.c_conv(ir), CallingConvention::Ccc);
        terrace::print_function_header(p, *self, &ty.parameters(), ty.returned().as_slice(), ty.is_variadic());
        // The short form has no room for types.
        let is_short =
            |range: &VScaleRangeAttr| [range.min_range(), range.max_range()].map(Attr::ty) == [Some(Type::I32); 2];
        let range = self.vscale_range(ir).filter(is_short);
        if let Some(range) = range {
            p.print((" vscale_range(", range.min_range().as_i64(), ", ", range.max_range().as_i64(), ")"));
        }
        p.print(self.comdat_attr(ir).map(|group| (" comdat(", group, ")")));
        let shown = ["linkage", "visibility_", "unnamed_addr", "CConv", range.map_or("", |_| "vscale_range"), "comdat"];
        terrace::print_function_body(p, *self, &shown);
    }
}

/// Tags are distinct, and all exceptions have one type.
fn verify_body(ir: &Ir, function: FuncOp) -> Result<()> {
    let (mut tags, mut exception) = (FxHashSet::default(), None);
    for op in function.body(ir).ops(ir) {
        let thrown = if op.is::<LandingpadOp>(ir) {
            op.result_types(ir)
        } else if op.is::<ResumeOp>(ir) {
            op.operand_types(ir)
        } else {
            let is_repeat = op.is::<BlockTagOp>(ir) && !tags.insert(op.attr(ir, "tag"));
            ensure!(ir, op, !is_repeat, "repeats a tag of its function");
            continue;
        };
        let first = exception.get_or_insert_with(|| thrown.clone());
        ensure!(ir, function, *first == thrown, "has exceptions of two types, {first:?} and {thrown:?}");
    }
    Ok(())
}

impl Verify for FuncOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        function_type(&self.input_types(ir), &self.output_types(ir), false).map_err(|why| self.error(ir, why))?;
        let linkage = self.linkage(ir);
        ensure!(ir, self, linkage != Linkage::Common, "cannot have 'common' linkage");
        let is_elsewhere = matches!(linkage, Linkage::External | Linkage::ExternWeak);
        ensure!(ir, self, is_elsewhere || !self.body(ir).is_empty(ir), "needs a body to have '{linkage}' linkage");
        ensure!(ir, self, !(self.no_inline(ir) && self.always_inline(ir)), "cannot be 'no_inline' and 'always_inline'");
        ensure!(ir, self, !self.optimize_none(ir) || self.no_inline(ir), "must be 'no_inline' to be 'optimize_none'");
        verify_comdat(ir, *self, self.comdat(ir))?;
        verify_body(ir, self)
    }
}

impl DialectInlinerInterface for LLVMDialect {
    fn may_inline_call(self, ir: &Ir, call: Op, callee: Op) -> bool {
        let (Some(call), Some(callee)) = (call.cast::<CallOp>(ir), callee.cast::<FuncOp>(ir)) else { return false };
        let may_be_replaced = matches!(callee.linkage(ir), Linkage::Linkonce | Linkage::Weak | Linkage::ExternWeak);
        // These ask for something of the call itself, or for a way to compile the body.
        let special = ["no_inline", "passthrough", "personality", "garbageCollector", "target_features", "target_cpu"];
        !may_be_replaced
            && !callee.signature(ir).is_variadic()
            && !parameters::copies_memory(ir, callee)
            && special.iter().all(|name| callee.attr(ir, name).is_none())
            && !call.no_inline(ir)
            && call.op_bundle_operands(ir).is_empty()
    }

    fn may_inline_op(self, ir: &Ir, op: Op, call: Op) -> bool {
        // Stack memory would outlive its call, and in a loop pile up.
        let runs_once =
            || call.block(ir).is_entry(ir) && call.parent(ir).is_some_and(|it| it.has(ir, Traits::ISOLATED_FROM_ABOVE));
        // An alias scope holds within one call, so two copies must not share it.
        let is_tied = op.is::<BlockTagOp>(ir)
            || op.is::<UnreachableOp>(ir) && op.parent_region(ir).has_one_block(ir)
            || op.attr(ir, "noalias_scopes").is_some()
            || op.cast::<CallOp>(ir).is_some_and(|inner| inner.tail_call_kind(ir) != TailCallKind::None);
        !is_tied && (!op.is::<AllocaOp>(ir) || runs_once())
    }

    fn return_branch(self) -> Option<&'static OpDef> {
        Some(BrOp::def())
    }
}
