include "mlir/Dialect/Affine/IR/AffineOps.td"
include "mlir/Pass/PassBase.td"

def LowerAffine : Pass<"lower-affine"> {
  let summary = "Turn affine ops into `scf`, `memref` and `arith` ops";
  let dependentDialects = ["arith", "memref", "scf"];
}

def AffineLoopFusion : Pass<"affine-loop-fusion"> {
  let summary = "Merge neighbouring loops over one range that use the same buffer, where no dependence forbids it";
  let statistics = [Statistic<"fused", "num-fused", "Loops merged into an earlier one">];
}

def AffineScalarReplacement : Pass<"affine-scalrep", "func.func"> {
  let summary = "Replace loads by the values that are known to be there, and erase buffers that nothing reads";
  let statistics = [Statistic<"forwarded", "num-forwarded", "Loads replaced">];
}
