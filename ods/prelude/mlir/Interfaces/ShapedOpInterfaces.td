// Ops that give a size of a shaped value.

#ifndef SHAPED_OP_INTERFACES_TD
#define SHAPED_OP_INTERFACES_TD

include "mlir/IR/OpBase.td"

def ShapedDimOpInterface : NamedOpInterface<"ShapedDimOpInterface">;

#endif
