//! The syntax that structured ops share, and making their bodies.

use terrace::*;

use super::YieldOp;
use super::structured::{element_of, structured};

/// `ins(%a : types) outs(%b : types)`, of which either may be left out.
pub(super) fn parse_operands(p: &mut OpParser) -> Result<()> {
    for (group, keyword) in ["ins", "outs"].into_iter().enumerate() {
        let mut values = List::new();
        if p.eat(keyword) {
            let operands = p.expect("(").and_then(|()| p.operands())?;
            let types = p.expect(":").and_then(|()| p.types())?;
            values = p.values(&operands, &types)?;
            p.expect(")")?;
        }
        p.state.set_operands(group, &values);
    }
    Ok(())
}

pub(super) fn print_operands(p: &mut OpPrinter) {
    let (ir, op) = (p.ir(), structured(p.ir(), p.op()));
    for (keyword, values) in [(" ins(", op.inputs(ir)), (" outs(", op.inits(ir))] {
        if !values.is_empty() {
            p.print((keyword, &values[..], " : ", types_of(ir, &values), ")"));
        }
    }
}

pub(super) fn tensor_types(ir: &Ir, inits: &[Value]) -> List<Type> {
    types_of(ir, inits).into_iter().filter(|ty| ty.is_tensor()).collect()
}

/// Gives an op that is not made yet a body. `fill` gets the operands' elements, and gives those to yield.
pub(super) fn add_body<E>(
    ir: &mut Ir,
    state: &mut OpState,
    fill: impl FnOnce(&mut Ir, &[Value]) -> Result<List<Value>, E>,
) -> Result<(), E> {
    let (region, elements) = (ir.new_region(state.def), types_of(ir, &state.operands).into_iter().map(element_of));
    let block = ir.add_block(region, &elements.collect::<List<_>>());
    state.regions.push(region);
    ir.at(Cursor::End(block), |ir| {
        let yielded = fill(ir, &block.arguments(ir))?;
        YieldOp::create(ir, &yielded);
        Ok(())
    })
}

/// The same for the op that is being read.
pub(super) fn imply_body(
    p: &mut OpParser,
    fill: impl FnOnce(&mut Ir, &[Value]) -> Result<List<Value>, String>,
) -> Result<()> {
    let mut state = p.state.clone();
    let outcome = add_body(p.ir_mut(), &mut state, fill);
    p.state = state;
    outcome.map_err(|why| Error::new(p.op_loc(), format!("'{}' op {why}", p.state.def.schema.name)))
}
