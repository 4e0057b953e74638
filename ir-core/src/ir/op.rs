//! Reading an op.

use std::fmt::Display;
use std::num::NonZeroU32;

use super::body::{Body, OpData};
use super::{Block, Ir, Region, Value};
use crate::define::{Interface, OpDef, OpType};
use crate::schema::Traits;
use crate::{Attr, Error, List, Loc, Name, Type};

/// An operation of any kind. [`Op::cast`] gives its generated struct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Op {
    pub(crate) body: NonZeroU32,
    pub(crate) index: u32,
}

impl Op {
    #[inline]
    #[track_caller]
    pub(crate) fn open(self, ir: &Ir) -> (&Body, &OpData) {
        let body = ir.body(self.body);
        let data = body.op(self.index);
        assert!(data.def.is_some(), "the op is erased");
        (body, data)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn data(self, ir: &Ir) -> &OpData {
        self.open(ir).1
    }

    #[inline]
    pub(super) fn sibling(self, index: u32) -> Option<Op> {
        (index != 0).then_some(Op { body: self.body, index })
    }

    /// Whether it is gone. Any other method would then panic.
    #[inline]
    pub fn is_erased(self, ir: &Ir) -> bool {
        ir.find_body(self.body).is_none_or(|body| body.op(self.index).def.is_none())
    }

    /// The definition of its kind.
    #[inline]
    #[track_caller]
    pub fn def(self, ir: &Ir) -> &'static OpDef {
        ir.body(self.body).op(self.index).def.expect("the op is erased")
    }

