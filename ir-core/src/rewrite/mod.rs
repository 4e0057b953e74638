//! Rewriting: folds, patterns and rules, and the two drivers that apply them.

mod convert;
mod declared;
mod edges;
mod explain;
mod fold;
mod greedy;
pub(crate) mod merge;
pub(crate) mod pattern;
mod regions;
mod retype;
pub(crate) mod rule;
mod target;

pub(crate) use self::convert::reconcile_casts;
pub use self::convert::{Conversion, TypeConverter};
pub use self::declared::DeclaredConversion;
pub(crate) use self::edges::EdgeEdits;
pub(crate) use self::explain::Explanation;
pub use self::fold::{Evaluation, Folded};
pub use self::greedy::GreedyOptions;
pub use self::pattern::{ConversionPattern, PatternSet, RewritePattern};
pub(crate) use self::regions::erase_unreachable;
pub use self::target::ConversionTarget;
