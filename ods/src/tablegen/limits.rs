//! The limits past which the reader refuses a spec. `docs/limits.md` lists them for users.

/// Levels of brackets, statements or includes.
pub const NESTING: usize = 1_000;
/// Levels of evaluation, which recursive classes add to.
pub const RECURSION: usize = 20_000;
/// Elements of one list or range.
pub const LIST: usize = 1 << 20;
/// Parts of one value, with shared parts counted each time and 16 bytes of text as one part.
pub const PARTS: usize = 1 << 23;
/// Bytes of one string.
pub const STRING: usize = 1 << 24;
/// Fields of one record, template parameters of one class, bits of one value, superclasses, and variables in scope.
pub const FIELDS: usize = 4_096;
/// Bytes of text after includes.
pub const TEXT: usize = 1 << 27;
/// Bytes of records and values.
pub const MEMORY: usize = 1 << 30;
/// Evaluation steps.
pub const STEPS: u64 = 200_000_000;

pub(super) const DIAGNOSTICS: usize = 200;
/// Enough for `RECURSION` levels in an unoptimised build. Pages that are not reached cost nothing.
pub(super) const STACK: usize = 256 << 20;
