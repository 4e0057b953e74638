//! Rewrite rules, as straight lines of steps.

use super::Term;

/// A rule. Variable 0 is the root op, and each step, of `matching` and then of `rewriting`, defines the next variable.
/// A rule with `either` has one table for each order of its operands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RuleSchema {
    pub name: &'static str,
    /// Its file, line and column.
    pub place: &'static str,
    /// The set that it belongs to; `""` is canonicalization.
    pub set: &'static str,
    pub root: &'static str,
    pub benefit: i32,
    /// Whether, in a conversion, its results see converted types.
    pub converts_types: bool,
    /// Changes nothing, and may fail.
    pub matching: &'static [Step],
    pub rewriting: &'static [Step],
    /// For each declared result of the root, the variable that replaces it.
    pub replacements: &'static [u16],
}

/// A declared part of an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Operand(u16),
    Result(u16),
    Slot(u16),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// A part of the op in a variable.
    Take {
        op: u16,
        part: Part,
    },
    /// The op that defines a value. It must have this name.
    Definer {
        value: u16,
        name: &'static str,
    },
    /// The op that defines a value, whatever it is.
    AnyDefiner {
        value: u16,
    },
    /// A variable must be this `Term::Attr`, or have this `Term::Type`.
    Equals {
        subject: u16,
        constant: Term,
    },
    /// Two variables must be equal, since one name stands for both.
    Same {
        first: u16,
        second: u16,
        name: &'static str,
    },
    Require {
        holds: Term,
        summary: &'static str,
    },
    Let(Term),
    /// One list of the values in these variables.
    Concat(&'static [u16]),
    Create(&'static NewOp),
}

/// An op that a rule makes. The numbers are variables, unless said otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NewOp {
    pub name: &'static str,
    /// Each argument that is given.
    pub arguments: &'static [(Part, u16)],
    pub result_types: ResultTypes,
    /// The positions of the root's regions that move into it.
    pub regions: &'static [u16],
    /// The positions of the root's successors that it gets.
    pub successors: &'static [u16],
    /// An op whose attributes it takes, where it is not given its own.
    pub attributes_of: Option<u16>,
    /// Ops, values and names whose locations are fused. With none, those of the matched ops are.
    pub location: &'static [Term],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ResultTypes {
    Inferred,
    /// Those of the root's declared results, from this one on.
    OfRoot(u16),
    /// For each declared result, its types, or values that have them.
    Given(&'static [Term]),
}
