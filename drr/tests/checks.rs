//! What the rule compiler accepts, and what it says of the rest.

use expect_test::expect;
use terrace_drr::Rule;
use terrace_ods::diagnostic::render_all;
use terrace_ods::model::Model;
use terrace_ods::source::{SearchPath, SourceFile};
use terrace_ods::tablegen::Reader;

/// The rules, and each diagnostic on a line.
fn compile(text: &str) -> (Vec<Rule>, String) {
    let mut reader = Reader::new(SearchPath::default(), &[]);
    reader.read(SourceFile::from_bytes("ops.td", include_bytes!("run/ops.td")));
    reader.read(SourceFile::from_bytes("rules.td", text.as_bytes()));
    assert_eq!(render_all(&reader.diagnostics, &reader.sources), "");
    let mut model = Model::new(&reader);
    let rules = terrace_drr::compile(&mut model);
    let lines = model.diagnostics.iter().map(|found| {
        let help = found.help.as_ref().map_or(String::new(), |help| format!("\n    {help}"));
        format!("{}: {}{help}\n", reader.sources.place(found.span), found.message)
    });
    (rules, lines.collect())
}

fn mistakes(texts: &[&str]) -> String {
    texts.iter().map(|text| Some(compile(text).1).filter(|lines| !lines.is_empty()).expect(text)).collect()
}

#[test]
fn right_rules_pass_in_silence() {
    for text in [
        "def : Pat<(Add $x, (Add $y, $z)), (Add (Add $x, $y), $z)>;",
        "def : Pat<(Mul $x, (Add $y, $z)), (Add (Mul $x, $y), (Mul $x, $z))>;
         def : Pat<(Mul (Add $y, $z), $x), (Add (Mul $y, $x), (Mul $z, $x))>;",
        "def : Pat<(Add (either $x, (Number 0))), (replaceWithValue $x)>;",
        "def : Pat<(Add (Number:$c $_), $x), (Add $x, $c), [(IsSmall $x)]>;",
        "def : Pat<(Add $x, $x), (Mul $x, (Number 2))>; def : Pat<(Add $x, $y), (Sum (variadic $x, $y))>;",
        "def : Pat<(Neg $x), (Copy $x), [(IsSmall $x)]>; def : Pat<(Neg $x), (Cast $x)>;",
        "def : Pat<(Neg (Number $n)), (Number (Twice $n))>;",
        "def : Pat<(Neg (ConstantLikeMatcher $n)), (Number $n)>;",
        "def : Pattern<(Split $x), [(Drop $x), (Neg:$n $x), (replaceWithValue $n)]>;",
        "def : Pat<(Neg $x), (Add (Split:$s__1 $x), $s__0)>;",
        "def : Pat<(Sum (variadic (Neg $x), $x)), (Number 0)>;",
        "def : Pat<(Round $x, Up, absent), (Neg (Round (Neg $x), Down))>;",
        "def : Pat<(Neg $x), (Copy (Cast $x, (returnType I32), (location $x, \"why\")))>;",
        "def : Pat<(Cast:$c $x), (replaceWithValue $x), [(_equal (_type_of $c), (_type_of $x))]>;",
        "def : Pat<(Scope:$s (region $body)), (Guard (region $body), (attributesOf $s))>;",
        "def : Pat<(Floats $x), (Ints $x)>, Lowering<\"quantize\">;",
        "def : Pat<(Fork (Number 0), (successor $zero, $_)), (Jump (successor $zero))>;",
        "def : Pattern<(Drop (Number $_)), []>;",
        "def : Pat<(Neg $x), (Copy $x)>; def : Pat<(Copy I32:$x), (Neg $x)>, RuleSet<\"back\">;",
    ] {
        let (rules, mistakes) = compile(text);
        assert_eq!(mistakes, "", "{text}");
        assert!(!rules.is_empty());
    }
}

#[test]
fn either_gives_a_table_for_each_order_and_benefit_counts_ops() {
    let (rules, _) =
        compile("def : Pat<(Add (either $x, (Mul (either $y, (Neg $z))))), (Neg $x), [], [], (addBenefit 4)>;");
    assert_eq!(rules.iter().map(|rule| rule.schema.benefit).collect::<Vec<_>>(), [7; 4]);
}

