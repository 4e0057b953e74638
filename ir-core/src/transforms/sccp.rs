//! `sccp`.

use crate::dataflow::{Fact, Facts};
use crate::define::OpDef;
use crate::schema::Traits;
use crate::{Attr, Cursor, Folded, Ir, List, Op, Pass, Result, Sccp, Value};

/// A value's constant, with the kind of op that gave it, whose dialect can make it again.
#[derive(Clone, Copy, PartialEq)]
struct Constant(Option<(Attr, &'static OpDef)>);

impl Fact for Constant {
    fn anything() -> Self {
        Constant(None)
    }

    fn join(&self, other: &Self) -> Self {
        Constant(self.0.filter(|_| self.constant() == other.constant()))
    }

    fn transfer(ir: &Ir, op: Op, operands: &[Self]) -> List<Self> {
        let constants: List<Option<Attr>> = operands.iter().map(Fact::constant).collect();
        let folded = if op.has(ir, Traits::CONSTANT_LIKE) {
            op.constant_value(ir).map(Folded::Attr)
        } else {
            op.fold_with(ir, &constants)
        };
        let fact = |part: &Folded| match part {
            Folded::Attr(attr) => Constant(Some((*attr, op.def(ir)))),
            Folded::Value(value) => op
                .iter_operands(ir)
                .position(|operand| operand == *value)
                .map_or(Constant(None), |index| operands[index]),
            _ => Constant(None),
        };
        folded.iter().flat_map(Folded::parts).map(fact).collect()
    }

    fn constant(&self) -> Option<Attr> {
        self.0.map(|(attr, _)| attr)
    }
}

fn replace_if_constant(ir: &mut Ir, facts: &Facts<Constant>, value: Value, place: Cursor) -> Option<()> {
    let (attr, def) = facts.of(value)?.0.filter(|_| value.is_used(ir) && value.constant(ir).is_none())?;
    let materialize = def.dialect()?.hooks.materialize_constant?;
    ir.set_cursor(place);
    ir.set_loc(value.loc(ir));
    let constant = materialize(ir, attr, value.ty(ir))?;
    ir.replace_uses(value, constant);
    Some(())
}

impl Pass for Sccp {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        let (facts, ops) = (Facts::<Constant>::new(ir, root), root.descendants(ir));
        let blocks = ops.iter().chain([&root]).flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir));
        for block in blocks.collect::<Vec<_>>() {
            block
                .arguments(ir)
                .into_iter()
                .for_each(|argument| _ = replace_if_constant(ir, &facts, argument, Cursor::start(ir, block)));
        }
        for op in ops.into_iter().rev() {
            let replaced = op
                .results(ir)
                .into_iter()
                .filter_map(|result| replace_if_constant(ir, &facts, result, Cursor::Before(op)))
                .count();
            if replaced > 0 && op.is_dead(ir) {
                ir.erase(op);
            }
        }
        Ok(())
    }
}
