//! A structured op whose parallel rounds may run in any order, or at once.

use std::ops::Range;

use itertools::Itertools;
use terrace::*;

use crate::affine::widen::{Route, Slope, Slopes};
use crate::linalg::structured::{loops_of, mentions};
use crate::linalg::{AnyLinalgOp, IndexOp, IteratorType};
use crate::memref::LoadOp;

/// What a loop of unknown length is taken to have.
const GUESSED_ROUNDS: i64 = 1024;

/// A plan is made for each loop, and looks at each pair of them.
const MOST_LOOPS: usize = 32;

pub(super) struct Nest {
    pub op: AnyLinalgOp,
    pub operands: List<Value>,
    pub maps: List<AffineMap>,
    pub sizes: List<i64>,
    /// The parallel loops, in the order of the first init's dimensions.
    pub parallel: List<usize>,
    /// The others, in their own order, which is that of the sums.
    pub reductions: List<usize>,
    first_init: usize,
}

/// The buffer that a memref is a view of.
fn buffer_of(ir: &Ir, memref: Value) -> Value {
    let source = |view: &Value| {
        let op = view.defining_op(ir)?;
        op.iter_operands(ir).next().filter(|source| source.ty(ir).is_memref() && op.has_no_effect(ir))
    };
    std::iter::successors(Some(memref), source).last().unwrap_or(memref)
}

impl Nest {
    /// Nothing unless each element of an init belongs to one round of the parallel loops, and the body only computes.
    pub fn of(ir: &Ir, op: AnyLinalgOp) -> Option<Nest> {
        let (operands, maps, iterators) = (op.operands(ir), op.maps(ir), op.iterators(ir));
        let (first_init, sizes) = (op.init_operands(ir).start, op.static_loop_sizes(ir));
        let parallel = loops_of(*maps.get(first_init).filter(|_| op.is_on_buffers(ir) && sizes.len() <= MOST_LOOPS)?)?;
        let reductions: List<usize> = iterators.iter().positions(|it| *it == IteratorType::Reduction).collect();
        let has_each_parallel_loop = |map: &AffineMap| {
            let all = iterators.iter().positions(|it| *it == IteratorType::Parallel);
            loops_of(*map).is_some_and(|loops| loops.into_iter().sorted().eq(all))
        };
        maps[first_init..].iter().all(has_each_parallel_loop).then_some(())?;
        let nest = Nest { op, operands, maps, sizes, parallel, reductions, first_init };
        let is_plain = |op: &Op| op.region_count(ir) == 0 && (op.has_no_effect(ir) || op.is::<LoadOp>(ir));
        (nest.ops(ir).iter().all(is_plain) && !nest.sees_own_writes(ir) && !nest.sizes.contains(&0)).then_some(nest)
    }

    /// Whether a round may read, through a second name, what an earlier one wrote.
    fn sees_own_writes(&self, ir: &Ir) -> bool {
        let loads = self.ops(ir).into_iter().filter_map(|op| op.cast::<LoadOp>(ir));
        let loaded = loads.map(|load| buffer_of(ir, load.memref(ir))).collect_vec();
        let buffers = self.operands.iter().map(|operand| buffer_of(ir, *operand)).collect_vec();
        let is_same_element = |a: usize, b: usize| {
            (self.operands[a], self.maps[a]) == (self.operands[b], self.maps[b]) && self.reductions.is_empty()
        };
        self.inits().any(|init| {
            let mut others = (0..buffers.len()).filter(|other| *other != init && buffers[*other] == buffers[init]);
            loaded.contains(&buffers[init])
                || others.any(|other| other >= self.first_init || !is_same_element(other, init))
        })
    }

    pub fn inits(&self) -> Range<usize> {
        self.first_init..self.operands.len()
    }

    /// The inputs that are buffers, and whose elements the body uses.
    pub fn reads(&self, ir: &Ir) -> List<usize> {
        let is_read = |input: &usize| self.operands[*input].ty(ir).is_memref() && self.element(ir, *input).is_used(ir);
        (0..self.first_init).filter(is_read).collect()
    }

    pub fn element(&self, ir: &Ir, operand: usize) -> Value {
        self.op.body(ir).argument(ir, operand)
    }

    /// The ops of the body, but for the counters and the end.
    pub fn ops(&self, ir: &Ir) -> Vec<Op> {
        self.op.body(ir).ops(ir).filter(|op| !op.is::<IndexOp>(ir) && !op.has(ir, Traits::TERMINATOR)).collect()
    }

    pub fn yielded(&self, ir: &Ir) -> List<Value> {
        crate::regions::yielded(ir, self.op.region(ir, 0))
    }

    /// How many rounds a loop has, or a guess.
    pub fn rounds(&self, counter: usize) -> i64 {
        if self.sizes[counter] == DYNAMIC { GUESSED_ROUNDS } else { self.sizes[counter] }
    }

    pub fn total(&self, loops: impl IntoIterator<Item = usize>) -> i64 {
        loops.into_iter().fold(1, |total, counter| total.saturating_mul(self.rounds(counter)))
    }

    pub fn varies(&self, operand: usize, counter: usize) -> bool {
        self.maps[operand].results.iter().any(|index| mentions(*index, counter))
    }

    /// Where an operand's lanes are, if they are the rounds of a loop.
    pub fn route(&self, ir: &Ir, operand: usize, lanes: Option<usize>) -> Option<Route> {
        let slopes: List<Slope> = (0..self.sizes.len()).map(|it| Some(i64::from(Some(it) == lanes))).collect();
        Route::of(self.operands[operand].ty(ir), self.maps[operand], &slopes)
    }

    /// The slopes of the body, if it can be widened along a loop.
    pub fn slopes(&self, ir: &Ir, lanes: Option<usize>) -> Option<Slopes> {
        let mut inputs =
            self.inits().map(|init| (self.element(ir, init), lanes.map_or(Some(0), |_| None))).collect_vec();
        for input in self.reads(ir) {
            inputs.push((self.element(ir, input), (self.route(ir, input, lanes)? == Route::Shared).then_some(0)));
        }
        let slope = |index: &IndexOp| Some(i64::from(Some(index.dim(ir) as usize) == lanes));
        inputs.extend(self.op.counters(ir).iter().map(|index| (index.result(ir), slope(index))));
        Slopes::of(ir, inputs, &self.ops(ir))
    }
}
