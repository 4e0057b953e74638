//! Where the values of a variable meet in a region. Each question costs what its answer does, not what the region does.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::{Block, Dominance, Ir, List, Op, Region};

/// A block. Its number is its place in the dominator tree's pre-order.
pub(super) struct Node {
    pub block: Block,
    /// Each branch to it: the number of its block, the op, and the number of its successor.
    pub edges: List<(usize, Op, usize)>,
    /// The number after the last block that it dominates.
    end: usize,
    frontier: List<usize>,
}

/// A region's edges, which promotion does not change.
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    pub numbers: FxHashMap<Block, usize>,
}

impl Graph {
    /// Nothing if the region has unreachable blocks, or no order.
    pub fn new(ir: &Ir, region: Region) -> Option<Graph> {
        let order = Dominance::default().tree_order(ir, region);
        (order.len() == region.blocks(ir).count() && !region.is_graph(ir)).then_some(())?;
        let numbers: FxHashMap<Block, usize> = order.iter().map(|(block, _)| *block).zip(0..).collect();
        let (mut nodes, mut parents, mut path) = (Vec::<Node>::new(), Vec::new(), Vec::<usize>::new());
        let mut predecessors = region.predecessors(ir);
        for (number, &(block, depth)) in order.iter().enumerate() {
            path.drain(depth as usize..).for_each(|done| nodes[done].end = number);
            parents.push(path.last().copied());
            path.push(number);
            let edges = predecessors.remove(&block).into_iter().flatten();
            let edges = edges.map(|(branch, index)| (numbers[&branch.block(ir)], branch, index)).collect();
            nodes.push(Node { block, edges, end: order.len(), frontier: List::new() });
        }
        for join in 0..nodes.len() {
            for (from, ..) in nodes[join].edges.clone() {
                for above in std::iter::successors(Some(from), |block| parents[*block]) {
                    if Some(above) == parents[join] || nodes[above].frontier.last() == Some(&join) {
                        break;
                    }
                    nodes[above].frontier.push(join);
                }
            }
        }
        Some(Graph { nodes, numbers })
    }

    /// The blocks below `home` that more than one of the values from `writers` may reach.
    pub fn joins(&self, home: usize, writers: &BTreeSet<usize>) -> BTreeSet<usize> {
        let (mut joins, mut pending) = (BTreeSet::new(), Vec::from_iter(writers.iter().copied()));
        while let Some(block) = pending.pop() {
            let below =
                self.nodes[block].frontier.iter().filter(|join| (home + 1..self.nodes[home].end).contains(join));
            pending.extend(below.filter(|join| joins.insert(**join) && !writers.contains(join)));
        }
        joins
    }
}

/// Finds the nearest of some blocks that dominates another.
pub(super) struct Nearest {
    /// Each number at which the answer changes, and the answer from there on.
    changes: Vec<(usize, usize)>,
    /// The answer for each of the blocks themselves, if it does not count itself.
    above: FxHashMap<usize, usize>,
}

impl Nearest {
    /// The blocks are in order, and the first dominates all that will be asked about.
    pub fn new(graph: &Graph, blocks: impl Iterator<Item = usize>) -> Nearest {
        let (mut changes, mut above, mut path) = (Vec::new(), FxHashMap::default(), Vec::<usize>::new());
        for block in blocks.chain([usize::MAX]) {
            while let Some(done) = path.pop_if(|last| graph.nodes[*last].end <= block) {
                changes.extend(path.last().map(|outer| (graph.nodes[done].end, *outer)));
            }
            above.extend(path.last().map(|outer| (block, *outer)));
            changes.push((block, block));
            path.push(block);
        }
        Nearest { changes, above }
    }

    pub fn at_or_above(&self, block: usize) -> usize {
        self.changes[self.changes.partition_point(|(from, _)| *from <= block) - 1].1
    }

    pub fn above(&self, block: usize) -> usize {
        self.above.get(&block).copied().unwrap_or_else(|| self.at_or_above(block))
    }
}
