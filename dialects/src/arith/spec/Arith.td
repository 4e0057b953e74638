include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/Dialect/Arith/IR/ArithRules.td"
