// Regions in which a value may be used before it is defined.

#ifndef REGIONKINDINTERFACE_TD
#define REGIONKINDINTERFACE_TD

include "mlir/IR/OpBase.td"

def RegionKindInterface : CoreOpInterface<"RegionKindInterface">;
def HasOnlyGraphRegion : CoreOpTrait<"GRAPH_REGIONS">;
def GraphRegionNoTerminator : TraitList<[NoTerminator, SingleBlock, RegionKindInterface, HasOnlyGraphRegion]>;

#endif
