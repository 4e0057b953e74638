// Ops that give a view of a buffer.

#ifndef VIEW_LIKE_INTERFACE_TD
#define VIEW_LIKE_INTERFACE_TD

include "mlir/IR/OpBase.td"

def ViewLikeOpInterface : NamedOpInterface<"ViewLikeOpInterface">;
def OffsetSizeAndStrideOpInterface : NamedOpInterface<"OffsetSizeAndStrideOpInterface">;

// Nothing acts on this.
def DistinctObjectsTrait : Trait;

#endif
