//! `terrace::testing` finds what is wrong, and passes what is right.

use terrace::prelude::*;
use terrace::testing::{check_rule_set, check_syntax};
use terrace_generator_tests::kit::KitDialect;
use terrace_generator_tests::wrong::WrongDialect;

#[test]
fn every_kind_of_format_reads_back() {
    check_syntax::<KitDialect>().assert_complete();
}

#[test]
fn a_lossy_printer_fails_and_an_op_without_instances_is_listed() {
    let report = check_syntax::<WrongDialect>();
    let ([(failed, case)], [(untried, reason)]) = (&report.failed[..], &report.untried[..]) else { panic!("{report}") };
    assert!(failed == "wrong.forgetful" && case.contains("<{flag}>"), "{report}");
    assert!(untried == "wrong.impossible" && reason.contains("no sample type is very wide"), "{report}");
}

#[test]
fn each_wrong_rule_has_a_counterexample() {
    let report = check_rule_set(&PatternSet::named("wrong"));
    let summary = |(name, case): &(String, String)| {
        format!("{name}\n{}\n", case.lines().skip(1).take(3).collect::<Vec<_>>().join("\n"))
    };
    expect_test::expect![[r#"
        AddToItself (Wrong.td:16:7)
          inputs: true
          before: false
          after:  true
        TimesZero (Wrong.td:17:7)
          inputs: -0.0 : f16
          before: -0.0 : f16
          after:  0.0 : f16
        PlusZero (Wrong.td:18:7)
          inputs: -0.0 : f32
          before: 0.0 : f32
          after:  -0.0 : f32
        KeepNsw (Wrong.td:19:7)
          inputs: -2 : i2
          before: 0 : i2
          after:  poison
        SelectAsAnd (Wrong.td:20:7)
          inputs: false, poison
          before: false
          after:  poison
        TimesOne (Wrong.td:21:7)
          inputs: false
          before: false
          after:  undefined behaviour
    "#]]
    .assert_eq(&report.failed.iter().map(summary).collect::<String>());
    assert!(report.passed.is_empty() && report.untried.is_empty(), "{report}");
}

#[test]
fn their_right_forms_have_none() {
    check_rule_set(&PatternSet::named("right")).assert_complete();
}

#[test]
fn a_wrong_pattern_in_rust_has_one_too() {
    use terrace::dialects::arith::{AddIOp, SubIOp};
    let mut set = PatternSet::new();
    set.add(|op: SubIOp, ir: &mut Ir| {
        let sum = op.rhs(ir).defined_by::<AddIOp>(ir).filter(|sum| sum.lhs(ir) == op.lhs(ir))?;
        ir.replace(op, &[sum.rhs(ir)]);
        Some(())
    });
    assert_eq!(check_rule_set(&set).failed.len(), 1);
}

#[test]
fn a_rule_on_ops_without_meaning_is_listed() {
    let report = check_rule_set(&PatternSet::named("loop"));
    assert!(
        report.to_string().contains("not tried: Serve (Wrong.td:50:5): 'wrong.ping' has no `Evaluate`"),
        "{report}"
    );
}
