//! Chooses a shape's types, attributes and inputs: all of them where they are few, and seeded ones otherwise.

use std::sync::{Arc, LazyLock, Mutex};

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::meaning::{Outcome, Scalar, run, show};
use super::shape::{Hole, Node, Origin, Program, Shape};
use super::values::{POISON, TYPES, values};
use crate::define::OpDef;
use crate::schema::{Presence, Traits};
use crate::testing::report::Verdict;
use crate::testing::samples::{Samples, meets};
use crate::testing::{caught, seeded};
use crate::{Attr, Ir, Op, PrintOptions, Type};

/// The most ways of typing a shape that are tried.
const TYPINGS: usize = 24;
/// For one typing, every choice of attributes and inputs is tried while there are at most this many.
const EVERY_CASE: usize = 12_000;
const EVERY_PROGRAM: usize = 1_100;
/// Otherwise, this many programs and inputs are.
const PROGRAMS: usize = 48;
const INPUTS: usize = 40;
/// How many programs show whether code fires on a shape at all.
const PROBES: usize = 4;

/// Says whether it changed anything.
pub(super) type Rewrite<'a> = dyn Fn(&mut Ir, Op) -> bool + 'a;

/// An error is a counterexample.
type Found = Result<(), String>;

pub(super) struct Search<'a> {
    rewrite: &'a Rewrite<'a>,
    rng: Rng,
    fired: usize,
    compared: usize,
    unknown: Option<&'static str>,
}

fn count<T>(choices: &[Vec<T>]) -> usize {
    choices.iter().fold(1, |count, options| count.saturating_mul(options.len()))
}

/// Every combination if there are at most `most`, and otherwise that many seeded ones.
fn combinations<T: Copy>(choices: &[Vec<T>], most: usize, rng: &mut Rng) -> Vec<Vec<T>> {
    if count(choices) <= most {
        return choices.iter().map(|options| options.iter().copied()).multi_cartesian_product().collect();
    }
    // Defaults and edge values come first in their lists, and are drawn more often.
    let mut draw = |options: &Vec<T>| {
        let end = options.len().min([3, 16, usize::MAX][rng.usize(0..3)]);
        options[rng.usize(0..end)]
    };
    (0..most).map(|_| choices.iter().map(&mut draw).collect()).collect()
}

fn options(shape: &Shape, types: &[Type], hole: Hole) -> Vec<(Hole, Option<Attr>)> {
    let of_type = |ty: Type| {
        let named = shape.named.attrs.iter().copied().filter(|attr| attr.ty() == Some(ty));
        named.chain(values(ty).iter().copied()).collect_vec()
    };
    let attrs = match (shape.fixed_attrs.get(&hole), hole) {
        (Some(fixed), _) => vec![Some(*fixed)],
        (None, Hole::Constant(value)) => of_type(types[value]).into_iter().chain(*POISON).map(Some).collect(),
        (None, Hole::Slot(node, index)) => {
            let Node { def, results, .. } = &shape.nodes[node];
            let (slot, is_constant) = (def.schema.slots[index], def.schema.traits.contains(Traits::CONSTANT_LIKE));
            let own = results.iter().flatten().filter(|_| is_constant).flat_map(|value| of_type(types[*value]));
            let mut attrs = own.filter(|attr| meets(slot.constraint, *attr)).collect_vec();
            if is_constant && slot.presence != Presence::Required {
                attrs.clear();
            } else if attrs.is_empty() {
                attrs.extend(shape.named.attrs.iter().filter(|attr| meets(slot.constraint, **attr)));
                attrs.extend(Samples::attrs_for(slot.constraint).iter());
            }
            let absent = (slot.presence != Presence::Required).then_some(None);
            absent.into_iter().chain(attrs.into_iter().map(Some).filter(|attr| *attr != def.default(index))).collect()
        }
    };
    attrs.into_iter().unique().map(|attr| (hole, attr)).collect()
}

fn attr_choices(shape: &Shape, types: &[Type]) -> Vec<Vec<(Hole, Option<Attr>)>> {
    shape.holes().into_iter().map(|hole| options(shape, types, hole)).collect()
}

