// The builtin types. Each is a constraint too.

#ifndef BUILTINTYPES_TD
#define BUILTINTYPES_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

class Builtin_Type<Type meaning, string kind, string variant, string name = variant>
    : TypeAlias<meaning>, BuiltinDef<kind, variant, name # "Type">;
class ElementParameter<list<Type> allowed, string summary> : BuiltinParameter<"Type", AnyTypeOf<allowed, summary>>;

def Builtin_Integer : Builtin_Type<AnyInteger, "integer", "Integer"> {
  let description = "An integer of any width. A signless one leaves it to each op how to read the top bit.";
  let parameters = (ins "u32":$width, "Signedness":$signedness);
  let example = "ui8";
}

def Builtin_Index : Builtin_Type<Index, "index", "Index"> {
  let description = "A size or a position, as wide as the target's pointers.";
  let example = "index";
}

def Builtin_Float : Builtin_Type<AnyFloat, "float", "Float"> {
  let description = "A floating-point number, in one of the formats from `f4E2M1FN` to `f128`.";
  let parameters = (ins "FloatKind":$format);
  let example = "bf16";
}

def Builtin_None : Builtin_Type<NoneType, "none", "None"> {
  let description = "The type of a value that says nothing.";
  let example = "none";
}

def Builtin_Complex : Builtin_Type<AnyComplex, "complex", "Complex"> {
  let description = "A real and an imaginary part.";
  let parameters = (ins ElementParameter<[AnyFloat, AnyInteger], "an integer or a float">:$element);
  let example = "complex<f32>";
}

def Builtin_Tuple : Builtin_Type<AnyTuple, "tuple", "Tuple"> {
  let description = "A fixed number of values, of any types.";
  let parameters = (ins "Box<[Type]>":$elements);
  let example = "tuple<i32, f64>";
}

def Builtin_Function : Builtin_Type<FunctionType, "function", "Function"> {
  let description = "What a function takes and gives.";
  let parameters = (ins "Box<[Type]>":$inputs, "Box<[Type]>":$results);
  let namedFields = 1;
  let example = "(i32, i32) -> i1";
}

def Builtin_Vector : Builtin_Type<AnyVectorOfAnyRank, "vector", "Vector"> {
  let description = "Elements in registers. A scalable size is multiplied by a factor that the machine sets.";
  let parameters = (ins
    BuiltinParameter<"Box<[i64]>", TypeConstraint<Holds<(_all $_self, (_less 0, $_self))>, "positive">>:$shape,
    "Box<[bool]>":$scalable,
    ElementParameter<[VectorElementTypeInterface],
                     "an integer, an index, a float or a type with `VectorElementTypeInterface`">:$element);
  let namedFields = 1;
  let example = "vector<4x[8]xf32>";
}

defvar TensorElement = ElementParameter<
    [Type<Neg<Or<[IsTensorTypePred, IsBaseMemRefTypePred, IsTupleTypePred, FunctionType.predicate, NoneType.predicate]>>>],
    "a number, a vector or a dialect's type">;

def Builtin_RankedTensor : Builtin_Type<AnyRankedTensor, "tensor", "Tensor", "RankedTensor"> {
  let description = "An array that is a value, and so never changes. A size may be `DYNAMIC`.";
  let parameters = (ins "Box<[i64]>":$shape, TensorElement:$element, "Option<Attr>":$encoding);
  let namedFields = 1;
  let example = "tensor<?x4xf32>";
}

def Builtin_UnrankedTensor : Builtin_Type<AnyUnrankedTensor, "unranked_tensor", "UnrankedTensor"> {
  let description = "A tensor whose rank is known only at run time.";
  let parameters = (ins TensorElement:$element);
  let example = "tensor<*xf32>";
}

defvar MemRefElement = ElementParameter<
    [AnyFloat, AnyInteger, Index, AnyComplex, Type<Or<[IsVectorOfAnyRankTypePred, IsBaseMemRefTypePred]>>,
     MemRefElementTypeInterface],
    "a number, a vector, a memref or a type with `MemRefElementTypeInterface`">;

def Builtin_MemRef : Builtin_Type<AnyMemRef, "memref", "MemRef"> {
  let description = "An array in memory. The identity layout is no layout, and memory space 0 is no space.";
  let parameters = (ins "Box<[i64]>":$shape, MemRefElement:$element, "Option<Attr>":$layout, "Option<Attr>":$space);
  let namedFields = 1;
  let example = "memref<?x4xf32, strided<[8, 1]>, 3>";
}

def Builtin_UnrankedMemRef : Builtin_Type<AnyUnrankedMemRef, "unranked_memref", "UnrankedMemRef"> {
  let description = "A memref whose rank is known only at run time.";
  let parameters = (ins MemRefElement:$element, "Option<Attr>":$space);
  let namedFields = 1;
  let example = "memref<*xf32>";
}

def Builtin_Opaque : Builtin_Type<Type<IsBuiltin<"opaque">, "opaque type">, "opaque", "Opaque"> {
  let description = "A type of an unknown dialect, kept as its text after the `!`.";
  let parameters = (ins "Name":$text);
  let example = "!other.thing<3>";
}

def Builtin_BFloat16 : TypeAlias<BF16>;
def Builtin_FloatTF32 : TypeAlias<TF32>;
foreach format = ["16", "32", "64", "80", "128"] # SmallFloatFormats in
  def Builtin_Float # format : TypeAlias<!cast<Type>("F" # format)>;

def Builtin_VectorTypeElementType : TypeAlias<VectorElementTypeInterface>;
def ValueSemantics : NativeTypeTrait<"ValueSemantics">;

#endif
