//! What each form of pattern does to IR.

use expect_test::expect;
use terrace::{ConversionTarget, Ir, PatternSet, PrintOptions, Type, TypeConverter, Value};

use crate::{Floats, Ints, rewritten};

const LEAVES: &str = r#"
    %x = "leaf.x"() : () -> i32
    %y = "leaf.y"() : () -> i32
    %f = "leaf.f"() : () -> f32
    %zero = "lab.number"() <{value = 0 : i32}> : () -> i32
    %three = "lab.number"() <{value = 3 : i32}> : () -> i32
    %neg = "lab.neg"(%y) : (i32) -> i32
    %high, %low = "lab.split"(%x) : (i32) -> (i32, i32)
"#;

fn show(ir: &Ir, value: Value) -> String {
    let op = value.defining_op(ir).unwrap();
    let operands = op.iter_operands(ir).map(|operand| show(ir, operand));
    let parts: Vec<_> = operands.chain(op.attrs(ir).map(|(name, attr)| format!("{name} = {attr}"))).collect();
    let name = op.name(ir).split_once('.').unwrap().1;
    let position = if op.result_count(ir) > 1 { format!("#{}", value.position(ir)) } else { String::new() };
    if parts.is_empty() { name.to_owned() } else { format!("{name}({}){position}", parts.join(", ")) }
}

/// What each op, which may use the leaves, becomes.
fn outcomes(set: &PatternSet, ops: &[&str]) -> String {
    let outcome = |op: &&str| {
        let types = op.rsplit_once("-> ").unwrap().1.trim_matches(['(', ')']);
        let (count, uses) = if types.contains(',') { (2, "%r#0, %r#1") } else { (1, "%r") };
        let (ir, module) =
            rewritten(set, &format!("{LEAVES}%r:{count} = {op}\n\"leaf.use\"({uses}) : ({types}) -> ()"));
        let user = module.region(&ir, 0).ops(&ir).last().unwrap();
        user.iter_operands(&ir).map(|value| show(&ir, value)).collect::<Vec<_>>().join(" and ") + "\n"
    };
    ops.iter().map(outcome).collect()
}