/// The types of operands and then results with which an op can be valid, if they are among `pool`.
fn signatures(node: &Node, pool: &[Type]) -> Arc<Vec<Vec<Type>>> {
    type Key = (&'static OpDef, usize, Vec<Type>);
    type Known = FxHashMap<Key, Arc<Vec<Vec<Type>>>>;
    static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
    let known = || KNOWN.lock().expect("nothing panics under this lock");
    let counts = node.operands.iter().chain(&node.results).map(Vec::len).collect_vec();
    let groups = || node.def.schema.operands.iter().chain(node.def.schema.results).zip(&counts);
    let spare = groups().filter(|(group, _)| group.arity != crate::schema::Arity::One).map(|(_, count)| *count).max();
    let key = (node.def, spare.unwrap_or(0), pool.to_vec());
    let found = known().get(&key).cloned();
    found.unwrap_or_else(|| {
        let (shape, mut rng) = (Shape::of_op(node.def, key.1), seeded(node.def.schema.name));
        let allowed = groups().flat_map(|(group, count)| {
            vec![pool.iter().copied().filter(|ty| meets(group.constraint, *ty)).collect_vec(); *count]
        });
        let allowed = allowed.collect_vec();
        // An op seldom has more than two different types, so those that do are only sampled.
        let pairs = pool.iter().cartesian_product(pool).flat_map(|(a, b)| {
            let either = |types: &Vec<Type>| types.iter().copied().filter(|ty| ty == a || ty == b).collect_vec();
            combinations(&allowed.iter().map(either).collect_vec(), 16, &mut seeded(""))
        });
        let candidates = pairs.chain(combinations(&allowed, 256, &mut rng)).unique();
        let is_valid = |types: &Vec<Type>| {
            let choices = attr_choices(&shape, types);
            let plainest = choices.iter().filter_map(|options| options.first().copied()).collect_vec();
            let is_required = |(_, attr): &(Hole, Option<Attr>)| attr.is_some();
            let others = combinations(&choices, if plainest.iter().any(is_required) { 3 } else { 0 }, &mut rng);
            [plainest].iter().chain(&others).any(|attrs| shape.build(types, attrs).is_some())
        };
        let made = Arc::new(candidates.filter(is_valid).collect_vec());
        known().insert(key, made.clone());
        made
    })
}

impl<'a> Search<'a> {
    pub fn new(name: &str, rewrite: &'a Rewrite<'a>) -> Self {
        Search { rewrite, rng: seeded(name), fired: 0, compared: 0, unknown: None }
    }

    /// `idle` is the reason to give if the rewrite never fired.
    pub fn verdict(self, found: Found, idle: &str) -> Verdict {
        match (found, self.unknown) {
            (Err(case), _) => Verdict::Failed(case),
            _ if self.compared > 0 => Verdict::Passed,
            (_, Some(name)) => Verdict::Untried(format!("'{name}' could not be evaluated")),
            (_, None) => Verdict::Untried(idle.to_owned()),
        }
    }

    /// Types for all values, on which each op agrees with the others. Those with the fewest values come first.
    fn typings(&mut self, shape: &Shape) -> Vec<Vec<Type>> {
        let named = shape.fixed_attrs.values().filter_map(|attr| attr.ty()).chain(shape.fixed_types.values().copied());
        let named = named.chain(shape.named.types.iter().copied()).filter(|ty| ty.bit_width().is_some());
        let pool = TYPES.iter().copied().chain(named.sorted_by_key(Type::to_string)).unique().collect_vec();
        let mut start = vec![None; shape.values.len()];
        shape.fixed_types.iter().for_each(|(value, ty)| start[shape.resolve(*value)] = Some(*ty));
        let mut typings = vec![start];
        for node in &shape.nodes {
            let places = node.operands.iter().chain(&node.results).flatten().map(|it| shape.resolve(*it)).collect_vec();
            let join = |(typing, signature): (&Vec<Option<Type>>, &Vec<Type>)| {
                let pairs = || places.iter().zip(signature);
                pairs().all(|(place, ty)| typing[*place].is_none_or(|known| known == *ty)).then_some(())?;
                let mut typing = typing.clone();
                pairs().all(|(place, ty)| *typing[*place].get_or_insert(*ty) == *ty).then_some(typing)
            };
            typings = typings.iter().cartesian_product(signatures(node, &pool).iter()).filter_map(join).collect();
            self.rng.shuffle(&mut typings);
            typings.truncate(64 * TYPINGS);
        }
        let whole = |typing: Vec<Option<Type>>| (0..typing.len()).map(|it| typing[shape.resolve(it)]).collect();
        let mut typings: Vec<Vec<Type>> = typings.into_iter().filter_map(whole).collect();
        let is_small = |ty: &Type| ty.bit_width().is_some_and(|width| width <= 3);
        let widths = |types: &Vec<Type>| types.iter().filter_map(|ty| ty.bit_width()).sum();
        typings.sort_by_key(|types| if types.iter().all(is_small) { widths(types) } else { u32::MAX });
        typings
    }

    pub fn thoroughly(&mut self, shape: &Shape) -> Found {
        let (typings, mut useful) = (self.typings(shape), 0);
        for types in typings.iter().take(8 * TYPINGS) {
            let fired = self.fired;
            self.at_types(shape, types)?;
            // A rule for a few types must meet them, so those at which nothing fired count for less.
            useful += if self.fired > fired { 8 } else { 1 };
            if useful >= 8 * TYPINGS {
                break;
            }
        }
        Ok(())
    }

    /// Tries a few programs, and more only if the rewrite fires on one of them but not on the root alone.
    pub fn if_promising(&mut self, shape: &Shape) -> Found {
        let typings = self.typings(shape);
        // An op most often undoes or absorbs one of its own kind.
        for probe in 0..if shape.nodes[0].def == shape.nodes[1].def { 16 * PROBES } else { PROBES } {
            let Some(types) = self.rng.choice(&typings) else { break };
            let mut choices = attr_choices(shape, types);
            let is_optional = |options: &&mut Vec<(Hole, Option<Attr>)>| matches!(options[..], [(_, None), ..]);
            choices.iter_mut().filter(is_optional).filter(|_| probe % 2 == 0).for_each(|options| options.truncate(1));
            let Some(attrs) = combinations(&choices, 1, &mut self.rng).pop() else { continue };
            let mut alone = shape.clone();
            shape.nodes[1].results.iter().flatten().for_each(|value| alone.values[*value] = Origin::Input);
            if self.rewritten(shape, types, &attrs)?.is_some() && self.rewritten(&alone, types, &attrs)?.is_none() {
                return self.thoroughly(shape);
            }
        }
        Ok(())
    }

    fn rewritten(
        &self,
        shape: &Shape,
        types: &[Type],
        attrs: &[(Hole, Option<Attr>)],
    ) -> Result<Option<Program>, String> {
        let Some(mut program) = shape.build(types, attrs) else { return Ok(None) };
        let Program { ir, host, root } = &mut program;
        let outcome = caught(|| match (self.rewrite)(ir, *root) {
            true => {
                ir.verify(*host).map(|()| true).map_err(|error| format!("its result is not valid: {}", error.message()))
            }
            false => Ok(false),
        });
        let before = || shape.build(types, attrs).as_ref().map(text).unwrap_or_default();
        Ok(outcome.flatten().map_err(|fault| format!("{fault}\n{}", before()))?.then_some(program))
    }

    fn at_types(&mut self, shape: &Shape, types: &[Type]) -> Found {
        let scalars = |input: usize| values(types[input]).iter().copied().map(Some).collect_vec();
        let mut inputs: Vec<Vec<Scalar>> = shape.inputs().map(scalars).collect();
        inputs.iter_mut().for_each(|scalars| scalars.insert(scalars.len().min(10), None));
        let choices = attr_choices(shape, types);
        let is_small = types.iter().all(|ty| ty.bit_width().is_none_or(|width| width <= 3));
        let cases = count(&choices).saturating_mul(count(&inputs));
        let (programs, runs) =
            match count(&choices) <= EVERY_PROGRAM && cases <= EVERY_CASE / if is_small { 1 } else { 4 } {
                true => (EVERY_PROGRAM, EVERY_CASE),
                false if is_small => (8 * PROGRAMS, INPUTS),
                false => (PROGRAMS, INPUTS),
            };
        for attrs in combinations(&choices, programs, &mut self.rng) {
            let Some(after) = self.rewritten(shape, types, &attrs)? else { continue };
            let Some(before) = shape.build(types, &attrs) else { continue };
            self.fired += 1;
            for inputs in combinations(&inputs, runs, &mut self.rng) {
                match caught(|| (run(&before, &inputs), run(&after, &inputs))) {
                    Ok((Outcome::Unknown(name), _) | (_, Outcome::Unknown(name))) => self.unknown = Some(name),
                    Ok((old, new)) if old.may_become(&new) => self.compared += 1,
                    outcome => {
                        let fault = outcome.map(|(old, new)| format!("before: {old}\n  after:  {new}"));
                        let (fault, inputs) = (fault.unwrap_or_else(|panic| panic), show(&inputs));
                        let (before, after) = (text(&before), text(&after));
                        return Err(format!(
                            "it is wrong here\n  inputs: {inputs}\n  {fault}\n{before}becomes\n{after}"
                        ));
                    }
                }
            }
        }
        Ok(())
    }
}

/// The program's block.
fn text(program: &Program) -> String {
    let whole = program.host.to_text(&program.ir, PrintOptions::default());
    whole.lines().dropping(1).dropping_back(1).map(|line| format!("  {line}\n")).collect()
}
