//! Taking over what another thread has built in an `Ir` of its own.

use std::num::NonZeroU32;
use std::sync::atomic::Ordering;

use super::{Ir, Op, OpState, Region, TOP, Value};

/// Where the insides of an absorbed `Ir` are now.
pub(crate) struct Absorbed {
    shift: u32,
    /// The new op for each one that was at the top, by its index.
    ops: Vec<Op>,
}

impl Absorbed {
    fn slot(&self, old: NonZeroU32) -> NonZeroU32 {
        old.saturating_add(self.shift)
    }

    pub fn op(&self, old: Op) -> Op {
        if old.body == TOP.body { self.ops[old.index as usize - 1] } else { Op { body: self.slot(old.body), ..old } }
    }

    pub fn value(&self, old: Value) -> Value {
        Value { body: self.slot(old.body), ..old }
    }
}

impl Ir {
    /// Whether nothing at the top has a value or a region that is stored there, so that it can be absorbed.
    pub(crate) fn is_movable(&self) -> bool {
        let top = self.body(TOP.body);
        (top.values.len(), top.blocks.len(), top.regions.len()) == (1, 2, 2)
            && top.ops[1..].iter().all(|op| op.def.is_some())
    }

    /// Moves the ops of `other` to the cursor. They get the handles that they would have had if made here.
    pub(crate) fn absorb(&mut self, mut other: Ir) -> Absorbed {
        let first = TOP.body.get() + 1;
        let count = other.next_slot.load(Ordering::Relaxed) - first;
        let mut moved = Absorbed { shift: self.next_slot.fetch_add(count, Ordering::Relaxed) - first, ops: Vec::new() };
        let header = |op: Op| (OpState { regions: op.regions(&other), ..OpState::like(&other, op) }, op.loc(&other));
        let headers: Vec<_> = TOP.ops(&other).map(header).collect();
        for (slot, body) in other.bodies.drain(..).enumerate().skip(first as usize) {
            let (Some(slot), Some(mut body)) = (NonZeroU32::new(slot as u32), body) else { continue };
            for op in body.ops.iter().filter(|op| op.region_count > 0) {
                let start = op.words as usize + op.def.map_or(0, |def| def.schema.slots.len());
                let words = &mut body.words[start..][..2 * op.region_count as usize * usize::from(op.def.is_some())];
                words.iter_mut().step_by(2).for_each(|word| *word += moved.shift);
            }
            for region in &mut body.regions {
                region.parent = region.parent.filter(|op| op.body != TOP.body).map(|op| moved.op(op));
            }
            self.put_body(moved.slot(slot), body);
        }
        for (mut state, loc) in headers {
            state.regions.iter_mut().for_each(|region| *region = Region { body: moved.slot(region.body), ..*region });
            self.set_loc(loc);
            moved.ops.push(self.insert_exactly(&state));
        }
        moved
    }
}
