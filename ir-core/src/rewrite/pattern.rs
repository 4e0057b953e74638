//! Sets of hand-written patterns and declared rules.

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Conversion;
use super::rule::{Rule, RuleTree};
use crate::define::{OpDef, OpType, registry};
use crate::schema::RuleSchema;
use crate::{Ir, List, Op, Value};

/// A function that rewrites an op of kind `T`, with the cursor before it. It gives `None`, having changed nothing,
/// if it does not apply.
pub trait RewritePattern<T>: Fn(T, &mut Ir) -> Option<()> + Send + Sync + 'static {}
impl<T, F: Fn(T, &mut Ir) -> Option<()> + Send + Sync + 'static> RewritePattern<T> for F {}

/// The same in a conversion, where it also gets the op's operands in their converted types.
pub trait ConversionPattern<T>: Fn(T, &[Value], &mut Conversion) -> Option<()> + Send + Sync + 'static {}
impl<T, F: Fn(T, &[Value], &mut Conversion) -> Option<()> + Send + Sync + 'static> ConversionPattern<T> for F {}

pub(crate) enum Action {
    Rule(Rule),
    Rewrite(Box<dyn RewritePattern<Op>>),
    Convert(Box<dyn ConversionPattern<Op>>),
}

pub(crate) struct Pattern {
    pub name: &'static str,
    /// Where it is written.
    pub place: String,
    pub action: Action,
    /// Nothing if it is tried on every op.
    pub root: Option<&'static OpDef>,
    benefit: i32,
}

/// The patterns for one kind of op.
#[derive(Default)]
struct Root {
    /// Places in `PatternSet::patterns`, best first.
    order: Vec<usize>,
    /// Places in `order` of the hand-written ones.
    by_hand: List<usize>,
    tree: RuleTree,
}

/// Patterns, which are tried from the highest benefit down, and in the order they were added among equals.
///
/// ```
/// # use terrace_ir_core::*;
/// let mut patterns = PatternSet::new();
/// patterns.add(|op: ModuleOp, ir: &mut Ir| op.body(ir).first(ir).is_none().then(|| ir.erase(op)));
///
/// let ir = &mut Ir::new();
/// let module = ir.parse(Source::new("in.mlir", "module { module {} }")?, ParseOptions::default())?;
/// ir.apply_greedily(*module, &patterns, GreedyOptions::default())?;
/// assert!(module.descendants(ir).is_empty());
/// # Ok::<(), Error>(())
/// ```
#[derive(Default)]
pub struct PatternSet {
    pub(crate) patterns: Vec<Pattern>,
    roots: OnceLock<FxHashMap<Option<&'static OpDef>, Root>>,
}

/// A function's own name, or that of the one around a closure.
fn short_name<F>() -> &'static str {
    let path = std::any::type_name::<F>();
    path.split('<')
        .find(|part| !part.is_empty())
        .unwrap_or(path)
        .rsplit("::")
        .find(|part| !part.starts_with('{'))
        .unwrap_or(path)
}

impl PatternSet {
    /// A set with no patterns.
    pub fn new() -> Self {
        PatternSet::default()
    }

    /// The rules that specs put in the set with that name.
    pub fn named(name: &str) -> Self {
        let mut set = PatternSet::new();
        set.add_named(name);
        set
    }

    /// The canonicalization patterns and rules of every linked dialect.
    pub fn canonicalization() -> Self {
        let mut set = PatternSet::named("");
        let ops = registry::read().ops.values().copied().sorted_by_key(|def| def.schema.name);
        ops.filter_map(|def| def.hooks.canonicalize).for_each(|add| add(&mut set));
        set
    }

    /// Adds the rules that specs put in the set with that name.
    pub fn add_named(&mut self, name: &str) -> &mut Self {
        let sets = registry::read()
            .patterns
            .iter()
            .filter(|(set, ..)| *set == name)
            .copied()
            .sorted_by_key(|(_, origin, _)| *origin);
        sets.for_each(|(.., add)| add(self));
        self
    }

