//! Dialect conversion. There is no rollback: a pattern looks, and then commits. Where old and new types meet, a cast
//! goes in at once, and casts that cancel are removed at the end.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::explain::explained;
use super::pattern::{Action, Pattern};
use super::rule::Translate;
use super::{ConversionTarget, PatternSet};
use crate::ir::Change;
use crate::{Block, Cursor, Error, Ir, List, Op, Result, Type, UnrealizedConversionCastOp as Cast, Value};

/// How many patterns in a row may each turn an op into another illegal one.
const LONGEST_CHAIN: usize = 64;

type Rule = Arc<dyn Fn(Type, &TypeConverter) -> Option<Type> + Send + Sync>;

/// Says what each type becomes. A type that no rule takes stays as it is.
#[derive(Clone, Default)]
pub struct TypeConverter {
    rules: Vec<Rule>,
}

impl TypeConverter {
    /// A converter that changes no type yet.
    pub fn new() -> Self {
        TypeConverter::default()
    }

    /// Adds a rule, which is tried before the earlier ones. It gets the converter, for the types inside its own.
    #[must_use]
    pub fn with(mut self, rule: impl Fn(Type, &TypeConverter) -> Option<Type> + Send + Sync + 'static) -> Self {
        self.rules.push(Arc::new(rule));
        self
    }

    /// What a type becomes: what the last rule that applies says, or else itself.
    pub fn convert(&self, ty: Type) -> Type {
        crate::with_stack(|| self.rules.iter().rev().find_map(|rule| rule(ty, self)).unwrap_or(ty))
    }
}

/// A conversion under way. It has all the methods of [`Ir`] too.
pub struct Conversion<'a> {
    ir: &'a mut Ir,
    target: &'a ConversionTarget,
    patterns: &'a PatternSet,
    converter: &'a TypeConverter,
    is_full: bool,
    converted: FxHashMap<Type, Type>,
    casts: Vec<Op>,
}

impl Deref for Conversion<'_> {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl DerefMut for Conversion<'_> {
    fn deref_mut(&mut self) -> &mut Ir {
        self.ir
    }
}

impl AsMut<Ir> for Conversion<'_> {
    fn as_mut(&mut self) -> &mut Ir {
        self.ir
    }
}

/// What a rule sees of a conversion.
struct RuleTypes<'a>(&'a TypeConverter, &'a mut Vec<Op>);

impl Translate for RuleTypes<'_> {
    fn value(&mut self, ir: &mut Ir, value: Value) -> Value {
        cast(ir, self.1, value, self.0.convert(value.ty(ir)))
    }

    fn ty(&mut self, ty: Type) -> Type {
        self.0.convert(ty)
    }
}

/// The value with that type: itself, what it was cast from, or a new cast at the cursor.
fn cast(ir: &mut Ir, casts: &mut Vec<Op>, value: Value, ty: Type) -> Value {
    if value.ty(ir) == ty {
        return value;
    }
    let single = |cast: &Cast| cast.operand_count(ir) == 1 && cast.result_count(ir) == 1;
    let origin = value.defined_by::<Cast>(ir).filter(single).map(|cast| cast.operand(ir, 0));
    origin.filter(|origin| origin.ty(ir) == ty).unwrap_or_else(|| {
        let made = *Cast::create(ir, &[ty], &[value]);
        casts.push(made);
        made.result(ir, 0)
    })
}

