//! The hooks and interfaces that `td/TallyOps.td` asks for.

use terrace::define::OpDef;
use terrace::*;

use crate::{AddOp, BranchOp, CallOp, FuncOp, GetOp, JumpOp, LessOp, MulOp, NumberOp, SetOp, SubOp};
use crate::{SumOp, TallyDialect, VarOp, YieldOp};

impl MaterializeConstant for TallyDialect {
    fn materialize_constant(ir: &mut Ir, value: Attr, _: Type) -> Option<Value> {
        Some(NumberOp::emit(ir, value.as_i64()?))
    }
}

impl DialectInlinerInterface for TallyDialect {
    /// A variable lasts until its function returns, so in a loop they would pile up.
    fn may_inline_op(self, ir: &Ir, op: Op, _: Op) -> bool {
        !op.is::<VarOp>(ir)
    }

    fn return_branch(self) -> Option<&'static OpDef> {
        Some(JumpOp::def())
    }
}

macro_rules! meanings {
    ($($op:ident $formula:expr;)*) => {$(
        impl Evaluate for $op {
            fn evaluate(self, _: &Ir, operands: &[Attr]) -> Evaluation {
                let numbers = operands[0].as_i64().zip(operands[1].as_i64());
                numbers.map(|(lhs, rhs)| Attr::int($formula(lhs, rhs), Type::I64)).into()
            }
        }
    )*};
}
meanings! {
    AddOp i64::wrapping_add;
    SubOp i64::wrapping_sub;
    MulOp i64::wrapping_mul;
    LessOp |lhs, rhs| i64::from(lhs < rhs);
}

impl VerifyRegions for SumOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let body = self.body(ir);
        let yields = body.ops(ir).last().is_some_and(|last| last.is::<YieldOp>(ir));
        ensure!(
            ir,
            self,
            yields && types_of(ir, &body.arguments(ir))[..] == [Type::I64],
            "must take a number and yield one"
        );
        Ok(())
    }
}

impl PromotableAllocationOpInterface for VarOp {
    fn slot_type(self, _: &Ir) -> Option<Type> {
        Some(Type::I64)
    }

    fn initial_value(self, ir: &mut Ir) -> Value {
        NumberOp::emit(ir, 0)
    }
}

impl PromotableMemOpInterface for GetOp {
    fn accessed_slot(self, ir: &Ir) -> Option<Value> {
        Some(self.cell(ir))
    }
}

impl PromotableMemOpInterface for SetOp {
    fn accessed_slot(self, ir: &Ir) -> Option<Value> {
        Some(self.cell(ir))
    }

    fn stored_value(self, ir: &Ir) -> Option<Value> {
        Some(self.value(ir))
    }
}

impl BranchOpInterface for BranchOp {
    fn known_successor(self, _: &Ir, constants: &[Option<Attr>]) -> Option<usize> {
        Some(usize::from(constants[0]?.as_i64()? == 0))
    }
}

impl Syntax for FuncOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        parse_function(p, |inputs, results, _| Ok(Type::function(inputs, results)))
    }

    fn print(self, p: &mut OpPrinter) {
        let ty = self.function_type(p.ir());
        print_function(p, *self, ty.inputs(), ty.results(), false, &[]);
    }
}

impl SymbolUserOpInterface for CallOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result<()> {
        let (name, given) = (self.callee(ir), self.operand_count(ir));
        let callee = ir.lookup_symbol(*self, name).and_then(|symbol| symbol.cast::<FuncOp>(ir));
        let callee = callee.ok_or_else(|| self.error(ir, format_args!("calls {name}, which is not defined")))?;
        let wanted = callee.function_type(ir).inputs().len();
        ensure!(ir, self, given == wanted, "gives {given} numbers to {name}, which takes {wanted}");
        Ok(())
    }
}
