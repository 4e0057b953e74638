// Ops that bound the sizes and strides of their results.

#ifndef INFER_STRIDED_METADATA_INTERFACE_TD
#define INFER_STRIDED_METADATA_INTERFACE_TD

include "mlir/IR/OpBase.td"

def InferStridedMetadataOpInterface : NamedOpInterface<"InferStridedMetadataOpInterface">;

#endif
