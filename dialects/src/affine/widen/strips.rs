//! Cuts the rounds of a loop into strips, each of which is one vector long.

use terrace::*;

use crate::arith::{AddIOp, ConstantOp, MaxSIOp, MulIOp, RemUIOp, SubIOp};
use crate::memref::Mixed;
use crate::scf::{ForOp, ParallelOp};
use crate::vector::shape::{Dim, vector_of};
use crate::vector::{CreateMaskOp, VectorScaleOp};

/// Rounds that run as one.
#[derive(Clone, Copy)]
pub(crate) struct Strip {
    /// The counter of the first.
    pub start: Value,
    /// Without one, it is a single round in scalars.
    pub length: Option<Dim>,
    /// The lanes that have a round, unless all do.
    pub mask: Option<Value>,
}

/// Makes the ops for some strips. It gets the values that are carried along, and gives the next ones.
type Fill<'a> = &'a mut dyn FnMut(&mut Ir, &[Strip], &[Value]) -> List<Value>;

/// How to cut.
#[derive(Clone, Copy)]
pub(crate) struct Stripping {
    pub length: Option<Dim>,
    /// How many strips one round of the new loop has.
    pub together: i64,
    /// Whether the last rounds are a strip with a mask, and not a loop on scalars.
    pub masks: bool,
    /// Whether the main loop is an `scf.parallel`, which carries nothing.
    pub is_parallel: bool,
}

impl Stripping {
    /// Covers the rounds from the first bound to the second. It gives the last carried values.
    pub fn cover(self, ir: &mut Ir, bounds: [Mixed; 2], carried: &[Value], fill: Fill) -> List<Value> {
        let [from, to] = bounds.map(|bound| bound.to_value(ir));
        let Some(length) = self.length else { return self.repeat(ir, [from, to], carried, fill) };
        let count = match bounds {
            [Mixed::Static(from), Mixed::Static(to)] if !length.is_scalable => to.checked_sub(from).map(|it| it.max(0)),
            _ => None,
        };
        let (zero, step, span) = (ConstantOp::index(ir, 0), self.rounds(ir, self.together), SubIOp::emit(ir, to, from));
        let span = MaxSIOp::emit(ir, span, zero);
        let rest = RemUIOp::emit(ir, span, step);
        let end = SubIOp::emit(ir, to, rest);
        let mut carried = List::from_slice(carried);
        if count.is_none_or(|count| count >= length.size * self.together) {
            carried = self.repeat(ir, [from, end], &carried, fill);
        }
        let scalars = Stripping { length: None, together: 1, masks: false, is_parallel: false };
        let masked = |ir: &mut Ir, start| {
            let left = SubIOp::emit(ir, to, start);
            Strip {
                start,
                length: self.length,
                mask: Some(CreateMaskOp::emit(ir, vector_of(&[length], Type::I1), &[left])),
            }
        };
        let Some(rest) = count.map(|count| count % (length.size * self.together)) else {
            if !self.masks {
                return scalars.repeat(ir, [end, to], &carried, fill);
            }
            let one_by_one = Stripping { length: self.length, ..scalars };
            return one_by_one.repeat(ir, [end, to], &carried, &mut |ir, strips, carried| {
                let strip = masked(ir, strips[0].start);
                fill(ir, &[strip], carried)
            });
        };
        let (mut strips, is_ragged) = (self.strips(ir, end, rest / length.size + 1), rest % length.size > 0);
        let last = strips.pop().map_or(end, |strip| strip.start);
        strips.extend((is_ragged && self.masks).then(|| masked(ir, last)));
        if !strips.is_empty() {
            carried = fill(ir, &strips, &carried);
        }
        if is_ragged && !self.masks { scalars.repeat(ir, [last, to], &carried, fill) } else { carried }
    }

    /// How many rounds so many strips have.
    fn rounds(self, ir: &mut Ir, strips: i64) -> Value {
        let length = self.length.unwrap_or(Dim::UNIT);
        let rounds = ConstantOp::index(ir, strips * length.size);
        if !length.is_scalable {
            return rounds;
        }
        let scale = VectorScaleOp::emit(ir);
        MulIOp::emit(ir, scale, rounds)
    }

    fn strips(self, ir: &mut Ir, first: Value, count: i64) -> Vec<Strip> {
        let strip = |place| {
            let distance = self.rounds(ir, place);
            Strip { start: AddIOp::emit(ir, first, distance), length: self.length, mask: None }
        };
        (0..count).map(strip).collect()
    }

    fn repeat(self, ir: &mut Ir, [from, to]: [Value; 2], carried: &[Value], fill: Fill) -> List<Value> {
        let step = self.rounds(ir, self.together);
        let mut round = |ir: &mut Ir, first: Value, carried: &[Value]| {
            let strips = self.strips(ir, first, self.together);
            fill(ir, &strips, carried)
        };
        if self.is_parallel {
            ParallelOp::with_body(ir, [&[from], &[to], &[step]], |ir, counters| _ = round(ir, counters[0], &[]));
            return List::new();
        }
        ForOp::with_body(ir, [from, to, step], carried, round).results(ir)
    }
}
