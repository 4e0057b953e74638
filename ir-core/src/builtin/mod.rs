//! The builtin dialect: its types, attributes and ops.

mod affine;
mod attr;
pub(crate) mod dense;
mod float;
mod int;
mod ops;
mod types;

pub use self::affine::{AffineExpr, AffineKind, AffineMap, AffineOperator, IntegerSet};
pub use self::attr::{Attr, SymbolRef};
pub use self::dense::Dense;
pub use self::float::FloatKind;
pub use self::int::Int;
pub use self::types::{DYNAMIC, Signedness, Type};
