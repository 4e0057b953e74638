//! Each dialect's `spec` folder is served under MLIR's include path for it. Its root file includes the others.

use terrace_build::{Build, Spec};

/// The module and feature, the include prefix, and the root file.
const DIALECTS: &[(&str, &str, &str)] = &[
    ("ub", "mlir/Dialect/UB/IR", "UBOps"),
    ("arith", "mlir/Dialect/Arith/IR", "Arith"),
    ("index", "mlir/Dialect/Index/IR", "IndexOps"),
    ("math", "mlir/Dialect/Math/IR", "MathOps"),
    ("cf", "mlir/Dialect/ControlFlow/IR", "ControlFlowOps"),
    ("func", "mlir/Dialect/Func/IR", "FuncOps"),
    ("scf", "mlir/Dialect/SCF/IR", "SCF"),
    ("memref", "mlir/Dialect/MemRef/IR", "MemRef"),
    ("affine", "mlir/Dialect/Affine/IR", "Affine"),
    ("llvm", "mlir/Dialect/LLVMIR", "LLVM"),
];

fn main() {
    let enabled = |name: &str| std::env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase())).is_some();
    let spec = |(name, prefix, root): &(&str, &str, &str)| {
        let folder = format!("src/{name}/spec");
        Spec::new(format!("{folder}/{root}.td")).module(&format!("crate::{name}")).mount(prefix, folder)
    };
    DIALECTS.iter().filter(|(name, ..)| enabled(name)).map(spec).fold(Build::new(), Build::spec).generate();
}
