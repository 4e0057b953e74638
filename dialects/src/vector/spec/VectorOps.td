#ifndef VECTOR_OPS_TD
#define VECTOR_OPS_TD

include "mlir/Dialect/Vector/IR/VectorComputeOps.td"
include "mlir/Dialect/Vector/IR/VectorLaneOps.td"
include "mlir/Dialect/Vector/IR/VectorMemoryOps.td"

#endif
