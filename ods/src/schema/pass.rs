//! Passes.

/// What a pass's declaration states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassSchema {
    /// The flag and the name in pipelines.
    pub argument: &'static str,
    /// One line for the help.
    pub summary: &'static str,
    /// What it runs on.
    pub anchor: Anchor,
    /// Its options, in order.
    pub options: &'static [PassOption],
    /// Each name and what it counts.
    pub statistics: &'static [(&'static str, &'static str)],
    /// The dialects whose ops it may make.
    pub dependent_dialects: &'static [&'static str],
}

/// The ops that a pass runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// Any op.
    Any,
    /// The op of this name.
    Op(&'static str),
    /// Any op with this interface.
    Interface(&'static str),
}

/// An option of a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassOption {
    /// Its name in a pipeline.
    pub argument: &'static str,
    /// One line for the help.
    pub description: &'static str,
    /// As it would be written on the command line.
    pub default: &'static str,
}
