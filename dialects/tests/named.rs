//! Every named op of `linalg` has a definition that verifies, reads back and lowers.

use itertools::Itertools;
use terrace_dialects as _;
use terrace_ir_core::testing::all_ops;
use terrace_ir_core::{Ir, ParseOptions, PassManager, PrintOptions, Result, Source};

/// Reads a module, runs passes on it, and prints it.
fn transform(text: &str, passes: &str, generic: bool) -> Result<String> {
    let (ir, mut options) = (&mut Ir::new(), PrintOptions::default());
    let module = ir.parse(Source::new("test.mlir", text)?, ParseOptions::default())?;
    ir.verify(module)?;
    PassManager::parse(&format!("builtin.module({passes})"))?.run(module, ir)?;
    options.generic = generic;
    Ok(module.to_text(ir, options))
}

/// A function with the op on these element types, whose ranks are those that the verifier asks for.
fn instance(name: &str, elements: &[&str]) -> Option<String> {
    let (mut ranks, inputs) = (vec![0; elements.len()], elements.len() - 1);
    loop {
        let ty = |at: usize| match ranks[at] {
            0 if at < inputs => elements[at].to_owned(),
            rank => format!("memref<{}{}>", "?x".repeat(rank), elements[at]),
        };
        let text = format!(
            "func.func @f({}) {{\n{name} ins({} : {}) outs(%{inputs} : {})\nreturn\n}}",
            (0..=inputs).map(|at| format!("%{at}: {}", ty(at))).join(", "),
            (0..inputs).map(|at| format!("%{at}")).join(", "),
            (0..inputs).map(ty).join(", "),
            ty(inputs),
        );
        let error = match transform(&text, "", false) {
            Ok(text) => return Some(text),
            Err(error) => error,
        };
        let (operand, rest) = error.message().split_once("needs operand #")?.1.split_once(" to have rank ")?;
        ranks[operand.parse::<usize>().ok()?] = rest.split(',').next()?.parse().ok()?;
    }
}

#[test]
fn every_named_op_reads_back_and_lowers() {
    let signatures: [&[&str]; 6] = [
        &["f32"; 2],
        &["f32"; 3],
        &["i32"; 3],
        &["i1", "f32", "f32", "f32"],
        &["f64", "f64", "i32", "f32"],
        &["i32"; 5],
    ];
    let mut names = all_ops()
        .into_iter()
        .map(|def| &def.schema)
        .filter(|op| op.results.iter().any(|it| it.name == "result_tensors"))
        .map(|op| op.name)
        .collect_vec();
    names.retain(|name| !["linalg.contract", "linalg.elementwise", "linalg.generic"].contains(name));
    assert!(names.contains(&"linalg.matmul"));
    for name in names {
        let text = signatures
            .iter()
            .find_map(|elements| instance(name, elements))
            .unwrap_or_else(|| panic!("{name} is never valid"));
        assert_eq!(transform(&transform(&text, "", true).unwrap(), "", false).unwrap(), text);
        assert!(!transform(&text, "convert-linalg-to-loops", false).unwrap().contains("linalg."), "{name}");
    }
}
