#ifndef FIX_RULES_TD
#define FIX_RULES_TD

include "fix/FixOps.td"
include "mlir/IR/PatternBase.td"

def NegNeg : Pat<(Fix_NegOp (Fix_NegOp $x)), (replaceWithValue $x)>;
def AddNeg : Pat<(Fix_AddOp (either $x, (Fix_NegOp $y))), (Fix_SubOp $x, $y)>;
def SubNeg : Pat<(Fix_SubOp $x, (Fix_NegOp $y)), (Fix_AddOp $x, $y)>;
def SubSelf : Pat<(Fix_SubOp $x, $x), (Fix_ConstantOp 0)>;

#endif
