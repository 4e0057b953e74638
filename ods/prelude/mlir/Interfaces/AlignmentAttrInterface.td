// Ops with an alignment.

#ifndef ALIGNMENT_ATTR_INTERFACE_TD
#define ALIGNMENT_ATTR_INTERFACE_TD

include "mlir/IR/OpBase.td"

def AlignmentAttrOpInterface : NamedOpInterface<"AlignmentAttrOpInterface">;

#endif
