//! `mem2reg`. A slot is promoted if all its uses are in its own region.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    AnyBranchOpInterface, AnyPromotableAllocationOpInterface as Allocation, AnyPromotableMemOpInterface as Access,
};
use crate::{Block, Ir, List, Mem2Reg, Op, Pass, Region, Result, Value};

/// A region's edges, which promotion does not change.
struct Graph {
    order: Vec<Block>,
    predecessors: FxHashMap<Block, List<(Op, usize)>>,
}

/// Where a block's value of the slot comes from.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    LastWriteIn(Block),
    ArgumentOf(Block),
}

struct Slot {
    allocation: Allocation,
    /// Each block's accesses, in order.
    accesses: FxHashMap<Block, Vec<Access>>,
}

impl Slot {
    fn new(ir: &Ir, allocation: Allocation) -> Option<Slot> {
        let (pointer, ty) = (allocation.result(ir, 0), allocation.slot_type(ir)?);
        let mut accesses = FxHashMap::<Block, Vec<Access>>::from_iter([(allocation.block(ir), Vec::new())]);
        for user in pointer.users(ir) {
            let access = user.interface::<Access>(ir).filter(|access| access.accessed_slot(ir) == Some(pointer))?;
            let value = access.stored_value(ir).or_else(|| user.results(ir).first().copied())?;
            (value != pointer && value.ty(ir) == ty && user.parent_region(ir) == allocation.parent_region(ir))
                .then_some(())?;
            accesses.entry(user.block(ir)).or_default().push(access);
        }
        accesses.values_mut().for_each(|list| list.sort_by_key(|access| access.data(ir).order));
        Some(Slot { allocation, accesses })
    }

    fn is_written_in(&self, ir: &Ir, block: Block) -> bool {
        block == self.allocation.block(ir)
            || self.accesses.get(&block).is_some_and(|list| list.iter().any(|access| access.stored_value(ir).is_some()))
    }

    /// The source for each block that needs the slot's value at its start.
    fn sources(&self, ir: &Ir, graph: &Graph) -> FxHashMap<Block, Source> {
        let before =
            |block: Block| graph.predecessors.get(&block).into_iter().flatten().map(|(branch, _)| branch.block(ir));
        let reads_first = |(block, list): &(&Block, &Vec<Access>)| {
            **block != self.allocation.block(ir) && list[0].stored_value(ir).is_none()
        };
        let mut pending: Vec<Block> = self.accesses.iter().filter(reads_first).map(|(block, _)| *block).collect();
        let mut needy = FxHashSet::default();
        while let Some(block) = pending.pop() {
            if needy.insert(block) {
                pending.extend(before(block).filter(|earlier| !self.is_written_in(ir, *earlier)));
            }
        }
        let (mut sources, mut changed) = (FxHashMap::default(), !needy.is_empty());
        while std::mem::take(&mut changed) {
            for block in graph.order.iter().copied().filter(|block| needy.contains(block)) {
                let leaving = |earlier| {
                    if self.is_written_in(ir, earlier) {
                        Some(Source::LastWriteIn(earlier))
                    } else {
                        sources.get(&earlier).copied()
                    }
                };
                let own = Source::ArgumentOf(block);
                let agreed = before(block).filter_map(leaving).reduce(|a, b| if a == b { a } else { own });
                if let Some(source) = agreed.filter(|_| sources.get(&block) != Some(&own)) {
                    changed |= sources.insert(block, source) != Some(source);
                }
            }
        }
        sources
    }

    fn promote(self, ir: &mut Ir, graph: &Graph) -> Option<()> {
        let (sources, ty) = (self.sources(ir, graph), self.allocation.slot_type(ir)?);
        let joins: Vec<Block> = graph
            .order
            .iter()
            .copied()
            .filter(|block| sources.get(block) == Some(&Source::ArgumentOf(*block)))
            .collect();
        let edges = joins.iter().flat_map(|block| &graph.predecessors[block]);
        let edges: Vec<(AnyBranchOpInterface, usize)> =
            edges.map(|(branch, index)| Some((branch.interface(ir)?, *index))).collect::<Option<_>>()?;
        ir.stand_at(*self.allocation);
        let initial = self.allocation.initial_value(ir);
        let arguments: FxHashMap<Block, Value> =
            joins.iter().map(|block| (*block, ir.add_argument(*block, ty, ir.loc()))).collect();
        let mut at_end = FxHashMap::<Block, Value>::default();
        for block in &graph.order {
            let mut current = match sources.get(block) {
                Some(Source::LastWriteIn(earlier)) => at_end[earlier],
                Some(Source::ArgumentOf(join)) => arguments[join],
                None => initial,
            };
            for access in self.accesses.get(block).into_iter().flatten() {
                match access.stored_value(ir) {
                    Some(stored) => current = stored,
                    None => ir.replace_uses(access.result(ir, 0), current),
                }
                ir.erase(**access);
            }
            at_end.insert(*block, current);
        }
        for (branch, index) in edges {
            let passed = branch
                .successor_operands(ir, index)
                .map(|operand| branch.operand(ir, operand))
                .chain([at_end[&branch.block(ir)]]);
            branch.set_successor_operands(ir, index, &passed.collect::<List<_>>());
        }
        ir.erase(*self.allocation);
        initial.defining_op(ir).filter(|op| op.is_dead(ir)).into_iter().for_each(|op| ir.erase(op));
        Some(())
    }
}

impl Pass for Mem2Reg {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        let mut graphs = FxHashMap::<Region, Option<Graph>>::default();
        for allocation in
            root.descendants(ir).into_iter().filter_map(|op| op.interface::<Allocation>(ir)).collect::<Vec<_>>()
        {
            let region = allocation.parent_region(ir);
            let is_plain = |graph: &Graph| graph.order.len() == region.blocks(ir).count() && !region.is_graph(ir);
            let graph = || {
                Some(Graph { order: region.reverse_post_order(ir), predecessors: region.predecessors(ir) })
                    .filter(is_plain)
            };
            if let Some((slot, graph)) =
                Slot::new(ir, allocation).zip(graphs.entry(region).or_insert_with(graph).as_ref())
            {
                self.promoted.add(usize::from(slot.promote(ir, graph).is_some()));
            }
        }
        Ok(())
    }
}
