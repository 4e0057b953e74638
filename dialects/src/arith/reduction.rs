//! What the kinds of reduction mean.

use terrace::{Attr, Int, Ir, Op, OpType, Type, Value};

use super::*;

/// Makes the op that combines two values.
pub type Combine = fn(&mut Ir, Value, Value) -> Value;

impl AtomicRMWKind {
    /// Whether it works on values of that type.
    pub fn accepts(self, ty: Type) -> bool {
        use AtomicRMWKind::*;
        match self {
            Assign => true,
            AddF | MaximumF | MaxNumF | MinimumF | MinNumF | MulF => ty.float_kind().is_some(),
            _ => ty.is_integer(),
        }
    }

    /// The op that folds each round's value into a carried one, and its kind, if nothing else sees the carried value.
    pub fn of_step(ir: &Ir, carried: Value, next: Value) -> Option<(Op, Self)> {
        let op = next.defining_op(ir).filter(|op| next.has_one_use(ir) && carried.users(ir)[..] == [*op])?;
        let kinds = [
            (AddIOp::def(), Self::AddI),
            (MulIOp::def(), Self::MulI),
            (AndIOp::def(), Self::AndI),
            (OrIOp::def(), Self::OrI),
            (XOrIOp::def(), Self::XOrI),
            (MaxSIOp::def(), Self::MaxS),
            (MinSIOp::def(), Self::MinS),
            (MaxUIOp::def(), Self::MaxU),
            (MinUIOp::def(), Self::MinU),
            (AddFOp::def(), Self::AddF),
            (MulFOp::def(), Self::MulF),
            (MaximumFOp::def(), Self::MaximumF),
            (MinimumFOp::def(), Self::MinimumF),
        ];
        let is_it = |(def, kind): &(_, Self)| *def == op.def(ir) && kind.reduction(next.ty(ir)).is_some();
        kinds.into_iter().find(is_it).map(|(_, kind)| (op, kind))
    }

    /// The value that changes nothing, and the op that combines two; nothing if the kind is no reduction on that type.
    pub fn reduction(self, ty: Type) -> Option<(Attr, Combine)> {
        let int = |value: Int| (ty == Type::integer(ty.int_width()?)).then(|| Attr::int(value, ty));
        let float = |value: f64| ty.float_kind().map(|_| Attr::float(value, ty));
        let half = &Int::ONE << ty.bit_width()?.saturating_sub(1);
        let (identity, combine): (_, Combine) = match self {
            Self::AddF => (float(-0.0), AddFOp::emit),
            Self::MulF => (float(1.0), MulFOp::emit),
            Self::MaximumF => (float(f64::NEG_INFINITY), MaximumFOp::emit),
            Self::MinimumF => (float(f64::INFINITY), MinimumFOp::emit),
            Self::MaxNumF => (float(f64::NAN), MaxNumFOp::emit),
            Self::MinNumF => (float(f64::NAN), MinNumFOp::emit),
            Self::AddI => (int(Int::ZERO), AddIOp::emit),
            Self::MulI => (int(Int::ONE), MulIOp::emit),
            Self::AndI => (int((-1).into()), AndIOp::emit),
            Self::OrI => (int(Int::ZERO), OrIOp::emit),
            Self::XOrI => (int(Int::ZERO), XOrIOp::emit),
            Self::MaxS => (int(half), MaxSIOp::emit),
            Self::MinS => (int(&half - &Int::ONE), MinSIOp::emit),
            Self::MaxU => (int(Int::ZERO), MaxUIOp::emit),
            Self::MinU => (int((-1).into()), MinUIOp::emit),
            Self::Assign => return None,
        };
        Some((identity?, combine))
    }
}
