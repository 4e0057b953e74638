//! Which blocks and values dominate which.

use rustc_hash::FxHashMap;

use super::{Block, Ir, Op, Region, Value};

/// A region's dominator tree. A block that the entry does not reach is not in it.
struct Tree {
    /// Each block's place in pre-order, and the place after its last descendant.
    spans: FxHashMap<Block, (u32, u32)>,
    /// The blocks in pre-order, each with its depth.
    order: Vec<(Block, u32)>,
}

impl Tree {
    /// The iterative algorithm of Cooper, Harvey and Kennedy.
    fn new(ir: &Ir, region: Region) -> Tree {
        let blocks = region.reverse_post_order(ir);
        let numbers: FxHashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
        let mut predecessors = vec![crate::List::<usize>::new(); blocks.len()];
        for (number, block) in blocks.iter().enumerate() {
            block.successors(ir).iter().for_each(|next| predecessors[numbers[next]].push(number));
        }
        let mut parents = vec![usize::MAX; blocks.len()];
        parents[0] = 0;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for number in 1..blocks.len() {
                let meet = |mut a: usize, mut b: usize| {
                    while a != b {
                        if a > b { a = parents[a] } else { b = parents[b] }
                    }
                    a
                };
                // Latest first: the common ancestor then only moves up.
                let known = predecessors[number].iter().rev().copied().filter(|from| parents[*from] != usize::MAX);
                let parent = known.reduce(meet).unwrap_or(0);
                changed |= std::mem::replace(&mut parents[number], parent) != parent;
            }
        }
        let mut sizes = vec![1; blocks.len()];
        (1..blocks.len()).rev().for_each(|number| sizes[parents[number]] += sizes[number]);
        let (mut starts, mut free) = (vec![0u32; blocks.len()], vec![1u32; blocks.len()]);
        let mut order = vec![(blocks[0], 0); blocks.len()];
        for number in 1..blocks.len() {
            let parent = parents[number];
            starts[number] = free[parent];
            (free[parent], free[number]) = (free[parent] + sizes[number], starts[number] + 1);
            order[starts[number] as usize] = (blocks[number], order[starts[parent] as usize].1 + 1);
        }
        let spans = blocks.iter().zip(starts).zip(sizes).map(|((block, start), size)| (*block, (start, start + size)));
        Tree { spans: spans.collect(), order }
    }
}

/// Dominance, worked out for each region when it is first asked about. It holds until a branch or block changes.
#[derive(Default)]
pub struct Dominance {
    trees: FxHashMap<Region, Tree>,
}

impl Dominance {
    fn tree(&mut self, ir: &Ir, region: Region) -> &Tree {
        self.trees.entry(region).or_insert_with(|| Tree::new(ir, region))
    }

    /// The reachable blocks of a region, each before those it dominates, with its depth in the dominator tree.
    pub fn tree_order(&mut self, ir: &Ir, region: Region) -> Vec<(Block, u32)> {
        match region.entry(ir) {
            None => Vec::new(),
            Some(entry) if region.has_one_block(ir) => vec![(entry, 0)],
            Some(_) => self.tree(ir, region).order.clone(),
        }
    }

    /// Whether branches lead to the block from its region's entry.
    pub fn is_reachable(&mut self, ir: &Ir, block: Block) -> bool {
        block.is_entry(ir) || self.tree(ir, block.region(ir)).spans.contains_key(&block)
    }

    /// For blocks of one region. Every block dominates one that cannot be reached.
    pub fn block_dominates(&mut self, ir: &Ir, above: Block, below: Block) -> bool {
        if above == below || above.is_entry(ir) {
            return true;
        }
        let spans = &self.tree(ir, above.region(ir)).spans;
        let Some((place, _)) = spans.get(&below) else { return true };
        spans.get(&above).is_some_and(|(start, end)| (start..end).contains(&place))
    }

    /// Whether `user` may use the value.
    #[inline]
    pub fn value_dominates(&mut self, ir: &Ir, value: Value, mut user: Op) -> bool {
        let home = value.block(ir);
        let region = home.region(ir);
        while user.parent_region(ir) != region {
            let Some(parent) = user.parent(ir) else { return false };
            user = parent;
        }
        if user.block(ir) != home {
            return self.block_dominates(ir, home, user.block(ir));
        }
        value.defining_op(ir).is_none_or(|op| op.is_before(ir, user) || region.is_graph(ir))
    }
}
