#ifndef TENSOR_BASE_TD
#define TENSOR_BASE_TD

include "mlir/IR/OpBase.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def Tensor_Dialect : Dialect {
  let name = "tensor";
  let summary = "Making tensors, taking them apart and changing their shapes";
  let hasConstantMaterializer = 1;
  let interfaces = [DialectInlinerInterface];
}

#endif
