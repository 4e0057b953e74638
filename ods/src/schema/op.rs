//! Ops.

use super::{Constraint, OpFormat, Term};

/// What an op's declaration states.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OpSchema {
    /// With its dialect: `toy.add`.
    pub name: &'static str,
    /// Those that the core acts on.
    pub traits: Traits,
    /// Its declared operands, in order.
    pub operands: &'static [ValueGroup],
    /// Its declared results, in order.
    pub results: &'static [ValueGroup],
    /// Declared attributes and properties, in order. `operandSegmentSizes` and `resultSegmentSizes` come last.
    pub slots: &'static [Slot],
    /// Its declared regions, in order.
    pub regions: &'static [RegionGroup],
    /// Its declared successors, in order.
    pub successors: &'static [SuccessorGroup],
    /// What must hold across entities, as in `AllTypesMatch` or `SameOperandsAndResultType`.
    pub conditions: &'static [Constraint],
    /// The ops that may hold this one, if only some may.
    pub parents: &'static [&'static str],
    /// The op that ends each region, and that the custom form leaves out.
    pub implicit_terminator: Option<&'static str>,
    /// The dialect whose prefix the ops inside may leave out.
    pub default_dialect: Option<&'static str>,
    /// What it does to memory.
    pub effects: Effects,
    #[doc(hidden)]
    pub format: Option<OpFormat>,
}

impl OpSchema {
    /// An op with nothing declared, to fill in with `..`.
    #[doc(hidden)]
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

/// How many values a declared operand or result has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// One or none.
    Optional,
    /// Any number.
    Variadic,
    /// A variadic of variadics, whose sizes are in that slot.
    Nested(u16),
}

/// A declared operand or result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ValueGroup {
    /// As in the declaration.
    pub name: &'static str,
    /// How many values it has.
    pub arity: Arity,
    /// On each value's type.
    pub constraint: &'static Constraint,
    /// For a result, how builders find its type from operand types, slots and earlier results.
    pub inferred: Option<Term>,
}

/// A declared attribute or property.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    /// As in the declaration.
    pub name: &'static str,
    /// On the attribute.
    pub constraint: &'static Constraint,
    /// Whether it may be left out.
    pub presence: Presence,
}

/// Defaults are attributes in MLIR's syntax.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// It must be there.
    Required,
    /// It may be absent.
    Optional,
    /// Filled in when the op is made.
    Default(&'static str),
    /// Left absent, but read as the default.
    OptionalDefault(&'static str),
}

/// A declared region.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RegionGroup {
    /// As in the declaration.
    pub name: &'static str,
    /// Only the last may be.
    pub variadic: bool,
    /// On each region.
    pub constraint: &'static Constraint,
}

/// A declared successor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SuccessorGroup {
    /// As in the declaration.
    pub name: &'static str,
    /// Only the last may be.
    pub variadic: bool,
}

/// What an op declares that it does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effects {
    /// Nothing is declared, so it may do anything.
    Unknown,
    /// With `RECURSIVE_EFFECTS`, those of the nested ops count too.
    Known(&'static [Effect]),
}

/// One declared effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    /// What is done.
    pub kind: EffectKind,
    /// To what.
    pub on: EffectTarget,
}

/// What an op does to some memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    /// `MemAlloc`
    Allocate,
    /// `MemFree`
    Free,
    /// `MemRead`
    Read,
    /// `MemWrite`
    Write,
}

/// The memory that an effect is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectTarget {
    /// Any.
    Anything,
    /// That of the declared operand with this number.
    Operand(u16),
    /// That of the declared result with this number.
    Result(u16),
}

bitflags::bitflags! {
    /// The traits that the core acts on. Those that only constrain types become an op's `conditions`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u32 {
        /// It ends a block.
        const TERMINATOR = 1;
        /// The order of its operands does not matter.
        const COMMUTATIVE = 1 << 1;
        /// It gives a constant.
        const CONSTANT_LIKE = 1 << 2;
        /// Its regions use no value from outside.
        const ISOLATED_FROM_ABOVE = 1 << 3;
        /// Its blocks need no terminator.
        const NO_TERMINATOR = 1 << 4;
        /// Each of its regions has at most one block.
        const SINGLE_BLOCK = 1 << 5;
        /// Its regions take no arguments.
        const NO_REGION_ARGUMENTS = 1 << 6;
        /// In its regions, a value may be used before it is defined.
        const GRAPH_REGIONS = 1 << 7;
        /// It defines a symbol.
        const SYMBOL = 1 << 8;
        /// The symbols directly inside it have different names.
        const SYMBOL_TABLE = 1 << 9;
        /// It gives its operands to the op around it.
        const RETURN_LIKE = 1 << 10;
        /// It ends, and has no undefined behaviour.
        const SPECULATABLE = 1 << 11;
        /// The same, if the ops inside it are so.
        const RECURSIVELY_SPECULATABLE = 1 << 12;
        /// It has the effects of the ops inside it too.
        const RECURSIVE_EFFECTS = 1 << 13;
        /// Applying it twice is like applying it once.
        const IDEMPOTENT = 1 << 14;
        /// Applying it twice changes nothing.
        const INVOLUTION = 1 << 15;
        /// On vectors and tensors, it works on each element by itself.
        const ELEMENTWISE = 1 << 16;
        /// The values at the top of its regions are affine symbols.
        const AFFINE_SCOPE = 1 << 17;
        /// Buffers on the stack last until its region ends.
        const ALLOCATION_SCOPE = 1 << 18;
        /// The slot `operandSegmentSizes` says how many values each declared operand has. Without it, all optional
        /// and variadic ones have the same number.
        const OPERAND_SEGMENTS = 1 << 19;
        /// The same for results, with `resultSegmentSizes`.
        const RESULT_SEGMENTS = 1 << 20;
        /// No dialect declares the op.
        const UNREGISTERED = 1 << 21;
        /// Foreign code says which kind each region is, so one with a single block may be a graph.
        const MAYBE_GRAPH_REGIONS = 1 << 22;
        /// The effects that the op declares on an operand count only if that is a memref.
        const BUFFER_EFFECTS = 1 << 23;
        /// It also takes single elements in place of its vectors and tensors.
        const SCALARIZABLE = 1 << 24;
    }
}
