//! Which operands need a new buffer.
//!
//! The ops are visited once, in order. Each tensor gets the places that it may be in, and tells their buffers when it
//! will be read. An op writes in place unless such a read is still to come. A region that may repeat writes only to
//! buffers that it makes or that its loop hands it, so no read can come around a loop's back edge.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use terrace::*;

use super::functions::{Summary, argument_attr};
use super::memory::{Memory, Place, Read};
use super::{Context, Kind, Plan, blocks_in_order, exits, region_use, tensors};
use crate::bufferization::interface::{captured, may_run_later};
use crate::bufferization::{MaterializeInDestinationOp, OperandUse, RegionUse, ResultBuffer};
use crate::func::FuncOp;

/// A result of a choice that could be in more places than this is copied, which keeps the analysis linear.
const MOST_PLACES: usize = 16;

type Places = List<Place>;

struct Analysis<'a> {
    ir: &'a Ir,
    context: &'a Context<'a>,
    plan: Plan,
    memory: Memory,
    places: FxHashMap<Value, Places>,
    undefined: FxHashSet<Value>,
    times: FxHashMap<Op, u32>,
    /// The time after each region's last op.
    ends: FxHashMap<Region, u32>,
    /// The times of the regions that do not run if the current one does.
    skipped: Vec<Range<u32>>,
    scope: u32,
    scopes: u32,
}

pub(super) fn of_module(ir: &Ir, context: &Context, module: Op) -> Result<Plan> {
    let mut analysis = Analysis::new(ir, context, module);
    analysis.opaque_regions(module)?;
    Ok(analysis.plan)
}

/// It has a summary if it has a body and its signature changes.
pub(super) fn of_function(ir: &Ir, context: &Context, function: FuncOp) -> Result<(Plan, Option<Summary>)> {
    let (mut analysis, body) = (Analysis::new(ir, context, *function), function.body(ir));
    if !context.options.function_boundaries || body.is_empty(ir) {
        analysis.opaque_regions(*function)?;
        return Ok((analysis.plan, None));
    }
    let mut arguments = Vec::new();
    for (index, argument) in body.arguments(ir).into_iter().enumerate() {
        let is_writable =
            argument_attr(ir, function, index, "bufferization.writable").and_then(Attr::as_bool) != Some(false);
        arguments.push(analysis.memory.new_buffer(is_writable.then_some(analysis.scope)));
        if argument.ty(ir).is_tensor() {
            analysis.define(argument, Places::from_slice(&arguments[index..]));
        }
    }
    let own = analysis.memory.mark();
    analysis.region(body)?;
    let mut results = vec![List::new(); function.function_type(ir).results().len()];
    for end in exits(ir, body) {
        for (index, places) in analysis.hand_over(end, own, &[], |place| arguments.binary_search(&place).is_ok()) {
            results[index].extend(places.iter().filter_map(|place| arguments.binary_search(place).ok()));
        }
    }
    let access = |place: &Place| match analysis.memory.buffer(*place) {
        buffer if buffer.has_escaped => OperandUse::Escape { writes: buffer.is_written },
        buffer if buffer.is_written => OperandUse::Update,
        _ => OperandUse::Read,
    };
    let summary = Summary { arguments: arguments.iter().map(access).collect(), results };
    Ok((analysis.plan, Some(summary)))
}

impl<'a> Analysis<'a> {
    fn new(ir: &'a Ir, context: &'a Context, root: Op) -> Self {
        let (plan, memory, places, undefined, times, ends, skipped) = Default::default();
        let mut analysis =
            Analysis { ir, context, plan, memory, places, undefined, times, ends, skipped, scope: 0, scopes: 0 };
        analysis.number(root);
        analysis
    }

    fn number(&mut self, parent: Op) {
        let ir = self.ir;
        for region in parent.regions(ir) {
            for op in blocks_in_order(ir, region).into_iter().flat_map(|block| block.ops(ir)) {
                self.times.insert(op, self.times.len() as u32);
                let types = op.operand_types(ir).into_iter().enumerate();
                let tensors: List<_> = types.filter(|(_, ty)| ty.is_tensor()).collect();
                self.plan.tensors.extend((!tensors.is_empty()).then_some((op, tensors)));
                if op.region_count(ir) > 0 && !op.is::<FuncOp>(ir) {
                    with_stack(|| self.number(op));
                }
            }
            self.ends.insert(region, self.times.len() as u32);
        }
    }

    fn with_summary<T>(&self, callee: FuncOp, read: impl FnOnce(&Summary) -> T) -> T {
        match self.context.summaries.get(&callee) {
            Some(summary) => read(summary),
            None => read(&Summary::assumed(self.ir, callee)),
        }
    }

