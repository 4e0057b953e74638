//! Plain tables that describe dialects. The model builds them, the emitter writes them out as statics, and the core
//! interprets them. They name other definitions by text (`"toy.struct"`), so they need no linking.
//!
//! They are for reading. Only generated code makes them, and a later release may add fields and cases.

#[doc(hidden)]
mod data;
#[doc(hidden)]
mod format;
mod op;
mod pass;
#[doc(hidden)]
mod rule;
#[doc(hidden)]
mod term;

#[doc(hidden)]
pub use self::data::*;
#[doc(hidden)]
pub use self::format::*;
pub use self::op::*;
pub use self::pass::*;
#[doc(hidden)]
pub use self::rule::*;
#[doc(hidden)]
pub use self::term::*;

/// What a dialect's declaration states.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DialectSchema {
    /// The prefix of its ops.
    pub name: &'static str,
    /// One line about it.
    pub summary: &'static str,
    /// Whether ops that it does not declare are read in the generic form.
    pub allows_unknown_ops: bool,
    /// Those that it does not declare are kept as text.
    pub allows_unknown_types: bool,
    /// The same for attributes.
    pub allows_unknown_attrs: bool,
}

/// Code that a table stands for. In the model it holds the snippet; in generated code, the compiled function.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Link(pub &'static (dyn std::any::Any + Send + Sync));

impl Link {
    pub fn get<T: 'static>(self) -> Option<&'static T> {
        (self.0 as &dyn std::any::Any).downcast_ref()
    }
}

/// Code cannot be compared, so tables are equal if all else is.
impl PartialEq for Link {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for Link {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Link")
    }
}
