//! A few ops and the values between them, with types and attributes left open.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::values::{dialect_of, materialize};
use crate::define::{self, OpDef};
use crate::schema::{Arity, Part, Primitive, RuleSchema, Step, Term, ValueGroup};
use crate::testing::instance::unregistered;
use crate::testing::samples::Samples;
use crate::{Attr, Cursor, Ir, List, Op, OpState, Type, Value};

/// Where a value comes from. Values and ops go by their places in a [`Shape`].
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Input,
    Constant,
    Result(usize),
    Same(usize),
}

#[derive(Clone)]
pub(super) struct Node {
    pub def: &'static OpDef,
    /// The values of each declared operand, and of each declared result.
    pub operands: Vec<Vec<usize>>,
    pub results: Vec<Vec<usize>>,
}

/// An attribute to choose: a slot of an op, or what a constant holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Hole {
    Slot(usize, usize),
    Constant(usize),
}

#[derive(Clone, Default)]
pub(super) struct Shape {
    /// The root comes first.
    pub nodes: Vec<Node>,
    pub values: Vec<Origin>,
    pub fixed_types: FxHashMap<usize, Type>,
    pub fixed_attrs: FxHashMap<Hole, Attr>,
    /// What a rule's conditions name.
    pub named: Samples,
    /// The position of a result of the root that nothing uses.
    unused: Option<usize>,
}

/// A shape with everything chosen. Its block takes the inputs, and ends with an op that takes the root's results.
pub(super) struct Program {
    pub ir: Ir,
    pub host: Op,
    pub root: Op,
}

/// What a variable of a rule stands for.
#[derive(Clone, Copy)]
enum Meaning {
    Node(usize),
    Operands(usize, usize),
    Value(usize),
    Attr(Hole),
    Other,
}

impl Shape {
    /// An op on inputs. `spare` says how many values its optional and variadic parts have.
    pub fn of_op(def: &'static OpDef, spare: usize) -> Shape {
        let mut shape = Shape::default();
        shape.add_node(def, spare, None);
        shape
    }

    fn add_value(&mut self, origin: Origin) -> usize {
        self.values.push(origin);
        self.values.len() - 1
    }

    /// Adds an op, one of whose results may be a value that exists.
    fn add_node(&mut self, def: &'static OpDef, spare: usize, gives: Option<usize>) -> usize {
        let index = self.nodes.len();
        let mut groups = |groups: &[ValueGroup], origin: Origin| -> Vec<Vec<usize>> {
            let count = |group: &ValueGroup| match group.arity {
                Arity::One => 1,
                Arity::Optional => spare.min(1),
                _ => spare,
            };
            groups.iter().map(|group| (0..count(group)).map(|_| self.add_value(origin)).collect()).collect()
        };
        let operands = groups(def.schema.operands, Origin::Input);
        let results = groups(def.schema.results, Origin::Result(index));
        let all = results.concat();
        if let (Some(value), false) = (gives, all.is_empty()) {
            self.values[value] = Origin::Same(all[spare % all.len()]);
        }
        self.nodes.push(Node { def, operands, results });
        index
    }

    pub fn resolve(&self, value: usize) -> usize {
        if let Origin::Same(other) = self.values[value] { self.resolve(other) } else { value }
    }

    /// The op on each mix of inputs and constants, and on one input twice.
    pub fn flat(def: &'static OpDef) -> Vec<Shape> {
        let plain = Shape::of_op(def, 2);
        let operands = plain.nodes[0].operands.concat();
        let with = |values: &[usize], origin: Origin| {
            let mut shape = plain.clone();
            values.iter().for_each(|value| shape.values[*value] = origin);
            shape
        };
        let constants = (0..=operands.len().min(2)).flat_map(|count| operands.iter().copied().combinations(count));
        let twice = operands.iter().tuple_combinations().map(|(first, second)| with(&[*second], Origin::Same(*first)));
        constants.map(|values| with(&values, Origin::Constant)).chain(twice).collect()
    }

