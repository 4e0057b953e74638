//! Makes the loops and the vector ops of a plan.
//!
//! The parallel loops are outermost. Inside them a tile of the result stays in registers while the reductions run, in
//! their own order.

use itertools::{Itertools, iproduct, izip};
use terrace::*;

use super::fill::Fill;
use super::nest::Nest;
use super::plan::Plan;
use crate::affine::BoundMap;
use crate::affine::widen::{Slopes, Strip, Stripping, Widener};
use crate::arith::{AddIOp, ConstantOp, MinSIOp, SelectOp, SubIOp};
use crate::linalg::structured::loops_of;
use crate::memref::{LoadOp, Mixed, StoreOp};
use crate::scf::{ForOp, ParallelOp};
use crate::vector::shape::vector_of;
use crate::vector::{CombiningKind, ReductionOp};

/// A value for each loop's counter.
type Counters = List<Value>;

type Round<'a> = &'a mut dyn FnMut(&mut Ir, &Counters, &[Value]) -> List<Value>;

struct Emitter<'a> {
    nest: &'a Nest,
    plan: &'a Plan,
    slopes: Slopes,
    sizes: List<Mixed>,
    stripping: Stripping,
    /// What the only init is to be full of, where it is not yet.
    start: Option<Value>,
}

fn with(counters: &Counters, counter: usize, value: Value) -> Counters {
    let mut counters = counters.clone();
    counters[counter] = value;
    counters
}

impl Emitter<'_> {
    fn indices(&self, ir: &mut Ir, operand: usize, counters: &Counters) -> List<Value> {
        BoundMap { map: self.nest.maps[operand], operands: counters.clone() }.expand(ir)
    }

    fn read(&self, ir: &mut Ir, widener: &Widener, operand: usize, counters: &Counters) -> Value {
        let route = self.nest.route(ir, operand, self.plan.lanes()).expect("the plan has a route for it");
        let indices = self.indices(ir, operand, counters);
        widener.read(ir, self.nest.operands[operand], &indices, &route)
    }

    /// Runs the body on one strip, and gives the inits' next elements. It needs none of theirs that it does not use.
    fn step(&self, ir: &mut Ir, counters: &Counters, strip: Strip, elements: &[Option<Value>]) -> List<Value> {
        let (nest, mut widener) = (self.nest, Widener::new(&self.slopes, strip));
        let counters = with(counters, self.plan.along, strip.start);
        (0..nest.inits().start).for_each(|input| widener.set(nest.element(ir, input), nest.operands[input]));
        for input in nest.reads(ir) {
            let element = self.read(ir, &widener, input, &counters);
            widener.set(nest.element(ir, input), element);
        }
        for (init, element) in nest.inits().zip(elements).filter_map(|(init, it)| Some((init, (*it)?))) {
            widener.set(nest.element(ir, init), element);
        }
        nest.op.counters(ir).iter().for_each(|index| widener.set(index.result(ir), counters[index.dim(ir) as usize]));
        nest.ops(ir).into_iter().for_each(|op| widener.widen(ir, op));
        nest.yielded(ir).into_iter().map(|value| widener.lanes(ir, value)).collect()
    }

    /// Makes these loops, one inside the other, around a round that carries values.
    fn reduce(&self, ir: &mut Ir, loops: &[usize], counters: &Counters, sums: &[Value], round: Round) -> List<Value> {
        let [counter, inner @ ..] = loops else { return round(ir, counters, sums) };
        let range = [Mixed::Static(0), self.sizes[*counter], Mixed::Static(1)].map(|bound| bound.to_value(ir));
        let op = ForOp::with_body(ir, range, sums, |ir, value, sums| {
            with_stack(|| self.reduce(ir, inner, &with(counters, *counter, value), sums, round))
        });
        op.results(ir)
    }

    /// The counters of each row. One past the end repeats the last: it reads the same, and so writes the same.
    fn rows(&self, ir: &mut Ir, counters: &Counters) -> Vec<Counters> {
        let Some(rows) = self.plan.rows else { return vec![counters.clone()] };
        let (size, one) = (self.sizes[rows.counter], ConstantOp::index(ir, 1));
        let (is_even, size) = (matches!(size, Mixed::Static(size) if size % rows.count == 0), size.to_value(ir));
        let last = SubIOp::emit(ir, size, one);
        let row = |place| {
            let distance = ConstantOp::index(ir, place);
            let row = AddIOp::emit(ir, counters[rows.counter], distance);
            with(counters, rows.counter, if is_even || place == 0 { row } else { MinSIOp::emit(ir, row, last) })
        };
        (0..rows.count).map(row).collect()
    }

    /// Computes some strips of each row. Nothing is written before everything is read.
    fn tile(&self, ir: &mut Ir, rows: &[Counters], strips: &[Strip]) {
        let (nest, along, count) = (self.nest, self.plan.along, self.nest.inits().len());
        let cells = iproduct!(rows, strips).map(|(row, strip)| (with(row, along, strip.start), *strip)).collect_vec();
        let mut first = Vec::new();
        for ((counters, strip), init) in iproduct!(&cells, nest.inits()) {
            let is_needed = !nest.reductions.is_empty() || nest.element(ir, init).is_used(ir);
            let widener = Widener::new(&self.slopes, *strip);
            first.push(match self.start {
                Some(start) => Some(widener.spread(ir, start, Some(0))),
                None => is_needed.then(|| self.read(ir, &widener, init, counters)),
            });
        }
        let round = |ir: &mut Ir, inner: &Counters, elements: &[Option<Value>]| -> List<Value> {
            let step = |((counters, strip), elements): (&(Counters, Strip), &[Option<Value>])| {
                let mut counters = counters.clone();
                nest.reductions.iter().for_each(|counter| counters[*counter] = inner[*counter]);
                self.step(ir, &counters, *strip, elements)
            };
            cells.iter().zip(elements.chunks(count)).flat_map(step).collect()
        };
        let last = match first.iter().copied().collect::<Option<List<_>>>() {
            Some(sums) => self.reduce(ir, &nest.reductions, &rows[0], &sums, &mut |ir, counters, sums| {
                round(ir, counters, &sums.iter().copied().map(Some).collect_vec())
            }),
            None => round(ir, &rows[0], &first),
        };
        for (((counters, strip), init), lanes) in iproduct!(&cells, nest.inits()).zip(last) {
            let dimension = loops_of(nest.maps[init]).and_then(|loops| loops.iter().position(|it| *it == along));
            let (indices, dimension) =
                (self.indices(ir, init, counters), dimension.expect("an init has each parallel loop"));
            Widener::new(&self.slopes, *strip).write(ir, lanes, nest.operands[init], &indices, dimension);
        }
    }

    /// Computes one element of each init, with a partial result in each lane of several vectors.
    fn across(&self, ir: &mut Ir, counters: &Counters, kinds: &[CombiningKind]) {
        let (nest, along, count) = (self.nest, self.plan.along, kinds.len());
        let types = nest.inits().map(|init| nest.element(ir, init).ty(ir)).collect_vec();
        let combiners = izip!(kinds, &types).filter_map(|(kind, ty)| kind.combiner(*ty)).collect_vec();
        let neutral =
            izip!(&combiners, &types).map(|(it, ty)| it.neutral(ir, vector_of(self.plan.length.as_slice(), *ty)));
        let neutral = neutral.collect_vec().repeat(self.plan.together as usize);
        let outer: List<usize> = nest.reductions.iter().copied().filter(|counter| *counter != along).collect();
        let parts = self.reduce(ir, &outer, counters, &neutral, &mut |ir, counters, parts| {
            self.stripping.cover(ir, [Mixed::Static(0), self.sizes[along]], parts, &mut |ir, strips, parts| {
                let mut parts = List::from_slice(parts);
                for (strip, parts) in strips.iter().zip(parts.chunks_mut(count)) {
                    let next = self.step(ir, counters, *strip, &parts.iter().copied().map(Some).collect_vec());
                    for (part, next) in parts.iter_mut().zip(next) {
                        *part = strip.mask.map_or(next, |mask| SelectOp::emit(ir, mask, next, *part));
                    }
                }
                parts
            })
        });
        for (place, init, kind, combiner) in izip!(0.., nest.inits(), kinds, combiners) {
            let own = parts[place..].iter().copied().step_by(count);
            let lanes = own.tree_reduce(|a, b| (combiner.emit)(ir, a, b)).expect("there is a strip");
            let indices = self.indices(ir, init, counters);
            let first = self.start.unwrap_or_else(|| LoadOp::emit(ir, nest.operands[init], &indices));
            let total = ReductionOp::create(ir, types[place], *kind, lanes, Some(first));
            total.set_fastmath(ir, crate::arith::FastMathFlags::REASSOC);
            StoreOp::create(ir, total.dest(ir), nest.operands[init], &indices);
        }
    }

    fn inside_outer_loops(&self, ir: &mut Ir, counters: &Counters) {
        if let Some(kinds) = &self.plan.across {
            return self.across(ir, counters, kinds);
        }
        let rows = self.rows(ir, counters);
        self.stripping.cover(ir, [Mixed::Static(0), self.sizes[self.plan.along]], &[], &mut |ir, strips, _| {
            self.tile(ir, &rows, strips);
            List::new()
        });
    }
}

