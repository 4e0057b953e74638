//! Making ops, blocks and regions.

use super::body::{ARGUMENT, BlockData, OpData, ROOT};
use super::{Block, Change, Ir, Mapping, Op, Region, Value};
use crate::define::{Draft, OpDef, Scope};
use crate::schema::{Arity, Presence, Traits, Values};
use crate::{Attr, List, Loc, Name, Type};

/// Where new ops go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cursor {
    /// Just before an op.
    Before(Op),
    /// After a block's last op.
    End(Block),
}

impl Cursor {
    /// Just after an op.
    pub fn after(ir: &Ir, op: Op) -> Cursor {
        op.next(ir).map_or(Cursor::End(op.block(ir)), Cursor::Before)
    }

    /// Before a block's first op.
    pub fn start(ir: &Ir, block: Block) -> Cursor {
        block.first(ir).map_or(Cursor::End(block), Cursor::Before)
    }

    /// The block that it is in.
    #[inline]
    #[track_caller]
    pub fn block(self, ir: &Ir) -> Block {
        match self {
            Cursor::Before(op) => op.block(ir),
            Cursor::End(block) => block,
        }
    }

    #[inline]
    pub(super) fn next_index(self) -> u32 {
        if let Cursor::Before(op) = self { op.index } else { 0 }
    }
}

/// The parts of an op that is not made yet. Generated builders fill one in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpState {
    /// The kind of op.
    pub def: &'static OpDef,
    /// The operands of all groups, in order.
    pub operands: List<Value>,
    /// The types of the results. If there are none, [`Ir::insert`] infers them where it can.
    pub result_types: List<Type>,
    /// Those that are left out are made empty.
    pub regions: List<Region>,
    /// The blocks that it branches to.
    pub successors: List<Block>,
    pub(crate) slots: List<Option<Attr>>,
    pub(crate) extra: Vec<(Name, Attr)>,
    /// How many values each declared operand and result was given, if they were given one by one.
    pub(crate) operand_sizes: List<u32>,
    pub(crate) result_sizes: List<Option<u32>>,
}

impl OpState {
    /// An op of this kind, with nothing yet.
    #[inline]
    pub fn new(def: &'static OpDef) -> Self {
        OpState {
            def,
            operands: List::new(),
            result_types: List::new(),
            regions: List::new(),
            successors: List::new(),
            slots: smallvec::smallvec![None; def.schema.slots.len()],
            extra: Vec::new(),
            operand_sizes: List::new(),
            result_sizes: List::new(),
        }
    }

    /// The parts of an existing op, without its regions.
    pub fn like(ir: &Ir, op: Op) -> Self {
        let mut state = OpState::new(op.def(ir));
        (state.operands, state.result_types, state.successors) =
            (op.operands(ir), op.result_types(ir), op.successors(ir));
        state.slots.iter_mut().enumerate().for_each(|(index, slot)| *slot = op.stored_slot(ir, index));
        state.extra = op.extra_attrs(ir).to_vec();
        state
    }

    /// Sets the values of a declared operand.
    pub fn set_operands(&mut self, group: usize, values: &[Value]) {
        self.operand_sizes.resize(self.def.schema.operands.len(), 0);
        let start = self.operand_sizes[..group].iter().sum::<u32>() as usize;
        let old = std::mem::replace(&mut self.operand_sizes[group], values.len() as u32) as usize;
        self.operands.drain(start..start + old);
        self.operands.insert_from_slice(start, values);
    }

    /// Sets a variadic of variadics.
    pub fn set_nested_operands(&mut self, group: usize, lists: &[&[Value]]) {
        self.set_operands(group, &lists.concat());
        if let Arity::Nested(slot) = self.def.schema.operands[group].arity {
            let sizes: List<i64> = lists.iter().map(|list| list.len() as i64).collect();
            self.set_slot(slot.into(), Attr::dense_array(Type::I32, &sizes));
        }
    }

    /// Sets the types of a declared result.
    pub fn set_results(&mut self, group: usize, types: &[Type]) {
        self.result_sizes.resize(self.def.schema.results.len(), None);
        let start = self.result_sizes[..group].iter().flatten().sum::<u32>() as usize;
        let old = self.result_sizes[group].replace(types.len() as u32).unwrap_or(0) as usize;
        self.result_types.drain(start..start + old);
        self.result_types.insert_from_slice(start, types);
    }

    #[doc(hidden)]
    #[inline]
    pub fn set_slot(&mut self, index: usize, attr: Attr) {
        self.slots[index] = Some(attr);
    }

    /// Sets an attribute, declared or not.
    pub fn set_attr(&mut self, name: &str, attr: Attr) {
        match self.def.slot_named(name) {
            Some(index) => self.set_slot(index, attr),
            None => self.extra.push((name.into(), attr)),
        }
    }

    /// Takes an attribute away.
    pub fn unset_attr(&mut self, name: &str) {
        match self.def.slot_named(name) {
            Some(index) => self.slots[index] = None,
            None => self.extra.retain(|(known, _)| known.as_str() != name),
        }
    }

