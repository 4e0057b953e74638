//! Plain tables that describe dialects. The model builds them, the emitter writes them out as statics, and the core
//! interprets them. They name other definitions by text (`"toy.struct"`), so they need no linking.

mod data;
mod format;
mod op;
mod pass;
mod rule;
mod term;

pub use self::data::*;
pub use self::format::*;
pub use self::op::*;
pub use self::pass::*;
pub use self::rule::*;
pub use self::term::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DialectSchema {
    pub name: &'static str,
    pub summary: &'static str,
    pub allows_unknown_ops: bool,
}

/// Code that a table stands for. In the model it holds the snippet; in generated code, the compiled function.
#[derive(Clone, Copy)]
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
