//! The limits in `docs/limits.md`.

/// Levels of regions, types, attributes, locations or affine expressions.
pub(crate) const NESTING: u32 = 2048;
/// Bits in an integer type.
pub(crate) const INTEGER_WIDTH: u32 = (1 << 24) - 1;
/// Bits in an integer attribute's type, and so in a literal.
pub(crate) const LITERAL_WIDTH: u32 = 1 << 16;
/// Parts of a type or attribute once its aliases are written out.
pub(crate) const EXPANDED_PARTS: u64 = 1 << 24;
/// Results that one op may declare in text.
pub(crate) const RESULTS: u64 = 1 << 20;

/// Runs one level of a recursion, on a new piece of stack if need be.
#[inline]
pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 8 << 20, level)
}
