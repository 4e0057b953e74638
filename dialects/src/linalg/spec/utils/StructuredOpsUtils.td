#ifndef STRUCTURED_OPS_UTILS_TD
#define STRUCTURED_OPS_UTILS_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def IteratorType : I32EnumAttr<"IteratorType", "what a loop does",
    [I32EnumAttrCase<"parallel", 0>, I32EnumAttrCase<"reduction", 1>]> {
  let genSpecializedAttr = 0;
}

#endif
