#ifndef VECTOR_BASE_TD
#define VECTOR_BASE_TD

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def Vector_Dialect : Dialect {
  let name = "vector";
  let summary = "Vectors of any rank: their lanes, reductions, masks and transfers";
  let hasConstantMaterializer = 1;
  let interfaces = [DialectInlinerInterface];
}

class Vector_Op<string mnemonic, string what, list<Trait> traits = []> : Op<Vector_Dialect, mnemonic, traits> {
  let summary = what;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

class Vector_EnumAttr<EnumInfo info, string mnemonic> : EnumAttr<Vector_Dialect, info, mnemonic> {
  let assemblyFormat = "`<` $value `>`";
}

// Numbered from 0, and spelled in lower case.
class Vector_Enum<string name, string what, list<string> symbols>
    : I32EnumAttr<name, what, !foreach(i, !range(symbols), I32EnumAttrCase<symbols[i], i, !tolower(symbols[i])>)>;

def CombiningKind : Vector_Enum<"CombiningKind", "a way to combine two numbers",
    ["Add", "Mul", "MinUi", "MinSi", "MinNumF", "MaxUi", "MaxSi", "MaxNumF", "And", "Or", "Xor", "MinimumF", "MaximumF"]>;
def Vector_CombiningKindAttr : Vector_EnumAttr<CombiningKind, "kind">;

def Vector_IteratorType : Vector_Enum<"IteratorType", "a kind of dimension", ["Parallel", "Reduction"]>;
def Vector_IteratorTypeEnum : Vector_EnumAttr<Vector_IteratorType, "iterator_type">;

def PrintPunctuation : I32EnumAttr<"PrintPunctuation", "a mark", [
  I32EnumAttrCase<"NoPunctuation", 0, "no_punctuation">,
  I32EnumAttrCase<"NewLine", 1, "newline">,
  I32EnumAttrCase<"Comma", 2, "comma">,
  I32EnumAttrCase<"Open", 3, "open">,
  I32EnumAttrCase<"Close", 4, "close">
]>;
def Vector_PrintPunctuation : Vector_EnumAttr<PrintPunctuation, "punctuation">;

def Vector_Mask : VectorOfNonZeroRankOf<[I1]>;

def MaskableOpInterface : OpInterface<"MaskableOpInterface"> {
  let description = "An op that may stand in a `vector.mask`.";
  let methods = [
    InterfaceMethod<"The type of its mask.", "::terrace::Type", "expectedMaskType">,
    InterfaceMethod<"Whether the lanes that are masked off may be given.", "bool", "supportsPassthru", (ins), "", "false">
  ];
}
defvar Vector_Maskable = DeclareOpInterfaceMethods<MaskableOpInterface>;

#endif
