//! `cse`.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::schema::Traits;
use crate::{AccessKind, Block, Cse, Dominance, Ir, List, Op, Pass, Region, Result, Value, with_stack};

/// An op that later ones may equal. One that reads memory counts only in its own epoch; the others have epoch 0.
#[derive(Clone, Copy)]
struct Known {
    op: Op,
    epoch: u64,
    hash: u64,
}

#[derive(Default)]
struct Eliminator {
    table: HashTable<Known>,
    /// What was added, so that it can go when its block no longer dominates.
    added: Vec<Known>,
    /// Changes with each op that may write, and at each block's edge.
    epoch: u64,
    dominance: Dominance,
    replaced: usize,
    erased: usize,
}

/// The operands, in an order that is the same for commutative ops that are equal.
#[inline]
fn operands(ir: &Ir, op: Op) -> List<Value> {
    let mut operands = op.operands(ir);
    if op.has(ir, Traits::COMMUTATIVE) {
        operands.sort_unstable_by_key(|operand| operand.index);
    }
    operands
}

impl Eliminator {
    fn forget_since(&mut self, mark: usize) {
        for known in self.added.drain(mark..) {
            self.table
                .find_entry(known.hash, |other| other.op == known.op)
                .into_iter()
                .for_each(|entry| _ = entry.remove());
        }
    }

    fn region(&mut self, ir: &mut Ir, region: Region) {
        let mut marks = vec![self.added.len()];
        for (block, depth) in self.dominance.tree_order(ir, region) {
            marks.truncate(depth as usize + 1);
            self.forget_since(marks[depth as usize]);
            self.block(ir, block, region.is_graph(ir));
            marks.push(self.added.len());
        }
        self.forget_since(marks[0]);
    }

    fn block(&mut self, ir: &mut Ir, block: Block, is_graph: bool) {
        let mut next = block.first(ir);
        self.epoch += 1;
        while let Some(op) = next {
            next = op.next(ir);
            if op.is_dead(ir) {
                ir.erase(op);
                self.erased += 1;
            } else if op.region_count(ir) > 0 {
                self.inside(ir, op);
            } else if !op.has(ir, Traits::TERMINATOR) && (!is_graph || op.has_no_effect(ir)) {
                self.op(ir, op);
            }
        }
        self.epoch += 1;
    }

    fn inside(&mut self, ir: &mut Ir, op: Op) {
        if op.has(ir, Traits::ISOLATED_FROM_ABOVE) {
            self.epoch += 1;
            return;
        }
        // An unknown op may be isolated.
        let outer = op.has(ir, Traits::UNREGISTERED).then(|| std::mem::take(&mut self.table));
        op.regions(ir).into_iter().for_each(|region| with_stack(|| self.region(ir, region)));
        outer.into_iter().for_each(|outer| self.table = outer);
        self.epoch += 1;
    }

    #[inline]
    fn op(&mut self, ir: &mut Ir, op: Op) {
        let epoch = if op.has_no_effect(ir) {
            0
        } else if op.all_effects(ir, |_, access| access.kind == AccessKind::Read) {
            self.epoch
        } else {
            self.epoch += u64::from(!op.all_effects(ir, |_, access| access.kind == AccessKind::Allocate));
            return;
        };
        let header = |op: Op| (op.def(ir), op.raw_slots(ir), op.data(ir).extra);
        let (own_operands, mut hasher) = (operands(ir, op), FxHasher::default());
        let ty = op.iter_results(ir).next().map(|result| result.ty(ir));
        (header(op), &own_operands[..], ty, epoch).hash(&mut hasher);
        let hash = hasher.finish();
        let equals = |known: &Known| {
            (known.hash, known.epoch) == (hash, epoch)
                && header(known.op) == header(op)
                && operands(ir, known.op) == own_operands
                && known.op.result_types(ir) == op.result_types(ir)
        };
        match self.table.find(hash, equals) {
            Some(known) => {
                ir.replace(op, &known.op.results(ir));
                self.replaced += 1;
            }
            None => {
                self.table.insert_unique(hash, Known { op, epoch, hash }, |known| known.hash);
                self.added.push(Known { op, epoch, hash });
            }
        }
    }
}

impl Pass for Cse {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        let mut eliminator = Eliminator::default();
        op.regions(ir).into_iter().for_each(|region| eliminator.region(ir, region));
        self.replaced.add(eliminator.replaced);
        self.erased.add(eliminator.erased);
        let inner = op.isolated_children(ir);
        with_stack(|| ir.for_each_isolated(&inner, |op, ir| self.run(op, ir))).into_iter().collect()
    }
}
