// The families of builtin types, as constraints.

#ifndef BUILTINTYPEINTERFACES_TD
#define BUILTINTYPEINTERFACES_TD

include "mlir/IR/OpBase.td"

def FloatTypeInterface : BuiltinTypeInterface<"FloatType", AnyFloat>;
def ShapedTypeInterface : BuiltinTypeInterface<"ShapedType", AnyShaped>;
def PtrLikeTypeInterface : BuiltinTypeInterface<"PtrLikeTypeInterface", AnyRankedOrUnrankedMemRef>;

// A dialect's type with one of these may be an element of a vector or a memref.
def VectorElementTypeInterface
    : BuiltinTypeInterface<"VectorElementTypeInterface", AnyTypeOf<[AnyFloat, AnyInteger, Index]>>;
def MemRefElementTypeInterface : NamedTypeInterface<"MemRefElementTypeInterface">;

#endif
