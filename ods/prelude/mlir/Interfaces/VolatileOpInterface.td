// Accesses that sometimes do more than their declared effects say.

#ifndef VOLATILE_OP_INTERFACE_TD
#define VOLATILE_OP_INTERFACE_TD

include "mlir/IR/OpBase.td"

def VolatileOpInterface : OpInterface<"VolatileOpInterface"> {
  let description = "An op that reads or writes memory, and may be volatile or order other accesses.";
  let methods = [InterfaceMethod<"Whether it is, so that its effects count as unknown.", "bool", "isVolatile">];
}

#endif