    fn operand_use(&self, op: Op, operand: usize) -> OperandUse {
        let ir = self.ir;
        match self.context.kind(ir, op) {
            Kind::Bufferizable(op) if matches!(op.region_use(ir), RegionUse::Loop | RegionUse::Shared) => {
                OperandUse::Update
            }
            Kind::Bufferizable(op) => op.operand_use(ir, operand),
            Kind::Call(callee) => self.with_summary(callee, |summary| summary.arguments[operand].clone()),
            Kind::Branch(_) => OperandUse::Read,
            Kind::Unknown if op.has(ir, Traits::TERMINATOR) => OperandUse::Read,
            Kind::Unknown => OperandUse::Escape { writes: false },
        }
    }

    fn new_buffer(&mut self, is_writable: bool) -> Places {
        Places::from_slice(&[self.memory.new_buffer(is_writable.then_some(self.scope))])
    }

    fn define(&mut self, value: Value, places: Places) {
        for site in value.uses(self.ir).filter(|_| !self.undefined.contains(&value)) {
            let (time, usage) =
                (self.times.get(&site.op).copied().unwrap_or(u32::MAX), self.operand_use(site.op, site.index));
            for &whole in &places {
                let (place, except) = match &usage {
                    OperandUse::Sizes | OperandUse::Overwrite => continue,
                    OperandUse::ReadPart(part) => (self.memory.part(whole, part), None),
                    OperandUse::Insert { part, .. } => (whole, Some(self.memory.part(whole, part))),
                    _ => (whole, None),
                };
                self.memory.expect(Read { time, place, except });
            }
        }
        self.places.insert(value, places);
    }

    fn places_of(&self, op: Op, operand: usize) -> Result<Places> {
        let places = self.places.get(&op.operand(self.ir, operand)).cloned();
        places.ok_or_else(|| op.error(self.ir, "uses a tensor before it is defined, and so cannot be bufferized"))
    }

    /// Gives an operand a new buffer.
    fn copy(&mut self, op: Op, operand: usize, with_elements: bool) -> Places {
        self.context.options.out_of_place.add(1);
        self.plan
            .copies
            .insert((op, operand), with_elements && !self.undefined.contains(&op.operand(self.ir, operand)));
        self.new_buffer(true)
    }

    fn overlap(&self, a: &Places, b: &Places, may_be_equal: bool) -> bool {
        a.iter().cartesian_product(b).any(|(a, b)| !(may_be_equal && a == b) && self.memory.may_overlap(*a, *b))
    }

    /// Decides which of an op's operands are written in place, and gives the places that the op gets for each.
    fn operands(&mut self, op: Op) -> Result<FxHashMap<usize, Places>> {
        let (ir, now, mut given) = (self.ir, self.times[&op], FxHashMap::default());
        let indices = self.plan.tensors.get(&op).into_iter().flatten().map(|(index, _)| *index);
        let uses = indices.map(|index| (index, self.operand_use(op, index))).collect_vec();
        for (index, _) in &uses {
            given.insert(*index, self.places_of(op, *index)?);
        }
        let mut written: Vec<Places> = Vec::new();
        for (index, usage) in uses.iter().filter(|(_, usage)| usage.writes()) {
            let target: Places = match usage {
                OperandUse::Insert { part, .. } => {
                    given[index].iter().map(|whole| self.memory.part(*whole, part)).collect()
                }
                _ => given[index].clone(),
            };
            let is_in_step = |read: usize| {
                matches!(usage, OperandUse::Insert { source, .. } if *source == read)
                    || matches!(self.context.kind(ir, op), Kind::Bufferizable(op) if op.is_elementwise(ir, read, *index))
            };
            let reads =
                uses.iter().filter(|(_, other)| !other.writes() && *other != OperandUse::Sizes).map(|(read, _)| *read);
            let in_the_way = reads.filter(|read| self.overlap(&given[read], &target, is_in_step(*read))).collect_vec();
            let keeps_elements = *usage != OperandUse::Overwrite;
            let must_stay = op.is::<MaterializeInDestinationOp>(ir);
            let is_blocked = self.context.options.copy_before_write && !must_stay
                || !keeps_elements && !must_stay && !in_the_way.is_empty()
                || written.iter().any(|earlier| self.overlap(earlier, &target, false))
                || target.iter().any(|place| {
                    self.memory.buffer(*place).scope != Some(self.scope)
                        || self.memory.is_read_later(*place, now, &self.skipped)
                });
            if is_blocked {
                ensure!(
                    ir,
                    op,
                    !must_stay,
                    "cannot write in place, since its destination is read later or may not be written here"
                );
                given.insert(*index, self.copy(op, *index, keeps_elements));
                continue;
            }
            self.context.options.in_place.add(1);
            in_the_way.into_iter().for_each(|read| _ = given.insert(read, self.copy(op, read, true)));
            target.iter().for_each(|place| self.memory.buffer(*place).is_written = true);
            written.push(target);
        }
        for (index, _) in uses.iter().filter(|(_, usage)| matches!(usage, OperandUse::Escape { .. })) {
            given[index].iter().for_each(|place| self.memory.escape(*place));
        }
        Ok(given)
    }

