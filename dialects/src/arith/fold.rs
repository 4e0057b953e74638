//! Folds that need at most one constant operand. A commutative op has its constant on the right.

use std::cmp::Ordering;

use terrace::{Attr, Fold, Folded, Int, Ir, Op, OpType, Type, Value};

use super::ops::splat;
use super::*;

/// An op being folded.
struct Site<'a> {
    ir: &'a Ir,
    op: Op,
    constants: &'a [Option<Attr>],
}

impl Site<'_> {
    fn operand(&self, index: usize) -> Value {
        self.op.operand(self.ir, index)
    }

    fn ty(&self) -> Type {
        self.op.result(self.ir, 0).ty(self.ir)
    }

    fn width(&self) -> u32 {
        self.operand(0).ty(self.ir).element().bit_width().unwrap_or(0)
    }

    fn int(&self, index: usize) -> Option<&'static Int> {
        self.constants[index]?.scalar().as_int()
    }

    /// Whether the right operand has the bits of that integer.
    fn by(&self, value: impl Into<Int>) -> bool {
        self.int(1).is_some_and(|known| *known == value.into().signed(self.width()))
    }

    fn by_least(&self) -> bool {
        self.int(1).is_some() && self.by(&Int::ONE << self.width().saturating_sub(1))
    }

    fn by_greatest(&self) -> bool {
        self.int(1).is_some() && self.by(&(&Int::ONE << self.width().saturating_sub(1)) - &Int::ONE)
    }

    fn float(&self, index: usize) -> Option<f64> {
        self.constants[index]?.scalar().as_f64().filter(|_| self.width() <= 64)
    }

    fn by_float(&self, value: f64) -> bool {
        self.float(1).is_some_and(|known| known.to_bits() == value.to_bits())
    }

    /// Every op but `select` passes poison on.
    fn poison(&self) -> Option<Folded> {
        let poison = self.constants.iter().flatten().find(|constant| constant.is::<crate::ub::PoisonAttr>())?;
        (!self.op.is::<SelectOp>(self.ir))
            .then(|| Folded::Many(vec![Folded::Attr(*poison); self.op.result_count(self.ir)]))
    }

    fn same(&self) -> bool {
        self.operand(0) == self.operand(1)
    }

    fn left_if(&self, condition: bool) -> Option<Folded> {
        condition.then(|| self.operand(0).into())
    }

    fn right_if(&self, condition: bool) -> Option<Folded> {
        condition.then(|| self.operand(1).into())
    }

    fn number_as(&self, value: i64, ty: Type) -> Option<Folded> {
        (!ty.is_shaped() || ty.static_shape().is_some()).then(|| splat(Attr::int(value, ty.element()), ty).into())
    }

    fn number_if(&self, condition: bool, value: i64) -> Option<Folded> {
        condition.then(|| self.number_as(value, self.ty()))?
    }

    /// The two operands of the op of kind `T` that gives an operand.
    fn made_by<T: OpType>(&self, index: usize) -> Option<(Value, Value)> {
        let inner = self.operand(index).defined_by::<T>(self.ir)?.op();
        Some((inner.operand(self.ir, 0), inner.operand(self.ir, 1)))
    }

    /// `a`, if the operand is `T(a, b)` and the other one is `b`; also `b` for `a`, if `either`.
    fn cancelled<T: OpType>(&self, index: usize, either: bool) -> Option<Folded> {
        let ((a, b), other) = (self.made_by::<T>(index)?, self.operand(1 - index));
        (b == other).then_some(a.into()).or((either && a == other).then_some(b.into()))
    }

    /// What the operand was cast from by a `T`, if that has the result's type.
    fn undoes<T: OpType>(&self) -> Option<Value> {
        let origin = self.operand(0).defined_by::<T>(self.ir)?.op().operand(self.ir, 0);
        (origin.ty(self.ir) == self.ty()).then_some(origin)
    }

    /// The same, if the type in between kept every bit.
    fn undoes_widening<T: OpType>(&self) -> Option<Folded> {
        self.undoes::<T>().filter(|_| Some(self.width()) >= self.ty().element().bit_width()).map(Folded::from)
    }
}