    /// An attribute by name, whether declared or not.
    pub fn attr(&self, name: &str) -> Option<Attr> {
        match self.def.slot_named(name) {
            Some(index) => self.slots[index].or_else(|| self.def.default(index)),
            None => self.extra.iter().rev().find(|(known, _)| known.as_str() == name).map(|(_, attr)| *attr),
        }
    }

    /// The values of a declared operand.
    pub fn operand_group(&self, group: usize) -> &[Value] {
        if let Some(size) = self.operand_sizes.get(group) {
            return &self.operands[self.operand_sizes[..group].iter().sum::<u32>() as usize..][..*size as usize];
        }
        let sizes = self.def.operand_sizes_slot().and_then(|slot| self.slots[slot]?.as_dense_array());
        let ranges = super::split_groups(self.def.schema.operands, self.operands.len(), sizes);
        ranges.map_or(&[], |ranges| &self.operands[ranges[group].clone()])
    }

    /// Fills in defaults and segment sizes.
    #[inline]
    pub(crate) fn fill_slots(&mut self) {
        let (def, schema) = (self.def, &self.def.schema);
        if let Some(slot) = def
            .operand_sizes_slot()
            .filter(|slot| !self.operand_sizes.is_empty() || self.operands.is_empty() && self.slots[*slot].is_none())
        {
            self.operand_sizes.resize(schema.operands.len(), 0);
            let sizes: List<i64> = self.operand_sizes.iter().map(|size| i64::from(*size)).collect();
            self.set_slot(slot, Attr::dense_array(Type::I32, &sizes));
        }
        if let Some(slot) = def
            .result_sizes_slot()
            .filter(|slot| !self.result_sizes.is_empty() || self.result_types.is_empty() && self.slots[*slot].is_none())
        {
            self.result_sizes.resize(schema.results.len(), None);
            let sizes: List<i64> = self.result_sizes.iter().map(|size| size.unwrap_or(0).into()).collect();
            self.set_slot(slot, Attr::dense_array(Type::I32, &sizes));
        }
        self.fill_defaults();
    }

    #[inline]
    pub(crate) fn fill_defaults(&mut self) {
        for (index, slot) in self.def.schema.slots.iter().enumerate() {
            if self.slots[index].is_none() && matches!(slot.presence, Presence::Default(_)) {
                self.slots[index] = self.def.default(index);
            }
        }
    }

    /// Infers the result types that were not given. If that fails, the verifier reports the results as missing.
    fn infer_results(&mut self, ir: &Ir) {
        if !self.result_types.is_empty() && self.result_sizes.is_empty() {
            return;
        }
        for (group, result) in self.def.schema.results.iter().enumerate() {
            if let (Some(term), None) = (&result.inferred, self.result_sizes.get(group).copied().flatten()) {
                let types = Scope::for_draft(ir, &Building(ir, self)).evaluate(term).types();
                self.set_results(group, &types);
            }
        }
        if let Some(infer) = self.def.hooks.infer_types.filter(|_| self.result_types.is_empty()) {
            self.result_types = infer(ir, self).unwrap_or_default();
        }
    }
}

struct Building<'a>(&'a Ir, &'a OpState);

impl Draft for Building<'_> {
    fn state(&self) -> &OpState {
        self.1
    }

    fn types(&self, values: Values) -> List<Type> {
        let Building(ir, state) = self;
        match values {
            Values::Operand(group) => crate::types_of(ir, state.operand_group(group.into())),
            Values::Result(group) => {
                let size = |group: usize| state.result_sizes.get(group).copied().flatten().unwrap_or(0) as usize;
                state.result_types[(0..group.into()).map(size).sum()..][..size(group.into())].into()
            }
            Values::AllOperands => crate::types_of(ir, &state.operands),
            Values::AllResults => state.result_types.clone(),
        }
    }
}

impl Ir {
    /// Where new ops go.
    #[inline]
    pub fn cursor(&self) -> Cursor {
        self.cursor
    }

    /// Says where new ops go. [`Ir::at`] does so for a while.
    #[inline]
    pub fn set_cursor(&mut self, cursor: Cursor) {
        self.cursor = cursor;
    }

    /// The location that new ops get.
    #[inline]
    pub fn loc(&self) -> Loc {
        self.loc
    }

    /// Sets the location of new ops.
    #[inline]
    pub fn set_loc(&mut self, loc: Loc) {
        self.loc = loc;
    }

    /// New ops go before `op`, with its location.
    #[inline]
    pub fn stand_at(&mut self, op: Op) {
        (self.cursor, self.loc) = (Cursor::Before(op), op.loc(self));
    }

    /// Builds at another place, and then returns to this one.
    pub fn at<T>(&mut self, cursor: Cursor, build: impl FnOnce(&mut Ir) -> T) -> T {
        let saved = (std::mem::replace(&mut self.cursor, cursor), self.loc);
        let built = build(self);
        (self.cursor, self.loc) = saved;
        built
    }