    /// The op on a result of `inner`. Its other operands are those of `inner`, or constants.
    pub fn nested(def: &'static OpDef, inner: &'static OpDef) -> Vec<Shape> {
        let (plain, mut shapes) = (Shape::of_op(def, 2), Vec::new());
        let operands = plain.nodes[0].operands.concat();
        for &place in &operands {
            let mut shape = plain.clone();
            shape.add_node(inner, 2, Some(place));
            let (others, shared) = (operands.iter().filter(|other| **other != place), shape.nodes[1].operands.concat());
            for turn in 0..if operands.len() > 1 { shared.len() + 1 } else { 1 } {
                let mut shape = shape.clone();
                for (step, other) in others.clone().enumerate() {
                    let same = || Origin::Same(shared[(turn + step) % shared.len()]);
                    shape.values[*other] = if turn < shared.len() { same() } else { Origin::Constant };
                }
                shapes.push(shape);
            }
        }
        shapes
    }

    /// Shapes that the rule may match: one, unless an op has several results, or a choice in its number of operands.
    pub fn of_rule(rule: &RuleSchema) -> Vec<Shape> {
        let mut shapes = (0..4).filter_map(|spare| Shape::matching(rule, spare)).collect_vec();
        shapes.dedup_by(|a, b| a.values == b.values);
        let with_unused = |shape: Shape| {
            let count = shape.nodes[0].results.concat().len();
            let positions = (0..count).filter(move |_| count > 1).map(Some);
            [None].into_iter().chain(positions).map(move |unused| Shape { unused, ..shape.clone() })
        };
        shapes.into_iter().flat_map(with_unused).collect()
    }

    fn matching(rule: &RuleSchema, spare: usize) -> Option<Shape> {
        let (mut shape, mut variables) = (Shape::of_op(OpDef::named(rule.root)?, spare), vec![Meaning::Node(0)]);
        for step in rule.matching {
            let meaning = |variable: u16| variables[usize::from(variable)];
            let value = |shape: &Shape, variable: u16| match meaning(variable) {
                Meaning::Operands(node, group) => Some(shape.resolve(*shape.nodes[node].operands[group].first()?)),
                Meaning::Value(value) => Some(shape.resolve(value)),
                _ => None,
            };
            let mut next = Meaning::Other;
            match *step {
                Step::Take { op, part } => match (meaning(op), part) {
                    (Meaning::Node(node), Part::Operand(group)) => next = Meaning::Operands(node, group.into()),
                    (Meaning::Node(node), Part::Slot(slot)) => next = Meaning::Attr(Hole::Slot(node, slot.into())),
                    (Meaning::Node(node), Part::Result(group)) => {
                        next = shape.nodes[node].results[usize::from(group)]
                            .first()
                            .map_or(next, |it| Meaning::Value(*it));
                    }
                    _ => {}
                },
                Step::Definer { value: variable, name } => {
                    let value = value(&shape, variable)?;
                    next = Meaning::Node(match shape.values[value] {
                        Origin::Result(node) => node,
                        _ => shape.add_node(OpDef::named(name)?, spare, Some(value)),
                    });
                }
                Step::AnyDefiner { value: variable } => {
                    let value = value(&shape, variable)?;
                    if shape.values[value] == Origin::Input {
                        shape.values[value] = Origin::Constant;
                    }
                }
                Step::Equals { subject, ref constant } => match (meaning(subject), *constant) {
                    (Meaning::Attr(hole), Term::Attr(text)) => _ = shape.fixed_attrs.insert(hole, define::attr(text)),
                    (_, Term::Type(text)) => {
                        shape.fixed_types.extend(value(&shape, subject).zip(Some(define::ty(text))))
                    }
                    _ => shape.named.add_named(constant),
                },
                Step::Same { first, second, .. } => {
                    if let Some((first, second)) =
                        value(&shape, first).zip(value(&shape, second)).filter(|(a, b)| a != b)
                    {
                        let (from, to) =
                            if shape.values[second] == Origin::Input { (second, first) } else { (first, second) };
                        if matches!(shape.values[from], Origin::Input | Origin::Constant) {
                            shape.values[from] = Origin::Same(to);
                        }
                    }
                }
                Step::Let(Term::Apply(Primitive::At, &[Term::Variable(list), Term::Int(index)])) => {
                    if let Meaning::Operands(node, group) = meaning(list) {
                        next = Meaning::Value(*shape.nodes[node].operands[group].get(index as usize)?);
                    }
                }
                Step::Require { ref holds, .. } => shape.named.add_named(holds),
                _ => {}
            }
            variables.push(next);
        }
        Some(shape)
    }