#[test]
fn names_and_counts() {
    expect![[r#"
        rules.td:1:44: `$rihgt` is not bound by the source pattern or an earlier result
            did you mean `right`?
        rules.td:1:42: `$y` is not bound by the source pattern or an earlier result
            the names so far are `$x`
        rules.td:1:12: `Add` has 2 arguments, and is given 1
            write it as `(Add $lhs, $rhs)`
        rules.td:1:22: `Add` has 2 arguments, and is given 1
            write it as `(Add $lhs, $rhs)`
        rules.td:1:23: `Split` has 2 results, and the rule gives 1 value to replace them
        rules.td:1:21: only some of these results would replace the root's: pick them with `$name__0`
        rules.td:1:38: there is no result 2: this has 2 results
        rules.td:1:32: `$x` is already bound
        rules.td:1:43: `Jump` has 1 successor, and is given 0
        rules.td:1:12: expected an op here, and `I32` is not one
        rules.td:1:16: expected a `$name`, a constraint or an op here, found `Number`
            an op goes in parentheses, as in `(Number …)`
        rules.td:1:7: `$0` means nothing here
            this code may use `$_builder`
        rules.td:1:73: this region has already moved into another op
    "#]]
    .assert_eq(&mistakes(&[
        "def : Pat<(Add $left, $right), (Mul $left, $rihgt)>;",
        "def : Pat<(Neg $x), (Copy $x), [(IsSmall $y)]>;",
        "def : Pat<(Add $x), (Neg $x)>;",
        "def : Pat<(Neg $x), (Add $x)>;",
        "def : Pat<(Split $x), (Neg $x)>;",
        "def : Pat<(Neg $x), (Split $x)>;",
        "def : Pat<(Neg (Split:$s $x)), (Copy $s__2)>;",
        "def : Pat<(Neg $x), (Add (Copy:$x $x), $x)>;",
        "def : Pat<(Fork $_, (successor $a, $b)), (Jump)>;",
        "def : Pat<(I32 $x), (Neg $x)>;",
        "def : Pat<(Neg Number), (Number 1)>;",
        "def : Pat<(Neg $x), (Copy (Twice))>;",
        "def : Pattern<(Scope (region $b)), [(Guard (region $b)), (Guard (region $b))]>;",
    ]));
}

#[test]
fn kinds_and_types() {
    expect![[r#"
        rules.td:1:29: `$input` of `Neg` is a value, and this is an attribute
        rules.td:1:29: `$value` of `Number` is an attribute, and this is a value
        rules.td:1:27: `$input` of `Neg` is a value, and this is a list of values
        rules.td:1:44: `$value` of `Number` is an attribute, and this is an optional attribute
        rules.td:1:21: the result of `Neg` that this replaces is 32-bit signless integer, and this is floating-point
        rules.td:1:21: the result of `Neg` that this replaces is 32-bit signless integer, and this is floating-point
        rules.td:1:22: the result of `Real` that this replaces is floating-point, and this is 32-bit signless integer
        rules.td:1:30: `$input` of `Floats` is tensor of floating-point values, and this is tensor of integer values
        rules.td:1:28: nothing says what type this `Cast` gives
            end its arguments with `(returnType $value)`, or with a type in place of the value
        rules.td:1:29: this is a result of the op that the rule replaces, so nothing new can use it
        rules.td:1:22: `$x` is an attribute here, and a value before
        rules.td:1:19: `I32` is a constraint on a type, and this is an attribute
    "#]]
    .assert_eq(&mistakes(&[
        "def : Pat<(Number $n), (Neg $n)>;",
        "def : Pat<(Neg $x), (Number $x)>;",
        "def : Pat<(Sum $xs), (Neg $xs)>;",
        "def : Pat<(Round $x, $d, $digits), (Number $digits)>;",
        "def : Pat<(Neg $x), (Real $x)>;",
        "def : Pat<(Neg $x), (Copy (Real $x, (returnType F32)))>;",
        "def : Pat<(Real $x), (replaceWithValue $x)>;",
        "def : Pat<(Ints $x), (Floats $x)>;",
        "def : Pat<(Neg $x), (Copy (Cast $x))>;",
        "def : Pat<(Neg:$n $x), (Add $n, $x)>;",
        "def : Pat<(Round $x, $x, $_), (Neg $x)>;",
        "def : Pat<(Number I32:$n), (Number 0)>;",
    ]));
}

#[test]
fn rules_that_never_fire() {
    expect![[r#"
        rules.td:1:17: the rule can never match: this is 32-bit signless integer, and would have to be floating-point
        rules.td:1:16: the rule can never match: this is 32-bit signless integer, and would have to be 32-bit float
        rules.td:1:17: the rule can never match: `Drop` has no results
        rules.td:1:19: the rule can never match: this is 32-bit signless integer attribute, and would have to be string attribute
        rules.td:1:18: the rule can never match: this is tensor of integer values, and would have to be tensor of 32-bit float values
        rules.td:1:63: `B` never fires: `A` matches whatever it does
            remove it, or raise its benefit by 5 with `addBenefit`
        rules.td:1:46: `B` never fires: `A` matches whatever it does
            remove it, or raise its benefit by 1 with `addBenefit`
        rules.td:1:55: `B` never fires: `A` matches whatever it does
            remove it, or raise its benefit by 1 with `addBenefit`
    "#]].assert_eq(&mistakes(&[
        "def : Pat<(Neg (Real $x)), (Copy $x)>;",
        "def : Pat<(Neg F32:$x), (Copy $x)>;",
        "def : Pat<(Neg (Drop $x)), (Copy $x)>;",
        "def : Pat<(Number StrAttr:$n), (Sum (variadic))>;",
        "def : Pat<(Ints (Floats $x)), (Cast $x)>;",
        "def A : Pat<(Neg $x), (Copy $x), [], [], (addBenefit 5)>; def B : Pat<(Neg (Neg $x)), (Cast $x)>;",
        "def A : Pat<(Add $x, $y), (Mul $x, $y)>; def B : Pat<(Add $x, $x), (Neg $x)>;",
        "def A : Pat<(Neg $x), (Copy $x), [(IsSmall $x)]>; def B : Pat<(Neg $y), (Cast $y), [(IsSmall $y)]>;",
    ]));
}

#[test]
fn loops() {
    expect![[r#"
        rules.td:1:5: `Swap` never ends: it matches its own result
            for example, lab.add(x, y) → lab.add(y, x) → lab.add(x, y) → …
        rules.td:1:5: `Grow` never ends: it matches its own result
            for example, lab.neg(x) → lab.neg(lab.add(x, x)) → lab.neg(lab.add(lab.add(x, x), lab.add(x, x))) → …
        rules.td:1:54: these rules rewrite each other's results without end: `A`, `B`
            for example, lab.mul(x, lab.number(2 : i32)) → lab.add(x, x) → lab.mul(x, lab.number(2 : i32)) → …
        rules.td:1:74: these rules rewrite each other's results without end: `A`, `B`, `C`
            for example, lab.neg(x) → lab.cast(x) → lab.copy(x) → lab.neg(x) → …
        rules.td:1:7: the rule at rules.td:1:7 never ends: it matches its own result
            for example, lab.drop(x) → lab.drop(lab.neg(x)) → lab.drop(lab.neg(lab.neg(x))) → …
    "#]]
    .assert_eq(&mistakes(&[
        "def Swap : Pat<(Add $x, $y), (Add $y, $x)>;",
        "def Grow : Pat<(Neg $x), (Neg (Add $x, $x))>;",
        "def A : Pat<(Add $x, $x), (Mul $x, (Number 2))>; def B : Pat<(Mul $x, (Number 2)), (Add $x, $x)>;",
        "def A : Pat<(Neg $x), (Cast $x)>; def B : Pat<(Cast $x), (Copy $x)>; def C : Pat<(Copy $x), (Neg $x)>;",
        "def : Pat<(Drop $x), (Drop (Neg $x))>;",
    ]));
}

#[test]
fn the_references_examples_are_right() {
    let blocks: Vec<_> = include_str!("../../docs/rules.md").split("```tablegen\n").skip(1).collect();
    assert!(!blocks.is_empty());
    for (example, _) in blocks.iter().filter_map(|block| block.split_once("```")) {
        assert_eq!(compile(example).1, "", "{example}");
    }
}

#[test]
fn limits() {
    let deep = format!("def : Pat<{}$x{}, (Copy $x)>;", "(Neg ".repeat(200), ")".repeat(200));
    let either = format!("def : Pat<{}$x{}, (Copy $x)>;", "(Add (either $_, ".repeat(9), "))".repeat(9));
    let wide = "def : Pat<(Neg $x), !foldl((Neg $x), !range(15), all, n, (Add all, all))>;";
    expect![[r#"
        rules.td:1:516: a rule may nest 100 deep and have 10000 steps
        rules.td:1:152: a rule may use `either` at most 8 times
        rules.td:1:68: a rule may nest 100 deep and have 10000 steps
    "#]]
    .assert_eq(&mistakes(&[&deep, &either, wide]));
}
