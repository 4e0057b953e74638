//! What each op computes, where that is the same with 32-bit and with 64-bit indices.

use std::cmp::Ordering;

use terrace::{Attr, Evaluate, Evaluation, Fold, Folded, Int, Ir, Op, Type};

use super::*;
use crate::arith::CmpIPredicate;

/// The result of `compute`, which gets the width of an index, if both widths give the same as far as they reach.
fn at_both_widths(op: Op, ir: &Ir, compute: impl Fn(u32) -> Option<Int>) -> Evaluation {
    let ty = op.result(ir, 0).ty(ir);
    let reach = if ty == Type::INDEX { 32 } else { ty.int_width().unwrap_or(0) };
    let agrees = |wide: &Int| compute(32).is_some_and(|narrow| narrow.unsigned(reach) == wide.unsigned(reach));
    compute(64).filter(agrees).map(|value| Attr::int(value, ty)).into()
}

fn shift(amount: &Int, width: u32) -> Option<u32> {
    amount.to_i64().filter(|amount| *amount < width.into()).map(|amount| amount as u32)
}

macro_rules! binary_ops {
    (|$this:ident, $ir:ident, $width:ident| $($op:ident $read:ident($a:ident, $b:ident) => $value:expr;)*) => {$(
        impl Evaluate for $op {
            fn evaluate(self, $ir: &Ir, operands: &[Attr]) -> Evaluation {
                let $this = self;
                at_both_widths(*$this, $ir, |$width| {
                    let ($a, $b) = (&operands[0].as_int()?.$read($width), &operands[1].as_int()?.$read($width));
                    Some($value)
                })
            }
        }
    )*};
}
binary_ops! { |op, ir, width|
    AddOp signed(a, b) => a + b;
    SubOp signed(a, b) => a - b;
    MulOp signed(a, b) => a * b;
    DivSOp signed(a, b) => Some(a.div_rem(b)?.0).filter(|quotient| quotient.signed(width) == *quotient)?;
    DivUOp unsigned(a, b) => a.div_rem(b)?.0;
    CeilDivSOp signed(a, b) => a.div_ceil(b).filter(|quotient| quotient.signed(width) == *quotient)?;
    CeilDivUOp unsigned(a, b) => a.div_ceil(b)?;
    FloorDivSOp signed(a, b) => a.div_floor(b).filter(|quotient| quotient.signed(width) == *quotient)?;
    RemSOp signed(a, b) => a.div_rem(b)?.1;
    RemUOp unsigned(a, b) => a.div_rem(b)?.1;
    MaxSOp signed(a, b) => a.max(b).clone();
    MaxUOp unsigned(a, b) => a.max(b).clone();
    MinSOp signed(a, b) => a.min(b).clone();
    MinUOp unsigned(a, b) => a.min(b).clone();
    ShlOp unsigned(a, b) => a << shift(b, width)?;
    ShrSOp unsigned(a, b) => &a.signed(width) >> shift(b, width)?;
    ShrUOp unsigned(a, b) => a >> shift(b, width)?;
    AndOp signed(a, b) => a & b;
    OrOp signed(a, b) => a | b;
    XOrOp signed(a, b) => a ^ b;
    CmpOp signed(a, b) => CmpIPredicate::from(op.pred(ir)).holds(a, b, width).into();
}

macro_rules! casts {
    ($($op:ident $read:ident;)*) => {$(
        impl Evaluate for $op {
            fn evaluate(self, ir: &Ir, operands: &[Attr]) -> Evaluation {
                let own_width = operands[0].ty().filter(|ty| *ty != Type::INDEX).and_then(Type::int_width);
                at_both_widths(*self, ir, |width| Some(operands[0].as_int()?.$read(own_width.unwrap_or(width))))
            }
        }
    )*};
}
casts! {
    CastSOp signed;
    CastUOp unsigned;
}

impl From<IndexCmpPredicate> for CmpIPredicate {
    fn from(predicate: IndexCmpPredicate) -> Self {
        use CmpIPredicate::*;
        [Eq, Ne, Slt, Sle, Sgt, Sge, Ult, Ule, Ugt, Uge][predicate as usize]
    }
}

impl Fold for CmpOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        (self.lhs(ir) == self.rhs(ir))
            .then(|| Attr::bool(CmpIPredicate::from(self.pred(ir)).accepts(Ordering::Equal)).into())
    }
}

/// For each op, the right operands that make it equal to one of its operands, and which that is.
macro_rules! identities {
    ($($($op:ident)* => $cases:expr;)*) => {$($(
        impl Fold for $op {
            fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
                let right = constants[1]?.as_i64()?;
                $cases.into_iter().find(|(value, _)| *value == right).map(|(_, operand)| self.operand(ir, operand).into())
            }
        }
    )*)*};
}
identities! {
    AddOp SubOp ShlOp ShrSOp ShrUOp OrOp XOrOp => [(0, 0)];
    DivSOp DivUOp CeilDivSOp CeilDivUOp FloorDivSOp => [(1, 0)];
    MulOp => [(1, 0), (0, 1)];
}
