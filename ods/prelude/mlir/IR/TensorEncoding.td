// Attributes that check the tensors whose encoding they are.

#ifndef TENSOR_ENCODING_TD
#define TENSOR_ENCODING_TD

include "mlir/IR/OpBase.td"

def VerifiableTensorEncoding : NamedAttrInterface<"VerifiableTensorEncoding">;

#endif
