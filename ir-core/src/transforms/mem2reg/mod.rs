//! `mem2reg`. A slot is promoted if all its uses are in its own region.

mod graph;

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::graph::{Graph, Nearest};
use crate::rewrite::{EdgeEdits, erase_unreachable};
use crate::{
    AnyBranchOpInterface, AnyPromotableAllocationOpInterface as Allocation, AnyPromotableMemOpInterface as Access,
};
use crate::{Cursor, Ir, Mem2Reg, Op, Pass, Region, Result, UnrealizedConversionCastOp, Value};

/// What each successor of a branch is still to be passed. Adding operands one by one would copy the others each time,
/// so each value waits in an op of its own, where it counts as used and follows replacements.
#[derive(Default)]
struct Passed(IndexMap<(Op, usize), Vec<Op>, FxBuildHasher>);

impl Passed {
    fn add(&mut self, ir: &mut Ir, branch: Op, successor: usize, value: Value) {
        let holder = ir.at(Cursor::Before(branch), |ir| UnrealizedConversionCastOp::create(ir, &[], &[value]));
        self.0.entry((branch, successor)).or_default().push(*holder);
    }

    fn finish(self, ir: &mut Ir) {
        let mut edits = EdgeEdits::default();
        for ((branch, successor), holders) in self.0 {
            let branch = Some(branch).filter(|branch| !branch.is_erased(ir));
            let Some(branch) = branch.and_then(|branch| branch.interface::<AnyBranchOpInterface>(ir)) else { continue };
            edits.passed(ir, branch, successor).extend(holders.iter().map(|holder| holder.operand(ir, 0)));
            holders.into_iter().for_each(|holder| ir.erase(holder));
        }
        edits.apply(ir);
    }
}

struct Slot<'a> {
    allocation: Allocation,
    graph: &'a Graph,
    /// The number of the allocation's block.
    home: usize,
    /// Each block's accesses, in order.
    accesses: BTreeMap<usize, Vec<Access>>,
}

/// Where the blocks get a slot's value from.
struct Sources {
    /// The blocks that take it as an argument.
    joins: BTreeSet<usize>,
    /// Among those and the blocks that write it.
    nearest: Nearest,
}

impl<'a> Slot<'a> {
    fn new(ir: &Ir, allocation: Allocation, graph: &'a Graph) -> Option<Self> {
        let (pointer, ty) = (allocation.result(ir, 0), allocation.slot_type(ir)?);
        let home = graph.numbers[&allocation.block(ir)];
        let mut accesses = BTreeMap::<usize, Vec<Access>>::from_iter([(home, Vec::new())]);
        for user in pointer.users(ir) {
            let access = user.interface::<Access>(ir).filter(|access| access.accessed_slot(ir) == Some(pointer))?;
            let value = access.stored_value(ir).or_else(|| user.results(ir).first().copied())?;
            (value != pointer && value.ty(ir) == ty).then_some(())?;
            accesses.entry(*graph.numbers.get(&user.block(ir))?).or_default().push(access);
        }
        accesses.values_mut().for_each(|list| list.sort_by_key(|access| access.data(ir).order));
        Some(Slot { allocation, graph, home, accesses })
    }

    /// Of the blocks where values meet, only those get an argument whose value some load may read.
    fn sources(&self, ir: &Ir) -> Sources {
        let writes = |access: &Access| access.stored_value(ir).is_some();
        let blocks = |holds: &dyn Fn(&[Access]) -> bool| -> BTreeSet<usize> {
            self.accesses.iter().filter(|(block, list)| **block != self.home && holds(list)).map(|it| *it.0).collect()
        };
        let (mut writers, readers) = (blocks(&|list| list.iter().any(writes)), blocks(&|list| !writes(&list[0])));
        let candidates = if readers.is_empty() { BTreeSet::new() } else { self.graph.joins(self.home, &writers) };
        writers.insert(self.home);
        let nearest = Nearest::new(self.graph, writers.union(&candidates).copied());
        let unwritten = |source: usize| Some(source).filter(|source| !writers.contains(source));
        let first_read = |block: &usize| candidates.get(block).copied().or_else(|| unwritten(nearest.above(*block)));
        let (mut pending, mut joins) = (Vec::from_iter(readers.iter().filter_map(first_read)), BTreeSet::new());
        while let Some(join) = pending.pop() {
            if joins.insert(join) {
                let edges = self.graph.nodes[join].edges.iter();
                pending.extend(edges.filter_map(|(from, ..)| unwritten(nearest.at_or_above(*from))));
            }
        }
        Sources { joins, nearest }
    }

    fn promote(self, ir: &mut Ir, passed: &mut Passed) -> Option<()> {
        let (Sources { joins, nearest }, ty) = (self.sources(ir), self.allocation.slot_type(ir)?);
        let edges = joins.iter().flat_map(|join| &self.graph.nodes[*join].edges);
        edges.clone().all(|(_, branch, _)| branch.interface::<AnyBranchOpInterface>(ir).is_some()).then_some(())?;
        ir.stand_at(*self.allocation);
        let initial = self.allocation.initial_value(ir);
        let mut at_end = FxHashMap::<usize, Value>::default();
        for block in joins.iter().chain(self.accesses.keys()).copied().collect::<BTreeSet<_>>() {
            let mut current = match joins.contains(&block) {
                true => ir.add_argument(self.graph.nodes[block].block, ty, ir.loc()),
                false => at_end.get(&nearest.above(block)).copied().unwrap_or(initial),
            };
            for access in self.accesses.get(&block).into_iter().flatten() {
                match access.stored_value(ir) {
                    Some(stored) => current = stored,
                    None => ir.replace_uses(access.result(ir, 0), current),
                }
                ir.erase(**access);
            }
            at_end.insert(block, current);
        }
        for &(from, branch, successor) in edges {
            passed.add(ir, branch, successor, at_end[&nearest.at_or_above(from)]);
        }
        ir.erase(*self.allocation);
        initial.defining_op(ir).filter(|op| op.is_dead(ir)).into_iter().for_each(|op| ir.erase(op));
        Some(())
    }
}

impl Pass for Mem2Reg {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        let (mut graphs, mut passed) = (FxHashMap::<Region, Option<Graph>>::default(), Passed::default());
        let allocations = root.descendants(ir).into_iter().filter_map(|op| op.interface::<Allocation>(ir));
        for allocation in allocations.collect::<Vec<_>>() {
            let Some(region) = (!allocation.is_erased(ir)).then(|| allocation.parent_region(ir)) else { continue };
            if self.region_simplify
                && !graphs.contains_key(&region)
                && erase_unreachable(ir, region)
                && allocation.is_erased(ir)
            {
                continue;
            }
            let graph = graphs.entry(region).or_insert_with(|| Graph::new(ir, region));
            if let Some(slot) = graph.as_ref().and_then(|graph| Slot::new(ir, allocation, graph)) {
                self.promoted.add(usize::from(slot.promote(ir, &mut passed).is_some()));
            }
        }
        passed.finish(ir);
        Ok(())
    }
}
