//! Seeded instances of every op print and read back.

use terrace_dialects as _;

#[test]
fn every_op_reads_back() {
    terrace_ir_core::testing::check_all_syntax().assert_ok();
}