    /// The attributes that are to be chosen. Segment sizes are not among them.
    pub fn holes(&self) -> Vec<Hole> {
        let slots = self.nodes.iter().enumerate().flat_map(|(index, Node { def, .. })| {
            let sizes = [def.operand_sizes_slot(), def.result_sizes_slot()];
            (0..def.schema.slots.len())
                .filter(move |slot| !sizes.contains(&Some(*slot)))
                .map(move |slot| Hole::Slot(index, slot))
        });
        slots.chain(self.values.iter().positions(|origin| *origin == Origin::Constant).map(Hole::Constant)).collect()
    }

    pub fn inputs(&self) -> impl Iterator<Item = usize> {
        self.values.iter().positions(|origin| *origin == Origin::Input)
    }

    /// Gives nothing unless the program is valid. `types` has an entry for each value.
    pub fn build(&self, types: &[Type], attrs: &[(Hole, Option<Attr>)]) -> Option<Program> {
        let mut ir = Ir::new();
        let inputs: List<Type> = self.inputs().map(|value| types[value]).collect();
        let host = unregistered(&mut ir, "test.program", &[], Some(&inputs));
        let block = host.region(&ir, 0).entry(&ir)?;
        ir.set_cursor(Cursor::End(block));
        let mut made = vec![None; self.values.len()];
        self.inputs().zip(block.arguments(&ir)).for_each(|(value, argument)| made[value] = Some(argument));
        let mut builder = Builder { shape: self, ir: &mut ir, types, attrs, made, depth: 0 };
        let root = builder.op(0)?;
        let mut results = root.results(&ir);
        self.unused.into_iter().for_each(|position| _ = results.remove(position));
        unregistered(&mut ir, "test.results", &results, None);
        ir.verify(host).is_ok().then_some(Program { ir, host, root })
    }
}

struct Builder<'a> {
    shape: &'a Shape,
    ir: &'a mut Ir,
    types: &'a [Type],
    attrs: &'a [(Hole, Option<Attr>)],
    made: Vec<Option<Value>>,
    depth: usize,
}

impl Builder<'_> {
    fn attr(&self, hole: Hole) -> Option<Attr> {
        self.attrs.iter().find(|(known, _)| *known == hole)?.1
    }

    fn value(&mut self, value: usize) -> Option<Value> {
        let (value, root) = (self.shape.resolve(value), self.shape.nodes[0].def);
        match self.shape.values[value] {
            _ if self.made[value].is_some() => {}
            Origin::Result(node) => _ = self.op(node)?,
            _ => {
                let (attr, ty) = (self.attr(Hole::Constant(value))?, self.types[value]);
                self.made[value] = materialize(self.ir, [root.dialect_name(), dialect_of(ty)], attr, ty);
            }
        }
        self.made[value]
    }

    fn op(&mut self, index: usize) -> Option<Op> {
        let Node { def, operands, results } = &self.shape.nodes[index];
        // Only a graph region could hold ops that are their own operands.
        self.depth = Some(self.depth + 1).filter(|depth| *depth <= self.shape.nodes.len())?;
        let mut state = OpState::new(def);
        for (group, values) in operands.iter().enumerate() {
            state.set_operands(group, &values.iter().map(|value| self.value(*value)).collect::<Option<List<_>>>()?);
        }
        for (group, values) in results.iter().enumerate() {
            state.set_results(group, &values.iter().map(|value| self.types[*value]).collect::<List<_>>());
        }
        (0..def.schema.slots.len()).for_each(|slot| state.slots[slot] = self.attr(Hole::Slot(index, slot)));
        let op = self.ir.insert(state);
        results.iter().flatten().zip(op.results(self.ir)).for_each(|(value, result)| self.made[*value] = Some(result));
        self.depth -= 1;
        Some(op)
    }
}
