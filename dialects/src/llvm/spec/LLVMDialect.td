#ifndef LLVM_DIALECT_TD
#define LLVM_DIALECT_TD

include "mlir/IR/OpBase.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def LLVM_Dialect : Dialect {
  let name = "llvm";
  let summary = "LLVM IR, as ops";
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
  let interfaces = [DialectInlinerInterface];
}

#endif
