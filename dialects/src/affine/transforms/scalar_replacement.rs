//! `affine-scalrep`.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use terrace::{AccessKind, AffineExpr, Block, Ir, Op, Pass, Result, Use, Value};

use crate::affine::analysis::alias::ByMemref;
use crate::affine::analysis::dependence::ElementAccess;
use crate::affine::{AffineScalarReplacement, AffineStoreOp, BoundMap};
use crate::memref::{AllocOp, AllocaOp, DeallocOp};

/// How many elements at subscripts that are not constant are remembered for one memref.
const MOST_VARYING: usize = 64;

/// The values that elements of one memref are known to hold.
#[derive(Default)]
struct Contents {
    fixed: FxHashMap<BoundMap, Value>,
    varying: Vec<(BoundMap, Value)>,
}

fn is_fixed(subscripts: &BoundMap) -> bool {
    subscripts.map.results.iter().all(|result| result.as_constant().is_some())
}

/// Whether some subscript differs by a constant other than zero.
fn are_apart(a: &BoundMap, b: &BoundMap) -> bool {
    let differs = |(a, b): (&AffineExpr, &AffineExpr)| a.distance_from(*b).is_some_and(|distance| distance != 0);
    (&a.operands, a.map.dims) == (&b.operands, b.map.dims) && a.map.results.iter().zip(b.map.results).any(differs)
}

impl Contents {
    fn get(&self, at: &BoundMap) -> Option<Value> {
        self.fixed
            .get(at)
            .or_else(|| self.varying.iter().find(|(known, _)| known == at).map(|(_, value)| value))
            .copied()
    }

    fn insert(&mut self, at: BoundMap, value: Value) {
        if is_fixed(&at) {
            self.fixed.insert(at, value);
        } else if self.varying.len() < MOST_VARYING {
            self.varying.push((at, value));
        }
    }

    fn overwrite(&mut self, at: BoundMap, value: Value) {
        self.varying.retain(|(known, _)| are_apart(known, &at));
        if !is_fixed(&at) {
            self.fixed = FxHashMap::default();
        }
        self.insert(at, value);
    }
}

/// Forgets what the op, or any op inside it, may change.
fn forget_effects(ir: &Ir, op: Op, known: &mut ByMemref<Contents>) {
    for inner in std::iter::once(op).chain(op.descendants(ir)) {
        let Some(effects) = inner.own_effects(ir) else { return *known = ByMemref::default() };
        for effect in effects.iter().filter(|effect| matches!(effect.kind, AccessKind::Write | AccessKind::Free)) {
            let Some(memref) = effect.on else { return *known = ByMemref::default() };
            known.remove_aliases(ir, memref);
            *known.entry(ir, memref) = Contents::default();
        }
    }
}

impl AffineScalarReplacement {
    fn forward_in(&self, ir: &mut Ir, block: Block) {
        let mut known = ByMemref::<Contents>::default();
        for op in block.ops(ir).collect::<Vec<_>>() {
            // Other layouts may put two subscripts in one place.
            let Some(access) = ElementAccess::of(ir, op).filter(|access| access.memref.ty(ir).layout().is_none())
            else {
                forget_effects(ir, op, &mut known);
                continue;
            };
            let at = access.subscripts.simplified(ir, op);
            if access.is_write {
                known.remove_aliases(ir, access.memref);
                known.entry(ir, access.memref).overwrite(at, op.operand(ir, 0));
            } else if let Some(value) = known.get(ir, access.memref).and_then(|contents| contents.get(&at)) {
                ir.replace(op, &[value]);
                self.forwarded.add(1);
            } else {
                known.entry(ir, access.memref).insert(at, op.result(ir, 0));
            }
        }
    }
}

fn erase_if_unread(ir: &mut Ir, allocation: Op) {
    let buffer = allocation.result(ir, 0);
    let is_blind = |site: Use| site.op.is::<DeallocOp>(ir) || site.op.is::<AffineStoreOp>(ir) && site.index == 1;
    if buffer.uses(ir).all(is_blind) {
        buffer.users(ir).into_iter().unique().chain([allocation]).for_each(|op| ir.erase(op));
    }
}

impl Pass for AffineScalarReplacement {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        let ops = root.descendants(ir);
        let allocations = ops.iter().copied().filter(|op| op.is::<AllocOp>(ir) || op.is::<AllocaOp>(ir)).collect_vec();
        let regions = std::iter::once(&root).chain(&ops).flat_map(|op| op.regions(ir));
        for block in regions.flat_map(|region| region.blocks(ir)).collect_vec() {
            self.forward_in(ir, block);
        }
        allocations.into_iter().for_each(|allocation| erase_if_unread(ir, allocation));
        Ok(())
    }
}
