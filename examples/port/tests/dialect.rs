use terrace::testing;

#[test]
fn files() {
    testing::run_files("tests", &[("gain-opt", env!("CARGO_BIN_EXE_gain-opt"))]).assert_complete();
}
