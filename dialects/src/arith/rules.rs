//! What the rules in `ArithRules.td` call, and the patterns that rules cannot state.

use terrace::{Attr, Canonicalize, Int, Ir, PatternSet};

use super::CmpIOp;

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
