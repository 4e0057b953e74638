//! `symbol-dce`.

use rustc_hash::FxHashSet;

use crate::schema::Traits;
use crate::{Ir, Op, Pass, Result, Step, SymbolDce, Visibility, ensure};

/// Erases the symbols inside `root` that are hidden, that nothing live refers to and that are `removable`.
pub(super) fn erase_dead_symbols(ir: &mut Ir, root: Op, removable: impl Fn(&Ir, Op) -> bool) -> usize {
    let children = |table: Op| table.regions(ir).into_iter().flat_map(|region| region.ops(ir));
    let is_candidate = |op: Op| {
        let hidden = match op.visibility(ir) {
            Visibility::Public => false,
            Visibility::Private => true,
            Visibility::Nested => root.parent(ir).is_none(),
        };
        hidden && op.has(ir, Traits::SYMBOL) && op.symbol_name(ir).is_some() && !op.is_used(ir) && removable(ir, op)
    };
    let (mut live, mut pending, mut candidates) = (FxHashSet::default(), vec![root], Vec::new());
    while let Some(op) = pending.pop() {
        if !live.insert(op) {
            continue;
        }
        op.walk_symbol_uses(ir, |user, symbol| {
            let from = if user.has(ir, Traits::SYMBOL_TABLE) && user != root { user.parent(ir) } else { Some(user) };
            let target =
                from.and_then(|from| ir.lookup_symbol(from, symbol)).or_else(|| ir.lookup_symbol(user, symbol));
            pending.extend(
                target.into_iter().flat_map(|target| target.ancestors(ir).take_while(|op| root.contains(ir, *op))),
            );
        });
        if op.has(ir, Traits::SYMBOL_TABLE) {
            children(op)
                .for_each(|child| if is_candidate(child) { candidates.push(child) } else { pending.push(child) });
        } else {
            op.walk(ir, |inner| {
                if inner.has(ir, Traits::SYMBOL_TABLE) { (pending.push(inner), Step::Skip).1 } else { Step::Enter }
            });
        }
    }
    candidates.retain(|op| !live.contains(op));
    candidates.iter().for_each(|op| ir.erase(*op));
    candidates.len()
}

impl Pass for SymbolDce {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        ensure!(ir, op, op.has(ir, Traits::SYMBOL_TABLE), "is no symbol table, so 'symbol-dce' cannot run on it");
        self.erased.add(erase_dead_symbols(ir, op, |_, _| true));
        Ok(())
    }
}
