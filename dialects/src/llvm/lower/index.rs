//! The `index` ops that `LLVMLowering.td` cannot lower in one line.

use terrace::{Conversion, Op, PatternSet, Type, Value};

use super::add_untyped;
use super::arith::index_cast;
use crate::index;
use crate::llvm::*;

pub(super) fn add(set: &mut PatternSet) {
    set.add_named("index-to-llvm").add_conversion(compare);
    add_untyped::<index::CastSOp>(set, |op, operands, c| index_cast(op, operands, c, true));
    add_untyped::<index::CastUOp>(set, |op, operands, c| index_cast(op, operands, c, false));
    add_untyped::<index::CeilDivUOp>(set, |op, operands, c| divide(op, operands, c, None, 1));
    add_untyped::<index::CeilDivSOp>(set, |op, operands, c| divide(op, operands, c, Some(ICmpPredicate::Sge), 1));
    add_untyped::<index::FloorDivSOp>(set, |op, operands, c| divide(op, operands, c, Some(ICmpPredicate::Slt), -1));
}

fn compare(op: index::CmpOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let predicate = ICmpPredicate::from_bits(op.pred(c).bits())?;
    let holds = ICmpOp::emit(c, predicate, operands[0], operands[1]);
    c.replace(op, &[holds]);
    Some(())
}

/// The quotient toward zero, moved by `step` if it is inexact. A signed one moves only if `a ^ b` has that `sign`.
fn divide(op: Op, operands: &[Value], c: &mut Conversion, sign: Option<ICmpPredicate>, step: i64) -> Option<()> {
    let (a, b) = (operands[0], operands[1]);
    let quotient = if sign.is_some() { SDivOp::emit(c, a, b) } else { UDivOp::emit(c, a, b) };
    let product = MulOp::emit(c, quotient, b);
    let mut moves = ICmpOp::emit(c, ICmpPredicate::Ne, product, a);
    if let Some(sign) = sign {
        let (signs, zero) = (XOrOp::emit(c, a, b), ConstantOp::int(c, 0, Type::I64));
        let has_sign = ICmpOp::emit(c, sign, signs, zero);
        moves = AndOp::emit(c, moves, has_sign);
    }
    let step = ConstantOp::int(c, step, Type::I64);
    let moved = AddOp::emit(c, quotient, step);
    let rounded = SelectOp::emit(c, moves, moved, quotient);
    c.replace(op, &[rounded]);
    Some(())
}
