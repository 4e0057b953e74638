//! Seeded instances of an op, in surroundings that may suit it. Hooks hold rules that no table shows, so an instance is
//! a guess: parts tend to agree with each other, and the verifier has the last word.

use fastrand::Rng;

use super::samples::{Samples, meets, pick};
use crate::define::{OpDef, registry};
use crate::schema::{Arity, Presence, Slot, Traits, ValueGroup};
use crate::{Attr, Block, Cursor, DYNAMIC, Ir, List, ModuleOp, Op, OpState, Region, Type, Value};
use crate::{UnrealizedConversionCastOp as Cast, types_of};

const DEEPEST: usize = 4;

/// Makes an op of no dialect, which may hold anything and end any block. It has one region if `block` gives types.
pub(super) fn unregistered(ir: &mut Ir, name: &str, operands: &[Value], block: Option<&[Type]>) -> Op {
    let mut state = OpState::new(registry::unregistered(name));
    state.operands = operands.into();
    if let Some(arguments) = block {
        state.regions.push(ir.new_region(state.def));
        ir.add_block(state.regions[0], arguments);
    }
    ir.insert(state)
}

fn enter(ir: &mut Ir, host: Op) {
    ir.set_cursor(Cursor::End(host.region(ir, 0).entry(ir).expect("a host has a block")));
}

/// One guess.
pub(super) struct Guess<'a> {
    ir: &'a mut Ir,
    rng: &'a mut Rng,
    ops: &'a [&'static OpDef],
    /// The types chosen so far.
    used: Vec<Type>,
    /// Two lists of types that variadics, function types and blocks tend to share.
    inputs: List<Type>,
    outputs: List<Type>,
    depth: usize,
}

