// Ops that bound their integer results.

#ifndef INFER_INT_RANGE_INTERFACE_TD
#define INFER_INT_RANGE_INTERFACE_TD

include "mlir/IR/OpBase.td"

def InferIntRangeInterface : NamedOpInterface<"InferIntRangeInterface">;

#endif