macro_rules! folds {
    (|$this:ident, $s:ident| $($($op:ident)|+ => $folded:expr;)*) => {$($(
        impl Fold for $op {
            fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
                let $this = self;
                let $s = Site { ir, op: *$this, constants };
                $s.poison().or_else(|| $folded)
            }
        }
    )+)*};
}
folds! { |op, s|
    AddIOp => s.left_if(s.by(0)).or_else(|| s.cancelled::<SubIOp>(0, false)).or_else(|| s.cancelled::<SubIOp>(1, false));
    SubIOp => s.number_if(s.same(), 0).or_else(|| s.left_if(s.by(0))).or_else(|| s.cancelled::<AddIOp>(0, true));
    MulIOp => s.right_if(s.by(0)).or_else(|| s.left_if(s.by(1)));
    ShLIOp | ShRSIOp | ShRUIOp => s.left_if(s.by(0));
    DivSIOp | DivUIOp | CeilDivSIOp | CeilDivUIOp | FloorDivSIOp => s.left_if(s.by(1));
    RemSIOp | RemUIOp => s.number_if(s.by(1), 0);
    AndIOp | MinUIOp => s.right_if(s.by(0)).or_else(|| s.left_if(s.by(-1)));
    OrIOp | MaxUIOp => s.left_if(s.by(0)).or_else(|| s.right_if(s.by(-1)));
    XOrIOp => s.left_if(s.by(0))
        .or_else(|| s.number_if(s.same(), 0))
        .or_else(|| s.cancelled::<XOrIOp>(0, true))
        .or_else(|| s.cancelled::<XOrIOp>(1, true));
    MaxSIOp => s.left_if(s.by_least()).or_else(|| s.right_if(s.by_greatest()));
    MinSIOp => s.left_if(s.by_greatest()).or_else(|| s.right_if(s.by_least()));
    AddUIExtendedOp => Some(Folded::Many(vec![s.left_if(s.by(0))?, s.number_as(0, op.overflow(s.ir).ty(s.ir))?]));
    MulSIExtendedOp => s.right_if(s.by(0)).map(|zero| Folded::Many(vec![zero; 2]));
    MulUIExtendedOp => Some(Folded::Many(vec![s.right_if(s.by(0)).or_else(|| s.left_if(s.by(1)))?, s.number_as(0, s.ty())?]));
    AddFOp => s.left_if(s.by_float(-0.0));
    SubFOp => s.left_if(s.by_float(0.0));
    MulFOp | DivFOp => s.left_if(s.by_float(1.0));
    MaximumFOp => s.left_if(s.by_float(f64::NEG_INFINITY));
    MinimumFOp => s.left_if(s.by_float(f64::INFINITY));
    MaxNumFOp | MinNumFOp => s.left_if(s.float(1).is_some_and(f64::is_nan));
    NegFOp => s.undoes::<NegFOp>().map(Folded::from);
    CmpIOp => s.number_if(s.same(), op.predicate(s.ir).accepts(Ordering::Equal).into());
    CmpFOp => s.number_if([0, 1].iter().any(|side| s.float(*side).is_some_and(f64::is_nan)), op.predicate(s.ir).accepts(None).into());
    SelectOp => fold_select(&s);
    ExtSIOp | ExtUIOp | SIToFPOp | UIToFPOp | FPToSIOp | FPToUIOp | RemFOp => None;
    ExtFOp => s.undoes::<TruncFOp>().filter(|_| may_skip_rounding(op, s.ir)).map(Folded::from);
    TruncIOp => s.undoes::<ExtSIOp>().or_else(|| s.undoes::<ExtUIOp>()).map(Folded::from);
    TruncFOp => s.undoes::<ExtFOp>().map(Folded::from);
    IndexCastOp => s.undoes_widening::<IndexCastOp>();
    IndexCastUIOp => s.undoes_widening::<IndexCastUIOp>();
    BitcastOp => s.left_if(s.operand(0).ty(s.ir) == s.ty());
}

/// Whether both the widening and the narrowing before it allow the value to stay exact.
fn may_skip_rounding(op: ExtFOp, ir: &Ir) -> bool {
    let narrowing = op.operand(ir, 0).defined_by::<TruncFOp>(ir).and_then(|inner| inner.fastmath(ir));
    [op.fastmath(ir), narrowing].iter().all(|flags| flags.is_some_and(|flags| flags.contains(FastMathFlags::CONTRACT)))
}

fn fold_select(s: &Site) -> Option<Folded> {
    let (condition, yes, no) = (s.operand(0), s.operand(1), s.operand(2));
    let is_poison = |index: usize| s.constants[index].is_some_and(Attr::is::<crate::ub::PoisonAttr>);
    let truth = |index: usize| s.constants[index]?.scalar().as_bool();
    let compares_both = |compare: &CmpIOp| [[yes, no], [no, yes]].contains(&[compare.lhs(s.ir), compare.rhs(s.ir)]);
    let compared = condition.defined_by::<CmpIOp>(s.ir).filter(compares_both).map(|compare| compare.predicate(s.ir));
    let chosen = match () {
        () if yes == no || truth(0) == Some(true) || is_poison(2) || compared == Some(CmpIPredicate::Ne) => yes,
        () if truth(0) == Some(false) || is_poison(1) || compared == Some(CmpIPredicate::Eq) => no,
        () if (truth(1), truth(2)) == (Some(true), Some(false)) => condition,
        () => return None,
    };
    Some(chosen.into())
}
