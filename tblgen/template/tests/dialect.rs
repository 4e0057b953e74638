use calc::CalcDialect;
use terrace::testing;

#[test]
fn every_op_reads_back() {
    testing::check_syntax::<CalcDialect>().assert_ok();
}

#[test]
fn no_rewrite_has_a_counterexample() {
    testing::check_rewrites::<CalcDialect>().assert_ok();
}

#[test]
fn files() {
    testing::run_files("tests", &[("calc-opt", env!("CARGO_BIN_EXE_calc-opt"))]).assert_ok();
}
