//! Where each element comes from, in the result of an op that only moves elements. Folding and lowering both ask this.

use terrace::{DYNAMIC, Ir, List, Op, Value};

use super::shape::{integers, place, position, sizes};
use super::*;

/// An element of a vector, or with no position a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Lane {
    Of(Value, List<i64>),
    Poison,
}

enum How {
    Broadcast,
    InOrder,
    Transpose(&'static [i64]),
    Extract(&'static [i64]),
    Slice(List<i64>),
    /// The first operand goes into the second, at these offsets.
    Insert(List<i64>),
    Shuffle(&'static [i64]),
    Interleave,
    Deinterleave,
    FromElements,
    ToElements,
}

/// One result of such an op. A scalable dimension counts with `vscale` as 1.
pub(crate) struct Move {
    how: How,
    operands: List<Value>,
    /// The sizes of the first operand, and those of the result.
    from: &'static [i64],
    to: &'static [i64],
    result: i64,
}

impl Move {
    /// Nothing if the value's op does something else, or has a position that is not known.
    pub fn of(ir: &Ir, value: Value) -> Option<Move> {
        let op = value.defining_op(ir)?;
        let (how, operands) = (How::of(ir, op)?, op.operands(ir));
        let (from, to) = (sizes(operands.first()?.ty(ir)), sizes(value.ty(ir)));
        Some(Move { how, operands, from, to, result: value.position(ir) as i64 })
    }

    pub fn lane(&self, at: &[i64]) -> Lane {
        let (from, of) = (self.from, |operand: usize, at: List<i64>| Lane::Of(self.operands[operand], at));
        let with_last = |last: i64| at[..at.len() - 1].iter().copied().chain([last]).collect::<List<_>>();
        match &self.how {
            How::Broadcast => of(0, at[at.len() - from.len()..].iter().zip(from).map(|(at, size)| at % size).collect()),
            How::InOrder => of(0, position(from, place(self.to, at))),
            How::Transpose(order) => {
                let mut old = List::from_slice(at);
                order.iter().zip(at).for_each(|(dimension, index)| old[*dimension as usize] = *index);
                of(0, old)
            }
            How::Extract(outer) if outer.contains(&-1) => Lane::Poison,
            How::Extract(outer) => of(0, outer.iter().chain(at).take(from.len()).copied().collect()),
            How::Slice(offsets) => {
                of(0, at.iter().enumerate().map(|(dim, at)| at + offsets.get(dim).unwrap_or(&0)).collect())
            }
            How::Insert(offsets) if offsets.contains(&-1) => Lane::Poison,
            How::Insert(offsets) => {
                let inside: List<i64> = at.iter().zip(offsets).map(|(at, offset)| at - offset).collect();
                let (outer, inner) = inside.split_at(at.len() - from.len());
                let is_new =
                    outer.iter().all(|at| *at == 0) && inner.iter().zip(from).all(|(at, size)| (0..*size).contains(at));
                if is_new { of(0, inner.into()) } else { of(1, at.into()) }
            }
            How::Shuffle(mask) => match (mask[at[0] as usize], from.first().copied().unwrap_or(1)) {
                (-1, _) => Lane::Poison,
                (entry, first) => {
                    let (operand, entry) = if entry < first { (0, entry) } else { (1, entry - first) };
                    of(operand, [entry].into_iter().chain(at[1..].iter().copied()).take(from.len()).collect())
                }
            },
            How::Interleave => {
                let last = at[at.len() - 1];
                of(last as usize % 2, with_last(last / 2).into_iter().take(from.len()).collect())
            }
            How::Deinterleave => of(0, with_last(at[at.len() - 1] * 2 + self.result)),
            How::FromElements => of(place(self.to, at) as usize, List::new()),
            How::ToElements => of(0, position(from, self.result)),
        }
    }
}

impl How {
    fn of(ir: &Ir, op: Op) -> Option<How> {
        let known = |position: &'static [i64]| (!position.contains(&DYNAMIC)).then_some(position);
        let list = |name| op.attr(ir, name)?.as_dense_array();
        let offsets = || Some(integers(op.attr(ir, "offsets")?.as_array()?));
        Some(match op.name(ir).strip_prefix("vector.")? {
            "broadcast" => How::Broadcast,
            "shape_cast" => How::InOrder,
            "transpose" => How::Transpose(list("permutation")?),
            "extract" => How::Extract(known(list("static_position")?)?),
            "extract_strided_slice" => How::Slice(offsets()?),
            "insert" => {
                let mut offsets = List::from_slice(known(list("static_position")?)?);
                offsets.resize(sizes(op.result(ir, 0).ty(ir)).len(), 0);
                How::Insert(offsets)
            }
            "insert_strided_slice" => How::Insert(offsets()?),
            "shuffle" => How::Shuffle(list("mask")?),
            "interleave" => How::Interleave,
            "deinterleave" => How::Deinterleave,
            "from_elements" => How::FromElements,
            "to_elements" => How::ToElements,
            _ => return None,
        })
    }
}

/// The operands whose elements a moving op may take.
pub(crate) fn moved_operands(ir: &Ir, op: Op) -> List<Value> {
    let mut operands = op.operands(ir);
    operands.truncate(if op.is::<ExtractOp>(ir) {
        1
    } else if op.is::<InsertOp>(ir) {
        2
    } else {
        usize::MAX
    });
    operands
}
