//! Which of an op's types follow from which others.

use super::op_traits::Listed;
use super::term::apply;
use super::{Model, Op, TermScope};
use crate::schema::{Arity, Presence, Primitive, Term, Values};
use crate::tablegen::Value;

/// The types of `target` are `term`, once those of `needs` are known.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    target: Values,
    needs: Vec<Values>,
    term: Term,
}

/// The types that follow from those `known`, each after what it needs. Earlier rules are preferred.
pub(super) fn solve(rules: &[Rule], mut known: Vec<Values>) -> Vec<(Values, Term)> {
    let mut solved = Vec::new();
    while let Some(rule) =
        rules.iter().find(|rule| !known.contains(&rule.target) && rule.needs.iter().all(|need| known.contains(need)))
    {
        known.push(rule.target);
        solved.push((rule.target, rule.term));
    }
    solved
}

fn mentioned(term: &Term, found: &mut Vec<Values>) {
    match *term {
        Term::OperandType(group) | Term::Operand(group) => found.push(Values::Operand(group)),
        Term::ResultType(group) | Term::Result(group) => found.push(Values::Result(group)),
        Term::Apply(_, args) | Term::Native(_, args) => args.iter().for_each(|arg| mentioned(arg, found)),
        _ => {}
    }
}

/// An operand, result or attribute, as something that has a type.
#[derive(Clone, Copy)]
struct Typed {
    values: Option<Values>,
    arity: Arity,
    term: Term,
}

fn typed(op: &Op, entity: Term) -> Option<Typed> {
    let (values, arity) = match entity {
        Term::Operand(group) => (Some(Values::Operand(group)), op.schema.operands[group as usize].arity),
        Term::Result(group) => (Some(Values::Result(group)), op.schema.results[group as usize].arity),
        Term::Slot(slot) if op.schema.slots[slot as usize].presence == Presence::Optional => (None, Arity::Optional),
        Term::Slot(_) => (None, Arity::One),
        _ => return None,
    };
    Some(Typed { values, arity, term: apply(Primitive::TypeOf, [entity]) })
}

#[derive(Default)]
struct Rules(Vec<Rule>);

impl Rules {
    fn add(&mut self, target: Typed, term: Term) {
        if super::skipped::is_unknown(&term) {
            return;
        }
        let mut needs = Vec::new();
        mentioned(&term, &mut needs);
        self.0.extend(target.values.map(|target| Rule { target, needs, term }));
    }

    /// One type says nothing of how many results there are, so it only serves operands and single results.
    fn add_single(&mut self, target: Typed, term: Term) {
        if target.arity == Arity::One || matches!(target.values, Some(Values::Operand(_))) {
            self.add(target, term);
        }
    }

    /// Makes each member follow from the first single one, and that one from each other.
    fn add_equal(&mut self, members: &[Typed]) {
        let singles = || members.iter().filter(|member| member.arity == Arity::One);
        if let Some(&hub) = singles().next() {
            singles().skip(1).for_each(|other| self.add(hub, other.term));
            members.iter().filter(|other| other.term != hub.term).for_each(|&other| self.add_single(other, hub.term));
        }
    }
}

impl Model<'_> {
    pub(super) fn inference_rules(&mut self, op: &Op, traits: &Listed, scope: TermScope) -> Vec<Rule> {
        let all = |count: usize, entity: fn(u16) -> Term| -> Vec<Typed> {
            (0..count as u16).filter_map(|group| typed(op, entity(group))).collect()
        };
        let (operands, results) = (all(op.operands.len(), Term::Operand), all(op.results.len(), Term::Result));
        let everything = [&operands[..], &results].concat();
        let named = |name: Value| typed(op, scope.names.iter().find(|named| Some(named.name) == name.str())?.term);
        let (mut rules, mut last_resort) = (Rules::default(), Rules::default());
        for (variable, &target) in op.operands.iter().chain(&op.results).zip(&everything) {
            if let Some(ty) = self.buildable_type(variable.constraint) {
                rules.add_single(target, Term::Type(ty));
            }
        }
        for &(it, span) in traits {
            if it.name == "SameTypeOperands" {
                rules.add_equal(&operands);
            } else if it.name == "SameOperandsAndResultType" {
                rules.add_equal(&everything);
                if let Some(first) = operands.first().filter(|first| first.arity == Arity::Variadic) {
                    let term = apply(Primitive::At, [first.term, Term::Int(0)]);
                    results.iter().for_each(|&result| last_resort.add_single(result, term));
                }
            } else if it.name == "FirstAttrDerivedResultType" {
                let Some(first) = op.attributes.first() else {
                    self.error(span, "the op has no attribute to take its result type from");
                    continue;
                };
                let term = match first.root.is_a("TypeAttrBase") {
                    true => apply(Primitive::Field, [Term::Slot(0), Term::Str("value")]),
                    false => apply(Primitive::TypeOf, [Term::Slot(0)]),
                };
                results.iter().for_each(|&result| rules.add_single(result, term));
            } else if it.is_a("AllTypesMatch") {
                let members: Vec<Typed> = it.list("values").iter().copied().filter_map(named).collect();
                rules.add_equal(&members);
                if members.iter().all(|member| member.arity == Arity::Variadic) {
                    for pair in members.windows(2) {
                        rules.add(pair[1], pair[0].term);
                        rules.add(pair[0], pair[1].term);
                    }
                }
            } else if it.is_a("ShapedTypeMatchesElementCountAndTypes") {
                if let (Some(shaped), Some(elements)) =
                    (it.get("shaped").and_then(named), it.get("elements").and_then(named))
                {
                    rules.add_single(elements, apply(Primitive::ElementType, [shaped.term]));
                }
            } else if it.is_a("TypesMatchBy") {
                let Some((source, target)) = it.get("lhs").and_then(named).zip(it.get("rhs").and_then(named)) else {
                    continue;
                };
                if let Some(derivation) =
                    it.get("derivation").filter(|_| source.arity != Arity::Optional || target.arity == Arity::Optional)
                {
                    rules.add(target, self.term(derivation, scope));
                }
            }
        }
        rules.0.extend(last_resort.0);
        rules.0
    }
}
