// Ops that index their operands by affine maps.

#ifndef INDEXING_MAP_OP_INTERFACE_TD
#define INDEXING_MAP_OP_INTERFACE_TD

include "mlir/IR/OpBase.td"

def IndexingMapOpInterface : NamedOpInterface<"IndexingMapOpInterface">;

#endif
