// The builtin attributes, as constraints.

#ifndef BUILTINATTRIBUTES_TD
#define BUILTINATTRIBUTES_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"

def Builtin_AffineMapAttr : WrappedAttr<AffineMapAttr>;
def Builtin_ArrayAttr : WrappedAttr<ArrayAttr>;
def Builtin_DictionaryAttr : WrappedAttr<DictionaryAttr>;
def Builtin_IntegerAttr : WrappedAttr<APIntAttr>;
def Builtin_IntegerSetAttr : WrappedAttr<IntegerSetAttr>;
def Builtin_StringAttr : WrappedAttr<StrAttr>;
def Builtin_SymbolRefAttr : WrappedAttr<SymbolRefAttr>;
def Builtin_TypeAttr : WrappedAttr<TypeAttr>;
def Builtin_UnitAttr : WrappedAttr<UnitAttr>;
def Builtin_DenseArray : Attr<IsBuiltin<"dense_array">, "dense array attribute">;
def Builtin_DenseIntOrFPElementsAttr : Attr<IsBuiltin<"dense">, "dense attribute">;
def Builtin_DenseResourceElementsAttr : Attr<IsBuiltin<"dense_resource">, "dense resource attribute">;
def Builtin_FloatAttr : Attr<IsBuiltin<"float">, "float attribute">;
def Builtin_OpaqueAttr : Attr<IsBuiltin<"opaque">, "opaque attribute">;
def Builtin_SparseElementsAttr : Attr<IsBuiltin<"sparse">, "sparse attribute">;
def StridedLayoutAttr : Attr<IsBuiltin<"strided">, "strided attribute">;

#endif
