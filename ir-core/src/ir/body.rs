//! Flat vectors of ops, values, uses, blocks and regions. Index 0 of each means "none".

use std::num::NonZeroU32;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Op;
use crate::define::OpDef;
use crate::{Attr, Loc, Type};

#[derive(Clone, Copy, Default)]
pub(crate) struct OpData {
    /// Nothing once the op is erased.
    pub def: Option<&'static OpDef>,
    /// Grows along the block, with gaps.
    pub order: u64,
    pub loc: Loc,
    pub block: u32,
    pub prev: u32,
    pub next: u32,
    pub operands: u32,
    pub operand_count: u32,
    pub results: u32,
    pub result_count: u32,
    /// Where the op's words start: its slots, a body and an index per region, then its successors.
    pub words: u32,
    pub region_count: u32,
    pub successor_count: u32,
    /// A dictionary of the attributes that the op does not declare.
    pub extra: Option<Attr>,
}

#[derive(Clone, Copy)]
pub(crate) struct ValueData {
    pub ty: Type,
    /// An op, or a block; 0 for a value that is used before the text defines it.
    pub owner: u32,
    /// Which result it is, or `ARGUMENT` plus which argument.
    pub position: u32,
    pub first_use: u32,
}

pub(crate) const ARGUMENT: u32 = 1 << 31;

#[derive(Clone, Copy, Default)]
pub(crate) struct UseData {
    pub value: u32,
    pub owner: u32,
    pub prev: u32,
    pub next: u32,
}

#[derive(Clone, Default)]
pub(crate) struct BlockData {
    pub region: u32,
    pub prev: u32,
    pub next: u32,
    pub first: u32,
    pub last: u32,
    /// How many successors of ops it is.
    pub predecessors: u32,
    pub arguments: SmallVec<[(u32, Loc); 2]>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct RegionData {
    pub parent: Option<Op>,
    pub first: u32,
    pub last: u32,
}

pub(crate) struct Body {
    pub ops: Vec<OpData>,
    pub values: Vec<ValueData>,
    pub uses: Vec<UseData>,
    pub blocks: Vec<BlockData>,
    pub regions: Vec<RegionData>,
    pub words: Vec<u32>,
    /// The symbols in the root region, once somebody has looked one up.
    pub symbols: OnceLock<FxHashMap<&'static str, u32>>,
}

/// The region of the isolated op that the body belongs to.
pub(crate) const ROOT: u32 = 1;
const ORDER_GAP: u64 = 1 << 32;

impl Body {
    pub fn new() -> Self {
        Body {
            ops: vec![OpData::default()],
            values: vec![ValueData { ty: Type::NONE, owner: 0, position: 0, first_use: 0 }],
            uses: vec![UseData::default()],
            blocks: vec![BlockData::default()],
            regions: vec![RegionData::default()],
            words: Vec::new(),
            symbols: OnceLock::new(),
        }
    }

    /// Gives back spare capacity, once a body is read.
    pub fn shrink(&mut self) {
        self.ops.shrink_to_fit();
        self.values.shrink_to_fit();
        self.uses.shrink_to_fit();
        self.blocks.shrink_to_fit();
        self.words.shrink_to_fit();
    }

    #[inline]
    pub fn op(&self, index: u32) -> &OpData {
        &self.ops[index as usize]
    }

    #[inline]
    pub fn op_mut(&mut self, index: u32) -> &mut OpData {
        &mut self.ops[index as usize]
    }

    #[inline]
    pub fn block(&self, index: u32) -> &BlockData {
        &self.blocks[index as usize]
    }

    #[inline]
    pub fn block_mut(&mut self, index: u32) -> &mut BlockData {
        &mut self.blocks[index as usize]
    }

    #[inline]
    pub fn operands(&self, op: &OpData) -> &[UseData] {
        &self.uses[op.operands as usize..][..op.operand_count as usize]
    }

    #[inline]
    pub fn results(&self, op: &OpData) -> &[ValueData] {
        &self.values[op.results as usize..][..op.result_count as usize]
    }

    #[inline]
    pub fn slot(&self, op: &OpData, index: usize) -> Option<Attr> {
        NonZeroU32::new(self.words[op.words as usize + index]).map(Attr)
    }

    pub fn new_region(&mut self) -> u32 {
        self.regions.push(RegionData::default());
        self.regions.len() as u32 - 1
    }

