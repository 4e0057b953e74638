#ifndef LINALG_BASE_TD
#define LINALG_BASE_TD

include "mlir/Dialect/Linalg/IR/LinalgEnums.td"
include "mlir/IR/OpBase.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def Linalg_Dialect : Dialect {
  let name = "linalg";
  let summary = "Loop nests over whole tensors or buffers, as single ops";
  let hasConstantMaterializer = 1;
  let interfaces = [DialectInlinerInterface];
}

class Linalg_EnumAttr<EnumInfo info, string name> : EnumAttr<Linalg_Dialect, info, name> {
  let assemblyFormat = "`<` $value `>`";
}
def UnaryFnAttr : Linalg_EnumAttr<UnaryFn, "unary_fn">;
def BinaryFnAttr : Linalg_EnumAttr<BinaryFn, "binary_fn">;
def TernaryFnAttr : Linalg_EnumAttr<TernaryFn, "ternary_fn">;
def TypeFnAttr : Linalg_EnumAttr<TypeFn, "type_fn">;
def ElementwiseKindAttr : Linalg_EnumAttr<ElementwiseKind, "elementwise_kind">;
def IteratorTypeEnum : Linalg_EnumAttr<IteratorType, "iterator_type">;
def IteratorTypeArrayAttr : TypedArrayAttrBase<IteratorTypeEnum, "iterator types">;

#endif