    fn op(&mut self, op: Op) -> Result<()> {
        let (ir, results) = (self.ir, tensors(self.ir, op.results(self.ir)));
        if op.is::<FuncOp>(ir) || op.region_count(ir) == 0 && results.is_empty() && !self.plan.tensors.contains_key(&op)
        {
            return Ok(());
        }
        if may_run_later(ir, op) {
            let places = captured(ir, op).filter_map(|value| self.places.get(&value)).flatten();
            places.for_each(|place| self.memory.escape(*place));
        }
        let given = self.operands(op)?;
        let places = match region_use(ir, op) {
            RegionUse::Choice => self.choice(op, results.len())?,
            RegionUse::Loop | RegionUse::Shared => {
                self.carry(op, &given.into_iter().sorted().map(|(_, places)| places).collect_vec(), results.len())?
            }
            RegionUse::Opaque => {
                self.opaque_regions(op)?;
                results.iter().map(|result| self.result(op, *result, &given)).collect()
            }
        };
        results.into_iter().zip(places).for_each(|(result, places)| self.define(result, places));
        Ok(())
    }

    fn result(&mut self, op: Op, result: Value, given: &FxHashMap<usize, Places>) -> Places {
        let buffer = match self.context.kind(self.ir, op) {
            Kind::Bufferizable(op) => op.result_buffer(self.ir, result),
            Kind::Call(callee) => {
                ResultBuffer::OneOf(self.with_summary(callee, |it| it.results[result.position(self.ir)].clone()))
            }
            Kind::Branch(_) | Kind::Unknown => ResultBuffer::ReadOnly,
        };
        let of = |operand: usize| given.get(&operand).into_iter().flatten().copied();
        self.undefined.extend((buffer == ResultBuffer::Undefined).then_some(result));
        match buffer {
            ResultBuffer::OneOf(operands) if !operands.is_empty() => {
                operands.into_iter().flat_map(of).unique().collect()
            }
            ResultBuffer::Part(operand, part) => of(operand).map(|place| self.memory.part(place, &part)).collect(),
            ResultBuffer::View(operand) => of(operand).map(|place| self.memory.view(place)).collect(),
            other => self.new_buffer(other != ResultBuffer::ReadOnly),
        }
    }

