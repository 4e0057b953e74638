//! A sparse, optimistic analysis of values, which follows branches, regions and calls, and skips what cannot run.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::schema::Traits;
use crate::{AnyBranchOpInterface, AnyCallOpInterface, AnyCallableOpInterface, AnyRegionBranchOpInterface};
use crate::{Attr, Block, Ir, List, Op, Region, Value, Visibility};

/// A way that control may take in an op with regions, and the values that go along.
#[derive(Clone, Debug)]
pub struct Flow {
    target: Option<Region>,
    values: List<Value>,
}

impl Flow {
    /// The values become the region's last arguments. Nothing is known of the others.
    pub fn into_region(region: Region, values: &[Value]) -> Flow {
        Flow { target: Some(region), values: values.into() }
    }

    /// The values become the op's results.
    pub fn out(values: &[Value]) -> Flow {
        Flow { target: None, values: values.into() }
    }
}

/// What is known of a value. Joining must stop changing it after a few steps.
pub trait Fact: Clone + PartialEq {
    /// What holds of every value.
    fn anything() -> Self;
    /// What holds of a value that is one or the other.
    fn join(&self, other: &Self) -> Self;
    /// The facts of the results of an op that has no regions, given those of its operands.
    fn transfer(ir: &Ir, op: Op, operands: &[Self]) -> List<Self>;
    /// The value's constant, if the fact fixes it. That decides branches.
    fn constant(&self) -> Option<Attr>;
}

/// The most operands of an op that is cheap to visit again for each one that changes.
const NARROW: usize = 8;

/// The ops to visit. A visit reads all operands, so wide ops wait, once each, until the narrower ones are settled.
#[derive(Default)]
struct Pending {
    narrow: Vec<Op>,
    wide: BTreeMap<usize, IndexSet<Op, FxBuildHasher>>,
}

impl Pending {
    fn extend(&mut self, ir: &Ir, ops: impl Iterator<Item = Op>) {
        for op in ops {
            match op.operand_count(ir) {
                ..=NARROW => self.narrow.push(op),
                count => _ = self.wide.entry(count).or_default().insert(op),
            }
        }
    }

    fn pop(&mut self) -> Option<Op> {
        self.narrow.pop().or_else(|| {
            let mut narrowest = self.wide.first_entry()?;
            let op = narrowest.get_mut().pop();
            if narrowest.get().is_empty() {
                narrowest.remove();
            }
            op
        })
    }
}

/// The facts of the values inside an op.
pub struct Facts<F> {
    facts: FxHashMap<Value, F>,
    live: FxHashSet<Block>,
    pending: Pending,
    /// The values that wide ops have passed each value on to. A change reaches them without a visit of the whole op.
    receivers: FxHashMap<Value, IndexSet<Value, FxBuildHasher>>,
    /// For each function whose callers are all known, those callers.
    callers: FxHashMap<Op, Vec<Op>>,
    /// What such a function has returned so far.
    returned: FxHashMap<Op, List<F>>,
}

/// The private functions directly in `root` that are only ever called, with their calls.
fn closed_functions(ir: &Ir, root: Op) -> FxHashMap<Op, Vec<Op>> {
    let children = || {
        root.regions(ir).into_iter().flat_map(|region| region.ops(ir)).filter(|_| root.has(ir, Traits::SYMBOL_TABLE))
    };
    let has_body = |op: &Op| {
        op.interface::<AnyCallableOpInterface>(ir).is_some_and(|callable| callable.callable_region(ir).is_some())
    };
    let private = children().filter(has_body).filter(|op| op.visibility(ir) == Visibility::Private);
    let mut callers: FxHashMap<Op, Vec<Op>> = private.map(|function| (function, Vec::new())).collect();
    for user in children().chain([root]) {
        user.walk_symbol_uses(ir, |user, symbol| {
            let Some(function) = ir.lookup_symbol(root, symbol).filter(|_| root.has(ir, Traits::SYMBOL_TABLE)) else {
                return;
            };
            let inputs = function.interface::<AnyCallableOpInterface>(ir).map(|callable| callable.input_types(ir));
            let calls = |call: AnyCallOpInterface| {
                call.called_symbol(ir) == Some(symbol) && Some(crate::types_of(ir, &call.call_arguments(ir))) == inputs
            };
            match (user.interface(ir).is_some_and(calls), callers.get_mut(&function)) {
                (true, Some(known)) if known.last() != Some(&user) => known.push(user),
                _ => _ = callers.remove(&function),
            }
        });
    }
    // A function that nobody calls is still analysed, as if anybody might.
    callers.retain(|_, calls| !calls.is_empty());
    callers
}

impl<F: Fact> Facts<F> {
    /// Solves for every value inside an op.
    pub fn new(ir: &Ir, root: Op) -> Self {
        let (facts, live, pending, receivers, returned) = Default::default();
        let mut solver = Facts { facts, live, pending, receivers, callers: closed_functions(ir, root), returned };
        root.regions(ir)
            .into_iter()
            .filter_map(|region| region.entry(ir))
            .for_each(|entry| solver.enter(ir, entry, &[]));
        while let Some(op) = solver.pending.pop() {
            solver.visit(ir, root, op);
        }
        solver
    }

    /// Nothing for a value that is never computed.
    pub fn of(&self, value: Value) -> Option<&F> {
        self.facts.get(&value)
    }

