//! What an op's traits and flags add to its schema.

use super::infer::{self, Rule};
use super::interface::flatten_traits;
use super::{Hook, Model, Op, Subject, TermScope, Variable, keep_all};
use crate::diagnostic::Diagnostic;
use crate::schema::{Arity, Constraint, Effect, EffectKind, EffectTarget, Effects, Traits, ValueGroup, Values};
use crate::source::Span;
use crate::tablegen::Record;

const HOOKS: [(&str, Hook); 7] = [
    ("hasVerifier", Hook::Verify),
    ("hasRegionVerifier", Hook::VerifyRegions),
    ("hasFolder", Hook::Fold),
    ("hasCustomAssemblyFormat", Hook::Syntax),
    ("hasCanonicalizer", Hook::Canonicalize),
    ("hasCanonicalizeMethod", Hook::Canonicalize),
    ("hasEvaluator", Hook::Evaluate),
];

pub(super) type Listed = [(&'static Record, Span)];

impl Model<'_> {
    /// Gives the ways in which the op's types follow from each other, unless a trait has a mistake.
    pub(super) fn read_traits(&mut self, op: &mut Op) -> Option<Vec<Rule>> {
        let record = op.record;
        for (field, hook) in HOOKS {
            if record.flag(field) && !op.has_hook(hook) {
                self.add_hook(op, hook, record.span_of(field), &format!("`{field}`"));
            }
        }
        for listed in record.list("traits") {
            self.implement(*listed, Subject::Op, op.rust_name, &mut op.interfaces);
        }
        let traits = flatten_traits(record.list("traits"));
        let find = |name: &str| traits.iter().find(|(known, _)| known.name == name).map(|(_, span)| *span);
        let reported = self.diagnostics.len();
        let names = op.names();
        let values = Some((op.operands.len() as u16, op.results.len() as u16));
        let scope = TermScope { names: &names, values, ..TermScope::default() };
        let mut conditions = Vec::new();
        for &(it, span) in &traits {
            if let Some(flag) = it.text("flag").and_then(|flag| flag.str()).filter(|_| it.is_a("FlagTrait")) {
                match Traits::from_name(flag) {
                    Some(flag) if self.flag_fits(op, flag, it, span) => op.schema.traits |= flag,
                    Some(_) => {}
                    None => self.error(span, format!("the core has no trait `{flag}`")),
                }
            }
            if it.is_a("PredTrait") {
                conditions.push(Constraint { summary: it.str("summary"), holds: self.predicate(it, scope) });
            }
            let dialect = record.record("opDialect");
            if it.is_a("ParentOneOf") {
                let listed = it.list("parentOps").iter();
                let names = listed.flat_map(|list| list.str().unwrap_or("").split(',').map(|name| (name, list.span)));
                let names: Option<Vec<_>> = names.map(|(name, span)| self.known_op_name(name, span, dialect)).collect();
                op.schema.parents = names.unwrap_or_default().leak();
            }
            if let Some(name) = it.get("terminatorOp") {
                op.schema.implicit_terminator = self.known_op_name(name.str().unwrap_or(""), name.span, dialect);
            }
            let methods = it.list("alwaysOverriddenMethods");
            let only_default_dialect = matches!(methods, [only] if only.str() == Some("getDefaultDialect"));
            if it.record("baseInterface").is_some_and(|base| base.name == "OpAsmOpInterface") && !only_default_dialect {
                self.add_hook(op, Hook::ResultNames, span, "`OpAsmOpInterface`");
            }
        }
        op.schema.conditions = conditions.leak();
        op.schema.effects = self.effects(op, &traits);
        if record.flag("hasFolder") && !op.has_hook(Hook::Fold) {
            // Only its folder knew which constant it is.
            op.schema.traits -= Traits::CONSTANT_LIKE;
        }
        if let Some(span) =
            find("RegionKindInterface").filter(|_| find("HasOnlyGraphRegion").is_none() && self.in_foreign())
        {
            self.skip(span, "`RegionKindInterface`", "`HasOnlyGraphRegion`, or nothing");
            op.schema.traits |= Traits::MAYBE_GRAPH_REGIONS;
        }
        let rules = (!self.diagnostics[reported..].iter().any(Diagnostic::is_error))
            .then(|| self.inference_rules(op, &traits, scope));
        self.add_segments(op, find);

        let operands = (0..op.operands.len() as u16).map(Values::Operand).collect();
        let inferred = infer::solve(rules.as_deref().unwrap_or(&[]), operands);
        let result = |(group, index): (&ValueGroup, u16)| {
            let inferred = inferred.iter().find(|(values, _)| *values == Values::Result(index)).map(|(_, term)| *term);
            ValueGroup { inferred, ..*group }
        };
        op.schema.results = keep_all(op.schema.results.iter().zip(0..).map(result));
        if let Some(span) = find("InferTypeOpInterface").filter(|_| !op.infers_results()) {
            self.add_hook(op, Hook::InferTypes, span, "`InferTypeOpInterface`");
        }
        if !op.successors.is_empty() && !op.schema.traits.contains(Traits::TERMINATOR) {
            let mistake = Diagnostic::error(op.successors[0].span, "only a terminator can have successors");
            self.report(mistake.help("add the trait `Terminator`").own());
        }
        rules
    }

    fn add_hook(&mut self, op: &mut Op, hook: Hook, span: Span, what: &str) {
        if self.has_hook(span, what, hook, op.rust_name) {
            op.hooks.push((hook, span));
        }
    }

    /// Holds a foreign op only to MLIR's meaning of a trait, unless its format relies on Terrace's.
    pub(super) fn loosen_conditions(&mut self, op: &mut Op) {
        if !self.is_lenient() || op.schema.format.is_some_and(|format| !format.inferred.is_empty()) {
            return;
        }
        let traits = flatten_traits(op.record.list("traits"));
        let values = Some((op.operands.len() as u16, op.results.len() as u16));
        let listed = traits.iter().filter(|(it, _)| it.is_a("PredTrait")).zip(op.schema.conditions);
        op.schema.conditions = keep_all(listed.map(|((it, _), condition)| match it.record("lenient") {
            Some(lenient) => Constraint {
                holds: self.predicate(lenient, TermScope { values, ..TermScope::default() }),
                ..*condition
            },
            None => *condition,
        }));
    }

    /// Refuses a trait that no instance of the op could meet.
    fn flag_fits(&mut self, op: &Op, flag: Traits, named: &Record, span: Span) -> bool {
        let schema = &op.schema;
        let one_result = matches!(schema.results, [ValueGroup { arity: Arity::One, .. }]);
        let needs = match flag {
            Traits::CONSTANT_LIKE if !one_result || !schema.operands.is_empty() => "one result and no operands",
            Traits::INVOLUTION if !one_result || schema.operands.len() != 1 => "one operand and one result",
            Traits::IDEMPOTENT if !one_result || !matches!(schema.operands.len(), 1 | 2) => {
                "one result and one or two operands"
            }
            Traits::SYMBOL_TABLE if schema.regions.len() != 1 => "one region",
            _ => return true,
        };
        self.own_error(span, format!("an op that is `{}` must have {needs}", named.label()));
        false
    }

    fn effects(&mut self, op: &Op, traits: &Listed) -> Effects {
        if let Some((_, span)) = traits.iter().find(|(it, _)| it.name == "MemoryEffectsOpInterface") {
            if self.in_foreign() {
                self.skip(*span, "`MemoryEffectsOpInterface`", "`MemoryEffects<[…]>`, or effects on `Arg` and `Res`");
            }
            return Effects::Unknown;
        }
        let mut lists = traits.iter().filter(|(it, _)| it.is_a("MemoryEffects")).peekable();
        let is_listed = lists.peek().is_some();
        let anywhere = lists.flat_map(|(it, _)| it.records("effects")).map(|effect| (effect, EffectTarget::Anything));
        let on_each = |variables: &[Variable], target: fn(u16) -> EffectTarget| -> Vec<_> {
            let decorated =
                variables.iter().zip(0..).filter_map(|(variable, index)| Some((variable.decorated?, target(index))));
            decorated.flat_map(|(it, on)| it.records("decorators").map(move |effect| (effect, on))).collect()
        };
        let all = anywhere
            .chain(on_each(&op.operands, EffectTarget::Operand))
            .chain(on_each(&op.results, EffectTarget::Result));
        let effects = keep_all(all.filter(|(effect, _)| effect.is_a("MemoryEffect")).filter_map(|(effect, on)| {
            let kind = match effect.str("effect") {
                "Allocate" => EffectKind::Allocate,
                "Free" => EffectKind::Free,
                "Read" => EffectKind::Read,
                "Write" => EffectKind::Write,
                _ => return None,
            };
            Some(Effect { kind, on })
        }));
        // MLIR's own specs pair `Pure` with the read of an operand, and the read then counts.
        let reads_operand = |effect: &Effect| effect.kind == EffectKind::Read && effect.on != EffectTarget::Anything;
        let none = traits.iter().find(|(it, _)| it.name == "NoMemoryEffect");
        if let Some((_, span)) = none.filter(|_| !effects.iter().all(reads_operand)) {
            self.own_error(*span, "this says that the op has no effect on memory, but it declares one");
        }
        if is_listed || !effects.is_empty() { Effects::Known(effects) } else { Effects::Unknown }
    }
}
