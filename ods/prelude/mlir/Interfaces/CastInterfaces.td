// Casts.

#ifndef CAST_INTERFACES_TD
#define CAST_INTERFACES_TD

include "mlir/IR/OpBase.td"

def CastOpInterface : OpInterface<"CastOpInterface"> {
  let description = "An op that gives its operands other types. A cast to the same types folds away.";
  let methods = [
    InterfaceMethod<"Whether this kind of op casts between those types.", "bool", "areCastCompatible",
                    (ins "&[::terrace::Type]":$inputs, "&[::terrace::Type]":$outputs)>
  ];
}

#endif
