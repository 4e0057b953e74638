//! Folds: moves that change nothing, and moves and casts of constants.

use itertools::Itertools;
use terrace::*;

use crate::ub::PoisonAttr;
use crate::vector::lanes::{Lane, Move, moved_operands};
use crate::vector::shape::*;
use crate::vector::*;

/// The most elements of a constant that is made, unless it is a splat.
const LARGEST: i64 = 1024;

fn is_number(attr: &Attr) -> bool {
    attr.as_int().is_some() || attr.as_f64().is_some()
}

/// The element of a constant, if that is a number or poison.
pub(super) fn element(constant: Attr, at: &[i64]) -> Option<Attr> {
    let element = constant.as_dense().map_or(constant, |dense| dense.get(place(sizes(dense.ty()), at) as usize));
    Some(element).filter(|it| is_number(it) || it.is::<PoisonAttr>())
}

/// A constant with these elements, or with one for all. Any number will do for poison.
pub(super) fn constant_of(ty: Type, elements: &[Attr]) -> Attr {
    match elements.iter().copied().find(is_number) {
        Some(some) if ty.is_vector() => {
            Dense::new(ty, elements.iter().map(|it| if is_number(it) { *it } else { some })).into()
        }
        some => some.unwrap_or_else(|| PoisonAttr::get().into()),
    }
}

fn fold_result(ir: &Ir, op: Op, result: Value, constants: &[Option<Attr>]) -> Option<Folded> {
    let (ty, moved) = (result.ty(ir), moved_operands(ir, op));
    let keeps_order = op.cast::<TransposeOp>(ir).is_none_or(|op| op.order(ir).is_sorted()) && !op.is::<ShuffleOp>(ir);
    if op.attr(ir, "static_position").and_then(Attr::as_dense_array).is_some_and(|position| position.contains(&-1)) {
        return Some(Folded::Attr(PoisonAttr::get().into()));
    } else if moved[0].ty(ir) == ty && keeps_order {
        return Some(moved[0].into());
    }
    constants[..moved.len()].iter().find(|constant| constant.is_some())?;
    let splats = constants[..moved.len()].iter().map(|constant| constant.map(Attr::scalar));
    if let Ok(Some(splat)) = splats.filter(|it| !it.is_some_and(Attr::is::<PoisonAttr>)).all_equal_value()
        && is_number(&splat)
    {
        return Some(constant_of(ty, &[splat]).into());
    } else if constants[..moved.len()].iter().all(|constant| constant.is_some_and(Attr::is::<PoisonAttr>)) {
        return Some(constant_of(ty, &[]).into());
    }
    let is_small = count(sizes(ty)) <= LARGEST && !is_scalable(ty) && !is_scalable(moved[0].ty(ir));
    let how = is_small.then(|| Move::of(ir, result))??;
    let known = |at: List<i64>| match how.lane(&at) {
        Lane::Of(value, at) => element(constants[moved.iter().position(|operand| *operand == value)?]?, &at),
        Lane::Poison => Some(PoisonAttr::get().into()),
    };
    Some(constant_of(ty, &positions(sizes(ty)).map(known).collect::<Option<Vec<_>>>()?).into())
}

macro_rules! moves {
    ($($op:ident)*) => {$(
        impl Fold for $op {
            fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
                let each = Op::results(*self, ir).into_iter().map(|result| fold_result(ir, *self, result, constants));
                each.collect::<Option<_>>().map(Folded::Many)
            }
        }
    )*};
}
moves! {
    BroadcastOp ShapeCastOp TransposeOp ExtractOp InsertOp ExtractStridedSliceOp InsertStridedSliceOp ShuffleOp
    InterleaveOp DeinterleaveOp FromElementsOp ToElementsOp
}

impl Fold for BitCastOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let (from, to) = (self.source(ir).ty(ir), self.result(ir).ty(ir));
        if from == to {
            return Some(self.source(ir).into());
        }
        // A splat stays one, whatever the order of bytes, if its elements are joined.
        let (narrow, wide) = (from.element().bit_width().filter(|bits| *bits > 0)?, to.element().bit_width()?);
        let bits = match constants[0]?.scalar().kind() {
            _ if wide > 64 || wide % narrow != 0 => return None,
            AttrKind::Integer(value, _) => value.unsigned(narrow).to_i128()? as u128,
            AttrKind::Float(bits, _) => *bits,
            _ => return None,
        };
        let joined = (0..wide / narrow).fold(0, |joined, _| joined << narrow | bits);
        let element = match to.element().float_kind() {
            Some(_) => Attr::new(AttrKind::Float(joined, to.element())),
            None => Attr::int(joined, to.element()),
        };
        Some(constant_of(to, &[element]).into())
    }
}
