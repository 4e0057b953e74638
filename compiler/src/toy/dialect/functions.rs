//! Calls, returns and inlining.

use terrace::*;

use super::{CastOp, FuncOp, GenericCallOp, ReturnOp, ToyDialect};

/// Whether a value of one type can stand for the other: they are equal, or a tensor's shape is unknown on one side.
pub(super) fn fits(from: Type, to: Type) -> bool {
    from == to
        || from.is_tensor()
            && to.is_tensor()
            && from.element() == to.element()
            && (from.rank().is_none() || to.rank().is_none())
}

fn all_fit(from: &[Type], to: &[Type]) -> bool {
    from.len() == to.len() && from.iter().zip(to).all(|(from, to)| fits(*from, *to))
}

impl CastOpInterface for CastOp {
    fn are_cast_compatible(self, _: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
        all_fit(inputs, outputs)
    }
}

impl DialectInlinerInterface for ToyDialect {
    fn has_call_conversion(self, from: Type, to: Type) -> bool {
        fits(from, to)
    }

    fn materialize_call_conversion(self, ir: &mut Ir, value: Value, to: Type) -> Value {
        CastOp::emit(ir, to, value)
    }
}

impl SymbolUserOpInterface for GenericCallOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result<()> {
        let callee = ir.lookup_symbol(*self, self.callee(ir)).and_then(|symbol| symbol.cast::<FuncOp>(ir));
        let ty = callee
            .ok_or_else(|| self.error(ir, format_args!("calls {}, which is no Toy function", self.callee(ir))))?
            .function_type(ir);
        let matches = all_fit(&self.operand_types(ir), ty.inputs()) && all_fit(ty.results(), &self.result_types(ir));
        ensure!(ir, self, matches, "does not fit its callee, which has the type '{ty}'");
        Ok(())
    }
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let wanted = self
            .parent(ir)
            .and_then(|parent| parent.cast::<FuncOp>(ir))
            .map_or(&[][..], |function| function.function_type(ir).results());
        let given = self.operand_types(ir);
        ensure!(ir, self, all_fit(&given, wanted), "gives {given:?}, but its function returns {wanted:?}");
        Ok(())
    }
}
