// Casts between memory spaces.

#ifndef MEM_OP_INTERFACES_TD
#define MEM_OP_INTERFACES_TD

include "mlir/IR/OpBase.td"

def MemorySpaceCastConsumerOpInterface : NamedOpInterface<"MemorySpaceCastConsumerOpInterface">;
def MemorySpaceCastOpInterface : NamedOpInterface<"MemorySpaceCastOpInterface">;

#endif