    /// Makes an op at the cursor. Result types that can be inferred, defaults and empty regions may be left out.
    #[track_caller]
    pub fn insert(&mut self, mut state: OpState) -> Op {
        state.infer_results(self);
        state.fill_slots();
        let fixed_regions = state.def.schema.regions.iter().filter(|group| !group.variadic).count();
        while state.regions.len() < fixed_regions {
            state.regions.push(self.new_region(state.def));
        }
        self.insert_exactly(&state)
    }

    /// Makes an op of just the given parts.
    #[track_caller]
    pub(crate) fn insert_exactly(&mut self, state: &OpState) -> Op {
        let (block, next, loc) = (self.cursor.block(self), self.cursor.next_index(), self.loc);
        let regions: List<Region> = state.regions.iter().map(|region| self.adopt(*region, state.def, block)).collect();
        let body = self.body_mut(block.body);
        let op = Op { body: block.body, index: body.ops.len() as u32 };
        body.ops.push(OpData {
            def: Some(state.def),
            loc,
            operands: body.uses.len() as u32,
            operand_count: state.operands.len() as u32,
            results: body.values.len() as u32,
            result_count: state.result_types.len() as u32,
            words: body.words.len() as u32,
            region_count: regions.len() as u32,
            successor_count: state.successors.len() as u32,
            extra: (!state.extra.is_empty()).then(|| Attr::dictionary(state.extra.iter().rev().copied())),
            ..OpData::default()
        });
        for operand in &state.operands {
            assert_eq!(operand.body, op.body, "an operand of '{}' is from another isolated op", state.def.schema.name);
            body.new_use(op.index, operand.index);
        }
        for (position, ty) in (0..).zip(&state.result_types) {
            body.new_value(*ty, op.index, position);
        }
        body.words.extend(state.slots.iter().map(|slot| slot.map_or(0, |attr| attr.0.get())));
        for region in &regions {
            body.words.extend([region.body.get(), region.index]);
        }
        for successor in &state.successors {
            assert_eq!(successor.body, op.body, "a successor is from another isolated op");
            body.words.push(successor.index);
            body.block_mut(successor.index).predecessors += 1;
        }
        body.link_op(op.index, block.index, next);
        for region in regions {
            self.body_mut(region.body).regions[region.index as usize].parent = Some(op);
        }
        self.record(Change::Created(op));
        op
    }

    /// An empty region, for an op of this kind that will be made at the cursor.
    pub fn new_region(&mut self, def: &OpDef) -> Region {
        if def.schema.traits.contains(Traits::ISOLATED_FROM_ABOVE) {
            return self.new_isolated_region();
        }
        let body = self.cursor.block(self).body;
        Region { body, index: self.body_mut(body).new_region() }
    }

    /// The region itself if it is stored where this op needs it, and otherwise a copy that is.
    #[track_caller]
    fn adopt(&mut self, region: Region, def: &OpDef, block: Block) -> Region {
        assert!(region.parent(self).is_none(), "the region is still in an op: see `Ir::take_region`");
        let isolated = def.schema.traits.contains(Traits::ISOLATED_FROM_ABOVE);
        if if isolated { region.index == ROOT } else { region.body == block.body } {
            return region;
        }
        let copy = self.new_region(def);
        self.clone_blocks(region, copy, None, &mut Mapping::default());
        self.clear_region(region);
        copy
    }

    /// Takes a region out of its op, for use in a new one, and leaves an empty region in its place.
    #[track_caller]
    pub fn take_region(&mut self, op: Op, index: usize) -> Region {
        let (region, def, word) = (op.region(self, index), op.def(self), op.region_words(self) + 2 * index);
        let empty = self.at(Cursor::Before(op), |ir| ir.new_region(def));
        self.body_mut(op.body).words[word..word + 2].copy_from_slice(&[empty.body.get(), empty.index]);
        self.body_mut(empty.body).regions[empty.index as usize].parent = Some(op);
        self.body_mut(region.body).regions[region.index as usize].parent = None;
        region
    }

    /// Adds a block at the end of a region.
    pub fn add_block(&mut self, region: Region, arguments: &[Type]) -> Block {
        let body = self.body_mut(region.body);
        let block = Block { body: region.body, index: body.blocks.len() as u32 };
        body.blocks.push(BlockData::default());
        body.link_block(block.index, region.index, 0);
        for ty in arguments {
            self.add_argument(block, *ty, self.loc);
        }
        block
    }

    /// Gives a block one more argument, after the others.
    pub fn add_argument(&mut self, block: Block, ty: Type, loc: Loc) -> Value {
        let body = self.body_mut(block.body);
        let position = body.block(block.index).arguments.len() as u32;
        let index = body.new_value(ty, block.index, ARGUMENT + position);
        body.block_mut(block.index).arguments.push((index, loc));
        Value { body: block.body, index }
    }

    /// A value that stands in for one that is not made yet.
    pub(crate) fn placeholder(&mut self, near: Block, ty: Type) -> Value {
        Value { body: near.body, index: self.body_mut(near.body).new_value(ty, 0, 0) }
    }

    pub(crate) fn shrink(&mut self, region: Region) {
        self.body_mut(region.body).shrink();
    }
}