impl Conversion<'_> {
    /// What the conversion's [`TypeConverter`] makes of a type.
    pub fn convert_type(&mut self, ty: Type) -> Type {
        *self.converted.entry(ty).or_insert_with(|| self.converter.convert(ty))
    }

    /// The value in its converted type, usable at the cursor.
    pub fn convert_value(&mut self, value: Value) -> Value {
        let ty = self.convert_type(value.ty(self.ir));
        cast(self.ir, &mut self.casts, value, ty)
    }

    /// The value in any type, usable at the cursor. The cast goes once both sides are converted.
    pub fn cast(&mut self, value: Value, ty: Type) -> Value {
        cast(self.ir, &mut self.casts, value, ty)
    }

    /// Gives a block's arguments their converted types.
    pub fn convert_arguments(&mut self, block: Block) {
        for argument in block.arguments(self.ir) {
            let (old, new) = (argument.ty(self.ir), self.convert_type(argument.ty(self.ir)));
            argument.set_type(self.ir, new);
            if old != new && argument.is_used(self.ir) {
                let back = self.ir.at(Cursor::start(self.ir, block), |ir| *Cast::create(ir, &[old], &[argument]));
                self.ir.replace_uses_if(argument, back.result(self.ir, 0), |_, site| site.op != back);
                self.casts.push(back);
            }
        }
    }

    /// Like [`Ir::inline_block`], but the values may have other types than the block's arguments.
    pub fn inline_block(&mut self, block: Block, to: Cursor, values: &[Value]) {
        let (types, casts) = (block.argument_types(self.ir), &mut self.casts);
        let fitted = |ir: &mut Ir| values.iter().zip(types).map(|(value, ty)| cast(ir, casts, *value, ty)).collect();
        let values: List<Value> = self.ir.at(to, fitted);
        self.ir.inline_block(block, to, &values);
    }

    /// Replaces an op by values, which may have other types than its results.
    #[track_caller]
    pub fn replace(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        self.ir.set_cursor(Cursor::Before(op));
        let mut values = List::from_slice(values);
        for (value, result) in values.iter_mut().zip(op.results(self.ir)) {
            if result.is_used(self.ir) {
                *value = cast(self.ir, &mut self.casts, *value, result.ty(self.ir));
            }
        }
        self.ir.replace(op, &values);
    }

    fn attempt(&mut self, pattern: &Pattern, op: Op) -> bool {
        self.ir.stand_at(op);
        match &pattern.action {
            Action::Rewrite(rewrite) => rewrite(op, self.ir).is_some(),
            Action::Convert(convert) => {
                let operands: List<Value> =
                    op.operands(self.ir).into_iter().map(|operand| self.convert_value(operand)).collect();
                convert(op, &operands, self).is_some()
            }
            Action::Rule(rule) if !rule.schema.converts_types => rule.apply(self.ir, op),
            Action::Rule(rule) => {
                let Ok(found) = rule.try_match(self.ir, op) else { return false };
                let values = rule.build(self.ir, op, found, &mut RuleTypes(self.converter, &mut self.casts));
                values.map(|values| self.replace(op, &values)).is_some()
            }
        }
    }

    /// Makes an op legal, and the ops that this gives. `chain` has the patterns that led to it.
    fn legalize<'p>(&mut self, op: Op, patterns: &'p PatternSet, chain: &mut Vec<&'p Pattern>) -> Result<()> {
        let legal = if op.is_erased(self.ir) { Some(true) } else { self.target.is_legal(self.ir, op) };
        if legal == Some(true) || op.is::<Cast>(self.ir) {
            return Ok(());
        }
        let (name, loc, candidates) = (op.name(self.ir), op.loc(self.ir), patterns.candidates(self.ir, op));
        let list = |patterns: &[&Pattern]| {
            patterns.iter().map(|pattern| format!("{} ({})", pattern.name, pattern.place)).unique().join(", ")
        };
        if chain.len() > LONGEST_CHAIN {
            return Err(Error::new(
                loc,
                format!("these patterns keep converting '{name}', and never end: {}", list(chain)),
            ));
        }
        self.ir.journal.iter_mut().for_each(Vec::clear);
        let Some(fired) =
            candidates.iter().find(|pattern| explained(self, pattern, op, |this| this.attempt(pattern, op)))
        else {
            if legal.is_none() && !self.is_full {
                return Ok(());
            }
            let own = patterns
                .patterns
                .iter()
                .filter(|pattern| pattern.root.is_none_or(|root| root == op.def(self.ir)))
                .collect_vec();
            let tried = if own.is_empty() {
                "no pattern converts it".into()
            } else {
                format!("no pattern applied: {}", list(&own))
            };
            return Err(Error::new(loc, format!("failed to legalize operation '{name}': {tried}")));
        };
        let created = |change: &Change| if let Change::Created(op) = change { Some(*op) } else { None };
        let next: List<Op> = self.ir.journal.iter().flatten().filter_map(created).chain([op]).collect();
        chain.push(fired);
        next.into_iter().try_for_each(|op| self.legalize(op, patterns, chain))?;
        chain.pop();
        Ok(())
    }
}

impl Ir {
    /// Converts the ops inside `op`. It fails if one that the target calls illegal stays.
    pub fn convert_partially(
        &mut self,
        op: Op,
        target: &ConversionTarget,
        patterns: &PatternSet,
        types: &TypeConverter,
    ) -> Result<()> {
        self.convert(op, target, patterns, types, false)
    }

    /// Converts the ops inside `op`. It fails if one stays that the target does not call legal.
    pub fn convert_fully(
        &mut self,
        op: Op,
        target: &ConversionTarget,
        patterns: &PatternSet,
        types: &TypeConverter,
    ) -> Result<()> {
        self.convert(op, target, patterns, types, true)
    }

    fn convert(
        &mut self,
        root: Op,
        target: &ConversionTarget,
        patterns: &PatternSet,
        converter: &TypeConverter,
        is_full: bool,
    ) -> Result<()> {
        self.explanation.iter_mut().for_each(|explanation| explanation.meet(patterns));
        let (ops, outer_journal) = (root.descendants(self), self.journal.replace(Vec::new()));
        let outcome = self.at(self.cursor(), |ir| {
            let (converted, mut casts) = (FxHashMap::default(), Vec::new());
            casts.extend(ops.iter().filter(|op| is_full && op.is::<Cast>(ir)));
            let mut conversion = Conversion { ir, target, patterns, converter, is_full, converted, casts };
            ops.into_iter().try_for_each(|op| conversion.legalize(op, conversion.patterns, &mut Vec::new()))?;
            conversion.ir.journal = None;
            let left = reconcile_casts(conversion.ir, conversion.casts);
            let is_wrong = |cast: &Op| target.is_legal(ir, *cast).map_or(is_full, |legal| !legal);
            left.into_iter().find(is_wrong).map_or(Ok(()), |cast| {
                let (from, to) = (cast.operand_types(ir), cast.result_types(ir));
                Err(Error::new(cast.loc(ir), format!("failed to legalize a conversion from {from:?} to {to:?}")))
            })
        });
        self.journal = outer_journal;
        outcome
    }
}

/// Removes the casts that cancel out or are unused, and gives the others.
pub(crate) fn reconcile_casts(ir: &mut Ir, mut casts: Vec<Op>) -> Vec<Op> {
    ir.at(ir.cursor(), |ir| {
        for cast in &casts {
            if !cast.is_erased(ir) && cast.is_used(ir) {
                ir.fold(*cast);
            }
        }
    });
    let mut pending = casts.clone();
    while let Some(cast) = pending.pop() {
        if !cast.is_erased(ir) && !cast.is_used(ir) {
            pending.extend(cast.iter_operands(ir).filter_map(|operand| Some(*operand.defined_by::<Cast>(ir)?)));
            ir.erase(cast);
        }
    }
    casts.retain(|cast| !cast.is_erased(ir));
    casts
}
