//! `affine-loop-fusion`. Loops are merged from the outside in: once two are one, their inner loops are neighbours.

use terrace::{AccessKind, Block, Cursor, Ir, Op, Pass, Result, Step, Traits};

use crate::affine::analysis::alias::ByMemref;
use crate::affine::analysis::dependence::{ElementAccess, may_meet_backwards};
use crate::affine::{AffineForOp, AffineLoopFusion};

/// A loop takes no more once it has this many accesses, which bounds the pairs that are compared.
const MOST_ACCESSES: usize = 256;

/// A loop in which only affine accesses touch memory.
struct Nest {
    op: AffineForOp,
    /// The reads, and the writes.
    accesses: ByMemref<[Vec<ElementAccess>; 2]>,
    count: usize,
}

fn accesses_of(ir: &Ir, op: AffineForOp) -> Option<Vec<ElementAccess>> {
    let (mut accesses, mut is_plain) = (Vec::new(), op.result_count(ir) == 0);
    op.walk(ir, |inner| {
        match ElementAccess::of(ir, inner) {
            Some(access) => accesses.push(access),
            None => {
                is_plain &= inner.own_effects(ir).is_some_and(|effects| effects.is_empty())
                    && !inner.has(ir, Traits::AFFINE_SCOPE)
            }
        }
        if is_plain && accesses.len() <= MOST_ACCESSES { Step::Enter } else { Step::Skip }
    });
    (is_plain && accesses.len() <= MOST_ACCESSES).then_some(accesses)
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
            let reverses = |earlier| may_meet_backwards(ir, [self.op, next], [earlier, later]);
            self.accesses.aliases(ir, later.memref).flat_map(conflicting).next().is_none()
                && !self.accesses.get(ir, later.memref).into_iter().flat_map(conflicting).any(reverses)
        };
        let shares_a_buffer = accesses.iter().any(|access| self.accesses.get(ir, access.memref).is_some());
        shares_a_buffer
            && self.count + accesses.len() <= MOST_ACCESSES
            && range(self.op) == range(next)
            && accesses.iter().all(is_safe)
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
    fn fuse_in(&self, ir: &mut Ir, block: Block) {
        let mut current: Option<Nest> = None;
        for op in block.ops(ir).collect::<Vec<_>>() {
            let Some((op, accesses)) = op.cast(ir).and_then(|op| Some((op, accesses_of(ir, op)?))) else {
                // The earlier loop has to move past this op.
                current = current.filter(|_| op.all_effects(ir, |_, access| access.kind == AccessKind::Allocate));
                continue;
            };
            if current
                .as_mut()
                .filter(|nest| nest.can_take(ir, op, &accesses))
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
