//! The syntax and checks of the `async` ops.

use terrace::*;

use super::*;

/// What a value holds. A token holds nothing.
pub(super) fn held(ty: Type) -> Option<Type> {
    ty.cast().map(ValueType::value_type)
}

fn all_held(types: &[Type]) -> List<Type> {
    types.iter().copied().filter_map(held).collect()
}

pub(super) fn parse_awaited(p: &mut OpParser) -> Result<(Type, Option<Type>)> {
    p.ty().map(|ty| (ty, held(ty)))
}

pub(super) fn print_awaited(p: &mut OpPrinter, ty: Type, _: Option<Type>) {
    p.print(ty);
}

impl Verify for AwaitOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let wanted = all_held(&self.operand_types(ir));
        ensure!(ir, self, self.result_types(ir) == wanted, "must have the results {wanted:?}");
        Ok(())
    }
}

impl Syntax for ExecuteOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let (token, mut arguments) = (TokenType::get().into(), Vec::new());
        let tokens = if p.sees("[") { p.operands_in("[", "]")? } else { List::new() };
        let tokens = p.values_of(&tokens, token)?;
        let unwrapped = |p: &mut OpParser| {
            let (value, name, ty) = (p.operand()?, p.expect("as").and_then(|()| p.operand())?, p.colon_type()?);
            arguments.push(Argument::new(
                name,
                held(ty).ok_or_else(|| Error::new(value.loc, "expected an '!async.value'"))?,
            ));
            p.value(value, ty)
        };
        let values = if p.sees("(") { p.list("(", ")", unwrapped)? } else { Vec::new() };
        p.state.set_operands(0, &tokens);
        p.state.set_operands(1, &values);
        p.state.result_types = [token].into_iter().chain(p.arrow_types()?).collect();
        p.attr_dict_with_keyword()?;
        crate::regions::parse_body(p, &arguments)
    }

    fn print(self, p: &mut OpPrinter) {
        let (ir, body) = (p.ir(), self.body_region(p.ir()));
        let unwrapped = |(value, argument): (Value, Value)| (value, " as ", argument, ": ", value.ty(ir));
        let values: List<_> = self.body_operands(ir).into_iter().zip(body.arguments(ir)).map(unwrapped).collect();
        p.print(Some(self.dependencies(ir)).filter(|tokens| !tokens.is_empty()).map(|tokens| (" [", tokens, "]")));
        p.print((!values.is_empty()).then_some((" (", values, ")")));
        p.arrow_types(&self.result_types(ir)[1..]);
        p.attr_dict_with_keyword(&["operandSegmentSizes"]);
        p.print(" ");
        p.region_body(body, true);
    }
}

impl VerifyRegions for ExecuteOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let (body, operands) = (self.body_region(ir), types_of(ir, &self.body_operands(ir)));
        let (taken, given) = (all_held(&operands), all_held(&self.result_types(ir)));
        ensure!(ir, self, taken.len() == operands.len(), "needs its tokens among its dependencies");
        ensure!(ir, self, types_of(ir, &body.arguments(ir)) == taken, "needs a body that takes {taken:?}");
        ensure!(
            ir,
            self,
            types_of(ir, &crate::regions::yielded(ir, body)) == given,
            "needs a body that yields {given:?}"
        );
        Ok(())
    }
}

impl ResultNames for ExecuteOp {
    fn result_name(self, _: &Ir, index: usize, name: &mut String) {
        name.extend(["token", "bodyResults"].get(index).copied());
    }
}

impl Canonicalize for ExecuteOp {
    fn patterns(set: &mut PatternSet) {
        // Nobody can tell whether such a task has run.
        set.add(|op: Self, ir: &mut Ir| {
            let is_silent = |inner: Op| inner.is::<YieldOp>(ir) || inner.is_removable(ir);
            (!op.is_used(ir) && op.body_region(ir).ops(ir).all(is_silent)).then(|| ir.erase(op))
        });
    }
}

impl Canonicalize for CreateGroupOp {
    fn patterns(set: &mut PatternSet) {
        // A group without members has nothing to wait for.
        set.add(|op: Self, ir: &mut Ir| {
            let users = op.result(ir).users(ir);
            users
                .iter()
                .all(|user| user.is::<AwaitAllOp>(ir))
                .then(|| users.into_iter().chain([*op]).for_each(|op| ir.erase(op)))
        });
    }
}

impl Syntax for FuncOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        parse_function(p, |inputs, results, is_variadic| {
            (!is_variadic).then(|| Type::function(inputs, results)).ok_or("'async.func' cannot be variadic".to_owned())
        })
    }

    fn print(self, p: &mut OpPrinter) {
        let ty = self.function_type(p.ir());
        print_function(p, *self, ty.inputs(), ty.results(), false, &[]);
    }
}

impl Verify for FuncOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let results = self.function_type(ir).results();
        let values = results.strip_prefix(&[TokenType::get().into()]).unwrap_or(results);
        let fits = !results.is_empty() && values.iter().all(|ty| ty.is::<ValueType>());
        ensure!(ir, self, fits, "must give a token, values, or a token and then values");
        let is_hidden = self.visibility(ir) != Visibility::Public;
        ensure!(ir, self, is_hidden || !self.body(ir).is_empty(ir), "has no body, so it cannot be public");
        Ok(())
    }
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let function = self.parent(ir).and_then(|parent| parent.cast::<FuncOp>(ir));
        let wanted = all_held(function.map_or(&[], |function| function.function_type(ir).results()));
        ensure!(ir, self, self.operand_types(ir) == wanted, "must give {wanted:?}");
        Ok(())
    }
}

impl SymbolUserOpInterface for CallOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result<()> {
        let callee = ir.lookup_symbol(*self, self.callee(ir)).and_then(|symbol| symbol.cast::<FuncOp>(ir));
        let ty = callee
            .ok_or_else(|| self.error(ir, format_args!("names '{}', which is no 'async.func'", self.callee(ir))))?
            .function_type(ir);
        ensure!(
            ir,
            self,
            ty == Type::function(&self.operand_types(ir), &self.result_types(ir)),
            "must have its callee's type, '{ty}'"
        );
        Ok(())
    }
}