pub(super) fn replace(ir: &mut Ir, nest: &Nest, plan: &Plan, masks: bool) {
    let start = Fill::before(ir, nest).map(|fill| (ir.erase(fill.op), fill.value).1);
    ir.stand_at(nest.op.into());
    let slopes = nest.slopes(ir, plan.lanes()).expect("the plan was made from them");
    let step = |counter: usize| plan.rows.filter(|rows| rows.counter == counter).map_or(1, |rows| rows.count);
    let repeats = |counter: &usize| *counter != plan.along && !(1..=step(*counter)).contains(&nest.sizes[*counter]);
    let outer: List<usize> = nest.parallel.iter().copied().filter(repeats).collect();
    let stripping = Stripping {
        length: plan.length,
        together: plan.together,
        masks: plan.across.is_some() || masks && slopes.allow_masks(ir, &nest.ops(ir)),
        is_parallel: outer.is_empty() && plan.across.is_none(),
    };
    let emitter = Emitter { nest, plan, slopes, sizes: nest.op.loop_sizes(ir), stripping, start };
    let mut counters = Counters::from_elem(ConstantOp::index(ir, 0), nest.sizes.len());
    if outer.is_empty() {
        emitter.inside_outer_loops(ir, &counters);
    } else {
        let starts = List::from_elem(counters[0], outer.len());
        let ends: List<Value> = outer.iter().map(|counter| emitter.sizes[*counter].to_value(ir)).collect();
        let steps: List<Value> = outer.iter().map(|counter| ConstantOp::index(ir, step(*counter))).collect();
        ParallelOp::with_body(ir, [&starts, &ends, &steps], |ir, values| {
            outer.iter().zip(values).for_each(|(counter, value)| counters[*counter] = *value);
            emitter.inside_outer_loops(ir, &counters);
        });
    }
    ir.erase(nest.op);
}
