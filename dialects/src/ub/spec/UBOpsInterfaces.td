// Attributes that stand for poison.

#ifndef UBOPS_INTERFACES_TD
#define UBOPS_INTERFACES_TD

include "mlir/IR/OpBase.td"

def PoisonAttrInterface : NamedAttrInterface<"PoisonAttrInterface">;

#endif
