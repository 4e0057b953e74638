//! No rule, pattern or folder changes what a program computes.

use terrace_dialects as _;

#[test]
fn no_rewrite_has_a_counterexample() {
    terrace_ir_core::testing::check_all_rewrites().assert_ok();
}
