#ifndef INDEX_DIALECT_TD
#define INDEX_DIALECT_TD

include "mlir/IR/OpBase.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def IndexDialect : Dialect {
  let name = "index";
  let summary = "Arithmetic on indices, which is folded only where 32-bit and 64-bit targets agree";
  let hasConstantMaterializer = 1;
  let interfaces = [DialectInlinerInterface];
}

#endif
