//! `affine-loop-fusion`. An earlier nest moves down into a later one: as a slice of what that reads, or by merging two
//! loops over one range. It works from the outside in, since once two loops are one their inner loops are neighbours.

mod merge;
mod slice;

use itertools::Itertools;
use terrace::{AccessKind, Block, Error, Ir, Loc, Op, Pass, Result, Value};

use crate::affine::analysis::alias::may_alias;
use crate::affine::analysis::dependence::{ElementAccess, MOST_ACCESSES, accesses_of};
use crate::affine::{AffineForOp, AffineLoopFusion};

/// How many ops with effects may stand between two nests.
const FARTHEST: usize = 8;

/// The memrefs that some ops touch, each with whether they write it.
#[derive(Default)]
struct Footprint(Vec<(Value, bool)>);

impl Footprint {
    /// Nothing if the op may touch any memory.
    fn of(ir: &Ir, op: Op) -> Option<Footprint> {
        let mut footprint = Footprint::default();
        for inner in std::iter::once(op).chain(op.descendants(ir)) {
            for effect in inner.own_effects(ir)?.iter().filter(|effect| effect.kind != AccessKind::Allocate) {
                footprint
                    .add(effect.on.filter(|_| footprint.0.len() < MOST_ACCESSES)?, effect.kind != AccessKind::Read);
            }
        }
        Some(footprint)
    }

    fn add(&mut self, memref: Value, is_write: bool) {
        match self.0.iter_mut().find(|(known, _)| *known == memref) {
            Some((_, writes)) => *writes |= is_write,
            None => self.0.push((memref, is_write)),
        }
    }

    /// Whether it writes the memref, if it touches it.
    fn writes(&self, memref: Value) -> Option<bool> {
        self.0.iter().find(|(known, _)| *known == memref).map(|(_, writes)| *writes)
    }

    /// The memrefs of the two sides that may share memory, where either writes.
    fn conflicts(&self, ir: &Ir, other: &Footprint) -> impl Iterator<Item = (Value, Value)> {
        let pairs = itertools::iproduct!(&self.0, &other.0).filter(|(own, other)| own.1 || other.1);
        pairs.map(|(own, other)| (own.0, other.0)).filter(|(own, other)| may_alias(ir, *own, *other))
    }

    /// Whether there is a conflict between different memrefs, whose subscripts say nothing about each other.
    fn has_hidden_conflict(&self, ir: &Ir, other: &Footprint) -> bool {
        self.conflicts(ir, other).any(|(own, other)| own != other)
    }
}

/// A loop in which only affine accesses touch memory.
struct Nest {
    op: AffineForOp,
    accesses: Vec<ElementAccess>,
    footprint: Footprint,
}

impl Nest {
    fn new(op: AffineForOp, accesses: Vec<ElementAccess>) -> Nest {
        let mut footprint = Footprint::default();
        accesses.iter().for_each(|access| footprint.add(access.memref, access.is_write));
        Nest { op, accesses, footprint }
    }

    fn of(ir: &Ir, op: AffineForOp) -> Option<Nest> {
        Some(Nest::new(op, accesses_of(ir, op)?))
    }
}

/// The first of each set of accesses that do the same in one block.
fn distinct<'a>(ir: &Ir, accesses: &'a [ElementAccess]) -> Vec<&'a ElementAccess> {
    accesses.iter().unique_by(|it| (it.memref, &it.subscripts, it.is_write, it.op.block(ir))).collect()
}

/// An op that has effects.
enum Step {
    Nest(Nest),
    /// Without a footprint, it may touch any memory.
    Other(Option<Footprint>),
}

impl Step {
    fn of(ir: &Ir, op: Op) -> Option<Step> {
        let nest = op.cast(ir).and_then(|op| Nest::of(ir, op)).map(Step::Nest);
        let other = || (!op.has_no_effect(ir)).then(|| Footprint::of(ir, op));
        nest.or_else(|| other().filter(|known| known.as_ref().is_none_or(|it| !it.0.is_empty())).map(Step::Other))
    }

    fn holds_back(&self, ir: &Ir, moved: &Footprint) -> bool {
        match self {
            Step::Nest(Nest { footprint, .. }) | Step::Other(Some(footprint)) => {
                moved.conflicts(ir, footprint).next().is_some()
            }
            Step::Other(None) => true,
        }
    }
}

impl AffineLoopFusion {
    fn is_worth_merging(&self, first: &Nest, second: &Nest) -> bool {
        let shares = |(memref, second_writes): &(Value, bool)| {
            first.footprint.writes(*memref).is_some_and(|first_writes| match self.mode.as_str() {
                "producer" => first_writes,
                "sibling" => !first_writes && !second_writes,
                _ => true,
            })
        };
        self.maximal || second.footprint.0.iter().any(shares)
    }

    /// Fuses the nearest nest that allows it into `later`. It gives the place of the one that is gone, and the result.
    fn absorb_one(&self, ir: &mut Ir, earlier: &[Step], later: &Nest, may_merge: bool) -> Option<(usize, Step)> {
        earlier.iter().enumerate().rev().take(FARTHEST + 1).find_map(|(place, candidate)| {
            let Step::Nest(nest) = candidate else { return None };
            if nest.accesses.len() + later.accesses.len() > MOST_ACCESSES
                || !self.is_worth_merging(nest, later)
                || earlier[place + 1..].iter().any(|passed| passed.holds_back(ir, &nest.footprint))
                || nest.footprint.has_hidden_conflict(ir, &later.footprint)
            {
                None
            } else if self.mode != "sibling" && slice::fuse(ir, self, nest, later).is_some() {
                Some((place, Nest::of(ir, later.op).map_or(Step::Other(None), Step::Nest)))
            } else {
                may_merge.then(|| merge::fuse(ir, nest, later))?.map(|merged| (place, Step::Nest(merged)))
            }
        })
    }

    fn absorb(&self, ir: &mut Ir, earlier: &mut Vec<Step>, mut later: Step, may_merge: bool) -> Step {
        while let Step::Nest(nest) = &later
            && let Some((place, fused)) = self.absorb_one(ir, earlier, nest, may_merge)
        {
            earlier.remove(place);
            later = fused;
            self.fused.add(1);
        }
        later
    }

    /// Only a nest that writes one buffer can be sliced, so a chain is taken in from its end, before any loops merge.
    fn fuse_in(&self, ir: &mut Ir, block: Block) {
        if block.ops(ir).filter(|op| op.is::<AffineForOp>(ir)).nth(1).is_none() {
            return;
        }
        let mut earlier = block.ops(ir).filter_map(|op| Step::of(ir, op)).collect_vec();
        while let Some(step) = earlier.pop() {
            self.absorb(ir, &mut earlier, step, false);
        }
        // A merge replaces the results that later ops use, so those are looked at anew.
        for op in block.ops(ir).collect_vec() {
            let step = Step::of(ir, op).map(|step| self.absorb(ir, &mut earlier, step, true));
            earlier.extend(step);
        }
    }
}

impl Pass for AffineLoopFusion {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        if !["greedy", "producer", "sibling"].contains(&self.mode.as_str()) {
            return Err(Error::new(Loc::UNKNOWN, "the mode of fusion is 'greedy', 'producer' or 'sibling'"));
        }
        let mut pending = vec![root];
        while let Some(op) = pending.pop() {
            for block in op.regions(ir).into_iter().flat_map(|region| region.blocks(ir)).collect::<Vec<_>>() {
                self.fuse_in(ir, block);
                pending.extend(block.ops(ir).filter(|op| op.region_count(ir) > 0));
            }
        }
        Ok(())
    }
}
