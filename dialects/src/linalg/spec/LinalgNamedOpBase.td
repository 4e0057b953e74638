// What a structured op, of this dialect or another, is made from.

#ifndef LINALG_NAMED_OP_BASE_TD
#define LINALG_NAMED_OP_BASE_TD

include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.td"
include "mlir/Dialect/Linalg/IR/LinalgBase.td"
include "mlir/Dialect/Linalg/IR/LinalgInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/TilingInterface.td"

defvar Linalg_Operands = (ins Arg<Variadic<AnyType>, "", [MemRead]>:$inputs,
                              Arg<Variadic<AnyShaped>, "", [MemRead, MemWrite]>:$outputs);

// The attributes that a named op may have. Without `cast` its conversions are signed.
defvar Linalg_Cast = (ins OptionalAttr<TypeFnAttr>:$cast);
// Maps in place of its own, which transpose or broadcast the inputs.
defvar Linalg_Maps = (ins OptionalAttr<AffineMapArrayAttr>:$indexing_maps);
// What `slide` multiplies by; 1 without them.
class Linalg_Window<int rank> {
  dag attrs = (ins OptionalAttr<RankedI64ElementsAttr<[rank]>>:$strides, OptionalAttr<RankedI64ElementsAttr<[rank]>>:$dilations);
}

class StructuredOp<Dialect dialect, string mnemonic, list<Trait> traits> : Op<dialect, mnemonic, traits # [
    DestinationStyleOpInterface, LinalgStructuredInterface, DeclareOpInterfaceMethods<BufferizableOpInterface>,
    EffectsOnlyOnBuffers, RecursiveMemoryEffects, SingleBlock, TilingInterface]> {
  let results = (outs Variadic<AnyRankedTensor>:$result_tensors);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
  let rustMacro = "structured_op";
}
class LinalgStructuredBase_Op<string mnemonic, list<Trait> traits> : StructuredOp<Linalg_Dialect, mnemonic, traits>;

// An op that needs no Rust but the import of `named_op`, which describes the definition's language.
class NamedStructuredOp<Dialect dialect, string mnemonic, string what, code definition, dag attrs = (ins)>
    : StructuredOp<dialect, mnemonic, [AttrSizedOperandSegments]> {
  let summary = what;
  let description = "`" # definition # "`";
  let arguments = !con(Linalg_Operands, attrs);
  let rustMacro = "named_op";
  let rustMacroInput = definition;
}

#endif
