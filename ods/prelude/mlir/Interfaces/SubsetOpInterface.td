// Ops on a part of a tensor.

#ifndef SUBSET_OP_INTERFACE_TD
#define SUBSET_OP_INTERFACE_TD

include "mlir/IR/OpBase.td"

def SubsetOpInterface : NamedOpInterface<"SubsetOpInterface">;
def SubsetExtractionOpInterface : NamedOpInterface<"SubsetExtractionOpInterface">;
def SubsetInsertionOpInterface : NamedOpInterface<"SubsetInsertionOpInterface">;

#endif
