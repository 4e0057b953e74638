//! The syntax and the checks of the dialect's own ops.

use terrace::*;

use super::*;

impl Syntax for AllocTensorOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let sizes = p.operands_in("(", ")")?;
        let copy = if p.eat("copy") { p.operands_in("(", ")")? } else { List::new() };
        let hint = p.eat("size_hint").then(|| p.expect("=").and_then(|()| p.operand())).transpose()?;
        p.attr_dict()?;
        let ty = p.colon_type()?;
        for (group, operands, ty) in [(0, &sizes[..], Type::INDEX), (1, &copy, ty), (2, hint.as_slice(), Type::INDEX)] {
            let values = p.values_of(operands, ty)?;
            p.state.set_operands(group, &values);
        }
        p.state.result_types.push(ty);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter) {
        let ir = p.ir();
        p.print(("(", self.dynamic_sizes(ir), ")", self.copy(ir).map(|copy| (" copy(", copy, ")"))));
        p.print(self.size_hint(ir).map(|hint| (" size_hint=", hint)));
        p.attr_dict(&["operandSegmentSizes"]);
        p.print((" : ", self.result(ir).ty(ir)));
    }
}

impl Verify for AllocTensorOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let Some(copy) = self.copy(ir) else { return crate::tensor::verify_sizes(ir, *self, &self.dynamic_sizes(ir)) };
        ensure!(ir, self, self.dynamic_sizes(ir).is_empty(), "takes no sizes when it copies a tensor");
        ensure!(ir, self, copy.ty(ir) == self.result(ir).ty(ir), "must have the type of what it copies");
        Ok(())
    }
}

impl Verify for MaterializeInDestinationOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (source, dest) = (self.source(ir).ty(ir), self.dest(ir).ty(ir));
        ensure!(ir, self, dest.is_memref() || !self.restrict(ir), "can be 'restrict' only for a memref");
        ensure!(ir, self, dest.is_memref() == self.writable(ir), "must be 'writable' for a memref, and only then");
        let fits = source.rank() == dest.rank() && source.has_compatible_shape(dest);
        ensure!(ir, self, fits, "cannot put '{source}' in '{dest}'");
        Ok(())
    }
}

/// `(%a, %b : types)`.
fn parse_typed(p: &mut OpParser) -> Result<List<Value>> {
    p.expect("(")?;
    let operands = p.operands()?;
    let types = p.expect(":").and_then(|()| p.types())?;
    p.expect(")")?;
    p.values(&operands, &types)
}

impl Syntax for DeallocOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let mut groups: [List<Value>; 3] = Default::default();
        if p.sees("(") {
            groups[0] = parse_typed(p)?;
            let conditions = p.expect("if").and_then(|()| p.operands_in("(", ")"))?;
            groups[1] = p.values_of(&conditions, Type::I1)?;
        }
        if p.eat("retain") {
            groups[2] = parse_typed(p)?;
        }
        groups.iter().enumerate().for_each(|(group, values)| p.state.set_operands(group, values));
        p.state.result_types = groups[2].iter().map(|_| Type::I1).collect();
        p.attr_dict()
    }

    fn print(self, p: &mut OpPrinter) {
        let ir = p.ir();
        let typed = |values: List<Value>| {
            (!values.is_empty()).then(|| (" (", values.clone(), " : ", types_of(ir, &values), ")"))
        };
        p.print(typed(self.memrefs(ir)).map(|memrefs| (memrefs, " if (", self.conditions(ir), ")")));
        p.print(typed(self.retained(ir)).map(|retained| (" retain", retained)));
        p.attr_dict(&["operandSegmentSizes"]);
    }
}

impl InferTypes for DeallocOp {
    fn infer_types(_: &Ir, state: &OpState) -> Result<List<Type>, String> {
        Ok(state.operand_group(2).iter().map(|_| Type::I1).collect())
    }
}

impl Verify for DeallocOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        ensure!(ir, self, self.memrefs(ir).len() == self.conditions(ir).len(), "needs a condition for each memref");
        Ok(())
    }
}

impl Pass for EmptyTensorToAllocTensor {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        for empty in root.find_all::<crate::tensor::EmptyOp>(ir) {
            ir.stand_at(*empty);
            let new = AllocTensorOp::emit(ir, empty.result(ir).ty(ir), &empty.dynamic_sizes(ir), None, None);
            ir.replace(empty, &[new]);
        }
        Ok(())
    }
}
