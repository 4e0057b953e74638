//! Tasks, and parallel loops on threads. Both become calls with an attribute, which mean the same if it is ignored.

mod lower;
mod ops;
mod outline;
mod transforms;

use self::ops::{parse_awaited, print_awaited};

terrace::include_spec!("Async");

/// On a `func.call` that may run later, on any thread: how many of its first arguments it makes ready.
pub(crate) const TASK: &str = "async.task";

/// On a `func.call` whose first two arguments are a range that may be split: the least length of a part, and the most
/// parts. The callee must be public, so that no pass takes the call's range for the only one that it gets.
pub(crate) const PARTS: &str = "async.parts";

/// Whether it is a token, a value or a group.
pub(crate) fn is_promise(ty: terrace::Type) -> bool {
    ty.is::<TokenType>() || ty.is::<ValueType>() || ty.is::<GroupType>()
}
