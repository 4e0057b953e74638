//! The hooks of the `func` ops.

use terrace::define::OpDef;
use terrace::*;

use super::*;

impl DialectInlinerInterface for FuncDialect {
    fn may_inline_call(self, ir: &Ir, call: Op, callee: Op) -> bool {
        [call, callee].iter().all(|op| op.attr(ir, "no_inline").is_none())
    }

    fn return_branch(self) -> Option<&'static OpDef> {
        Some(crate::cf::BranchOp::def())
    }
}

impl MaterializeConstant for FuncDialect {
    fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
        Some(ConstantOp::emit(ir, ty, value.as_symbol()?))
    }
}

impl Syntax for FuncOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        parse_function(p, |inputs, results, variadic| match variadic {
            true => Err("'func.func' cannot be variadic".to_owned()),
            false => Ok(Type::function(inputs, results)),
        })
    }

    fn print(self, p: &mut OpPrinter) {
        let ty = self.function_type(p.ir());
        print_function(p, *self, ty.inputs(), ty.results(), false, &[]);
    }
}

impl Verify for FuncOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let is_hidden = self.visibility(ir) != Visibility::Public;
        ensure!(ir, self, is_hidden || !self.body(ir).is_empty(ir), "has no body, so it cannot be public");
        Ok(())
    }
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let Some(function) = self.parent(ir).and_then(|parent| parent.cast::<FuncOp>(ir)) else { return Ok(()) };
        let (given, wanted) = (self.operand_types(ir), function.function_type(ir).results());
        ensure!(ir, self, given[..] == *wanted, "gives {given:?}, but @{} returns {wanted:?}", function.sym_name(ir));
        Ok(())
    }
}

fn type_of_function(ir: &Ir, user: Op, name: SymbolRef) -> Result<Type> {
    let function = ir.lookup_symbol(user, name).and_then(|symbol| symbol.cast::<FuncOp>(ir));
    function
        .map(|function| function.function_type(ir))
        .ok_or_else(|| user.error(ir, format_args!("names '{name}', which is no function")))
}

impl SymbolUserOpInterface for CallOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result<()> {
        let (ty, inputs, results) =
            (type_of_function(ir, *self, self.callee(ir))?, self.operand_types(ir), self.result_types(ir));
        ensure!(ir, self, ty.inputs() == &inputs[..], "passes {inputs:?}, but the callee takes {:?}", ty.inputs());
        ensure!(
            ir,
            self,
            ty.results() == &results[..],
            "expects {results:?}, but the callee returns {:?}",
            ty.results()
        );
        Ok(())
    }
}

impl SymbolUserOpInterface for ConstantOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result<()> {
        let ty = type_of_function(ir, *self, self.value(ir))?;
        ensure!(ir, self, self.result_types(ir)[..] == [ty], "must have the function's type, '{ty}'");
        Ok(())
    }
}

impl ResultNames for ConstantOp {
    fn result_name(self, _: &Ir, _: usize, name: &mut String) {
        name.push('f');
    }
}

fn call_known_function(op: CallIndirectOp, ir: &mut Ir) -> Option<()> {
    let callee = op.callee(ir).defined_by::<ConstantOp>(ir)?.value(ir);
    let call = CallOp::create(ir, &op.result_types(ir), callee, &op.callee_operands(ir));
    ir.replace(op, &call.results(ir));
    Some(())
}

impl Canonicalize for CallIndirectOp {
    fn patterns(set: &mut PatternSet) {
        set.add(call_known_function);
    }
}