    #[inline]
    pub fn new_value(&mut self, ty: Type, owner: u32, position: u32) -> u32 {
        self.values.push(ValueData { ty, owner, position, first_use: 0 });
        self.values.len() as u32 - 1
    }

    #[inline]
    pub fn new_use(&mut self, owner: u32, value: u32) {
        self.uses.push(UseData { owner, ..UseData::default() });
        self.link_use(self.uses.len() as u32 - 1, value);
    }

    /// Puts a use first in a value's list.
    #[inline]
    pub fn link_use(&mut self, index: u32, value: u32) {
        let next = std::mem::replace(&mut self.values[value as usize].first_use, index);
        self.uses[next as usize].prev = index;
        let data = &mut self.uses[index as usize];
        (data.value, data.prev, data.next) = (value, 0, next);
    }

    /// Takes a use out of its value's list, and gives that value.
    #[inline]
    pub fn unlink_use(&mut self, index: u32) -> u32 {
        let UseData { value, prev, next, .. } = self.uses[index as usize];
        if value != 0 {
            self.uses[next as usize].prev = prev;
            *(if prev == 0 {
                &mut self.values[value as usize].first_use
            } else {
                &mut self.uses[prev as usize].next
            }) = next;
            self.uses[index as usize].value = 0;
        }
        value
    }

    /// Puts an op into a block, before `next` or at the end.
    #[inline]
    pub fn link_op(&mut self, index: u32, block: u32, next: u32) {
        let prev = if next == 0 { self.block(block).last } else { self.op(next).prev };
        *(if prev == 0 { &mut self.block_mut(block).first } else { &mut self.op_mut(prev).next }) = index;
        *(if next == 0 { &mut self.block_mut(block).last } else { &mut self.op_mut(next).prev }) = index;
        let low = self.op(prev).order;
        let room = if next == 0 { 2 * ORDER_GAP } else { self.op(next).order - low };
        let data = self.op_mut(index);
        (data.block, data.prev, data.next, data.order) = (block, prev, next, low + room / 2);
        if room < 2 {
            self.spread_order(index, low);
        }
        if self.symbols.get().is_some() {
            self.note_symbol(index, true);
        }
    }

    /// Renumbers the shortest run from `first` that has room to spare, which costs a logarithm on average.
    #[cold]
    fn spread_order(&mut self, first: u32, low: u64) {
        let (mut count, mut end) = (2u64, self.op(first).next);
        while end != 0 && self.op(end).order - low <= count * count {
            (count, end) = (count + 1, self.op(end).next);
        }
        let gap = if end == 0 { ORDER_GAP } else { (self.op(end).order - low) / count };
        let mut index = first;
        for step in 1..count {
            self.op_mut(index).order = low + step * gap;
            index = self.op(index).next;
        }
    }

    #[inline]
    pub fn unlink_op(&mut self, index: u32) {
        if self.symbols.get().is_some() {
            self.note_symbol(index, false);
        }
        let OpData { block, prev, next, .. } = *self.op(index);
        *(if prev == 0 { &mut self.block_mut(block).first } else { &mut self.op_mut(prev).next }) = next;
        *(if next == 0 { &mut self.block_mut(block).last } else { &mut self.op_mut(next).prev }) = prev;
    }

    /// Puts a block into a region, before `next` or at the end.
    pub fn link_block(&mut self, index: u32, region: u32, next: u32) {
        let at = region as usize;
        let prev = if next == 0 { self.regions[at].last } else { self.block(next).prev };
        *(if prev == 0 { &mut self.regions[at].first } else { &mut self.block_mut(prev).next }) = index;
        *(if next == 0 { &mut self.regions[at].last } else { &mut self.block_mut(next).prev }) = index;
        let data = self.block_mut(index);
        (data.region, data.prev, data.next) = (region, prev, next);
        self.symbols.take();
    }

    pub fn unlink_block(&mut self, index: u32) {
        let BlockData { region, prev, next, .. } = *self.block(index);
        let at = region as usize;
        *(if prev == 0 { &mut self.regions[at].first } else { &mut self.block_mut(prev).next }) = next;
        *(if next == 0 { &mut self.regions[at].last } else { &mut self.block_mut(next).prev }) = prev;
        self.block_mut(index).region = 0;
        self.symbols.take();
    }
}

#[test]
fn records_stay_small() {
    assert_eq!((size_of::<OpData>(), size_of::<ValueData>(), size_of::<UseData>()), (64, 16, 16));
}
