//! The greedy driver: folds and patterns, until nothing changes.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::explain::explained;
use super::pattern::{Action, PatternSet};
use super::regions::{branching_regions, erase_unreachable, simplify_regions};
use crate::define::OpDef;
use crate::ir::Change;
use crate::schema::Traits;
use crate::{Attr, Block, Cursor, Error, Ir, Op, Region, Result, Step, Type, with_stack};

/// How [`Ir::apply_greedily`] works.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GreedyOptions {
    /// Visit ops from the first, and not from the last.
    pub top_down: bool,
    /// Erase unreachable blocks and unused block arguments.
    pub simplify_regions: bool,
    /// Also merge blocks that do the same.
    pub merge_blocks: bool,
    /// The most times that all ops are visited.
    pub max_sweeps: u64,
    /// In each sweep.
    pub max_rewrites: u64,
}

impl Default for GreedyOptions {
    fn default() -> Self {
        GreedyOptions {
            top_down: true,
            simplify_regions: true,
            merge_blocks: false,
            max_sweeps: 10,
            max_rewrites: u64::MAX,
        }
    }
}

/// Patterns are taken to loop once they have fired this often, plus so many times for each op.
const LOOP_BASE: usize = 100_000;
const LOOP_PER_OP: usize = 200;
const REMEMBERED: usize = 32;

/// The most times that branches are tried again between two sweeps.
const BRANCH_ROUNDS: usize = 8;

struct Driver<'a> {
    patterns: &'a PatternSet,
    options: GreedyOptions,
    region: Region,
    /// Whether everything in the region's body is inside the region.
    owns_body: bool,
    worklist: Vec<Op>,
    /// By the index of an op.
    queued: Vec<bool>,
    constants: FxHashMap<(Block, &'static OpDef, Attr, Type), Op>,
    /// The patterns that fired last, with their places.
    recent: VecDeque<(&'static str, &'a str)>,
}

impl Ir {
    /// Applies folds and patterns to the ops inside `op`, and erases dead ones. Equal constants become one, at the
    /// start of their isolated op. Isolated ops are worked on in parallel.
    ///
    /// It gives whether a fixed point was reached, or an error if the patterns loop.
    pub fn apply_greedily(&mut self, op: impl Into<Op>, patterns: &PatternSet, options: GreedyOptions) -> Result<bool> {
        let op = op.into();
        self.explanation.iter_mut().for_each(|explanation| explanation.meet(patterns));
        let inner = op.isolated_children(self);
        let outcomes = with_stack(|| self.for_each_isolated(&inner, |op, ir| ir.apply_greedily(op, patterns, options)));
        let mut converged = outcomes.into_iter().fold_ok(true, |all, one| all && one)?;
        let (outer_journal, owns_body) = (self.journal.take(), op.has(self, Traits::ISOLATED_FROM_ABOVE));
        for region in op.regions(self) {
            let (worklist, queued, constants, recent) = Default::default();
            let mut driver = Driver { patterns, options, region, owns_body, worklist, queued, constants, recent };
            self.journal = Some(Vec::new());
            let outcome = self.at(self.cursor(), |ir| driver.run(ir));
            self.journal = None;
            converged &= outcome?;
        }
        self.journal = outer_journal;
        Ok(converged)
    }
}

