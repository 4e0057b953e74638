//! Types, attributes and enums.

use super::{Constraint, Element};

/// A dialect's type or attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DataSchema {
    /// The dialect and mnemonic: `toy.struct`.
    pub name: &'static str,
    pub params: &'static [ParamSchema],
    /// What must hold across parameters, each of which is a `Term::Variable`.
    pub conditions: &'static [Constraint],
    /// What follows the mnemonic. Without one, a hook reads and prints it, or there are no parameters.
    pub format: Option<&'static [Element]>,
    /// The parameter that is an attribute's own type, written after a colon.
    pub self_type: Option<u16>,
    /// An attribute that is printed once, at the top of a file, under a name made from its mnemonic.
    pub has_alias: bool,
    /// Its syntax is foreign code, so its first parameter is all that follows the mnemonic, as text.
    pub is_verbatim: bool,
}

impl DataSchema {
    /// One with nothing declared, to fill in with `..`.
    pub const EMPTY: DataSchema = DataSchema {
        name: "",
        params: &[],
        conditions: &[],
        format: None,
        self_type: None,
        has_alias: false,
        is_verbatim: false,
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParamSchema {
    pub name: &'static str,
    pub kind: ParamKind,
    /// May be absent.
    pub optional: bool,
    /// The value when left out, written as it would be in the type.
    pub default: Option<&'static str>,
    pub constraint: Option<&'static Constraint>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParamKind {
    Bool,
    Int {
        bits: u8,
        signed: bool,
    },
    Float,
    Str,
    /// With the name of a dialect's definition, if only that one is allowed: it is then written without its prefix.
    Type(Option<&'static str>),
    Attr(Option<&'static str>),
    Enum(&'static EnumSchema),
    /// Written with commas between.
    List(&'static ParamKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnumSchema {
    pub name: &'static str,
    /// Each spelling and its value. A bit enum's case may hold no bit or several.
    pub cases: &'static [(&'static str, u64)],
    /// For a bit enum, what is printed between cases, such as `"|"` or `", "`.
    pub separator: Option<&'static str>,
}
