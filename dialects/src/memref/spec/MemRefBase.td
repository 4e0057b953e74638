#ifndef MEM_REF_BASE_TD
#define MEM_REF_BASE_TD

include "mlir/IR/OpBase.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def MemRef_Dialect : Dialect {
  let name = "memref";
  let summary = "Buffers in memory, and views of them";
  let hasConstantMaterializer = 1;
  let interfaces = [DialectInlinerInterface];
}

#endif
