// Ops that access memory through an affine map.

#ifndef AFFINE_MEMORY_OP_INTERFACES_TD
#define AFFINE_MEMORY_OP_INTERFACES_TD

include "mlir/IR/OpBase.td"

def AffineReadOpInterface : NamedOpInterface<"AffineReadOpInterface">;
def AffineWriteOpInterface : NamedOpInterface<"AffineWriteOpInterface">;
def AffineMapAccessInterface : NamedOpInterface<"AffineMapAccessInterface">;

#endif
