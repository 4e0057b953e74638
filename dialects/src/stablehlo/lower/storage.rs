//! Once each op has been chosen by its operands' types, some of those become signless integers of their width.

use terrace::*;

use crate::arith::ConstantOp;
use crate::formula::is_bf16;
use crate::func::FuncOp;

/// Refuses an op of another dialect that might mean something else once its unsigned types are signless.
pub(super) fn check_ignores_signs(ir: &Ir, op: Op) -> Result<()> {
    let only_moves = matches!(op.def(ir).dialect_name(), "cf" | "func" | "scf" | "tensor") || op.is::<ConstantOp>(ir);
    let changes = |ty: &Type| Storage { includes_bf16: false }.ty(*ty) != *ty;
    if !only_moves && let Some(ty) = op.operand_types(ir).into_iter().chain(op.result_types(ir)).find(changes) {
        return Err(op.error(ir, format_args!("uses '{ty}', which StableHLO's lowering makes signless")));
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub(super) struct Storage {
    /// Unsigned integers always do.
    pub includes_bf16: bool,
}

impl Storage {
    fn ty(self, ty: Type) -> Type {
        let changes = ty.element().is_unsigned() || self.includes_bf16 && is_bf16(ty.element());
        let width = ty.element().bit_width().filter(|_| changes && (ty.is_tensor() || !ty.is_shaped()));
        width.map_or(ty, |width| ty.with_element(Type::integer(width)))
    }

    fn constant(self, value: Attr) -> Attr {
        let Some(ty) = value.ty().map(|ty| self.ty(ty)).filter(|new| value.ty() != Some(*new)) else { return value };
        match value.kind() {
            AttrKind::Integer(number, _) => Attr::int(number.clone(), ty),
            AttrKind::Float(bits, _) => Attr::int(*bits, ty),
            AttrKind::Dense(_, bytes) => Attr::new(AttrKind::Dense(ty, bytes.clone())),
            _ => value,
        }
    }

    pub fn retype(self, ir: &mut Ir, root: Op) {
        for op in root.descendants(ir) {
            let arguments =
                op.regions(ir).into_iter().flat_map(|region| region.blocks(ir)).flat_map(|it| it.arguments(ir));
            for value in arguments.chain(op.results(ir)).collect::<List<_>>() {
                value.set_type(ir, self.ty(value.ty(ir)));
            }
            if let Some(constant) = op.cast::<ConstantOp>(ir) {
                constant.set_value(ir, self.constant(constant.value(ir)));
            } else if let Some(function) = op.cast::<FuncOp>(ir) {
                let ty = function.function_type(ir);
                let [inputs, results] =
                    [ty.inputs(), ty.results()].map(|types| List::from_iter(types.iter().map(|ty| self.ty(*ty))));
                function.set_function_type(ir, Type::function(&inputs, &results));
            }
        }
    }
}
