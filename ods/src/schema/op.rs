//! Ops.

use super::{Constraint, OpFormat, Term};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OpSchema {
    /// With its dialect: `toy.add`.
    pub name: &'static str,
    pub traits: Traits,
    pub operands: &'static [ValueGroup],
    pub results: &'static [ValueGroup],
    /// Declared attributes and properties, in order. `operandSegmentSizes` and `resultSegmentSizes` come last.
    pub slots: &'static [Slot],
    pub regions: &'static [RegionGroup],
    pub successors: &'static [SuccessorGroup],
    /// What must hold across entities, as in `AllTypesMatch` or `SameOperandsAndResultType`.
    pub conditions: &'static [Constraint],
    /// The ops that may hold this one, if only some may.
    pub parents: &'static [&'static str],
    /// The op that ends each region, and that the custom form leaves out.
    pub implicit_terminator: Option<&'static str>,
    /// The dialect whose prefix the ops inside may leave out.
    pub default_dialect: Option<&'static str>,
    pub effects: Effects,
    pub format: Option<OpFormat>,
}

impl OpSchema {
    /// An op with nothing declared, to fill in with `..`.
    pub const EMPTY: OpSchema = OpSchema {
        name: "",
        traits: Traits::empty(),
        operands: &[],
        results: &[],
        slots: &[],
        regions: &[],
        successors: &[],
        conditions: &[],
        parents: &[],
        implicit_terminator: None,
        default_dialect: None,
        effects: Effects::Unknown,
        format: None,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    Variadic,
    /// A variadic of variadics, whose sizes are in that slot.
    Nested(u16),
}

/// A declared operand or result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ValueGroup {
    pub name: &'static str,
    pub arity: Arity,
    /// On each value's type.
    pub constraint: &'static Constraint,
    /// For a result, how builders find its type from operand types, slots and earlier results.
    pub inferred: Option<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub name: &'static str,
    pub constraint: &'static Constraint,
    pub presence: Presence,
}

/// Defaults are attributes in MLIR's syntax.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Required,
    Optional,
    /// Filled in when the op is made.
    Default(&'static str),
    /// Left absent, but read as the default.
    OptionalDefault(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RegionGroup {
    pub name: &'static str,
    /// Only the last may be.
    pub variadic: bool,
    pub constraint: &'static Constraint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SuccessorGroup {
    pub name: &'static str,
    /// Only the last may be.
    pub variadic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effects {
    Unknown,
    /// With `RECURSIVE_EFFECTS`, those of the nested ops count too.
    Known(&'static [Effect]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    pub kind: EffectKind,
    pub on: EffectTarget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    Allocate,
    Free,
    Read,
    Write,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectTarget {
    Anything,
    Operand(u16),
    Result(u16),
}

bitflags::bitflags! {
    /// The traits that the core acts on. Those that only constrain types become an op's `conditions`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u32 {
        const TERMINATOR = 1;
        const COMMUTATIVE = 1 << 1;
        const CONSTANT_LIKE = 1 << 2;
        const ISOLATED_FROM_ABOVE = 1 << 3;
        const NO_TERMINATOR = 1 << 4;
        const SINGLE_BLOCK = 1 << 5;
        const NO_REGION_ARGUMENTS = 1 << 6;
        const GRAPH_REGIONS = 1 << 7;
        const SYMBOL = 1 << 8;
        const SYMBOL_TABLE = 1 << 9;
        const RETURN_LIKE = 1 << 10;
        const SPECULATABLE = 1 << 11;
        const RECURSIVELY_SPECULATABLE = 1 << 12;
        const RECURSIVE_EFFECTS = 1 << 13;
        const IDEMPOTENT = 1 << 14;
        const INVOLUTION = 1 << 15;
        const ELEMENTWISE = 1 << 16;
        const AFFINE_SCOPE = 1 << 17;
        const ALLOCATION_SCOPE = 1 << 18;
        /// The slot `operandSegmentSizes` says how many values each declared operand has. Without it, all optional
        /// and variadic ones have the same number.
        const OPERAND_SEGMENTS = 1 << 19;
        const RESULT_SEGMENTS = 1 << 20;
        /// No dialect declares the op.
        const UNREGISTERED = 1 << 21;
    }
}
