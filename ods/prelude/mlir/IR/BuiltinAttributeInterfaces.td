// The families of builtin attributes, as constraints.

#ifndef BUILTINATTRIBUTEINTERFACES_TD
#define BUILTINATTRIBUTEINTERFACES_TD

include "mlir/IR/OpBase.td"

// As a trait it adds nothing: an `AttributeSelfTypeParameter` is what gives an attribute a type.
def TypedAttrInterface : Attr<Holds<(_is_present (_type_of $_self))>, "TypedAttr instance">, Trait;
def ElementsAttrInterface : WrappedAttr<ElementsAttr>;
def MemRefLayoutAttrInterface : Attr<Or<[IsBuiltin<"affine_map">, IsBuiltin<"strided">]>, "memref layout">;

#endif
