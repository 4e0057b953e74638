//! Finds, among the rules for one kind of op, those whose nested ops and constants an op has.
//!
//! Rules that begin with the same tests share a path, and each test is one hash lookup however many rules wait
//! behind it. No rule is copied into two branches, so the tree's size is linear in the rules'.

use rustc_hash::FxHashMap;

use super::take;
use crate::define::{self, Datum, OpDef};
use crate::schema::{Part, RuleSchema, Step, Term};
use crate::{Attr, Ir, List, Op, Type};

#[derive(Default)]
pub(crate) struct RuleTree {
    /// The rules that have no more tests here.
    reached: Vec<usize>,
    branches: Vec<(Probe, FxHashMap<Key, RuleTree>)>,
}

/// What to look at: a part of the op that a chain of operands leads to from the root.
#[derive(Clone, PartialEq)]
struct Probe {
    path: Vec<Part>,
    wants_definer: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Op(&'static OpDef),
    Type(Type),
    Attr(Attr),
}

impl Probe {
    /// The tests before this one have checked the kind of each op on the path.
    fn key(&self, ir: &Ir, mut op: Op) -> Option<Key> {
        let (last, operands) = self.path.split_last()?;
        for operand in operands {
            let Datum::Value(value) = take(ir, op, *operand) else { return None };
            op = value.defining_op(ir)?;
        }
        match take(ir, op, *last) {
            Datum::Value(value) if self.wants_definer => Some(Key::Op(value.defining_op(ir)?.def(ir))),
            Datum::Value(value) => Some(Key::Type(value.ty(ir))),
            Datum::Attr(attr) => Some(Key::Attr(attr)),
            _ => None,
        }
    }
}

impl RuleTree {
    /// Adds a rule, which `candidates` will name by `id`.
    pub fn insert(&mut self, id: usize, rule: &RuleSchema) {
        let mut node = self;
        // For each variable, the way to it, if that is only through parts and definers.
        let mut paths = vec![Some(Vec::new())];
        for step in rule.matching {
            let path_of = |variable: u16| paths[usize::from(variable)].clone();
            let (path, key) = match *step {
                Step::Take { op, part } => (path_of(op).map(|path| [path, vec![part]].concat()), None),
                Step::Definer { value, name } => match OpDef::named(name) {
                    Some(def) => (path_of(value), Some(Key::Op(def))),
                    None => (None, None),
                },
                Step::Equals { subject, constant: Term::Type(text) } => {
                    (path_of(subject), Some(Key::Type(define::ty(text))))
                }
                Step::Equals { subject, constant: Term::Attr(text) } => {
                    (path_of(subject), Some(Key::Attr(define::attr(text))))
                }
                _ => (None, None),
            };
            if let (Some(path), Some(key)) = (&path, key) {
                let probe = Probe { path: path.clone(), wants_definer: matches!(key, Key::Op(_)) };
                let index = node.branches.iter().position(|(known, _)| *known == probe).unwrap_or(node.branches.len());
                if index == node.branches.len() {
                    node.branches.push((probe, FxHashMap::default()));
                }
                node = node.branches[index].1.entry(key).or_default();
            }
            paths.push(path);
        }
        node.reached.push(id);
    }

    /// The ids, in rising order, of the rules that may match `op`. No other can.
    pub fn candidates(&self, ir: &Ir, op: Op) -> List<usize> {
        let (mut found, mut waiting) = (List::new(), List::from_slice(&[self]));
        while let Some(node) = waiting.pop() {
            found.extend_from_slice(&node.reached);
            waiting.extend(node.branches.iter().filter_map(|(probe, next)| next.get(&probe.key(ir, op)?)));
        }
        found.sort_unstable();
        found
    }
}