#[test]
fn a_rule_without_a_set_is_part_of_canonicalization() {
    let double = [r#""lab.neg"(%neg) : (i32) -> i32"#];
    assert_eq!(outcomes(&PatternSet::canonicalization(), &double), "y\n");
    assert_eq!(outcomes(&PatternSet::named("match"), &double), "neg(neg(y))\n");
}

#[test]
fn matching() {
    let ops = [
        r#""lab.add"(%x, %zero) : (i32, i32) -> i32"#,
        r#""lab.add"(%zero, %y) : (i32, i32) -> i32"#,
        r#""lab.add"(%x, %three) : (i32, i32) -> i32"#,
        r#""lab.add"(%x, %x) : (i32, i32) -> i32"#,
        r#""lab.sum"(%x, %neg) : (i32, i32) -> i32"#,
        r#""lab.sum"(%x, %neg, %x) : (i32, i32, i32) -> i32"#,
        r#""lab.round"(%x) <{direction = 0 : i32}> : (i32) -> i32"#,
        r#""lab.round"(%x) <{direction = 0 : i32, digits = 7 : i32}> : (i32) -> i32"#,
        r#""lab.copy"(%f) : (f32) -> f32"#,
        r#""lab.copy"(%x) : (i32) -> i32"#,
        r#""lab.cast"(%x) : (i32) -> i32"#,
        r#""lab.cast"(%x) : (i32) -> i64"#,
        r#""lab.neg"(%low) : (i32) -> i32"#,
        r#""lab.neg"(%high) : (i32) -> i32"#,
    ];
    expect![[r#"
        x
        y
        add(x, number(value = 3 : i32))
        mul(x, number(value = 2 : i32))
        sum(y, x, y)
        sum(x, neg(y), x)
        round(neg(x), direction = 1 : i32)
        mul(x, number(value = 7 : i32))
        cast(f)
        copy(x)
        x
        cast(x)
        split(x)#0
        neg(split(x)#0)
    "#]]
    .assert_eq(&outcomes(&PatternSet::named("match"), &ops));
}

#[test]
fn snippets() {
    let ops = [
        r#""lab.neg"(%three) : (i32) -> i32"#,
        r#""lab.neg"(%x) : (i32) -> i32"#,
        r#""lab.split"(%neg) : (i32) -> (i32, i32)"#,
        r#""lab.split"(%y) : (i32) -> (i32, i32)"#,
        r#""lab.mul"(%x, %three) : (i32, i32) -> i32"#,
    ];
    expect![[r#"
        add(number(value = 6 : i32), number(value = 6 : i32))
        neg(x)
        neg(neg(y)) and neg(y)
        split(y)#0 and split(y)#1
        add(x, x, mark = 3 : i32)
    "#]]
    .assert_eq(&outcomes(&PatternSet::named("native"), &ops));
}

#[test]
fn building() {
    let text = r#"
        "lab.scope"() ({
          %x = "lab.number"() <{value = 0 : i32}> : () -> i32 loc("x")
          %high, %low = "lab.split"(%x) : (i32) -> (i32, i32) loc("split")
          %copy = "lab.copy"(%low) : (i32) -> i32 loc("copy")
          %real = "lab.real"(%copy) : (i32) -> f32 loc("real")
          "lab.fork"(%x)[^zero, ^other] : (i32) -> () loc("fork")
        ^other:
          "lab.jump"()[^zero] : () -> () loc("jump")
        ^zero:
          "leaf.use"(%high, %real) : (i32, f32) -> () loc("use")
        }) {note} : () -> () loc("scope")
    "#;
    let (ir, module) = rewritten(&PatternSet::named("build"), text);
    let mut options = PrintOptions::default();
    (options.debug_info, options.local_scope) = (true, true);
    expect![[r#"
        module {
          "lab.guard"() ({
            %0 = "lab.number"() <{value = 0 : i32}> : () -> i32 loc("x")
            "lab.drop"(%0) : (i32) -> () loc("split")
            %1 = "lab.neg"(%0) : (i32) -> i32 loc("split")
            %2 = "lab.add"(%1, %0) : (i32, i32) -> i32 loc("split")
            %3 = "lab.copy"(%2) : (i32) -> i32 loc("copy")
            %4 = "lab.cast"(%2) : (i32) -> i64 loc(fused["copy", "widened"])
            %5 = "lab.cast"(%4) : (i64) -> f32 loc(fused["real", "copy"])
            "lab.jump"()[^bb1] : () -> () loc(fused["fork", "x"])
          ^bb1:  // pred: ^bb0
            "leaf.use"(%1, %5) : (i32, f32) -> () loc("use")
          }) {note} : () -> () loc("scope")
        } loc("in":0:0)
    "#]]
    .assert_eq(&module.to_text(&ir, options));
}

#[test]
fn a_lowering_sees_converted_types() {
    let text = r#"
        %0 = "leaf.x"() : () -> tensor<2xf32>
        %1 = "lab.floats"(%0) : (tensor<2xf32>) -> tensor<2xf32>
        %2 = "lab.floats"(%1) : (tensor<2xf32>) -> tensor<2xf32>
        "leaf.use"(%2) : (tensor<2xf32>) -> ()
    "#;
    let (mut ir, module) = rewritten(&PatternSet::new(), text);
    let types = TypeConverter::new().with(|ty, _| Some(ty.with_element(Type::integer(8))));
    let target = ConversionTarget::new().illegal::<Floats>().legal::<Ints>();
    ir.convert_partially(module, &target, &PatternSet::named("quantize"), &types).unwrap();
    ir.verify(module).unwrap();
    expect![[r#"
        module {
          %0 = "leaf.x"() : () -> tensor<2xf32>
          %1 = unrealized_conversion_cast %0 : tensor<2xf32> to tensor<2xi8>
          %2 = "lab.ints"(%1) : (tensor<2xi8>) -> tensor<2xi8>
          %3 = "lab.ints"(%2) : (tensor<2xi8>) -> tensor<2xi8>
          %4 = unrealized_conversion_cast %3 : tensor<2xi8> to tensor<2xf32>
          "leaf.use"(%4) : (tensor<2xf32>) -> ()
        }
    "#]]
    .assert_eq(&module.to_text(&ir, PrintOptions::default()));
}
