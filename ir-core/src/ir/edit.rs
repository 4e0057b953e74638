//! Changing, moving and erasing.

use super::body::{ARGUMENT, Body, ROOT};
use super::{Block, Change, Cursor, Ir, Op, Region, Use, Value};
use crate::schema::Arity;
use crate::{Attr, List, Loc, Name, Type, UnrealizedConversionCastOp};

impl Op {
    /// Replaces one operand.
    #[track_caller]
    pub fn set_operand(self, ir: &mut Ir, index: usize, value: Value) {
        assert!(index < self.operand_count(ir), "the op has no operand {index}");
        assert_eq!(value.body, self.body, "the value is from another isolated op");
        let site = self.data(ir).operands + index as u32;
        let body = ir.body_mut(self.body);
        let old = body.unlink_use(site);
        body.link_use(site, value.index);
        ir.record(Change::LostUse(Value { index: old, ..value }));
        ir.record(Change::Changed(self));
    }

    /// Sets all operands. For an op with segment sizes, see [`Op::set_operand_group`].
    #[track_caller]
    pub fn set_operands(self, ir: &mut Ir, values: &[Value]) {
        ir.drop_operands(self);
        let body = ir.body_mut(self.body);
        let start = body.uses.len() as u32;
        for value in values {
            assert_eq!(value.body, self.body, "the value is from another isolated op");
            body.new_use(self.index, value.index);
        }
        let data = body.op_mut(self.index);
        (data.operands, data.operand_count) = (start, values.len() as u32);
        ir.record(Change::Changed(self));
    }

    /// Sets a declared operand's values, and keeps the segment sizes right.
    #[track_caller]
    pub fn set_operand_group(self, ir: &mut Ir, group: usize, values: &[Value]) {
        let mut all = self.operands(ir).into_vec();
        all.splice(self.operand_range(ir, group), values.iter().copied());
        if let Some(slot) = self.def(ir).operand_sizes_slot() {
            let mut sizes = self.slot(ir, slot).and_then(Attr::as_dense_array).unwrap_or(&[]).to_vec();
            sizes[group] = values.len() as i64;
            self.set_slot(ir, slot, Some(Attr::dense_array(Type::I32, &sizes)));
        }
        self.set_operands(ir, &all);
    }

    /// Replaces the lists of a variadic of variadics.
    #[track_caller]
    pub fn set_nested_operands(self, ir: &mut Ir, group: usize, lists: &[List<Value>]) {
        let Arity::Nested(slot) = self.def(ir).schema.operands[group].arity else {
            panic!("operand {group} of '{}' is not a variadic of variadics", self.name(ir));
        };
        let sizes: Vec<i64> = lists.iter().map(|list| list.len() as i64).collect();
        self.set_slot(ir, slot.into(), Some(Attr::dense_array(Type::I32, &sizes)));
        self.set_operand_group(ir, group, &lists.iter().flatten().copied().collect::<Vec<_>>());
    }

    /// Replaces one of the blocks that it branches to.
    #[track_caller]
    pub fn set_successor(self, ir: &mut Ir, index: usize, block: Block) {
        assert_eq!(self.successor(ir, index).body, block.body, "the block is from another isolated op");
        let word = self.successor_words(ir) + index;
        let body = ir.body_mut(self.body);
        let old = std::mem::replace(&mut body.words[word], block.index);
        body.block_mut(old).predecessors -= 1;
        body.block_mut(block.index).predecessors += 1;
        ir.record(Change::Changed(self));
    }

    /// Sets or removes a declared attribute, by its place in the declaration.
    #[track_caller]
    pub fn set_slot(self, ir: &mut Ir, index: usize, attr: Option<Attr>) {
        let renames = self.def(ir).schema.slots[index].name == "sym_name";
        let word = self.data(ir).words as usize + index;
        let write = |body: &mut Body| body.words[word] = attr.map_or(0, |attr| attr.0.get());
        ir.body_mut(self.body).change_attribute(self.index, renames, write);
        ir.record(Change::Changed(self));
    }

