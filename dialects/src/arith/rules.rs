//! What the rules in `ArithRules.td` call, and the patterns that rules cannot state.

use terrace::define::FromAttr;
use terrace::{Attr, Canonicalize, Int, Ir, PatternSet, Type, Value};

use super::{CmpIOp, CmpIPredicate, IntegerOverflowFlags, IntegerOverflowFlagsAttr};

pub(super) fn has_bits(constant: Attr, value: i64) -> bool {
    let number = constant.scalar();
    number.ty().filter(|_| number.as_int().is_some()).is_some_and(|ty| number == Attr::int(value, ty))
}

pub(super) fn has_flag(flags: Attr, flag: IntegerOverflowFlags) -> bool {
    flags.cast::<IntegerOverflowFlagsAttr>().is_some_and(|flags| flags.value().contains(flag))
}

pub(super) fn number_like(ir: &Ir, like: Value, value: i64) -> Attr {
    super::ops::splat(Attr::int(value, like.ty(ir).element()), like.ty(ir))
}

pub(super) fn width(ir: &Ir, value: Value) -> u32 {
    value.ty(ir).element().bit_width().unwrap_or(0)
}

pub(super) fn inverted(predicate: Attr) -> Attr {
    CmpIPredicate::from_attr(predicate).map_or(predicate, |predicate| Attr::int(predicate.inverted().bits(), Type::I64))
}

/// Combines two integer attributes of one type.
pub(super) fn combine(left: Attr, right: Attr, operation: fn(&Int, &Int) -> Int) -> Attr {
    let combined = || Some(Attr::int(operation(left.as_int()?, right.as_int()?), left.ty()?));
    combined().expect("the rules match only integers")
}

fn compare_with_constant_on_the_right(op: CmpIOp, ir: &mut Ir) -> Option<()> {
    let (lhs, rhs) = (op.lhs(ir), op.rhs(ir));
    lhs.constant(ir).filter(|_| rhs.constant(ir).is_none())?;
    op.set_predicate(ir, op.predicate(ir).swapped());
    op.set_operands(ir, &[rhs, lhs]);
    Some(())
}

impl Canonicalize for CmpIOp {
    fn patterns(set: &mut PatternSet) {
        set.add(compare_with_constant_on_the_right);
    }
}
