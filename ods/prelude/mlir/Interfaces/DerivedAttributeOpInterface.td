// Ops with derived attributes.

#ifndef DERIVED_ATTRIBUTE_OP_INTERFACE_TD
#define DERIVED_ATTRIBUTE_OP_INTERFACE_TD

include "mlir/IR/OpBase.td"

def DerivedAttributeOpInterface : NamedOpInterface<"DerivedAttributeOpInterface">;

#endif