    /// Sets or removes an attribute, declared or not.
    #[track_caller]
    pub fn set_attr(self, ir: &mut Ir, name: &str, attr: Option<Attr>) {
        if let Some(index) = self.def(ir).slot_named(name) {
            return self.set_slot(ir, index, attr);
        }
        let name = Name::new(name);
        let mut entries: Vec<_> = self.extra_attrs(ir).iter().copied().filter(|(known, _)| *known != name).collect();
        entries.extend(attr.map(|attr| (name, attr)));
        let extra = (!entries.is_empty()).then(|| Attr::dictionary(entries));
        let write = |body: &mut Body| body.op_mut(self.index).extra = extra;
        ir.body_mut(self.body).change_attribute(self.index, name.as_str() == "sym_name", write);
        ir.record(Change::Changed(self));
    }

    /// Gives it another location.
    pub fn set_loc(self, ir: &mut Ir, loc: Loc) {
        ir.body_mut(self.body).op_mut(self.index).loc = loc;
    }
}

impl Value {
    /// Changes its type in place. Nothing checks that its op and its users agree.
    pub fn set_type(self, ir: &mut Ir, ty: Type) {
        ir.body_mut(self.body).values[self.index as usize].ty = ty;
        if let Some(op) = self.defining_op(ir) {
            ir.record(Change::Changed(op));
        }
    }

    /// Sets the location of a block's argument.
    pub(crate) fn set_loc(self, ir: &mut Ir, loc: Loc) {
        if let Some(block) = self.argument_of(ir) {
            let position = self.position(ir);
            ir.body_mut(self.body).block_mut(block.index).arguments[position].1 = loc;
        }
    }
}

impl Ir {
    /// Makes every use of `old` use `new`.
    #[track_caller]
    pub fn replace_uses(&mut self, old: Value, new: Value) {
        assert_eq!(old.body, new.body, "the values are from different isolated ops");
        while old != new && old.is_used(self) {
            let site = old.data(self).first_use;
            let body = self.body_mut(old.body);
            body.unlink_use(site);
            body.link_use(site, new.index);
            let user = Op { body: old.body, index: body.uses[site as usize].owner };
            self.record(Change::Changed(user));
        }
        self.record(Change::LostUse(old));
    }

    /// Makes the uses of `old` that `chosen` accepts use `new`.
    pub fn replace_uses_if(&mut self, old: Value, new: Value, mut chosen: impl FnMut(&Ir, Use) -> bool) {
        for site in old.uses(self).filter(|site| chosen(self, *site)).collect::<List<_>>() {
            site.op.set_operand(self, site.index, new);
        }
    }

    /// Puts `values` in place of the op's results, and erases it.
    #[track_caller]
    pub fn replace(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        assert_eq!(op.result_count(self), values.len(), "'{}' needs one value for each result", op.name(self));
        for (result, value) in op.iter_results(self).zip(values) {
            let value = if value.defining_op(self) == Some(op) { self.stand_in(op, *value) } else { *value };
            self.replace_uses(result, value);
        }
        self.erase(op);
    }

    /// In a graph region or an unreachable block, a cycle of ops may come down to one that gives its own operand. A cast
    /// then keeps the cycle.
    #[cold]
    fn stand_in(&mut self, op: Op, own: Value) -> Value {
        self.at(Cursor::Before(op), |ir| UnrealizedConversionCastOp::create(ir, &[own.ty(ir)], &[own]).result(ir, 0))
    }

    /// Erases an op, whose results must be unused, with all that is inside it.
    #[track_caller]
    pub fn erase(&mut self, op: impl Into<Op>) {
        let op = op.into();
        self.drop_operands(op);
        assert!(op.region_count(self) > 0 || !op.is_used(self), "'{}' is erased while in use", op.name(self));
        if self.cursor == Cursor::Before(op) {
            self.cursor = Cursor::after(self, op);
        }
        if op.region_count(self) > 0 {
            self.bury(op.regions(self).into_vec());
            assert!(!op.is_used(self), "'{}' is erased while in use", op.name(self));
        }
        self.body_mut(op.body).unlink_op(op.index);
        self.leave_tombstone(op);
    }

    #[inline]
    fn leave_tombstone(&mut self, op: Op) {
        let successors = op.successors(self);
        let body = self.body_mut(op.body);
        successors.iter().for_each(|block| body.block_mut(block.index).predecessors -= 1);
        body.op_mut(op.index).def = None;
    }

    /// Erases ops that only each other may use.
    pub fn erase_all(&mut self, ops: &[Op]) {
        for op in ops {
            self.drop_operands(*op);
            op.regions(self).into_iter().for_each(|region| self.clear_region(region));
        }
        ops.iter().for_each(|op| self.erase(*op));
    }