impl Driver<'_> {
    fn run(&mut self, ir: &mut Ir) -> Result<bool> {
        let mut is_settled = false;
        for _ in 0..self.options.max_sweeps {
            let mut ops = Vec::new();
            let mut branching = Vec::from_iter(Some(self.region).filter(|region| !region.has_one_block(ir)));
            self.region.walk(ir, |op| {
                ops.push(op);
                if op.region_count(ir) > 0 && !op.has(ir, Traits::ISOLATED_FROM_ABOVE) {
                    branching.extend(op.regions(ir).into_iter().filter(|region| !region.has_one_block(ir)));
                }
                if op.has(ir, Traits::ISOLATED_FROM_ABOVE) { Step::Skip } else { Step::Enter }
            });
            // An op that cannot be reached may use its own result, and patterns would chase that forever.
            let mut changed =
                branching.iter().rev().fold(false, |changed, region| changed | erase_unreachable(ir, *region));
            ops.retain(|op| !(op.is_erased(ir) || op.has(ir, Traits::CONSTANT_LIKE) && self.share_constant(ir, *op)));
            if self.options.top_down {
                ops.reverse();
            }
            ops.iter().for_each(|op| self.push(*op));
            ir.journal.iter_mut().for_each(Vec::clear);
            let limit = LOOP_BASE + LOOP_PER_OP * ops.len();
            changed |= self.sweep(ir, limit)?;
            let has_inner_branches = branching.iter().any(|region| *region != self.region);
            if self.options.simplify_regions && (changed || has_inner_branches || !is_settled) {
                let rounds = self.settle_branches(ir, has_inner_branches, limit)?;
                // Merging blocks may let more of them merge.
                (changed, is_settled) = (changed || rounds > 0, rounds < BRANCH_ROUNDS && !self.options.merge_blocks);
            }
            if !changed {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Simplifies the regions and the outermost branches in turns, and gives how many rounds changed something. A
    /// branch's patterns look at other blocks, so the journal misses their chances, and each would cost a whole sweep.
    fn settle_branches(&mut self, ir: &mut Ir, has_inner_branches: bool, limit: usize) -> Result<usize> {
        for round in 0..BRANCH_ROUNDS {
            let is_retried = self.retry_branches(ir, limit)?;
            let own = Vec::from_iter(Some(self.region).filter(|it| it.blocks(ir).nth(1).is_some()));
            let regions = if has_inner_branches { branching_regions(ir, self.region) } else { own };
            // What was just simplified stays so, unless a branch has changed since.
            if round > 0 && !is_retried || !simplify_regions(ir, &regions, self.options.merge_blocks) {
                return Ok(round + usize::from(is_retried));
            }
        }
        Ok(BRANCH_ROUNDS)
    }

    fn retry_branches(&mut self, ir: &mut Ir, limit: usize) -> Result<bool> {
        // A limit on rewrites counts for each sweep, so it allows no more of them.
        let (mut changed, is_free) = (false, self.options.max_rewrites == u64::MAX);
        for _ in 0..BRANCH_ROUNDS {
            if !is_free || self.region.blocks(ir).nth(1).is_none() {
                break;
            }
            changed |= erase_unreachable(ir, self.region);
            let ends = self.region.blocks(ir).filter_map(|block| block.last(ir)).collect_vec();
            ends.into_iter().rev().for_each(|end| self.push(end));
            let changes = ir.journal.iter_mut().flat_map(std::mem::take).collect_vec();
            changes.into_iter().for_each(|change| self.follow(ir, change));
            if !self.sweep(ir, limit)? {
                break;
            }
            changed = true;
        }
        Ok(changed)
    }

    #[inline]
    fn push(&mut self, op: Op) {
        let index = op.index as usize;
        if op.body != self.region.body {
            return;
        } else if self.queued.len() <= index {
            self.queued.resize(index + 64, false);
        }
        if !std::mem::replace(&mut self.queued[index], true) {
            self.worklist.push(op);
        }
    }

    fn sweep(&mut self, ir: &mut Ir, limit: usize) -> Result<bool> {
        let (mut changed, mut rewrites, mut changes) = (false, 0, Vec::new());
        while let Some(op) = self.worklist.pop() {
            self.queued[op.index as usize] = false;
            let inside = |op: Op| op.ancestors(ir).any(|op| op.parent_region(ir) == self.region);
            if op.is_erased(ir) || rewrites as u64 >= self.options.max_rewrites || !self.owns_body && !inside(op) {
                continue;
            }
            let loc = op.loc(ir);
            if op.is_dead(ir) {
                ir.erase(op);
            } else if op.has(ir, Traits::CONSTANT_LIKE) && self.share_constant(ir, op) || ir.fold(op) {
            } else if self.rewrite(ir, op) {
                rewrites += 1;
            } else {
                continue;
            }
            if rewrites > limit {
                let names =
                    self.recent.iter().unique().sorted().map(|(name, place)| format!("{name} ({place})")).join(", ");
                return Err(Error::new(loc, format!("these patterns keep firing, and never end: {names}")));
            }
            changed = true;
            ir.journal.iter_mut().for_each(|journal| std::mem::swap(journal, &mut changes));
            changes.drain(..).for_each(|change| self.follow(ir, change));
        }
        Ok(changed)
    }

    /// Queues the ops that a change may have given a chance.
    #[inline]
    fn follow(&mut self, ir: &Ir, change: Change) {
        match change {
            Change::Created(op) | Change::Changed(op) => self.push(op),
            Change::LostUse(value) if value.body == self.region.body => {
                let mut users = value.uses(ir);
                if let (only, None) = (users.next(), users.next()) {
                    value.defining_op(ir).into_iter().chain(only.map(|site| site.op)).for_each(|op| self.push(op));
                }
            }
            Change::LostUse(_) => {}
        }
    }

    #[inline]
    fn rewrite(&mut self, ir: &mut Ir, op: Op) -> bool {
        for pattern in self.patterns.candidates(ir, op) {
            if op.iter_operands(ir).any(|operand| operand.defining_op(ir) == Some(op)) {
                return false;
            }
            ir.stand_at(op);
            let attempt = |ir: &mut Ir| match &pattern.action {
                Action::Rule(rule) => rule.apply(ir, op),
                Action::Rewrite(rewrite) => rewrite(op, ir).is_some(),
                Action::Convert(_) => false,
            };
            if explained(ir, pattern, op, attempt) {
                self.recent.truncate(REMEMBERED);
                self.recent.push_front((pattern.name, &pattern.place));
                return true;
            }
        }
        false
    }

    /// Replaces a constant by an equal one and says so, or else moves it to where all can use it.
    fn share_constant(&mut self, ir: &mut Ir, op: Op) -> bool {
        let Some(attr) = op.constant_value(ir).filter(|_| op.result_count(ir) == 1 && op.operand_count(ir) == 0) else {
            return false;
        };
        let mut region = op.parent_region(ir);
        // An unknown op may be isolated.
        while let Some(parent) =
            region.parent(ir).filter(|parent| region != self.region && !parent.has(ir, Traits::UNREGISTERED))
        {
            region = parent.parent_region(ir);
        }
        let Some(entry) = region.entry(ir) else { return false };
        let key = |op: Op, attr| (entry, op.def(ir), attr, op.result(ir, 0).ty(ir));
        let still_first =
            |known: &Op| !known.is_erased(ir) && known.block(ir) == entry && known.constant_value(ir) == Some(attr);
        if let Some(known) =
            self.constants.get(&key(op, attr)).copied().filter(|known| *known != op).filter(still_first)
        {
            if op.block(ir) == entry && op.is_before(ir, known) {
                ir.move_op(known, Cursor::Before(op));
            } else if known.prev(ir).is_some_and(|prev| !prev.has(ir, Traits::CONSTANT_LIKE)) {
                ir.move_op(known, Cursor::start(ir, entry));
            }
            ir.replace(op, &[known.result(ir, 0)]);
            return true;
        }
        let is_new = self.constants.insert(key(op, attr), op) != Some(op);
        let is_shared = |prev: Op| {
            prev.iter_results(ir)
                .next()
                .and_then(|result| result.constant(ir))
                .is_some_and(|attr| self.constants.get(&key(prev, attr)) == Some(&prev))
        };
        if op.block(ir) != entry || is_new && !op.prev(ir).is_none_or(is_shared) {
            ir.move_op(op, Cursor::start(ir, entry));
        }
        false
    }
}
