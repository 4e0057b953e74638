use terrace::testing;
use terrace_fixed_point::FixDialect;

#[test]
fn every_op_reads_back() {
    testing::check_syntax::<FixDialect>().assert_complete();
}

#[test]
fn no_rewrite_has_a_counterexample() {
    testing::check_rewrites::<FixDialect>().assert_ok();
}

#[test]
fn files() {
    testing::run_files("tests", &[("fix-opt", env!("CARGO_BIN_EXE_fix-opt"))]).assert_complete();
}
