include "mlir/Dialect/Vector/IR/VectorOps.td"
include "mlir/Pass/PassBase.td"

def ConvertVectorToScf : Pass<"convert-vector-to-scf"> {
  let summary = "Split each transfer into one for each row, with masks at the edges";
  let dependentDialects = ["arith", "memref", "ub"];
  let options = [
    Option<"fullUnroll", "full-unroll", "bool", "false", "Changes nothing, since no loop is ever made">,
    Option<"targetRank", "target-rank", "u32", "1", "No other rank is supported">,
    Option<"lowerTensors", "lower-tensors", "bool", "false", "Not supported">,
    Option<"lowerScalable", "lower-scalable", "bool", "false", "Not supported">
  ];
}

def LowerVectorMask : Pass<"lower-vector-mask"> {
  let summary = "Replace each `vector.mask` by ops that take the mask as an operand";
  let dependentDialects = ["arith", "ub"];
}

def LowerVectorMultiReduction : Pass<"lower-vector-multi-reduction"> {
  let summary = "Write each `vector.multi_reduction` as arithmetic on rows, or as reductions of them";
  let dependentDialects = ["arith", "ub"];
}