    /// Its name, as in `arith.addi`.
    #[inline]
    pub fn name(self, ir: &Ir) -> &'static str {
        self.def(ir).schema.name
    }

    /// Whether the op has all of `traits`.
    #[inline]
    pub fn has(self, ir: &Ir, traits: Traits) -> bool {
        self.def(ir).schema.traits.contains(traits)
    }

    /// Whether it is a `T`.
    #[inline]
    pub fn is<T: OpType>(self, ir: &Ir) -> bool {
        self.def(ir) == T::def()
    }

    /// The op as a `T`, if it is one.
    #[inline]
    pub fn cast<T: OpType>(self, ir: &Ir) -> Option<T> {
        self.is::<T>(ir).then(|| T::wrap(self))
    }

    /// Its handle for an interface, if it implements that.
    pub fn interface<I: Interface<Subject = Op>>(self, ir: &Ir) -> Option<I> {
        self.def(ir).implementations().find(self)
    }

    /// Where it came from.
    #[inline]
    pub fn loc(self, ir: &Ir) -> Loc {
        self.data(ir).loc
    }

    /// An error at the op, whose message starts with its name.
    #[cold]
    pub fn error(self, ir: &Ir, message: impl Display) -> Error {
        Error::new(self.loc(ir), format!("'{}' op {message}", self.name(ir)))
    }

    /// How many operands it has, in all groups.
    #[inline]
    pub fn operand_count(self, ir: &Ir) -> usize {
        self.data(ir).operand_count as usize
    }

    /// One operand, counted over all groups. It panics if there is no such one.
    #[inline]
    #[track_caller]
    pub fn operand(self, ir: &Ir, index: usize) -> Value {
        let (body, data) = self.open(ir);
        Value { body: self.body, index: body.operands(data)[index].value }
    }

    /// The operands, without copying them.
    #[inline]
    pub fn iter_operands(self, ir: &Ir) -> impl ExactSizeIterator<Item = Value> + Clone {
        let (body, data) = self.open(ir);
        body.operands(data).iter().map(move |operand| Value { body: self.body, index: operand.value })
    }

    /// Its operands.
    #[inline]
    pub fn operands(self, ir: &Ir) -> List<Value> {
        self.iter_operands(ir).collect()
    }

    /// The types of its operands.
    pub fn operand_types(self, ir: &Ir) -> List<Type> {
        self.iter_operands(ir).map(|operand| operand.ty(ir)).collect()
    }

    /// How many results it has.
    #[inline]
    pub fn result_count(self, ir: &Ir) -> usize {
        self.data(ir).result_count as usize
    }

    /// One result. It panics if there is no such one.
    #[inline]
    #[track_caller]
    pub fn result(self, ir: &Ir, index: usize) -> Value {
        let data = self.data(ir);
        assert!(index < data.result_count as usize, "the op has no result {index}");
        Value { body: self.body, index: data.results + index as u32 }
    }

    #[inline]
    pub(crate) fn iter_results(self, ir: &Ir) -> impl ExactSizeIterator<Item = Value> + Clone + use<> {
        let data = self.data(ir);
        (data.results..data.results + data.result_count).map(move |index| Value { body: self.body, index })
    }

    /// Its results.
    #[inline]
    pub fn results(self, ir: &Ir) -> List<Value> {
        self.iter_results(ir).collect()
    }

    /// The types of its results.
    pub fn result_types(self, ir: &Ir) -> List<Type> {
        let (body, data) = self.open(ir);
        body.results(data).iter().map(|result| result.ty).collect()
    }

    /// Whether any result is used.
    #[inline]
    pub fn is_used(self, ir: &Ir) -> bool {
        let (body, data) = self.open(ir);
        body.results(data).iter().any(|result| result.first_use != 0)
    }

    /// The words that hold the declared attributes: 0 for one that is absent.
    #[inline]
    pub(crate) fn raw_slots(self, ir: &Ir) -> &[u32] {
        let (body, data) = self.open(ir);
        &body.words[data.words as usize..][..self.def(ir).schema.slots.len()]
    }

    /// A declared attribute, exactly as stored.
    #[inline]
    pub(crate) fn stored_slot(self, ir: &Ir, index: usize) -> Option<Attr> {
        NonZeroU32::new(self.raw_slots(ir)[index]).map(Attr)
    }

    /// A declared attribute, by its place in the declaration, or its default.
    #[inline]
    pub fn slot(self, ir: &Ir, index: usize) -> Option<Attr> {
        self.stored_slot(ir, index).or_else(|| self.def(ir).default(index))
    }

    /// An attribute, declared or not.
    pub fn attr(self, ir: &Ir, name: &str) -> Option<Attr> {
        match self.def(ir).slot_named(name) {
            Some(index) => self.slot(ir, index),
            None => self.data(ir).extra?.entry(name),
        }
    }

    /// The attributes that the op's definition does not declare, sorted by name.
    #[inline]
    pub fn extra_attrs(self, ir: &Ir) -> &'static [(Name, Attr)] {
        self.data(ir).extra.and_then(Attr::as_dictionary).unwrap_or(&[])
    }

    /// Every attribute that is set: the declared ones, then the others.
    pub fn attrs(self, ir: &Ir) -> impl Iterator<Item = (&'static str, Attr)> {
        let slots = self.def(ir).schema.slots.iter().enumerate();
        let declared = slots.filter_map(move |(index, slot)| Some((slot.name, self.stored_slot(ir, index)?)));
        declared.chain(self.extra_attrs(ir).iter().map(|(name, attr)| (name.as_str(), *attr)))
    }

    /// How many regions it has.
    #[inline]
    pub fn region_count(self, ir: &Ir) -> usize {
        self.data(ir).region_count as usize
    }

    /// Where the words for the regions start.
    #[inline]
    pub(super) fn region_words(self, ir: &Ir) -> usize {
        self.data(ir).words as usize + self.def(ir).schema.slots.len()
    }

    /// One region. It panics if there is no such one.
    #[inline]
    #[track_caller]
    pub fn region(self, ir: &Ir, index: usize) -> Region {
        assert!(index < self.region_count(ir), "the op has no region {index}");
        let words = &ir.body(self.body).words[self.region_words(ir) + 2 * index..];
        Region { body: NonZeroU32::new(words[0]).expect("slots start at 1"), index: words[1] }
    }

    /// Its regions.
    #[inline]
    pub fn regions(self, ir: &Ir) -> List<Region> {
        (0..self.region_count(ir)).map(|index| self.region(ir, index)).collect()
    }

    /// How many blocks it may branch to.
    #[inline]
    pub fn successor_count(self, ir: &Ir) -> usize {
        self.data(ir).successor_count as usize
    }

    pub(super) fn successor_words(self, ir: &Ir) -> usize {
        self.region_words(ir) + 2 * self.region_count(ir)
    }

    /// One of those blocks. It panics if there is no such one.
    #[track_caller]
    pub fn successor(self, ir: &Ir, index: usize) -> Block {
        assert!(index < self.successor_count(ir), "the op has no successor {index}");
        Block { body: self.body, index: ir.body(self.body).words[self.successor_words(ir) + index] }
    }

    /// The blocks that it may branch to.
    #[inline]
    pub fn successors(self, ir: &Ir) -> List<Block> {
        (0..self.successor_count(ir)).map(|index| self.successor(ir, index)).collect()
    }

    /// The block that it is in.
    #[inline]
    pub fn block(self, ir: &Ir) -> Block {
        Block { body: self.body, index: self.data(ir).block }
    }

    /// The region that it is in.
    #[inline]
    pub fn parent_region(self, ir: &Ir) -> Region {
        self.block(ir).region(ir)
    }

    /// The op whose region holds this one.
    #[inline]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        self.parent_region(ir).parent(ir)
    }

    /// The op itself, then each op around it.
    pub fn ancestors(self, ir: &Ir) -> impl Iterator<Item = Op> {
        std::iter::successors(Some(self), |op| op.parent(ir))
    }

    /// Whether `other` is this op or is inside it.
    pub fn contains(self, ir: &Ir, other: Op) -> bool {
        other.ancestors(ir).any(|op| op == self)
    }

    /// The op after it in its block.
    #[inline]
    pub fn next(self, ir: &Ir) -> Option<Op> {
        self.sibling(self.data(ir).next)
    }

    /// The op before it in its block.
    #[inline]
    pub fn prev(self, ir: &Ir) -> Option<Op> {
        self.sibling(self.data(ir).prev)
    }

    /// Whether the op comes earlier than another in the same block. It takes constant time.
    #[inline]
    #[track_caller]
    pub fn is_before(self, ir: &Ir, other: Op) -> bool {
        assert_eq!(self.block(ir), other.block(ir), "only ops of one block have an order");
        self.data(ir).order < other.data(ir).order
    }
}
