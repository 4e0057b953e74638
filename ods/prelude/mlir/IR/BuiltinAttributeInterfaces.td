// The families of builtin attributes, as constraints.

#ifndef BUILTINATTRIBUTEINTERFACES_TD
#define BUILTINATTRIBUTEINTERFACES_TD

include "mlir/IR/OpBase.td"

def TypedAttrInterface : Attr<Holds<(_is_present (_type_of $_self))>, "TypedAttr instance">;
def ElementsAttrInterface : WrappedAttr<ElementsAttr>;
def MemRefLayoutAttrInterface : Attr<Or<[IsBuiltin<"affine_map">, IsBuiltin<"strided">]>, "memref layout">;

#endif
