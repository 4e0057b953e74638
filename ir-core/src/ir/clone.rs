//! Copying ops and regions, also from one isolated op to another.

use rustc_hash::FxHashMap;

use super::{Block, Cursor, Ir, Op, OpState, Region, Value};
use crate::{List, Loc, with_stack};

/// What stands for each value and block in a copy. Anything that is not mapped stands for itself.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
    /// The call that the copies are inlined at.
    pub(crate) caller: Option<Loc>,
}

impl Mapping {
    /// Makes `new` stand for `old`.
    pub fn set(&mut self, old: Value, new: Value) {
        self.values.insert(old, new);
    }

    /// What stands for a value, or else the value itself.
    pub fn get(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    fn loc(&self, loc: Loc) -> Loc {
        self.caller.map_or(loc, |caller| Loc::call_site(loc, caller))
    }
}

/// Operands whose values were not yet copied when their op was: the copy, the operand's number and the original.
type Pending = Vec<(Op, usize, Value)>;

impl Ir {
    /// Copies an op to the cursor, and maps its results.
    pub fn clone_op(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        let mut pending = Pending::new();
        let copy = self.at(self.cursor, |ir| ir.copy_op(op, mapping, &mut pending));
        self.connect(pending, mapping);
        copy
    }

    /// Copies a region's blocks: before another block, or to the end of `to`. Arguments that are mapped already are
    /// left out. It gives the new blocks.
    pub fn clone_blocks(
        &mut self,
        from: Region,
        to: Region,
        before: Option<Block>,
        mapping: &mut Mapping,
    ) -> List<Block> {
        let mut pending = Pending::new();
        let blocks = self.at(self.cursor, |ir| ir.copy_blocks(from, to, before, mapping, &mut pending, true));
        self.connect(pending, mapping);
        blocks
    }

    fn connect(&mut self, pending: Pending, mapping: &Mapping) {
        for (op, index, original) in pending {
            op.set_operand(self, index, mapping.get(original));
        }
    }

    fn copy_op(&mut self, op: Op, mapping: &mut Mapping, pending: &mut Pending) -> Op {
        let (mut state, block) = (OpState::like(self, op), self.cursor.block(self));
        let mut unmapped = List::<(usize, Value)>::new();
        for (index, operand) in state.operands.iter_mut().enumerate() {
            *operand = mapping.values.get(operand).copied().unwrap_or_else(|| {
                unmapped.push((index, *operand));
                if operand.body == block.body { *operand } else { self.placeholder(block, operand.ty(self)) }
            });
        }
        for successor in &mut state.successors {
            *successor = mapping.blocks.get(successor).copied().unwrap_or(*successor);
        }
        state.regions = (0..op.region_count(self)).map(|_| self.new_region(state.def)).collect();
        self.loc = mapping.loc(op.loc(self));
        let copy = self.insert_exactly(&state);
        pending.extend(unmapped.into_iter().map(|(index, original)| (copy, index, original)));
        mapping.values.extend(op.iter_results(self).zip(copy.iter_results(self)));
        let cursor = self.cursor;
        for (from, to) in op.regions(self).into_iter().zip(state.regions) {
            with_stack(|| self.copy_blocks(from, to, None, mapping, pending, false));
        }
        self.cursor = cursor;
        copy
    }

    fn copy_blocks(
        &mut self,
        from: Region,
        to: Region,
        before: Option<Block>,
        mapping: &mut Mapping,
        pending: &mut Pending,
        keep_mapped: bool,
    ) -> List<Block> {
        let originals: List<Block> = from.blocks(self).collect();
        let mut copies = List::new();
        for original in &originals {
            let copy = self.add_block(to, &[]);
            self.move_block(copy, to, before);
            mapping.blocks.insert(*original, copy);
            for argument in original.arguments(self) {
                if !(keep_mapped && mapping.values.contains_key(&argument)) {
                    mapping.set(argument, self.add_argument(copy, argument.ty(self), mapping.loc(argument.loc(self))));
                }
            }
            copies.push(copy);
        }
        for (original, copy) in originals.iter().zip(&copies) {
            self.cursor = Cursor::End(*copy);
            for op in original.ops(self).collect::<Vec<_>>() {
                self.copy_op(op, mapping, pending);
            }
        }
        copies
    }
}
