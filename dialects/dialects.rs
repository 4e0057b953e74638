/// The module and feature, the include prefix, and the root file.
const DIALECTS: &[(&str, &str, &str)] = &[
    ("ub", "mlir/Dialect/UB/IR", "UBOps"),
    ("arith", "mlir/Dialect/Arith/IR", "Arith"),
    ("index", "mlir/Dialect/Index/IR", "IndexOps"),
    ("math", "mlir/Dialect/Math/IR", "Math"),
    ("cf", "mlir/Dialect/ControlFlow/IR", "ControlFlowOps"),
    ("func", "mlir/Dialect/Func/IR", "FuncOps"),
    ("scf", "mlir/Dialect/SCF/IR", "SCF"),
    ("memref", "mlir/Dialect/MemRef/IR", "MemRef"),
    ("async", "mlir/Dialect/Async/IR", "Async"),
    ("vector", "mlir/Dialect/Vector/IR", "Vector"),
    ("affine", "mlir/Dialect/Affine/IR", "Affine"),
    ("tensor", "mlir/Dialect/Tensor/IR", "TensorOps"),
    ("bufferization", "mlir/Dialect/Bufferization/IR", "Bufferization"),
    ("linalg", "mlir/Dialect/Linalg/IR", "Linalg"),
    ("stablehlo", "stablehlo/dialect", "Stablehlo"),
    ("llvm", "mlir/Dialect/LLVMIR", "LLVM"),
];

/// The folders of a dialect's specs, each after the include prefix that serves it.
fn spec_folders(name: &str, prefix: &'static str) -> Vec<(&'static str, String)> {
    let utilities = (name == "linalg").then(|| ("mlir/Dialect/Utils", format!("src/{name}/spec/utils")));
    [(prefix, format!("src/{name}/spec"))].into_iter().chain(utilities).collect()
}
