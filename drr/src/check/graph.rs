//! Symbolic IR: the most general term that a rule matches, and what rules make of it.

use std::fmt::Write;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use terrace_ods::model::Snippet;
use terrace_ods::schema::{Arity, OpSchema, Part, Primitive, RuleSchema, Step, Term};

use crate::Rule;
use crate::overlap::Answer;

pub(super) type Id = usize;
type Ops = FxHashMap<&'static str, &'static OpSchema>;

enum Node {
    /// Free to be anything, so it is taken to be a block argument, or an attribute that no rule names.
    Free,
    /// What a snippet gave.
    Unknown,
    Constant(&'static str),
    Op(&'static OpSchema, Vec<(Part, Id)>),
    ResultOf(Id),
    Replaced(Id),
}

pub(super) struct Graph<'a> {
    ops: &'a Ops,
    nodes: Vec<Node>,
    names: FxHashMap<Id, &'static str>,
    /// The results of the first op, and the ops without results, which stay though nothing uses them.
    roots: Vec<Id>,
    /// The conditions known to hold, each with whether it still does after a rewrite.
    facts: FxHashMap<String, bool>,
    computed: FxHashMap<String, Id>,
    /// The names of the ops and the constants in it.
    mentioned: FxHashSet<&'static str>,
    has_unknowns: bool,
}

fn is_stable(term: &Term) -> bool {
    match term {
        Term::Native(..) | Term::Apply(Primitive::UseCount | Primitive::ConstantOf, _) => false,
        Term::Apply(_, args) => args.iter().all(is_stable),
        _ => true,
    }
}

impl<'a> Graph<'a> {
    /// The most general term that `rule` matches. Its root op is node 0.
    pub fn matched_by(rule: &Rule, ops: &'a Ops) -> Option<Self> {
        let mut graph = Graph {
            ops,
            nodes: Vec::new(),
            names: FxHashMap::default(),
            roots: Vec::new(),
            facts: FxHashMap::default(),
            computed: FxHashMap::default(),
            mentioned: FxHashSet::default(),
            has_unknowns: false,
        };
        let mut variables = vec![graph.new_op(rule.schema.root, &[], || Node::Free)];
        graph.roots.extend(graph.results(0));
        for step in rule.schema.matching {
            let variable = |index: u16| graph.resolve(variables[usize::from(index)]);
            variables.push(match *step {
                Step::Take { op, part } => graph.part(variable(op), part),
                Step::Definer { value, name } => {
                    let (value, op) = (variable(value), graph.new_op(name, &[], || Node::Free));
                    let is_single = matches!(ops[name].results, [only] if only.arity == Arity::One);
                    let result =
                        if is_single { graph.part(op, Part::Result(0)) } else { graph.add(Node::ResultOf(op)) };
                    graph.unify(value, result)?;
                    op
                }
                Step::Equals { subject, constant: Term::Attr(text) } => {
                    let (subject, constant) = (variable(subject), graph.constant(text));
                    graph.unify(subject, constant)?
                }
                Step::Same { first, second, .. } => graph.unify(variable(second), variable(first))?,
                Step::Let(ref term) => {
                    let (key, id) = (graph.key(term, &variables), graph.add(Node::Free));
                    *graph.computed.entry(key).or_insert(id)
                }
                // The value stands in for its op, of which nothing is known.
                Step::AnyDefiner { value } => {
                    let (value, unknown) = (variable(value), graph.add(Node::Unknown));
                    graph.facts.insert(format!("#{unknown} has a definer"), true);
                    graph.has_unknowns = true;
                    graph.unify(value, unknown)?
                }
                Step::Concat(_) => graph.add(Node::Unknown),
                _ => 0,
            });
        }
        // Only now is it settled which variables are the same.
        for (key, stable) in rule.schema.matching.iter().filter_map(|step| graph.fact(step, &variables)).collect_vec() {
            graph.facts.insert(key, stable);
        }
        for (name, variable) in &rule.names {
            let id = variables.get(usize::from(*variable)).map(|id| graph.resolve(*id));
            graph.names.extend(id.map(|id| (id, *name)));
        }
        Some(graph)
    }

    /// The ops and constants that a rule could find here, unless a snippet may have added any.
    pub fn mentioned(&self) -> Option<impl Iterator<Item = &'static str>> {
        (!self.has_unknowns).then(|| self.mentioned.iter().copied())
    }

