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
