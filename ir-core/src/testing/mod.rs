//! Tests that a dialect gets for one line each.
//!
//! ```
//! # use terrace_ir_core as terrace;
//! terrace::testing::check_syntax::<terrace::BuiltinDialect>().assert_ok();
//! ```

mod counterexample;
mod directives;
mod instance;
mod lit;
mod report;
mod round_trip;
mod samples;

use itertools::Itertools;

pub use self::counterexample::{check_all_rewrites, check_rewrites, check_rule_set};
pub use self::directives::file_check;
pub use self::lit::run_files;
pub use self::report::Report;
pub use self::round_trip::{check_all_syntax, check_syntax, guesses, instances, round_trip};
use crate::define::{OpDef, registry};

/// The registered ops, in the order of their names.
#[doc(hidden)]
pub fn all_ops() -> Vec<&'static OpDef> {
    let mut ops: Vec<_> = registry::read().ops.values().copied().collect();
    ops.sort_by_key(|def| def.schema.name);
    ops
}

/// The flags of the registered passes, in order.
#[doc(hidden)]
pub fn all_passes() -> Vec<&'static str> {
    registry::read().passes.keys().copied().sorted().collect()
}

/// Each subject has numbers of its own, so that adding another changes nothing for it.
fn seeded(name: &str) -> fastrand::Rng {
    fastrand::Rng::with_seed(name.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(131).wrapping_add(byte.into())))
}

/// The work's result, or the message of its panic.
fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).map_err(|cause| {
        let text = cause.downcast_ref::<String>().map(String::as_str).or_else(|| cause.downcast_ref().copied());
        format!("it panics: {}", text.unwrap_or("with no message"))
    })
}