    #[inline]
    fn drop_operands(&mut self, op: Op) {
        let data = op.data(self);
        for site in data.operands..data.operands + data.operand_count {
            let index = self.body_mut(op.body).unlink_use(site);
            self.record(Change::LostUse(Value { body: op.body, index }));
        }
    }

    /// Erases the regions' contents, and frees the bodies of isolated ones.
    fn bury(&mut self, mut regions: Vec<Region>) {
        while let Some(region) = regions.pop() {
            let mut inner = Vec::new();
            while let Some(block) = region.entry(self) {
                self.bury_block(block, if region.index == ROOT { &mut inner } else { &mut regions });
            }
            if region.index == ROOT {
                crate::with_stack(|| self.bury(inner));
                self.bodies[region.body.get() as usize] = None;
            }
        }
    }

    fn bury_block(&mut self, block: Block, inner: &mut Vec<Region>) {
        let mut next = block.first(self);
        while let Some(op) = next {
            next = op.next(self);
            inner.extend(op.regions(self));
            self.drop_operands(op);
            self.leave_tombstone(op);
        }
        let body = self.body_mut(block.body);
        body.unlink_block(block.index);
        let data = body.block_mut(block.index);
        (data.first, data.last) = (0, 0);
    }

    /// Erases a block and its ops. Nothing that stays may branch to it or use its values.
    pub fn erase_block(&mut self, block: Block) {
        let mut inner = Vec::new();
        self.bury_block(block, &mut inner);
        self.bury(inner);
    }

    /// Erases every block of a region.
    pub fn clear_region(&mut self, region: Region) {
        while let Some(block) = region.entry(self) {
            self.erase_block(block);
        }
    }

    /// Removes an unused argument.
    #[track_caller]
    pub fn erase_argument(&mut self, block: Block, position: usize) {
        assert!(!block.argument(self, position).is_used(self), "the argument is erased while in use");
        let body = self.body_mut(block.body);
        let arguments = &mut body.blocks[block.index as usize].arguments;
        arguments.remove(position);
        for (position, (index, _)) in arguments.iter().enumerate().skip(position) {
            body.values[*index as usize].position = ARGUMENT + position as u32;
        }
    }

    /// Moves an op within its isolated op.
    #[track_caller]
    pub fn move_op(&mut self, op: impl Into<Op>, to: Cursor) {
        let (op, block) = (op.into(), to.block(self));
        assert_eq!(op.body, block.body, "an op cannot move to another isolated op: clone it");
        if to != Cursor::Before(op) {
            let body = self.body_mut(op.body);
            body.unlink_op(op.index);
            body.link_op(op.index, block.index, to.next_index());
            self.record(Change::Changed(op));
        }
    }

    /// Moves a block's ops to another place, with `values` for its arguments, and erases the block.
    #[track_caller]
    pub fn inline_block(&mut self, block: Block, to: Cursor, values: &[Value]) {
        assert_eq!(block.argument_count(self), values.len(), "the block needs one value for each argument");
        for (argument, value) in block.arguments(self).into_iter().zip(values) {
            self.replace_uses(argument, *value);
        }
        while let Some(op) = block.first(self) {
            self.move_op(op, to);
        }
        self.erase_block(block);
    }

    /// Moves `op` and what follows it to a new block after its own.
    pub fn split_block(&mut self, op: Op) -> Block {
        let block = op.block(self);
        let tail = self.add_block(block.region(self), &[]);
        self.move_block(tail, block.region(self), block.next(self).filter(|next| *next != tail));
        let mut next = Some(op);
        while let Some(op) = next {
            next = op.next(self);
            let body = self.body_mut(op.body);
            body.unlink_op(op.index);
            body.link_op(op.index, tail.index, 0);
        }
        tail
    }

    /// Moves a block within its isolated op: before another, or to the end of the region.
    #[track_caller]
    pub fn move_block(&mut self, block: Block, region: Region, before: Option<Block>) {
        assert_eq!(block.body, region.body, "a block cannot move to another isolated op: clone it");
        if before != Some(block) {
            let body = self.body_mut(block.body);
            body.unlink_block(block.index);
            body.link_block(block.index, region.index, before.map_or(0, |next| next.index));
        }
    }

    /// Moves every block of a region: before another block, or to the end of `to`.
    pub fn move_blocks(&mut self, from: Region, to: Region, before: Option<Block>) {
        for block in from.blocks(self).collect::<List<_>>() {
            self.move_block(block, to, before);
        }
    }
}
