//! Reading blocks and regions.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::body::{BlockData, RegionData};
use super::{Ir, Op, Value};
use crate::schema::Traits;
use crate::{List, Type};

/// A list of ops, with arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    pub(crate) body: NonZeroU32,
    pub(crate) index: u32,
}

/// A list of blocks, inside an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    pub(crate) body: NonZeroU32,
    pub(crate) index: u32,
}

impl Block {
    #[inline]
    #[track_caller]
    pub(super) fn data(self, ir: &Ir) -> &BlockData {
        ir.body(self.body).block(self.index)
    }

    #[inline]
    fn op(self, index: u32) -> Option<Op> {
        (index != 0).then_some(Op { body: self.body, index })
    }

    /// Its first op.
    #[inline]
    pub fn first(self, ir: &Ir) -> Option<Op> {
        self.op(self.data(ir).first)
    }

    /// Its last op, whether or not that is a terminator.
    #[inline]
    pub fn last(self, ir: &Ir) -> Option<Op> {
        self.op(self.data(ir).last)
    }

    /// The last op, if it is a terminator.
    pub fn terminator(self, ir: &Ir) -> Option<Op> {
        self.last(ir).filter(|op| op.has(ir, Traits::TERMINATOR))
    }

    /// Its ops in order, without those inside them.
    #[inline]
    pub fn ops(self, ir: &Ir) -> impl Iterator<Item = Op> {
        let body = ir.body(self.body);
        std::iter::successors(self.first(ir), move |op| self.op(body.op(op.index).next))
    }

    /// How many arguments it has.
    pub fn argument_count(self, ir: &Ir) -> usize {
        self.data(ir).arguments.len()
    }

    /// One argument. It panics if there is no such one.
    #[track_caller]
    pub fn argument(self, ir: &Ir, index: usize) -> Value {
        Value { body: self.body, index: self.data(ir).arguments[index].0 }
    }

    /// Its arguments.
    pub fn arguments(self, ir: &Ir) -> List<Value> {
        self.data(ir).arguments.iter().map(|(index, _)| Value { body: self.body, index: *index }).collect()
    }

    /// The types of its arguments.
    pub fn argument_types(self, ir: &Ir) -> List<Type> {
        super::value::types_of(ir, &self.arguments(ir))
    }

    /// The region that it is in.
    #[inline]
    pub fn region(self, ir: &Ir) -> Region {
        Region { body: self.body, index: self.data(ir).region }
    }

    /// The op whose region that is, unless the region has none yet.
    #[inline]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        self.region(ir).parent(ir)
    }

    /// How many branches lead here, with each successor of an op counted by itself.
    pub fn predecessor_count(self, ir: &Ir) -> usize {
        self.data(ir).predecessors as usize
    }

    /// Whether it is the first of its region.
    pub fn is_entry(self, ir: &Ir) -> bool {
        self.data(ir).prev == 0
    }

    /// Whether it is gone. Any other method would then panic.
    pub fn is_erased(self, ir: &Ir) -> bool {
        ir.find_body(self.body).is_none_or(|body| body.block(self.index).region == 0)
    }

    /// The block after it in its region.
    #[inline]
    pub fn next(self, ir: &Ir) -> Option<Block> {
        Some(Block { index: self.data(ir).next, ..self }).filter(|next| next.index != 0)
    }

    /// The blocks that its last op may branch to.
    pub fn successors(self, ir: &Ir) -> List<Block> {
        self.last(ir).map(|op| op.successors(ir)).unwrap_or_default()
    }
}

impl Region {
    #[inline]
    #[track_caller]
    fn data(self, ir: &Ir) -> &RegionData {
        &ir.body(self.body).regions[self.index as usize]
    }

    /// Its first block.
    #[inline]
    pub fn entry(self, ir: &Ir) -> Option<Block> {
        Some(Block { body: self.body, index: self.data(ir).first }).filter(|block| block.index != 0)
    }

    /// Whether it has no block.
    pub fn is_empty(self, ir: &Ir) -> bool {
        self.entry(ir).is_none()
    }

    /// Whether it has exactly one block.
    #[inline]
    pub fn has_one_block(self, ir: &Ir) -> bool {
        let data = self.data(ir);
        data.first != 0 && data.first == data.last
    }

    /// Its blocks, in order.
    #[inline]
    pub fn blocks(self, ir: &Ir) -> impl Iterator<Item = Block> {
        std::iter::successors(self.entry(ir), |block| block.next(ir))
    }

    /// The ops of each block in turn.
    pub fn ops(self, ir: &Ir) -> impl Iterator<Item = Op> {
        self.blocks(ir).flat_map(|block| block.ops(ir))
    }

    /// The arguments of the entry block.
    pub fn arguments(self, ir: &Ir) -> List<Value> {
        self.entry(ir).map(|block| block.arguments(ir)).unwrap_or_default()
    }

    /// The op that has it, if one does yet.
    #[inline]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        self.data(ir).parent
    }

    /// Whether its ops may use values that come later.
    pub(crate) fn is_graph(self, ir: &Ir) -> bool {
        let traits = self.parent(ir).map_or(Traits::GRAPH_REGIONS, |parent| parent.def(ir).schema.traits);
        traits.intersects(Traits::GRAPH_REGIONS | Traits::MAYBE_GRAPH_REGIONS | Traits::UNREGISTERED)
            && self.has_one_block(ir)
    }

    /// For each block that is branched to, each branch and the number of its successor.
    pub fn predecessors(self, ir: &Ir) -> FxHashMap<Block, List<(Op, usize)>> {
        let mut edges = FxHashMap::<_, List<_>>::default();
        for branch in self.blocks(ir).filter_map(|block| block.last(ir)) {
            for (index, target) in branch.successors(ir).into_iter().enumerate() {
                edges.entry(target).or_default().push((branch, index));
            }
        }
        edges
    }

    /// The blocks that the entry reaches, each before those that only it leads to.
    pub fn reverse_post_order(self, ir: &Ir) -> Vec<Block> {
        let Some(entry) = self.entry(ir) else { return Vec::new() };
        let (mut order, mut seen) = (Vec::new(), rustc_hash::FxHashSet::from_iter([entry]));
        let mut stack = vec![(entry, entry.successors(ir))];
        while let Some((block, successors)) = stack.last_mut() {
            match successors.pop() {
                Some(next) if seen.insert(next) => stack.push((next, next.successors(ir))),
                Some(_) => {}
                None => {
                    order.push(*block);
                    stack.pop();
                }
            }
        }
        order.reverse();
        order
    }
}
