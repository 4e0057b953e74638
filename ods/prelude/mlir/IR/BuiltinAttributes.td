// The builtin attributes. Each is a constraint too.

#ifndef BUILTINATTRIBUTES_TD
#define BUILTINATTRIBUTES_TD

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/OpAsmInterface.td"

class BuiltinKind<string kind> : Attr<IsBuiltin<kind>, !subst("_", " ", kind) # " attribute">;
class Builtin_Attr<string kind, string variant, Attr meaning = BuiltinKind<kind>, string name = variant>
    : WrappedAttr<meaning>, BuiltinDef<kind, variant, name # "Attr">;

def Builtin_UnitAttr : Builtin_Attr<"unit", "Unit", UnitAttr> {
  let description = "Says all that it has to by being there.";
  let example = "unit";
}

def Builtin_IntegerAttr : Builtin_Attr<"integer", "Integer", APIntAttr> {
  let description = "An integer, wrapped to its type's width: as unsigned if the type is, and otherwise as signed. "
                    "So `true` is -1.";
  let parameters = (ins "Int":$value, "Type":$ty);
  let example = "7 : i32";
}

def Builtin_FloatAttr : Builtin_Attr<"float", "Float"> {
  let description = "A float, as the bits of its type's format.";
  let parameters = (ins "u128":$bits, "Type":$ty);
  let example = "2.500000e+00 : f32";
}

def Builtin_StringAttr : Builtin_Attr<"string", "String", StrAttr> {
  let description = "Any bytes, perhaps with a type.";
  let parameters = (ins "Box<[u8]>":$bytes, "Option<Type>":$ty);
  let example = "\"text\"";
}

def Builtin_TypeAttr : Builtin_Attr<"type", "Type", TypeAttr> {
  let description = "A type.";
  let parameters = (ins "Type":$value);
  let example = "f32";
}

def Builtin_ArrayAttr : Builtin_Attr<"array", "Array", ArrayAttr> {
  let description = "Attributes of any kinds, in order.";
  let parameters = (ins "Box<[Attr]>":$elements);
  let example = "[1, \"two\"]";
}

def Builtin_DictionaryAttr : Builtin_Attr<"dictionary", "Dictionary", DictionaryAttr> {
  let description = "Attributes with names, sorted by name.";
  let parameters = (ins "Box<[(Name, Attr)]>":$entries);
  let example = "{flag, size = 3 : i64}";
}

def Builtin_SymbolRefAttr : Builtin_Attr<"symbol_ref", "SymbolRef", SymbolRefAttr> {
  let description = "The path to a symbol, through the symbol tables around it.";
  let parameters = (ins "Name":$root, "Box<[Name]>":$nested);
  let example = "@outer::@inner";
}

def Builtin_DenseArray : Builtin_Attr<"dense_array", "DenseArray"> {
  let description = "A short list of numbers: each value, or the bits of each float.";
  let parameters = (ins
    BuiltinParameter<"Type", ConfinedType<AnyTypeOf<[AnyInteger, AnyFloat]>, [HasWidthPred<[1] # !range(8, 65, 8)>],
                                          "i1, or an integer or float of whole bytes up to 64 bits">>:$element,
    "Box<[i64]>":$elements);
  let example = "array<i32: 1, 2>";
}

defvar ElementsType = BuiltinParameter<"Type", Type<HasStaticShapePred, "a shaped type with a static shape">>;

def Builtin_DenseIntOrFPElementsAttr : Builtin_Attr<"dense", "Dense", BuiltinKind<"dense">, "DenseElements"> {
  let description = "A constant vector or tensor: its little-endian elements, or just one if all are equal. "
                    "`Dense` reads and makes them.";
  let parameters = (ins ElementsType:$ty, "Box<[u8]>":$bytes);
  let example = "dense<[1, 2]> : tensor<2xi32>";
}

def Builtin_DenseStringElementsAttr
    : Builtin_Attr<"dense", "DenseStrings", StringElementsAttr, "DenseStringElements"> {
  let description = "A constant tensor of string attributes, or just one if all are equal.";
  let parameters = (ins ElementsType:$ty, "Box<[Attr]>":$strings);
  let example = "dense<\"a\"> : tensor<2x!other.text>";
}

def Builtin_SparseElementsAttr : Builtin_Attr<"sparse", "Sparse", BuiltinKind<"sparse">, "SparseElements"> {
  let description = "A constant tensor that is zero but at the listed indices.";
  let parameters = (ins ElementsType:$ty, "Attr":$indices, "Attr":$values);
  let namedFields = 1;
  let example = "sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>";
}

def Builtin_DenseResourceElementsAttr
    : Builtin_Attr<"dense_resource", "DenseResource", BuiltinKind<"dense_resource">, "DenseResourceElements"> {
  let description = "A constant tensor whose elements are a blob at the end of the file.";
  let parameters = (ins ElementsType:$ty, "Name":$key);
  let example = "dense_resource<weights> : tensor<2xf32>";
}

def Builtin_AffineMapAttr : Builtin_Attr<"affine_map", "AffineMap", AffineMapAttr> {
  let description = "Affine expressions of dimensions and symbols.";
  let parameters = (ins "AffineMap":$map);
  let example = "affine_map<(d0)[s0] -> (d0 + s0)>";
}

def Builtin_IntegerSetAttr : Builtin_Attr<"integer_set", "IntegerSet", IntegerSetAttr> {
  let description = "The points that meet some affine equations and inequalities.";
  let parameters = (ins "IntegerSet":$set);
  let example = "affine_set<(d0) : (d0 - 1 >= 0)>";
}

def StridedLayoutAttr : Builtin_Attr<"strided", "Strided", BuiltinKind<"strided">, "StridedLayout"> {
  let description = "A memref's layout, in elements. A stride or the offset may be `DYNAMIC`.";
  let parameters = (ins "Box<[i64]>":$strides, "i64":$offset);
  let namedFields = 1;
  let example = "strided<[8, 1], offset: ?>";
}

def Builtin_LocationAttr : Builtin_Attr<"location", "Location", LocationAttr> {
  let description = "A location of any kind: a place or range in a file, a name, a call site, a fusion, or unknown.";
  let parameters = (ins "Loc":$loc);
  let example = "loc(\"file.c\":3:7)";
}

def Builtin_DistinctAttr : Builtin_Attr<"distinct", "Distinct"> {
  let description = "An attribute that is unequal to any with another number.";
  let parameters = (ins "u64":$number, "Attr":$inner);
  let example = "distinct[0]<42 : i32>";
}

def Builtin_OpaqueAttr : Builtin_Attr<"opaque", "Opaque"> {
  let description = "An attribute of an unknown dialect, kept as its text after the `#`.";
  let parameters = (ins "Name":$text, "Option<Type>":$ty);
  let example = "#other.thing<3>";
}

#endif
