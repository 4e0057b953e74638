// Ops that bound their indices and sizes.

#ifndef VALUE_BOUNDS_OP_INTERFACE_TD
#define VALUE_BOUNDS_OP_INTERFACE_TD

include "mlir/IR/OpBase.td"

def ValueBoundsOpInterface : NamedOpInterface<"ValueBoundsOpInterface">;

#endif
