//! What each op's `Evaluate` hook says must be what the compiled op gives, on edge values.

use std::fmt::Write;

use itertools::Itertools;
use terrace_ir_core::{Attr, AttrKind, Evaluation, Ir, Type};

use crate::{read, run};

const INTEGER_OPS: &str = "addi subi muli shli shrsi shrui divsi divui ceildivsi ceildivui floordivsi remsi remui andi ori \
    xori maxsi maxui minsi minui addui_extended mulsi_extended mului_extended";
const FLOAT_OPS: &str = "addf subf mulf divf remf maximumf minimumf";
const FLOATS: [&str; 4] = ["bf16", "f16", "f32", "f64"];

fn edge_values(ty: Type) -> Vec<Attr> {
    let Some(width) = ty.int_width() else {
        // Rounded first to `f32`, this would be a tie between two `bf16`s.
        let near_tie = 1.0 + 0.5f64.powi(8) + 0.5f64.powi(40);
        let values = [0.0, -0.0, 1.0, -1.5, 0.1, near_tie, 16_777_217.0, 3e38, -1e-40, f64::INFINITY, f64::NAN];
        return values.map(|value| Attr::float(value, ty)).into();
    };
    let (least, near_tie) = (-1i128 << (width - 1), (1 << 30) + (1 << 22) + 1);
    [0, 1, -1, 3, -7, least, !least, near_tie, -near_tie, (1 << 53) + 1, (1 << 60) + (1 << 36) + 1]
        .map(|value| Attr::int(value, ty))
        .into_iter()
        .unique()
        .collect()
}

/// `text` is an op on `%a` and perhaps `%b`, which have the type `input`.
fn check(text: &str, input: &str, results: usize) {
    let (ir, count) = (&mut Ir::new(), 1 + usize::from(text.contains("%b")));
    let parameters = ["%a", "%b"][..count].iter().map(|name| format!("{name}: {input}")).join(", ");
    let op = read(ir, &format!("func.func @f({parameters}) {{ %r:{results} = {text} return }}")).descendants(ir)[1];
    let ty = op.result(ir, results - 1).ty(ir);
    let mut program =
        format!("func.func @f({parameters}) -> {ty} {{ %r:{results} = {text} return %r#{} : {ty} }}\n", results - 1);
    program += "func.func @main() -> i64 {\n%wrong0 = arith.constant 0 : i64\n";
    let cases = std::iter::repeat_n(edge_values(input.parse().unwrap()), count).multi_cartesian_product();
    let defined = |operands: Vec<Attr>| {
        if let Evaluation::Values(values) = op.evaluate(ir, &operands) {
            Some((operands, values[results - 1]))
        } else {
            None
        }
    };
    let cases = cases.filter_map(defined).collect_vec();
    for (case, (operands, expected)) in cases.iter().enumerate() {
        operands
            .iter()
            .enumerate()
            .for_each(|(index, value)| writeln!(program, "%in{case}_{index} = arith.constant {value}").unwrap());
        let (names, types) =
            ((0..count).map(|index| format!("%in{case}_{index}")).join(", "), vec![input; count].join(", "));
        writeln!(program, "%got{case} = call @f({names}) : ({types}) -> {ty}\n%want{case} = arith.constant {expected}")
            .unwrap();
        let bits = Type::integer(ty.bit_width().unwrap());
        match expected.kind() {
            AttrKind::Float(..) if expected.as_f64().unwrap().is_nan() => writeln!(program, "%ok{case} = arith.cmpf uno, %got{case}, %got{case} : {ty}"),
            AttrKind::Float(..) => writeln!(program, "%g{case} = arith.bitcast %got{case} : {ty} to {bits}\n%w{case} = arith.bitcast %want{case} : {ty} to {bits}\n\
                %ok{case} = arith.cmpi eq, %g{case}, %w{case} : {bits}"),
            _ => writeln!(program, "%ok{case} = arith.cmpi eq, %got{case}, %want{case} : {ty}"),
        }
        .unwrap();
        writeln!(
            program,
            "%n{case} = arith.constant {0} : i64\n%wrong{0} = arith.select %ok{case}, %wrong{case}, %n{case} : i64",
            case + 1
        )
        .unwrap();
    }
    assert!(!cases.is_empty(), "{text}");
    let wrong = run(&format!("{program}return %wrong{} : i64 }}", cases.len())) as usize;
    assert!(wrong == 0, "{text}: {:?}", cases[wrong - 1]);
}

#[test]
fn integer_ops_compute_what_they_say() {
    for (name, ty) in INTEGER_OPS.split_whitespace().cartesian_product(["i1", "i8", "i13", "i64", "i128"]) {
        let carry = if name == "addui_extended" { ", i1" } else { "" };
        check(&format!("arith.{name} %a, %b : {ty}{carry}"), ty, 1 + usize::from(name.ends_with("extended")));
    }
    "eq ne slt sle sgt sge ult ule ugt uge"
        .split(' ')
        .for_each(|predicate| check(&format!("arith.cmpi {predicate}, %a, %b : i8"), "i8", 1));
}

#[test]
fn float_ops_compute_what_they_say() {
    FLOAT_OPS
        .split(' ')
        .cartesian_product(FLOATS)
        .for_each(|(name, ty)| check(&format!("arith.{name} %a, %b : {ty}"), ty, 1));
    let predicates = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true";
    predicates.split(' ').for_each(|predicate| check(&format!("arith.cmpf {predicate}, %a, %b : f32"), "f32", 1));
    check("arith.negf %a : f32", "f32", 1);
}

#[test]
fn casts_compute_what_they_say() {
    let casts =
        "extsi i8 i64, extui i8 i64, trunci i64 i8, bitcast i32 f32, index_cast i8 index, index_castui i8 index";
    for (name, from, to) in casts.split(", ").filter_map(|cast| cast.split_whitespace().collect_tuple()) {
        check(&format!("arith.{name} %a : {from} to {to}"), from, 1);
    }
}

#[test]
fn conversions_of_floats_compute_what_they_say() {
    for (narrow, wide) in FLOATS.into_iter().tuple_combinations().filter(|pair| *pair != ("bf16", "f16")) {
        check(&format!("arith.extf %a : {narrow} to {wide}"), narrow, 1);
        check(&format!("arith.truncf %a : {wide} to {narrow}"), wide, 1);
    }
    for (float, integer, sign) in itertools::iproduct!(FLOATS, ["i8", "i32", "i64", "i128"], ["si", "ui"]) {
        check(&format!("arith.{sign}tofp %a : {integer} to {float}"), integer, 1);
        check(&format!("arith.fpto{sign} %a : {float} to {integer}"), float, 1);
    }
}
