#ifndef MATH_BASE_TD
#define MATH_BASE_TD

include "mlir/IR/OpBase.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def Math_Dialect : Dialect {
  let name = "math";
  let summary = "Elementary functions, on numbers and on vectors and tensors of them";
  let hasConstantMaterializer = 1;
  let interfaces = [DialectInlinerInterface];
}

#endif
