//! Values and their uses.

use std::num::NonZeroU32;

use super::body::{ARGUMENT, ValueData};
use super::{Block, Ir, Op};
use crate::define::OpType;
use crate::schema::Traits;
use crate::{Attr, List, Loc, Type};

/// An op's result or a block's argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub(crate) body: NonZeroU32,
    pub(crate) index: u32,
}

/// An operand of an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// The user.
    pub op: Op,
    /// Which of its operands the value is.
    pub index: usize,
}

impl Value {
    #[inline]
    #[track_caller]
    pub(crate) fn data(self, ir: &Ir) -> &ValueData {
        &ir.body(self.body).values[self.index as usize]
    }

    /// Its type.
    #[inline]
    #[track_caller]
    pub fn ty(self, ir: &Ir) -> Type {
        self.data(ir).ty
    }

    /// The op that it is a result of.
    #[inline]
    pub fn defining_op(self, ir: &Ir) -> Option<Op> {
        let data = self.data(ir);
        (data.position < ARGUMENT && data.owner != 0).then_some(Op { body: self.body, index: data.owner })
    }

    /// The op that it is a result of, if that is a `T`.
    #[inline]
    pub fn defined_by<T: OpType>(self, ir: &Ir) -> Option<T> {
        self.defining_op(ir)?.cast(ir)
    }

    /// The block that it is an argument of.
    #[inline]
    pub fn argument_of(self, ir: &Ir) -> Option<Block> {
        let data = self.data(ir);
        (data.position >= ARGUMENT).then_some(Block { body: self.body, index: data.owner })
    }

    /// Which result or argument it is.
    #[inline]
    pub fn position(self, ir: &Ir) -> usize {
        (self.data(ir).position & !ARGUMENT) as usize
    }

    /// The block in which it is defined.
    #[inline]
    pub fn block(self, ir: &Ir) -> Block {
        self.argument_of(ir).unwrap_or_else(|| Op { body: self.body, index: self.data(ir).owner }.block(ir))
    }

    /// The location of its op, or of the argument.
    pub fn loc(self, ir: &Ir) -> Loc {
        match self.argument_of(ir) {
            Some(block) => block.data(ir).arguments[self.position(ir)].1,
            None => self.defining_op(ir).map_or(Loc::UNKNOWN, |op| op.loc(ir)),
        }
    }

    /// The attribute that a constant op gives it.
    #[inline]
    pub fn constant(self, ir: &Ir) -> Option<Attr> {
        self.defining_op(ir).filter(|op| op.has(ir, Traits::CONSTANT_LIKE))?.constant_value(ir)
    }

    /// The value of an integer constant, or of a splat of one.
    pub fn constant_int(self, ir: &Ir) -> Option<i64> {
        self.constant(ir)?.scalar().as_i64()
    }

    /// The uses, newest first.
    #[inline]
    pub fn uses(self, ir: &Ir) -> impl Iterator<Item = Use> {
        let body = ir.body(self.body);
        let mut next = self.data(ir).first_use;
        std::iter::from_fn(move || {
            let data = (next != 0).then(|| &body.uses[next as usize])?;
            let index = (std::mem::replace(&mut next, data.next) - body.op(data.owner).operands) as usize;
            Some(Use { op: Op { body: self.body, index: data.owner }, index })
        })
    }

    /// The op of each use.
    pub fn users(self, ir: &Ir) -> List<Op> {
        self.uses(ir).map(|site| site.op).collect()
    }

    /// Whether it is any op's operand.
    #[inline]
    pub fn is_used(self, ir: &Ir) -> bool {
        self.data(ir).first_use != 0
    }

    /// Whether it is exactly one operand.
    #[inline]
    pub fn has_one_use(self, ir: &Ir) -> bool {
        self.uses(ir).take(2).count() == 1
    }

    /// Whether it is defined somewhere in the regions of `op`.
    pub fn is_defined_inside(self, ir: &Ir, op: Op) -> bool {
        self.block(ir).parent(ir).is_some_and(|parent| op.contains(ir, parent))
    }
}

/// The type of each value.
pub fn types_of(ir: &Ir, values: &[Value]) -> List<Type> {
    values.iter().map(|value| value.ty(ir)).collect()
}
