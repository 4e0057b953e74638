use tally::{OPTIMISE, TallyDialect};
use terrace::prelude::*;
use terrace::{PrintOptions, Source, testing};

fn source(text: &str) -> &'static Source {
    Source::new("test.tally", text).unwrap()
}

/// The passes make a text that meets the `checks`, and `main(5)` gives the same with and without them.
#[track_caller]
fn check(text: &str, passes: &str, expected: i64, checks: &[&str]) {
    let ir = &mut Ir::new();
    let module = tally::read(ir, source(text)).unwrap();
    let meets = |ir: &Ir| {
        let lines: Vec<String> = checks.iter().map(|check| format!("CHECK{check}")).collect();
        testing::file_check(&lines.join("\n"), "CHECK", &module.to_text(ir, PrintOptions::default()))
    };
    assert!(meets(ir).is_err(), "the passes have nothing to do");
    PassManager::on::<ModuleOp>().add_pipeline(passes).unwrap().run(module, ir).unwrap();
    meets(ir).unwrap_or_else(|fault| panic!("{fault}"));
    for passes in ["", passes, OPTIMISE] {
        assert_eq!(tally::run(source(text), passes, 5).unwrap(), expected, "with '{passes}'");
    }
}

#[test]
fn mem2reg_passes_variables_along_branches() {
    let text = "pub fn main(n) { let product = 1; while n { product = product * n; n = n - 1; } return product; }";
    check(text, "mem2reg", 120, &["-NOT: tally.var", ": tally.jump ^bb1(%{{.*}}, %{{.*}})", "-NOT: tally.get"]);
}

#[test]
fn inline_copies_a_function_with_branches() {
    let text = "fn size(x) { if x < 0 { x = 0 - x; } return x; }
                pub fn main(n) { return size(n - 8) + size(n); }";
    check(text, "mem2reg,inline", 8, &["-NOT: @size", ": @main", "-NOT: tally.call"]);
}

#[test]
fn cse_computes_a_product_once() {
    check("pub fn main(n) { return n * n + n * n; }", "mem2reg,cse", 50, &[": tally.mul", "-NOT: tally.mul"]);
}

#[test]
fn sccp_sees_through_a_loop_and_a_call() {
    let text = "fn next(x) { return x + 1; }
                pub fn main(n) { let k = 6; while n { if k < 6 { k = n; } n = n - 1; } return next(k); }";
    check(text, "mem2reg,sccp", 7, &[": @main", ": [[SEVEN:%[0-9]+]] = tally.number 7", ": tally.return [[SEVEN]]"]);
}

#[test]
fn symbol_dce_keeps_what_is_public_or_called() {
    let text = "fn idle(x) { return idle(x); } fn used() { return 3; } pub fn main(n) { return used(); }";
    check(text, "symbol-dce", 3, &["-NOT: @idle", ": @used", ": @main"]);
}

#[test]
fn licm_moves_a_product_out_of_two_sums() {
    let text = "pub fn main(n) { return sum(i < n: sum(j < i: n * n + j)); }";
    check(text, "loop-invariant-code-motion", 260, &[": tally.mul", ": tally.sum", ": tally.sum", ": tally.add"]);
}

#[test]
fn the_sample_runs() {
    let mut tally = std::process::Command::new(env!("CARGO_BIN_EXE_tally"));
    assert_eq!(tally.args(["squares.tally", "-10"]).output().unwrap().stdout, b"285\n");
}

#[test]
fn a_mistake_is_reported_where_it_is() {
    for (text, complaint) in [
        ("pub fn main(n) {\n  return m;\n}", "2:10: error: 'm' is not defined"),
        ("pub fn main(n) {\n  return main(1, 2);\n}", "2:10: error: 'tally.call' op gives 2 numbers to @main"),
        ("pub fn main(n) {\n  return 1 +;\n}", "2:13: error: expected"),
        ("pub fn main() { return 1; }", "1:1: error: 'main' has the type '() -> i64'"),
    ] {
        let error = tally::run(source(text), "", 0).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn every_op_reads_back() {
    testing::check_syntax::<TallyDialect>().assert_ok();
}
