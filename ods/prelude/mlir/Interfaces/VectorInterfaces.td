// Ops on vectors.

#ifndef VECTOR_INTERFACES_TD
#define VECTOR_INTERFACES_TD

include "mlir/IR/OpBase.td"

def VectorUnrollOpInterface : NamedOpInterface<"VectorUnrollOpInterface">;
def VectorTransferOpInterface : NamedOpInterface<"VectorTransferOpInterface">;

#endif
