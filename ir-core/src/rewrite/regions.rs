//! Removing unreachable blocks, and the block arguments and cycles of ops that nothing needs.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::EdgeEdits;
use crate::schema::Traits;
use crate::{AnyBranchOpInterface, Block, Ir, List, Op, Region, Step, Value};

/// The regions of several blocks, up to the root, each before those around it.
pub(super) fn branching_regions(ir: &Ir, root: Region) -> Vec<Region> {
    let branches = |region: &Region| !region.is_empty(ir) && !region.has_one_block(ir);
    let mut regions = Vec::from_iter(Some(root).filter(branches));
    root.walk(ir, |op| {
        if op.has(ir, Traits::ISOLATED_FROM_ABOVE) {
            return Step::Skip;
        }
        regions.extend((0..op.region_count(ir)).map(|index| op.region(ir, index)).filter(branches));
        Step::Enter
    });
    regions.reverse();
    regions
}

/// It says whether anything changed.
pub(super) fn simplify_regions(ir: &mut Ir, regions: &[Region], merge_blocks: bool) -> bool {
    let mut changed = false;
    for region in regions {
        changed |= erase_unreachable(ir, *region) | erase_dead_values(ir, *region);
        changed |= merge_blocks && super::merge::merge_equal_blocks(ir, *region);
    }
    changed
}

pub(crate) fn erase_unreachable(ir: &mut Ir, region: Region) -> bool {
    let reachable: FxHashSet<Block> = region.reverse_post_order(ir).into_iter().collect();
    let unreachable: Vec<Block> = region.blocks(ir).filter(|block| !reachable.contains(block)).collect();
    unreachable.iter().for_each(|block| ir.erase_block(*block));
    !unreachable.is_empty()
}

/// A set of the ops or the values of one body, by index.
#[derive(Default)]
struct Marks(Vec<u64>);

impl Marks {
    #[inline]
    fn contains(&self, index: u32) -> bool {
        self.0.get(index as usize / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// Says whether it is new.
    #[inline]
    fn insert(&mut self, index: u32) -> bool {
        let (word, is_new) = (index as usize / 64, !self.contains(index));
        if self.0.len() <= word {
            self.0.resize(word + 8, 0);
        }
        self.0[word] |= 1 << (index % 64);
        is_new
    }
}

/// What is needed in one region, found from the ops that cannot be removed.
struct Liveness<'a> {
    ir: &'a Ir,
    region: Region,
    predecessors: &'a FxHashMap<Block, List<(Op, usize)>>,
    values: Marks,
    ops: Marks,
    pending: Vec<Value>,
    /// Which operands go to each successor, for the branches that were asked.
    passed: FxHashMap<Op, List<Range<usize>>>,
}

impl Liveness<'_> {
    fn need_op(&mut self, op: Op) {
        let ir = self.ir;
        if !self.ops.insert(op.index) {
            return;
        } else if op.successor_count(ir) + op.region_count(ir) == 0 {
            return self.pending.extend(op.iter_operands(ir));
        }
        let branch = op.interface::<AnyBranchOpInterface>(ir);
        let mut own: List<Option<Value>> = op.iter_operands(ir).map(Some).collect();
        branch.into_iter().flat_map(|branch| branch.successor_operands(ir)).for_each(|range| own[range].fill(None));
        self.pending.extend(own.into_iter().flatten());
        self.pending
            .extend(op.successors(ir).into_iter().filter(|_| branch.is_none()).flat_map(|block| block.arguments(ir)));
        op.walk(ir, |inner| {
            self.pending.extend(inner.iter_operands(ir));
            if inner.has(ir, Traits::ISOLATED_FROM_ABOVE) { Step::Skip } else { Step::Enter }
        });
    }

    fn settle(&mut self) {
        let ir = self.ir;
        while let Some(value) = self.pending.pop() {
            if !self.values.insert(value.index) || value.block(ir).region(ir) != self.region {
                continue;
            }
            value.defining_op(ir).into_iter().for_each(|op| self.need_op(op));
            for (op, successor) in
                value.argument_of(ir).and_then(|block| self.predecessors.get(&block)).into_iter().flatten()
            {
                let Some(branch) = op.interface::<AnyBranchOpInterface>(ir) else { continue };
                let passed = self.passed.entry(*op).or_insert_with(|| branch.successor_operands(ir));
                self.pending.push(op.operand(ir, passed[*successor].start + value.position(ir)));
            }
        }
    }
}

fn erase_dead_values(ir: &mut Ir, region: Region) -> bool {
    if region.blocks(ir).skip(1).all(|block| block.argument_count(ir) == 0) {
        return false;
    }
    let (predecessors, (values, ops, pending, passed)) = (region.predecessors(ir), Default::default());
    let mut live = Liveness { ir, region, predecessors: &predecessors, values, ops, pending, passed };
    // Following the list of a large region misses the cache, so it is done once.
    let mut dead_ops = Vec::new();
    for op in region.ops(ir) {
        if op.is_removable(ir) { dead_ops.push(op) } else { live.need_op(op) }
    }
    live.settle();
    let Liveness { values, ops, .. } = live;
    dead_ops.retain(|op| !ops.contains(op.index));
    let (mut dead_arguments, mut edits) = (Vec::new(), EdgeEdits::default());
    for block in region.blocks(ir).skip(1).collect::<Vec<_>>() {
        let arguments = block.arguments(ir);
        if arguments.iter().all(|argument| values.contains(argument.index)) {
            continue;
        }
        for (op, successor) in predecessors.get(&block).into_iter().flatten() {
            let Some(branch) = op.interface::<AnyBranchOpInterface>(ir) else { continue };
            let mut is_live = arguments.iter().map(|argument| values.contains(argument.index));
            edits.passed(ir, branch, *successor).retain(|_| is_live.next() == Some(true));
        }
        dead_arguments.extend(arguments.into_iter().rev().filter(|argument| !values.contains(argument.index)));
    }
    edits.apply(ir);
    ir.erase_all(&dead_ops);
    dead_arguments.iter().for_each(|argument| ir.erase_argument(argument.block(ir), argument.position(ir)));
    !dead_ops.is_empty() || !dead_arguments.is_empty()
}
