//! Assembly formats, checked and with their spacing worked out.

use super::{EnumSchema, Link, Term};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OpFormat {
    pub elements: &'static [Element],
    /// The types that the text leaves out, in an order in which each needs only what is known. A single type serves
    /// all the values of a variadic operand. Results that are neither written nor here come from the inference hook.
    pub inferred: &'static [(Values, Term)],
    /// The slots that the elements print, and so `attr-dict` does not. It also leaves out defaults and segment sizes.
    pub shown: &'static [u16],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Element {
    /// Whether a space is printed first. Never set on dictionaries, groups and lists, which see to their own.
    pub spaced: bool,
    pub item: Item,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    Operand(u16),
    Result(u16),
    AllOperands,
    AllResults,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    /// A keyword or punctuation.
    Literal(&'static str),
    /// `` ` ` ``.
    Space,
    Newline,
    Operands(Values),
    /// With the name of a dialect's type, if the types are written without their prefix.
    Types(Values, Option<&'static str>),
    FunctionalType(Values, Values),
    Slot(u16, AttrStyle),
    Region(u16),
    AllRegions,
    Successor(u16),
    AllSuccessors,
    AttrDict {
        keyword: bool,
    },
    PropDict,
    Group(&'static Group),
    /// `oilist`: clauses in any order, each at most once. Each starts with its keyword, and is printed if any
    /// variable in it is present.
    Clauses(&'static [&'static [Element]]),
    /// `custom<…>`.
    Custom(Link, &'static [Argument]),
    /// A parameter of a type or attribute.
    Param {
        index: u16,
        qualified: bool,
    },
    /// Parameters with commas between.
    Params(&'static [u16]),
    /// `name = value` pairs in any order.
    Struct(&'static [u16]),
}

/// An optional group. It is read if its first element that is not white space is there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Group {
    /// `then` is printed if this is present and not its default; the other way round if `inverted`.
    pub anchor: Item,
    pub inverted: bool,
    pub then: &'static [Element],
    pub otherwise: &'static [Element],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Argument {
    /// A variable, `type(…)` or `attr-dict` that the directive reads.
    Bound(Item),
    /// `ref(…)`: one that was read before.
    Ref(Item),
}

/// How a declared attribute is written. Types are in MLIR's syntax.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttrStyle {
    Full,
    /// In full, and known to start with this token.
    Opening(&'static str),
    /// A type.
    Type,
    /// A dialect's attribute, by name, without its prefix.
    Stripped(&'static str),
    /// Without its type, which is this one.
    Untyped(&'static str),
    /// A string, as `@name`.
    SymbolName,
    /// An integer of this type, as the enum's keyword.
    Keyword(&'static EnumSchema, &'static str),
    /// A dense array of this element type, as `[1, 2]`.
    Bracketed(&'static str),
    /// A unit attribute that anchors a group or clause: set by being reached, and never printed.
    Presence,
}