    fn add(&mut self, node: Node) -> Id {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn constant(&mut self, text: &'static str) -> Id {
        self.mentioned.insert(text);
        self.add(Node::Constant(text))
    }

    fn new_op(&mut self, name: &'static str, given: &[(Part, Id)], missing: fn() -> Node) -> Id {
        let (schema, op) = (self.ops[name], self.add(Node::Unknown));
        let arguments =
            (0..schema.operands.len() as u16).map(Part::Operand).chain((0..schema.slots.len() as u16).map(Part::Slot));
        let mut parts = Vec::new();
        for part in arguments {
            let known = given.iter().find(|(known, _)| *known == part).copied();
            parts.push(known.unwrap_or_else(|| (part, self.add(missing()))));
        }
        parts.extend((0..schema.results.len() as u16).map(|group| (Part::Result(group), self.add(Node::ResultOf(op)))));
        self.nodes[op] = Node::Op(schema, parts);
        self.mentioned.insert(name);
        if schema.results.is_empty() {
            self.roots.push(op);
        }
        op
    }

    fn resolve(&self, mut id: Id) -> Id {
        while let Node::Replaced(next) = self.nodes[id] {
            id = next;
        }
        id
    }

    fn unify(&mut self, left: Id, right: Id) -> Option<Id> {
        let (free, other) = match (&self.nodes[left], &self.nodes[right]) {
            _ if left == right => return Some(left),
            (Node::Free, _) => (left, right),
            (_, Node::Free) => (right, left),
            _ => return None,
        };
        self.nodes[free] = Node::Replaced(other);
        Some(other)
    }

    fn parts(&self, op: Id) -> &[(Part, Id)] {
        if let Node::Op(_, parts) = &self.nodes[op] { parts } else { &[] }
    }

    fn part(&self, op: Id, part: Part) -> Id {
        self.parts(op).iter().find(|(known, _)| *known == part).map_or(op, |(_, id)| self.resolve(*id))
    }

    fn results(&self, op: Id) -> Vec<Id> {
        self.parts(op).iter().filter(|(part, _)| matches!(part, Part::Result(_))).map(|(_, id)| *id).collect()
    }

    pub fn name(&self, op: Id) -> &'static str {
        if let Node::Op(schema, _) = self.nodes[op] { schema.name } else { "" }
    }

    /// A text that two terms share only if they have the same value here.
    fn key(&self, term: &Term, variables: &[Id]) -> String {
        let keys = |args: &[Term]| args.iter().map(|arg| self.key(arg, variables)).join(",");
        match term {
            Term::Variable(index) => format!("#{}", self.resolve(variables[usize::from(*index)])),
            Term::Apply(primitive, args) => format!("{primitive:?}({})", keys(args)),
            Term::Native(link, args) => {
                format!("{:?}({})", link.get::<Snippet>().map(|snippet| snippet.code.text), keys(args))
            }
            _ => format!("{term:?}"),
        }
    }

    fn fact(&self, step: &Step, variables: &[Id]) -> Option<(String, bool)> {
        match step {
            Step::Require { holds, .. } => Some((self.key(holds, variables), is_stable(holds))),
            Step::Equals { subject, constant: Term::Type(text) } => {
                Some((format!("{}: {text}", self.key(&Term::Variable(*subject), variables)), true))
            }
            _ => None,
        }
    }