impl<'a> Guess<'a> {
    pub fn new(ir: &'a mut Ir, rng: &'a mut Rng, ops: &'a [&'static OpDef]) -> Self {
        let mut list = || -> List<Type> {
            (0..rng.usize(0..3)).filter_map(|_| rng.choice([Type::I32, Type::F32, Type::INDEX])).collect()
        };
        let (inputs, outputs) = (list(), list());
        Guess { ir, rng, ops, used: Vec::new(), inputs, outputs, depth: 0 }
    }

    /// A module that holds the op. The error says what could not be chosen.
    pub fn module(mut self, def: &'static OpDef) -> Result<Op, String> {
        let module = *ModuleOp::empty(self.ir);
        enter(self.ir, module);
        let is_reference = |slot: &Slot| Samples::attrs_for(slot.constraint).iter().all(|it| it.as_symbol().is_some());
        if def.schema.slots.iter().any(is_reference) && self.rng.u8(0..4) > 0 {
            let is_near = |other: &&OpDef| other.dialect_name() == def.dialect_name();
            let symbols = self.ops.iter().copied().filter(|other| other.schema.traits.contains(Traits::SYMBOL));
            if let Some(symbol) = pick(self.rng, symbols.filter(is_near)) {
                self.op(symbol, &[])?.set_attr(self.ir, "sym_name", Some(Attr::string("symbol")));
            }
        }
        let mut chain = vec![def];
        while let Some(parent) = self.parent(chain[0]).filter(|_| chain.len() < DEEPEST) {
            chain.insert(0, parent);
        }
        if chain[0].schema.traits.contains(Traits::TERMINATOR) || !chain[0].schema.successors.is_empty() {
            let host = unregistered(self.ir, "test.host", &[], Some(&[]));
            enter(self.ir, host);
            self.op(chain[0], &chain[1..])?;
        } else {
            self.op(chain[0], &chain[1..])?;
            // An op must not read the start of the next one as its own.
            if self.rng.bool() { _ = self.value(Type::I1) } else { _ = unregistered(self.ir, "test.next", &[], None) }
        }
        Ok(module)
    }

    fn parent(&mut self, def: &OpDef) -> Option<&'static OpDef> {
        let holds_it = |other: &&OpDef| other.dialect_name() == def.dialect_name() && !other.schema.regions.is_empty();
        match def.schema.parents {
            [] if self.rng.u8(0..4) == 0 => pick(self.rng, self.ops.iter().copied().filter(holds_it)),
            parents => OpDef::named(self.rng.choice(parents)?),
        }
    }

    fn value(&mut self, ty: Type) -> Value {
        Cast::create(self.ir, &[ty], &[]).result(self.ir, 0)
    }

    fn ty(&mut self, group: &ValueGroup) -> Result<Type, String> {
        let samples = Samples::types_for(group.constraint);
        let fresh = self.rng.choice(samples.iter().copied());
        let signature = Type::function(&self.inputs, &self.outputs);
        let alike = match self.rng.u8(0..8) {
            0..4 => self.used.clone(),
            4 => self.used.iter().flat_map(|ty| [ty.element(), ty.with_element(Type::I1)]).collect(),
            5 if self.used.is_empty() => vec![signature],
            5 | 6 => {
                let has_shape = |ty: &Type| self.used.iter().any(|used| used.with_element(ty.element()) == *ty);
                samples.iter().copied().filter(has_shape).collect()
            }
            _ => Vec::new(),
        };
        let elements = self.used.iter().map(|ty| ty.element()).filter(|_| self.rng.bool());
        let holding: Vec<_> = elements.filter_map(|element| Some(fresh?.with_element(element))).collect();
        let fitting = |types: Vec<Type>| types.into_iter().filter(|ty| meets(group.constraint, *ty));
        let ty = pick(self.rng, fitting(alike)).or_else(|| pick(self.rng, fitting(holding)));
        // Not every container holds every element.
        let ty = ty.filter(|ty| !ty.is_shaped() || ty.to_string().parse::<Type>().is_ok()).or(fresh);
        self.used.extend(ty);
        ty.ok_or_else(|| format!("no sample type is {}", group.constraint.summary))
    }

    fn types(&mut self, group: &ValueGroup, is_result: bool) -> Result<List<Type>, String> {
        let shape = self.used.iter().rev().find_map(|ty| ty.shape()).unwrap_or(&[]);
        let count = match (group.arity, self.rng.u8(0..10)) {
            (Arity::One, _) => 1,
            (Arity::Optional, _) => self.rng.usize(0..2),
            (_, choice @ 0..5) => {
                let shared = if is_result || choice % 2 == 1 { &self.outputs } else { &self.inputs };
                if shared.iter().all(|ty| meets(group.constraint, *ty)) {
                    return Ok(shared.clone());
                }
                if choice < 3 { shape.len() } else { shape.iter().filter(|size| **size == DYNAMIC).count() }
            }
            (_, 5) => 0,
            _ => self.rng.usize(0..3),
        };
        (0..count).map(|_| self.ty(group)).collect()
    }

    fn attr(&mut self, slot: &Slot) -> Result<Attr, String> {
        let types = self.used.iter().copied().chain([Type::function(&self.inputs, &self.outputs)]);
        let alike = types.map(Attr::of_type).chain([Attr::symbol("symbol")]);
        let alike = pick(self.rng, alike.filter(|attr| meets(slot.constraint, *attr)));
        let fresh = self.rng.choice(Samples::attrs_for(slot.constraint).iter().copied());
        let attr = alike.filter(|_| self.rng.u8(0..4) > 0).or(fresh);
        // Where a flag may be a unit or a truth, those are two spellings of one thing.
        let is_flag = attr == Some(Attr::bool(true)) && meets(slot.constraint, Attr::unit());
        let attr = if is_flag { Some(Attr::unit()) } else { attr };
        self.used.extend(attr.and_then(|attr| attr.as_type().or(attr.as_dense().map(|dense| dense.ty()))));
        attr.ok_or_else(|| format!("no sample attribute is {}", slot.constraint.summary))
    }

    /// Makes an op at the cursor. `inner` are the ops to nest in it, from the outside in.
    fn op(&mut self, def: &'static OpDef, inner: &[&'static OpDef]) -> Result<Op, String> {
        let (schema, mut state) = (&def.schema, OpState::new(def));
        let holds_sizes = |index: usize| {
            [def.operand_sizes_slot(), def.result_sizes_slot()].contains(&Some(index))
                || schema.operands.iter().any(|group| group.arity == Arity::Nested(index as u16))
        };
        let rarity = self.rng.u8(1..=schema.slots.len().clamp(1, 16) as u8) + 1;
        for (index, slot) in schema.slots.iter().enumerate().filter(|(index, _)| !holds_sizes(*index)) {
            if slot.presence == Presence::Required || self.rng.u8(0..rarity) == 0 {
                // A default or an empty optional list means the same if it reads back as left out.
                let empty = (slot.presence == Presence::Optional).then(|| Attr::array(&[]));
                state.slots[index] = Some(self.attr(slot)?).filter(|attr| Some(*attr) != def.default(index).or(empty));
            }
        }
        if self.rng.u8(0..4) == 0 {
            state.set_attr("test.extra", Attr::int(7, Type::I32));
        }
        for (index, group) in schema.operands.iter().enumerate() {
            let values: List<Value> = self.types(group, false)?.into_iter().map(|ty| self.value(ty)).collect();
            match group.arity {
                Arity::Nested(_) => {
                    let lists: Vec<&[Value]> = values.chunks(self.rng.usize(1..3)).collect();
                    state.set_nested_operands(index, &lists);
                }
                _ => state.set_operands(index, &values),
            }
        }
        for (index, group) in schema.results.iter().enumerate() {
            if group.inferred.is_none() && def.hooks.infer_types.is_none() {
                state.set_results(index, &self.types(group, true)?);
            }
        }
        for group in schema.successors {
            for _ in 0..if group.variadic { self.rng.usize(0..3) } else { 1 } {
                let successor = self.successor(&state);
                state.successors.push(successor);
            }
        }
        for group in schema.regions {
            for _ in 0..if group.variadic { self.rng.usize(0..3) } else { 1 } {
                state.regions.push(self.ir.new_region(def));
            }
        }
        let op = self.ir.insert(state);
        let (regions, cursor) = (op.regions(self.ir), self.ir.cursor());
        let holder = self.rng.choice(0..regions.len());
        self.depth += 1;
        for (index, region) in regions.into_iter().enumerate() {
            let inner = if Some(index) == holder { inner } else { &[] };
            if !inner.is_empty() || self.depth < DEEPEST && self.rng.u8(0..6) > 0 {
                self.fill(op, region, inner)?;
            }
        }
        self.depth -= 1;
        self.ir.set_cursor(cursor);
        Ok(op)
    }

    fn successor(&mut self, state: &OpState) -> Block {
        let variadic =
            (0..state.def.schema.operands.len()).filter(|group| state.def.schema.operands[*group].arity != Arity::One);
        let passed = pick(self.rng, variadic).map(|group| types_of(self.ir, state.operand_group(group)));
        let block = self.ir.add_block(self.ir.cursor().block(self.ir).region(self.ir), &passed.unwrap_or_default());
        self.ir.at(Cursor::End(block), |ir| unregistered(ir, "test.end", &[], None));
        block
    }

    fn fill(&mut self, op: Op, region: Region, inner: &[&'static OpDef]) -> Result<(), String> {
        let (schema, operands) = (&op.def(self.ir).schema, op.operand_types(self.ir));
        let counter = operands.first().copied().filter(|_| self.rng.bool()).unwrap_or(Type::INDEX);
        let arguments = match self.rng.u8(0..6) {
            _ if schema.traits.contains(Traits::NO_REGION_ARGUMENTS) => List::new(),
            0 => List::new(),
            1 | 2 => self.inputs.clone(),
            3 => self.outputs.clone(),
            _ => [counter].into_iter().chain(op.result_types(self.ir)).collect(),
        };
        let block = self.ir.add_block(region, &arguments);
        self.ir.set_cursor(Cursor::End(block));
        let nested = inner.split_first().map(|(first, rest)| self.op(first, rest)).transpose()?;
        if nested.is_some_and(|op| op.has(self.ir, Traits::TERMINATOR)) || schema.traits.contains(Traits::NO_TERMINATOR)
        {
            return Ok(());
        }
        let ends_it = |other: &&OpDef| match schema.implicit_terminator {
            Some(name) => other.schema.name == name,
            None => other.schema.traits.contains(Traits::TERMINATOR) && other.schema.parents.contains(&schema.name),
        };
        match pick(self.rng, self.ops.iter().copied().filter(ends_it)) {
            Some(terminator) => _ = self.op(terminator, &[])?,
            None => _ = unregistered(self.ir, "test.end", &[], None),
        }
        Ok(())
    }
}
