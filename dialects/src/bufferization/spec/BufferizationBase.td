#ifndef BUFFERIZATION_BASE_TD
#define BUFFERIZATION_BASE_TD

include "mlir/IR/OpBase.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def Bufferization_Dialect : Dialect {
  let name = "bufferization";
  let summary = "Where tensors meet buffers";
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let interfaces = [DialectInlinerInterface];
}

#endif
