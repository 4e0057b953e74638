//! Every op of the core dialects has a lowering to `llvm`.

use std::path::Path;

use terrace_compiler::pipeline::Pipeline;
use terrace_ir_core::testing::{all_ops, instances};
use terrace_ir_core::{Ir, ParseOptions, Source};

const DIALECTS: &[&str] = &["affine", "arith", "cf", "func", "index", "math", "memref", "scf", "ub", "vector"];

/// The names of the module's ops that the lowering leaves none of.
fn lowered(text: &str) -> Vec<&'static str> {
    let (ir, mut options) = (&mut Ir::new(), ParseOptions::default());
    options.allow_unregistered = true;
    let Ok(module) = ir.parse(Source::new("test.mlir", text).unwrap(), options) else { return Vec::new() };
    let names = |ir: &Ir| module.descendants(ir).into_iter().map(|op| op.name(ir)).collect::<Vec<_>>();
    let before = names(ir);
    if ir.verify(module).and_then(|()| Pipeline::default().loops_to_llvm()?.run(module, ir)).is_err() {
        return Vec::new();
    }
    let after = names(ir);
    before.into_iter().filter(|name| !after.contains(name)).collect()
}

/// An op counts if it goes from one of the programs that the tests run, or else from a generated instance.
#[test]
fn every_core_op_is_lowered() {
    let programs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/filecheck/run").read_dir().unwrap();
    let run: Vec<_> =
        programs.flat_map(|file| lowered(&std::fs::read_to_string(file.unwrap().path()).unwrap())).collect();
    let mut left = all_ops();
    left.retain(|def| DIALECTS.contains(&def.dialect_name()) && !run.contains(&def.schema.name));
    left.retain(|def| !instances(def, 24).iter().any(|text| lowered(text).contains(&def.schema.name)));
    assert!(left.is_empty(), "{:?}", left.iter().map(|def| def.schema.name).collect::<Vec<_>>());
}
