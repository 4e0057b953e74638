// Canonicalization.

#ifndef STABLEHLO_RULES_TD
#define STABLEHLO_RULES_TD

include "mlir/IR/PatternBase.td"
include "stablehlo/dialect/StablehloOps.td"

// The entries of the first list, at the places that the second names.
def StableHLO_Pick : NativeCodeCall<"fold::pick($0, $1)">;

def HloReshapeTwice : Pat<(StableHLO_ReshapeOp (StableHLO_ReshapeOp $x)), (StableHLO_ReshapeOp $x)>;
def HloTransposeTwice : Pat<(StableHLO_TransposeOp (StableHLO_TransposeOp $x, $first), $second),
                            (StableHLO_TransposeOp $x, (StableHLO_Pick $first, $second))>;
def HloBroadcastTwice : Pat<(StableHLO_BroadcastInDimOp (StableHLO_BroadcastInDimOp $x, $first), $second),
                            (StableHLO_BroadcastInDimOp $x, (StableHLO_Pick $second, $first))>;
def HloReverseTwice : Pat<(StableHLO_ReverseOp (StableHLO_ReverseOp $x, $dimensions), $dimensions), (replaceWithValue $x)>;
def HloSelectOnNot : Pat<(StableHLO_SelectOp (StableHLO_NotOp $pred), $x, $y), (StableHLO_SelectOp $pred, $y, $x)>;

#endif
