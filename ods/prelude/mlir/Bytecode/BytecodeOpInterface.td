// Ops that write their own bytecode.

#ifndef BYTECODE_OP_INTERFACE_TD
#define BYTECODE_OP_INTERFACE_TD

include "mlir/IR/OpBase.td"

def BytecodeOpInterface : NamedOpInterface<"BytecodeOpInterface">;

#endif
