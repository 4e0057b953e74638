// The families of builtin types, as constraints.

#ifndef BUILTINTYPEINTERFACES_TD
#define BUILTINTYPEINTERFACES_TD

include "mlir/IR/OpBase.td"

def FloatTypeInterface : TypeAlias<AnyFloat>;
def ShapedTypeInterface : TypeAlias<AnyShaped>;

// A dialect's type with one of these may be an element of a vector or a memref.
def VectorElementTypeInterface : TypeInterface<"VectorElementTypeInterface">;
def MemRefElementTypeInterface : TypeInterface<"MemRefElementTypeInterface">;

#endif