    /// Whether `rule` matches `op`, and its variables if so.
    pub fn matches(&mut self, rule: &RuleSchema, op: Id) -> (Answer, Vec<Id>) {
        let (mut answer, mut variables) = (Answer::Yes, vec![op]);
        for step in rule.matching {
            let variable = |index: u16| self.resolve(variables[usize::from(index)]);
            let is_unknown = |id: Id| matches!(self.nodes[id], Node::Unknown);
            let (holds, value) = match *step {
                Step::Take { op, part } => (Answer::Yes, self.part(variable(op), part)),
                Step::Definer { value, name } => match self.nodes[variable(value)] {
                    Node::ResultOf(op) => ((self.name(op) == name).into(), op),
                    Node::Unknown => (Answer::Maybe, variable(value)),
                    _ => (Answer::No, op),
                },
                Step::AnyDefiner { value } => match (variable(value), &self.nodes[variable(value)]) {
                    (_, Node::ResultOf(op)) => (Answer::Yes, *op),
                    (id, _) if self.facts.contains_key(&format!("#{id} has a definer")) => (Answer::Yes, id),
                    (id, Node::Unknown) => (Answer::Maybe, id),
                    _ => (Answer::No, op),
                },
                Step::Concat(_) => (Answer::Yes, self.add(Node::Unknown)),
                Step::Equals { subject, constant: Term::Attr(text) } => match self.nodes[variable(subject)] {
                    Node::Constant(known) => ((known == text).into(), op),
                    Node::Unknown => (Answer::Maybe, op),
                    _ => (Answer::No, op),
                },
                Step::Same { first, second, .. } => {
                    let (first, second) = (variable(first), variable(second));
                    let same = match (&self.nodes[first], &self.nodes[second]) {
                        _ if first == second => Answer::Yes,
                        (Node::Constant(left), Node::Constant(right)) => (left == right).into(),
                        // Equal constant ops are merged as they are made.
                        (Node::ResultOf(left), Node::ResultOf(right)) if self.name(*left) == self.name(*right) => {
                            Answer::Maybe
                        }
                        _ if is_unknown(first) || is_unknown(second) => Answer::Maybe,
                        _ => Answer::No,
                    };
                    (same, op)
                }
                Step::Let(ref term) => {
                    let known = self.computed.get(&self.key(term, &variables)).copied();
                    (Answer::Yes, known.unwrap_or_else(|| self.add(Node::Unknown)))
                }
                _ if self.fact(step, &variables).is_some_and(|(key, _)| self.facts.contains_key(&key)) => {
                    (Answer::Yes, op)
                }
                _ => (Answer::Maybe, op),
            };
            answer = answer.min(holds);
            if answer == Answer::No {
                break;
            }
            variables.push(value);
        }
        (answer, variables)
    }

    pub fn rewrite(&mut self, rule: &RuleSchema, mut variables: Vec<Id>) {
        for step in rule.rewriting {
            let variable = |index: u16| variables[usize::from(index)];
            variables.push(match *step {
                Step::Take { op, part } => self.part(variable(op), part),
                Step::Let(Term::Attr(text)) => self.constant(text),
                Step::Create(new) => {
                    let given = new.arguments.iter().map(|(part, index)| (*part, variable(*index))).collect_vec();
                    self.new_op(new.name, &given, || Node::Unknown)
                }
                _ => {
                    self.has_unknowns = true;
                    self.add(Node::Unknown)
                }
            });
        }
        for (old, index) in self.results(variables[0]).into_iter().zip(rule.replacements) {
            let new = self.resolve(variables[usize::from(*index)]);
            if new != old {
                self.nodes[old] = Node::Replaced(new);
            }
        }
        self.roots.retain(|root| *root != variables[0]);
        self.facts.retain(|_, stable| *stable);
        self.computed.clear();
    }

    /// The ops that are still used, each before those that define its operands.
    pub fn live_ops(&self) -> Vec<Id> {
        let (mut seen, mut ops, mut waiting) = (vec![false; self.nodes.len()], Vec::new(), self.roots.clone());
        while let Some(id) = waiting.pop() {
            let id = self.resolve(id);
            match &self.nodes[id] {
                _ if std::mem::replace(&mut seen[id], true) => {}
                Node::ResultOf(op) => waiting.push(*op),
                Node::Op(_, parts) => {
                    ops.push(id);
                    waiting.extend(parts.iter().filter(|(part, _)| matches!(part, Part::Operand(_))).map(|(_, id)| id));
                }
                _ => {}
            }
        }
        ops
    }

    pub fn show(&self) -> String {
        let mut text = String::new();
        self.roots.first().into_iter().for_each(|root| self.write(*root, &mut text));
        text
    }

    fn write(&self, id: Id, text: &mut String) {
        const LONGEST: usize = 160;
        let id = self.resolve(id);
        match &self.nodes[id] {
            _ if text.len() > LONGEST => text.push('…'),
            Node::ResultOf(op) => self.write(*op, text),
            Node::Op(schema, parts) => {
                let _ = write!(text, "{}(", schema.name);
                for (position, (_, id)) in parts.iter().filter(|(part, _)| !matches!(part, Part::Result(_))).enumerate()
                {
                    text.push_str(if position == 0 { "" } else { ", " });
                    self.write(*id, text);
                }
                text.push(')');
            }
            Node::Constant(constant) => text.push_str(constant),
            _ => text.push_str(self.names.get(&id).unwrap_or(&"_")),
        }
    }
}
