//! `affine-loop-fusion`. Loops are merged from the outside in: once two are one, their inner loops are neighbours.

use std::cmp::Ordering;

use terrace::{AccessKind, Block, Cursor, Error, Ir, Loc, Op, Pass, Result};

use crate::affine::analysis::alias::ByMemref;
use crate::affine::analysis::dependence::{ElementAccess, MOST_ACCESSES, accesses_of, may_meet};
use crate::affine::{AffineForOp, AffineLoopFusion};

/// A loop in which only affine accesses touch memory.
struct Nest {
    op: AffineForOp,
    /// The reads, and the writes.
    accesses: ByMemref<[Vec<ElementAccess>; 2]>,
    count: usize,
}

impl Nest {
    fn add(&mut self, ir: &Ir, accesses: impl Iterator<Item = ElementAccess>) {
        for access in accesses {
            self.count += 1;
            self.accesses.entry(ir, access.memref)[usize::from(access.is_write)].push(access);
        }
    }

    fn can_take(&self, ir: &Ir, next: AffineForOp, accesses: &[ElementAccess]) -> bool {
        let range = |op: AffineForOp| (op.lower_bound(ir), op.upper_bound(ir), op.step(ir));
        let is_safe = |later: &ElementAccess| {
            let conflicting = |lists| Self::conflicting(lists, later);
            let reverses =
                |earlier| may_meet(ir, [self.op, next], [earlier, later], &[(self.op, Ordering::Greater, next)]);
            self.accesses.aliases(ir, later.memref).flat_map(conflicting).next().is_none()
                && !self.accesses.get(ir, later.memref).into_iter().flat_map(conflicting).any(reverses)
        };
        self.count + accesses.len() <= MOST_ACCESSES && range(self.op) == range(next) && accesses.iter().all(is_safe)
    }

    /// The accesses whose order with `other` matters.
    fn conflicting<'a>(
        lists: &'a [Vec<ElementAccess>; 2],
        other: &ElementAccess,
    ) -> impl Iterator<Item = &'a ElementAccess> + use<'a> {
        lists[usize::from(!other.is_write)..].iter().flatten()
    }

    fn take(&mut self, ir: &mut Ir, next: AffineForOp, accesses: &[ElementAccess]) -> Option<()> {
        let (own_end, next_end) = (self.op.body(ir).last(ir)?, next.body(ir).last(ir)?);
        ir.move_op(self.op, Cursor::Before(*next));
        ir.erase(next_end);
        ir.inline_block(next.body(ir), Cursor::Before(own_end), &[self.op.counter(ir)]);
        ir.erase(next);
        self.add(ir, accesses.iter().filter_map(|access| ElementAccess::of(ir, access.op)));
        Some(())
    }
}

impl AffineLoopFusion {
    fn is_worthwhile(&self, ir: &Ir, nest: &Nest, accesses: &[ElementAccess]) -> bool {
        let shares = |access: &ElementAccess| {
            nest.accesses.get(ir, access.memref).is_some_and(|[reads, writes]| match self.mode.as_str() {
                "producer" => !writes.is_empty(),
                "sibling" => !reads.is_empty() && !access.is_write,
                _ => true,
            })
        };
        self.maximal || accesses.iter().any(shares)
    }

    pub(super) fn fuse_in(&self, ir: &mut Ir, block: Block) {
        let mut current: Option<Nest> = None;
        for op in block.ops(ir).collect::<Vec<_>>() {
            let Some((op, accesses)) = op
                .cast::<AffineForOp>(ir)
                .filter(|op| op.result_count(ir) == 0)
                .and_then(|op| Some((op, accesses_of(ir, op)?)))
            else {
                // The earlier loop has to move past this op.
                current = current.filter(|_| op.all_effects(ir, |_, access| access.kind == AccessKind::Allocate));
                continue;
            };
            if current
                .as_mut()
                .filter(|nest| self.is_worthwhile(ir, nest, &accesses) && nest.can_take(ir, op, &accesses))
                .and_then(|nest| nest.take(ir, op, &accesses))
                .is_some()
            {
                self.fused.add(1);
            } else {
                current.insert(Nest { op, accesses: ByMemref::default(), count: 0 }).add(ir, accesses.into_iter());
            }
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
