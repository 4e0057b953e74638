//! Moves an op into a function of its own.

use itertools::Itertools;
use terrace::*;

use crate::func::{CallOp, FuncOp, ReturnOp};

/// Gives functions names that their module does not have yet.
#[derive(Default)]
pub(super) struct Outliner {
    count: usize,
}

impl Outliner {
    /// Calls a new function at the cursor, with `leading` and all else that the op needs from outside. `fill` gets the
    /// function's arguments and a copy of the op in it, with the cursor after that. The op itself stays.
    pub fn outline(
        &mut self,
        ir: &mut Ir,
        op: Op,
        leading: &[Value],
        fill: impl FnOnce(&mut Ir, &[Value], Op),
    ) -> Option<CallOp> {
        let table = op.symbol_table(ir)?;
        let home = op.ancestors(ir).find(|outer| outer.parent(ir) == Some(table))?;
        let names =
            (self.count..).map(|count| (count, format!("{}_task_{count}", home.symbol_name(ir).unwrap_or_default())));
        let (count, name) = names.into_iter().find(|(_, name)| table.symbol(ir, name).is_none())?;
        self.count = count + 1;
        let used = std::iter::once(op).chain(op.descendants(ir)).flat_map(|user| user.operands(ir));
        let outside = used.filter(|value| !value.is_defined_inside(ir, op)).unique();
        let (constants, captured): (Vec<Value>, Vec<Value>) = outside.partition(|value| value.constant(ir).is_some());
        let (passed, mut mapping) = ([leading, &captured].concat(), Mapping::default());
        let types = types_of(ir, &passed);
        let function = ir.at(Cursor::Before(home), |ir| FuncOp::create(ir, &name, Type::function(&types, &[])));
        function.set_visibility(ir, Visibility::Private);
        let entry = ir.add_block(function.body(ir), &types);
        let arguments = entry.arguments(ir);
        captured.iter().zip(&arguments[leading.len()..]).for_each(|(old, new)| mapping.set(*old, *new));
        ir.at(Cursor::End(entry), |ir| {
            let constants = constants.iter().filter_map(|constant| constant.defining_op(ir)).collect_vec();
            constants.into_iter().for_each(|constant| _ = ir.clone_op(constant, &mut mapping));
            let copy = ir.clone_op(op, &mut mapping);
            fill(ir, &arguments, copy);
            ir.set_cursor(Cursor::End(entry));
            ReturnOp::create(ir, &[]);
        });
        Some(CallOp::create(ir, &[], name.as_str().into(), &passed))
    }
}
