//! Passes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassSchema {
    /// The flag and the name in pipelines.
    pub argument: &'static str,
    pub summary: &'static str,
    pub anchor: Anchor,
    pub options: &'static [PassOption],
    /// Each name and what it counts.
    pub statistics: &'static [(&'static str, &'static str)],
    pub dependent_dialects: &'static [&'static str],
}

/// The ops that a pass runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Any,
    Op(&'static str),
    Interface(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassOption {
    pub argument: &'static str,
    pub description: &'static str,
    /// As it would be written on the command line.
    pub default: &'static str,
}
