//! What the core's interfaces ask of the ops that implement them.

use crate::{AnyBranchOpInterface, AnyCallableOpInterface, AnyCastOpInterface, AnyFunctionOpInterface};
use crate::{AnySymbolUserOpInterface, Attr, AttrSite, Ir, Op, Result, Type, ensure, types_of};

#[inline]
pub(super) fn check(ir: &Ir, op: Op) -> Result<()> {
    if op.def(ir).implementations().is_empty() {
        return Ok(());
    }
    if let Some(cast) = op.interface::<AnyCastOpInterface>(ir) {
        let (inputs, outputs) = (op.operand_types(ir), op.result_types(ir));
        ensure!(ir, op, cast.are_cast_compatible(ir, &inputs, &outputs), "cannot cast {inputs:?} to {outputs:?}");
    }
    if let Some(branch) = op.interface::<AnyBranchOpInterface>(ir) {
        let (operands, passed, count) = (op.operands(ir), branch.successor_operands(ir), op.successor_count(ir));
        ensure!(ir, op, passed.len() == count, "needs a list of operands for each of its {count} successors");
        for (index, (successor, range)) in op.successors(ir).into_iter().zip(passed).enumerate() {
            let (given, taken) = (types_of(ir, &operands[range]), successor.argument_types(ir));
            ensure!(ir, op, given == taken, "passes {given:?} to successor #{index}, which takes {taken:?}");
        }
    }
    if let Some(callable) = op.interface::<AnyFunctionOpInterface>(ir).and(op.interface(ir)) {
        function(ir, callable)?;
    }
    op.def(ir).implementations().verify(op, ir)?;
    op.interface::<AnySymbolUserOpInterface>(ir).map_or(Ok(()), |user| user.verify_symbol_uses(ir))
}

fn function(ir: &Ir, op: AnyCallableOpInterface) -> Result<()> {
    let inputs = op.input_types(ir);
    signature_attrs(ir, op.into(), "arg_attrs", &inputs, AttrSite::Argument)?;
    signature_attrs(ir, op.into(), "res_attrs", &op.output_types(ir), AttrSite::Result)?;
    if let Some(entry) = op.callable_region(ir).and_then(|region| region.entry(ir)) {
        let taken = entry.argument_types(ir);
        ensure!(ir, op, taken == inputs, "has the inputs {inputs:?}, but its entry block takes {taken:?}");
    }
    Ok(())
}

fn signature_attrs(ir: &Ir, op: Op, name: &str, types: &[Type], site: fn(Type) -> AttrSite) -> Result<()> {
    let Some(list) = op.attr(ir, name).and_then(Attr::as_array) else { return Ok(()) };
    ensure!(ir, op, list.len() == types.len(), "has {} entries in '{name}', but needs {}", list.len(), types.len());
    for (attrs, ty) in list.iter().zip(types) {
        let attrs = attrs.as_dictionary().unwrap_or(&[]);
        for (key, _) in attrs {
            ensure!(
                ir,
                op,
                key.contains('.'),
                "arguments and results can only have attributes with a dialect's prefix, not '{key}'"
            );
        }
        super::prefixed::check(ir, op, site(*ty), attrs)?;
    }
    Ok(())
}
