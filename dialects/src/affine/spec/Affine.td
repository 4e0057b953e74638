include "mlir/Dialect/Affine/IR/AffineOps.td"
include "mlir/Pass/PassBase.td"

def LowerAffine : Pass<"lower-affine"> {
  let summary = "Turn affine ops into `scf`, `memref` and `arith` ops";
  let dependentDialects = ["arith", "memref", "scf"];
}
