//! `rules!` on derived ops, and what the drivers say when rules fail at run time.

use terrace::prelude::*;
use terrace::{ParseOptions, PrintOptions, Source};
use terrace_generator_tests::wrong::NoPings;

#[derive(Clone, Copy, Dialect)]
#[terrace(name = "turn")]
struct TurnDialect;

#[derive(Op)]
#[terrace(name = "turn.left", traits(Pure, SameOperandsAndResultType), evaluate)]
#[terrace(format = "$input `by` $bits attr-dict `:` type($input)")]
struct Left {
    #[terrace(is(I8))]
    input: Value,
    bits: i32,
    #[terrace(result)]
    output: Type,
}

impl Evaluate for LeftOp {
    fn evaluate(self, ir: &Ir, operands: &[Attr]) -> Evaluation {
        let turned = |number: i64| Attr::int((number as u8).rotate_left(self.bits(ir) as u32), Type::I8);
        operands[0].as_i64().map(turned).into()
    }
}

fn sum(a: Attr, b: Attr) -> Attr {
    Attr::int(a.as_i64().unwrap() + b.as_i64().unwrap(), Type::I32)
}

rules! {
    include "mlir/Dialect/Arith/IR/ArithOps.td";
    def Sum : NativeCodeCall<"sum($0, $1)">;

    /// Two turns are one.
    Merge: (LeftOp (LeftOp $x, $a), $b) => (LeftOp $x, (Sum $a, $b));
    Whole: (LeftOp $x, $n) => (replaceWithValue $x) if ({ $0.as_i64().is_some_and(|n| n % 8 == 0) } $n) benefit 5;
    Stuck in "turn-wrong": (LeftOp $x, 1) => (Arith_AddIOp $x, $x);
    Back in "turn-back": (LeftOp $x, $n) => (LeftOp $x, ({ sum($0, Attr::int(-8, Type::I32)) } $n))
        if ({ $0.as_i64() > Some(0) } $n);
}

fn run(text: &str, work: impl FnOnce(&mut Ir, Op) -> Result<()>) -> Result<String> {
    let mut ir = Ir::new();
    let module = *ir.parse(Source::new("in.mlir", text)?, ParseOptions::default())?;
    work(&mut ir, module)?;
    Ok(module.to_text(&ir, PrintOptions::default()))
}

fn rewritten(text: &str, set: &PatternSet) -> Result<String> {
    run(text, |ir, module| ir.apply_greedily(module, set, GreedyOptions::default()).map(drop))
}

fn turns(first: i32, second: i32) -> String {
    format!(
        "func.func @f(%x: i8) -> i8 {{\n%0 = turn.left %x by {first} : i8\n%1 = turn.left %0 by {second} : i8\nreturn %1 : i8 }}"
    )
}

#[test]
fn rules_in_rust_join_canonicalization_or_their_set() {
    let all = PatternSet::canonicalization();
    assert!(rewritten(&turns(1, 2), &all).unwrap().contains("turn.left %arg0 by 3 :"));
    assert!(rewritten(&turns(3, 5), &all).unwrap().contains("return %arg0"));
    assert!(rewritten(&turns(3, 5), &PatternSet::named("turn-back")).unwrap().contains("turn.left %0 by -3 :"));
}

#[test]
fn rules_in_rust_are_tried_and_named_by_their_lines() {
    let report = terrace::testing::check_rewrites::<TurnDialect>();
    assert_eq!(report.passed, ["Merge (rules.rs:38:5)", "Whole (rules.rs:39:5)", "Back (rules.rs:41:5)"], "{report}");
    assert_eq!(report.failed[0].0, "Stuck (rules.rs:40:5)");
}

const PING: &str = "func.func @f(%x: i8, %y: i32) {\nwrong.ping %x : i8\nwrong.ping %y : i32\nreturn }";

#[test]
fn a_loop_stops_and_names_its_rules() {
    let error = rewritten(PING, &PatternSet::named("loop")).unwrap_err();
    assert_eq!(
        error.message(),
        "these patterns keep firing, and never end: Return (Wrong.td:51:5), Serve (Wrong.td:50:5)"
    );
}

#[test]
fn a_failed_conversion_names_the_op_and_what_was_tried() {
    let convert = |text: &str| run(text, |ir, module| NoPings::default().run(module, ir));
    let error = convert(PING).unwrap_err().to_string();
    let expected =
        "in.mlir:3:1: error: failed to legalize operation 'wrong.ping': no pattern applied: NarrowPing (Wrong.td:54:5)";
    assert!(error.starts_with(expected), "{error}");
    assert_eq!(convert(&PING.replace("i32", "i8")).unwrap().matches("wrong.pong").count(), 2);
}
