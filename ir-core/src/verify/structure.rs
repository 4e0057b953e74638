//! Where ops may stand, and what their traits ask of their regions.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::schema::Traits;
use crate::{Attr, Block, Error, Ir, Op, OpState, Result, ensure};

#[inline]
pub(super) fn check(ir: &Ir, op: Op) -> Result<()> {
    let (def, data) = (op.def(ir), op.data(ir));
    let (schema, traits) = (&def.schema, def.schema.traits);
    if traits.contains(Traits::TERMINATOR) || data.successor_count > 0 {
        ensure!(ir, op, data.next == 0, "must be the last op in its block");
        for successor in op.successors(ir) {
            let is_near = !successor.is_erased(ir) && successor.region(ir) == op.parent_region(ir);
            ensure!(ir, op, is_near, "branches to a block of another region");
            if successor.is_entry(ir) {
                return Err(Error::new(
                    op.parent(ir).unwrap_or(op).loc(ir),
                    "the entry block of a region cannot be branched to",
                ));
            }
        }
    }
    if !schema.parents.is_empty() && !op.parent(ir).is_some_and(|parent| schema.parents.contains(&parent.name(ir))) {
        return Err(op.error(ir, format!("expects its parent to be '{}'", schema.parents.iter().format("' or '"))));
    }
    if let Some(infer) = def.hooks.infer_types {
        let inferred = infer(ir, &OpState { regions: op.regions(ir), ..OpState::like(ir, op) })
            .map_err(|why| op.error(ir, why))?;
        ensure!(ir, op, inferred == op.result_types(ir), "must have the result types {inferred:?}");
    }
    if traits.contains(Traits::SYMBOL) {
        symbol(ir, op)?;
    }
    if data.region_count > 0 { regions(ir, op) } else { Ok(()) }
}

fn symbol(ir: &Ir, op: Op) -> Result<()> {
    let Some(name) = op.attr(ir, "sym_name") else {
        ensure!(ir, op, op.def(ir).slot_named("sym_name").is_some(), "requires string attribute 'sym_name'");
        return Ok(());
    };
    ensure!(ir, op, name.as_bytes().is_some(), "requires string attribute 'sym_name'");
    ensure!(ir, op, name.as_str().is_some(), "needs a name that is UTF-8");
    let known = |visibility: Attr| matches!(visibility.as_str(), Some("public" | "private" | "nested"));
    ensure!(ir, op, op.attr(ir, "sym_visibility").is_none_or(known), "must be \"public\", \"private\" or \"nested\"");
    let may_hold = |parent: Op| parent.def(ir).schema.traits.intersects(Traits::SYMBOL_TABLE | Traits::UNREGISTERED);
    ensure!(ir, op, op.parent(ir).is_none_or(may_hold), "is a symbol, so its parent must be a symbol table");
    Ok(())
}

fn regions(ir: &Ir, op: Op) -> Result<()> {
    let (schema, traits) = (&op.def(ir).schema, op.def(ir).schema.traits);
    for (index, region) in op.regions(ir).into_iter().enumerate() {
        let Some(entry) = region.entry(ir) else { continue };
        if traits.intersects(Traits::SINGLE_BLOCK | Traits::GRAPH_REGIONS | Traits::SYMBOL_TABLE) {
            ensure!(ir, op, region.has_one_block(ir), "expects region #{index} to have 0 or 1 blocks");
        }
        if traits.contains(Traits::NO_REGION_ARGUMENTS) {
            ensure!(ir, op, entry.argument_count(ir) == 0, "region #{index} cannot have arguments");
        }
        if let Some(terminator) = schema.implicit_terminator {
            let last = entry.last(ir).map_or("nothing", |last| last.name(ir));
            ensure!(ir, op, last == terminator, "expects its regions to end with '{terminator}', not '{last}'");
        }
        if traits.contains(Traits::SYMBOL_TABLE) {
            let mut seen = FxHashMap::default();
            for (name, symbol) in entry.ops(ir).filter_map(|symbol| Some((symbol.symbol_name(ir)?, symbol))) {
                if let Some(first) = seen.insert(name, symbol) {
                    let error = Error::new(symbol.loc(ir), format!("redefinition of symbol named '{name}'"));
                    return Err(error.note(first.loc(ir), "it is first defined here"));
                }
            }
        }
    }
    Ok(())
}

/// A block ends in a terminator, unless it is alone in an op that needs none.
#[inline]
pub(super) fn check_block(ir: &Ir, parent: Op, block: Block) -> Result<()> {
    let traits = |op: Op| op.def(ir).schema.traits;
    if traits(parent).intersects(Traits::NO_TERMINATOR | Traits::UNREGISTERED) && block.region(ir).has_one_block(ir) {
        return Ok(());
    }
    match block.last(ir) {
        None => Err(Error::new(parent.loc(ir), "a block is empty, but needs a terminator")),
        Some(last) if traits(last).intersects(Traits::TERMINATOR | Traits::UNREGISTERED) => Ok(()),
        // A terminator that is not last has an error of its own.
        Some(_) if block.ops(ir).any(|op| traits(op).contains(Traits::TERMINATOR)) => Ok(()),
        Some(last) => Err(last.error(ir, "ends a block, but is no terminator")),
    }
}
