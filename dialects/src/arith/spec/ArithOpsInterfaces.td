// Ops with arith's flags.

#ifndef ARITH_OPS_INTERFACES_TD
#define ARITH_OPS_INTERFACES_TD

include "mlir/IR/OpBase.td"

def ArithFastMathInterface : NamedOpInterface<"ArithFastMathInterface">;
def ArithIntegerOverflowFlagsInterface : NamedOpInterface<"ArithIntegerOverflowFlagsInterface">;
def ArithRoundingModeInterface : NamedOpInterface<"ArithRoundingModeInterface">;

#endif
