use filter::FilterDialect;
use terrace::testing;

#[test]
fn every_op_reads_back() {
    testing::check_syntax::<FilterDialect>().assert_complete();
}

#[test]
fn no_rewrite_has_a_counterexample() {
    testing::check_rewrites::<FilterDialect>().assert_complete();
    testing::check_rewrites::<terrace_fixed_point::FixDialect>().assert_ok();
}

#[test]
fn files() {
    testing::run_files("tests", &[("filter-opt", env!("CARGO_BIN_EXE_filter-opt"))]).assert_complete();
}
