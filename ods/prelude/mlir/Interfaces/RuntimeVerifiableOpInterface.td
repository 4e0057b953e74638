// Ops that can check their operands at run time.

#ifndef RUNTIME_VERIFIABLE_OP_INTERFACE_TD
#define RUNTIME_VERIFIABLE_OP_INTERFACE_TD

include "mlir/IR/OpBase.td"

def RuntimeVerifiableOpInterface : NamedOpInterface<"RuntimeVerifiableOpInterface">;

#endif
