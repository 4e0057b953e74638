// The families of builtin attributes, as constraints.

#ifndef BUILTINATTRIBUTEINTERFACES_TD
#define BUILTINATTRIBUTEINTERFACES_TD

include "mlir/IR/OpBase.td"

class BuiltinAttrInterface<string name, Pred builtin> : NamedAttrInterface<name> {
  let predicate = Holds<(_or builtin, (_implements $_self, name))>;
}

// As a trait it adds nothing: an `AttributeSelfTypeParameter` is what gives an attribute a type.
def TypedAttrInterface : BuiltinAttrInterface<"TypedAttr", Holds<(_is_present (_type_of $_self))>>;
def ElementsAttrInterface : BuiltinAttrInterface<"ElementsAttr", ElementsAttr.predicate>;
def BlobAttrInterface : BuiltinAttrInterface<"BlobAttr", Or<[IsBuiltin<"dense_array">, IsBuiltin<"dense_resource">]>>;
def MemRefLayoutAttrInterface
    : BuiltinAttrInterface<"MemRefLayoutAttrInterface", Or<[IsBuiltin<"affine_map">, IsBuiltin<"strided">]>>;

#endif