    fn in_new_scope<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes += 1;
        let outer = std::mem::replace(&mut self.scope, self.scopes);
        let outcome = visit(self);
        self.scope = outer;
        outcome
    }

    /// The entry block runs in the current scope. Arguments that have no places yet may be any buffer.
    fn region(&mut self, region: Region) -> Result<()> {
        let ir = self.ir;
        let visit = |this: &mut Self, block: Block| {
            for argument in tensors(ir, block.arguments(ir)) {
                if !this.places.contains_key(&argument) {
                    let places = this.new_buffer(false);
                    this.memory.buffer(places[0]).is_unknown = true;
                    this.define(argument, places);
                }
            }
            // What the terminator of a parallel loop inserts is always in place.
            let is_sharing = block.parent(ir).is_some_and(|parent| region_use(ir, parent) == RegionUse::Shared);
            block.ops(ir).filter(|op| !is_sharing || op.next(ir).is_some()).try_for_each(|op| this.op(op))
        };
        with_stack(|| {
            blocks_in_order(ir, region).into_iter().try_for_each(|block| {
                if block.is_entry(ir) { visit(self, block) } else { self.in_new_scope(|this| visit(this, block)) }
            })
        })
    }

    fn opaque_regions(&mut self, op: Op) -> Result<()> {
        op.regions(self.ir).into_iter().try_for_each(|region| self.in_new_scope(|this| this.region(region)))
    }

    /// The places of the tensors that an op which has been visited passes on, with their operands' numbers.
    fn passed(&self, end: Op) -> Vec<(usize, Places)> {
        let operands = self.plan.tensors.get(&end).into_iter().flatten();
        operands.map(|(index, _)| (*index, self.places[&end.operand(self.ir, *index)].clone())).collect()
    }

    fn choice(&mut self, op: Op, results: usize) -> Result<Vec<Places>> {
        let (regions, mut all) = (op.regions(self.ir), vec![Places::new(); results]);
        for region in &regions {
            self.skipped.push(self.ends[region]..self.ends[&regions[regions.len() - 1]]);
            self.region(*region)?;
            self.skipped.pop();
            for end in exits(self.ir, *region) {
                for ((index, mut places), all) in self.passed(end).into_iter().zip(&mut all) {
                    if places.len() > MOST_PLACES || places.iter().any(|place| self.memory.buffer(*place).is_unknown) {
                        places = self.copy(end, index, true);
                    }
                    *all = all.iter().chain(&places).copied().unique().collect();
                }
            }
        }
        Ok(all)
    }

    /// Makes each tensor that `end` passes on the only one in a writable buffer from `own` on, unless its place
    /// `may_be_shared`. Of the buffers that are `whole`, no view will do.
    fn hand_over(
        &mut self,
        end: Op,
        own: Place,
        whole: &[Place],
        may_be_shared: impl Fn(Place) -> bool,
    ) -> Vec<(usize, Places)> {
        let (mut passed, mut taken) = (self.passed(end), FxHashSet::default());
        for (index, places) in &mut passed {
            let is_free = |place: &Place| {
                let buffer = self.memory.buffer(*place);
                let is_view = buffer.whole != *place && whole.contains(&buffer.whole);
                may_be_shared(*place)
                    || buffer.whole >= own && buffer.scope.is_some() && !is_view && !taken.contains(&buffer.whole)
            };
            if !places.iter().all(is_free) {
                *places = self.copy(end, *index, true);
            }
            taken.extend(places.iter().map(|place| self.memory.buffer(*place).whole));
        }
        passed
    }

    /// The loop has been treated as writing to `initial`, so inside it each counts as a buffer of its own.
    fn carry(&mut self, op: Op, initial: &[Places], results: usize) -> Result<Vec<Places>> {
        let (ir, is_shared) = (self.ir, region_use(self.ir, op) == RegionUse::Shared);
        let (mut moved, mut is_mixed, mut has_escaped) = (FxHashSet::default(), false, false);
        for region in op.regions(ir) {
            self.in_new_scope(|this| {
                let (own, mut carried) = (this.memory.mark(), Vec::new());
                for argument in tensors(ir, region.arguments(ir)) {
                    let places = this.new_buffer(true);
                    let first = this.plan.tensors.get(&op).and_then(|operands| operands.get(carried.len()));
                    moved.extend(first.is_none_or(|(_, ty)| *ty != argument.ty(ir)).then_some(carried.len()));
                    carried.push(places[0]);
                    this.define(argument, places);
                }
                this.region(region)?;
                has_escaped |= carried.iter().any(|place| this.memory.buffer(*place).has_escaped);
                for end in exits(ir, region) {
                    if is_shared {
                        this.insertions(end, &carried)?;
                    }
                    for (number, (_, places)) in this.hand_over(end, own, &carried, |_| false).into_iter().enumerate() {
                        let is_own = |place: &Place| carried.get(number) == Some(place);
                        moved.extend((!places.iter().all(is_own)).then_some(number));
                        is_mixed |= places.iter().any(|place| !is_own(place) && carried.contains(place));
                    }
                }
                Ok::<_, Error>(())
            })?;
        }
        initial.iter().flatten().filter(|_| has_escaped).for_each(|place| self.memory.escape(*place));
        let resident = (0..initial.len().min(results)).filter(|number| !moved.contains(number));
        self.plan.resident.extend(resident.map(|number| (op, number)));
        let places = |number: usize| match initial.get(number) {
            // Results that trade buffers are each in some view of any, so none can be taken to be at a known place.
            _ if is_mixed && moved.contains(&number) => {
                let traded = (0..initial.len()).filter(|other| moved.contains(other) || *other >= results);
                traded.flat_map(|other| &initial[other]).map(|place| self.memory.view(*place)).collect()
            }
            Some(own) => own.clone(),
            None => self.new_buffer(true),
        };
        Ok((0..results).map(places).collect())
    }

    /// What is inserted must be in its place already, or outside all shared buffers.
    fn insertions(&mut self, end: Op, shared: &[Place]) -> Result<()> {
        for op in end.descendants(self.ir) {
            for (dest, _) in self.plan.tensors.get(&op).cloned().unwrap_or_default() {
                let OperandUse::Insert { part, source } = self.operand_use(op, dest) else { continue };
                let target: Places =
                    self.places_of(op, dest)?.iter().map(|whole| self.memory.part(*whole, &part)).collect();
                let places = self.places_of(op, source)?;
                if places
                    .iter()
                    .any(|place| !target.contains(place) && shared.contains(&self.memory.buffer(*place).whole))
                {
                    self.copy(op, source, true);
                }
            }
        }
        Ok(())
    }
}