    #[doc(hidden)]
    pub fn add_rules(&mut self, rules: &'static [RuleSchema]) {
        for (rule, root) in rules.iter().filter_map(|rule| Some((rule, OpDef::named(rule.root)?))) {
            let (action, place) = (Action::Rule(Rule::new(rule)), rule.place.to_owned());
            self.patterns.push(Pattern { name: rule.name, place, action, root: Some(root), benefit: rule.benefit });
        }
        self.roots.take();
    }

    #[track_caller]
    fn push<F>(&mut self, root: Option<&'static OpDef>, action: Action) -> &mut Self {
        let place = std::panic::Location::caller().to_string();
        self.patterns.push(Pattern { name: short_name::<F>(), place, action, root, benefit: 1 });
        self.roots.take();
        self
    }

    /// Adds a pattern, with a benefit of 1.
    #[track_caller]
    pub fn add<T: OpType, F: RewritePattern<T>>(&mut self, pattern: F) -> &mut Self {
        self.push::<F>(Some(T::def()), Action::Rewrite(Box::new(move |op, ir: &mut Ir| pattern(T::wrap(op), ir))))
    }

    /// Adds a pattern that is tried on ops of every kind.
    #[track_caller]
    pub fn add_for_any<F: RewritePattern<Op>>(&mut self, pattern: F) -> &mut Self {
        self.push::<F>(None, Action::Rewrite(Box::new(pattern)))
    }

    /// Adds a pattern that only a conversion applies.
    #[track_caller]
    pub fn add_conversion<T: OpType, F: ConversionPattern<T>>(&mut self, pattern: F) -> &mut Self {
        let untyped =
            move |op, operands: &[Value], conversion: &mut Conversion| pattern(T::wrap(op), operands, conversion);
        self.push::<F>(Some(T::def()), Action::Convert(Box::new(untyped)))
    }

    /// Adds a pattern that a conversion tries on ops of every kind.
    #[track_caller]
    pub fn add_conversion_for_any<F: ConversionPattern<Op>>(&mut self, pattern: F) -> &mut Self {
        self.push::<F>(None, Action::Convert(Box::new(pattern)))
    }

    /// Sets the benefit of the pattern that was added last.
    pub fn with_benefit(&mut self, benefit: i32) -> &mut Self {
        self.patterns.last_mut().into_iter().for_each(|last| last.benefit = benefit);
        self.roots.take();
        self
    }

    /// Keeps the patterns whose names are `wanted`.
    pub fn retain(&mut self, wanted: impl Fn(&str) -> bool) {
        self.patterns.retain(|pattern| wanted(pattern.name));
        self.roots.take();
    }

    fn index(&self) -> FxHashMap<Option<&'static OpDef>, Root> {
        let mut roots: FxHashMap<_, Root> =
            self.patterns.iter().map(|pattern| (pattern.root, Root::default())).collect();
        let add = |root: &mut Root, place: usize| {
            match &self.patterns[place].action {
                Action::Rule(rule) => root.tree.insert(root.order.len(), rule.schema),
                _ => root.by_hand.push(root.order.len()),
            }
            root.order.push(place);
        };
        for (place, pattern) in
            self.patterns.iter().enumerate().sorted_by_key(|(_, pattern)| -i64::from(pattern.benefit))
        {
            match pattern.root {
                None => roots.values_mut().for_each(|root| add(root, place)),
                root => add(roots.entry(root).or_default(), place),
            }
        }
        roots
    }

    /// The patterns that may apply to the op, best first. An explanation gets to see all that have its root.
    #[inline]
    pub(super) fn candidates(&self, ir: &Ir, op: Op) -> List<&Pattern> {
        let roots = self.roots.get_or_init(|| self.index());
        let Some(root) = roots.get(&Some(op.def(ir))).or_else(|| roots.get(&None)) else { return List::new() };
        let mut ranks = match ir.explanation {
            Some(_) => return root.order.iter().map(|place| &self.patterns[*place]).collect(),
            None if root.by_hand.len() == root.order.len() => List::new(),
            None => root.tree.candidates(ir, op),
        };
        ranks.extend_from_slice(&root.by_hand);
        ranks.sort_unstable();
        ranks.into_iter().map(|rank| &self.patterns[root.order[rank]]).collect()
    }
}