    fn learn(&mut self, ir: &Ir, value: Value, fact: &F) {
        let mut news = List::from_iter([(value, fact.clone())]);
        while let Some((value, fact)) = news.pop() {
            let joined = self.facts.get(&value).map_or_else(|| fact.clone(), |known| known.join(&fact));
            if self.facts.insert(value, joined.clone()).as_ref() != Some(&joined) {
                let users = value.uses(ir).map(|site| site.op);
                self.pending.extend(ir, users.filter(|user| self.live.contains(&user.block(ir))));
                news.extend(self.receivers.get(&value).into_iter().flatten().map(|to| (*to, joined.clone())));
            }
        }
    }

    /// Gives the facts to the last of the values. Those before them may be anything.
    fn learn_all(&mut self, ir: &Ir, values: &[Value], facts: &[F]) {
        let unknown = std::iter::repeat_n(F::anything(), values.len().saturating_sub(facts.len()));
        values.iter().zip(unknown.chain(facts.iter().cloned())).for_each(|(value, fact)| self.learn(ir, *value, &fact));
    }

    /// Passes values on to the last of the receivers.
    fn pass_on(&mut self, ir: &Ir, values: &[Value], receivers: &[Value]) {
        if values.len() > NARROW {
            for (value, receiver) in values.iter().zip(&receivers[receivers.len().saturating_sub(values.len())..]) {
                self.receivers.entry(*value).or_default().insert(*receiver);
            }
        }
        self.learn_all(ir, receivers, &self.facts_of(values));
    }

    fn enter(&mut self, ir: &Ir, block: Block, values: &[Value]) {
        self.pass_on(ir, values, &block.arguments(ir));
        if self.live.insert(block) {
            self.pending.extend(ir, std::iter::successors(block.last(ir), |op| op.prev(ir)));
        }
    }

    fn facts_of(&self, values: &[Value]) -> List<F> {
        values.iter().map(|value| self.facts.get(value).cloned().unwrap_or_else(F::anything)).collect()
    }

    fn follow(&mut self, ir: &Ir, op: AnyRegionBranchOpInterface, terminator: Option<Op>, constants: &[Option<Attr>]) {
        for Flow { target, values } in op.flows(ir, terminator, constants) {
            match target.and_then(|region| region.entry(ir)) {
                Some(entry) => self.enter(ir, entry, &values),
                None => self.pass_on(ir, &values, &op.results(ir)),
            }
        }
    }

    fn leave(&mut self, ir: &Ir, function: Op, facts: List<F>) {
        let join = |known: &List<F>| known.iter().zip(&facts).map(|(known, fact)| known.join(fact)).collect();
        let joined = self.returned.get(&function).map_or_else(|| facts.clone(), join);
        if self.returned.insert(function, joined.clone()) != Some(joined) {
            self.pending
                .extend(ir, self.callers[&function].iter().copied().filter(|call| self.live.contains(&call.block(ir))));
        }
    }

    fn visit(&mut self, ir: &Ir, root: Op, op: Op) {
        // In a graph region an operand may wait for this very op.
        let may_wait = |value: Value| value.is_defined_inside(ir, root) && !op.parent_region(ir).is_graph(ir);
        if op.iter_operands(ir).any(|operand| !self.facts.contains_key(&operand) && may_wait(operand)) {
            return;
        }
        let values = op.operands(ir);
        let operands = self.facts_of(&values);
        let constants: List<Option<Attr>> = operands.iter().map(F::constant).collect();
        let branch = op.interface::<AnyBranchOpInterface>(ir);
        let passed = branch.map(|branch| branch.successor_operands(ir));
        let known = branch.and_then(|branch| branch.known_successor(ir, &constants));
        for (index, block) in
            op.successors(ir).into_iter().enumerate().filter(|(index, _)| known.is_none_or(|known| known == *index))
        {
            self.enter(ir, block, passed.as_ref().map_or(&[], |passed| &values[passed[index].clone()]));
        }
        if let Some(parent) =
            op.parent(ir).filter(|parent| *parent != root && op.next(ir).is_none() && op.successor_count(ir) == 0)
        {
            if let Some(parent) = parent.interface(ir) {
                self.follow(ir, parent, Some(op), &constants);
            } else if self.callers.contains_key(&parent) {
                let count = parent
                    .interface::<AnyCallableOpInterface>(ir)
                    .map_or(0, |callable| callable.output_types(ir).len());
                let returns = op.has(ir, Traits::RETURN_LIKE) && operands.len() == count;
                self.leave(ir, parent, if returns { operands.clone() } else { List::from_elem(F::anything(), count) });
            }
        }
        let call = op.interface::<AnyCallOpInterface>(ir);
        let callee = call
            .and_then(|call| ir.lookup_symbol(op, call.called_symbol(ir)?))
            .filter(|callee| self.callers.contains_key(callee));
        if let Some((call, callee)) = call.zip(callee) {
            let entry = callee
                .interface::<AnyCallableOpInterface>(ir)
                .and_then(|callable| callable.callable_region(ir)?.entry(ir));
            entry.into_iter().for_each(|entry| self.enter(ir, entry, &call.call_arguments(ir)));
            self.returned
                .get(&callee)
                .cloned()
                .into_iter()
                .for_each(|facts| self.learn_all(ir, &op.results(ir), &facts));
        } else if let Some(op) = op.interface(ir) {
            self.follow(ir, op, None, &constants);
        } else if op.region_count(ir) == 0 {
            self.learn_all(ir, &op.results(ir), &F::transfer(ir, op, &operands));
        } else if !self.callers.contains_key(&op) {
            op.regions(ir)
                .into_iter()
                .filter_map(|region| region.entry(ir))
                .for_each(|entry| self.enter(ir, entry, &[]));
            self.learn_all(ir, &op.results(ir), &[]);
        }
    }
}
