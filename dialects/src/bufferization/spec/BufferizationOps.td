#ifndef BUFFERIZATION_OPS_TD
#define BUFFERIZATION_OPS_TD

include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.td"
include "mlir/Dialect/Bufferization/IR/BufferizationBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Bufferization_Op<string mnemonic, string what, list<Trait> traits = []> : Op<Bufferization_Dialect, mnemonic, traits> {
  let summary = what;
  let hasCanonicalizer = 1;
}
class Bufferization_TensorOp<string mnemonic, string what, list<Trait> traits = []>
    : Bufferization_Op<mnemonic, what, traits # [DeclareOpInterfaceMethods<BufferizableOpInterface>]>;

def Bufferization_Crossing : TraitList<[SameOperandsAndResultElementType, PredOpTrait<"the tensor and the buffer have one shape",
    CPred<"$_op.operand(ir, 0).ty(ir).shape() == $_op.result(ir, 0).ty(ir).shape()">>]>;

def Bufferization_AllocTensorOp : Bufferization_TensorOp<"alloc_tensor",
    "A tensor that gets a buffer of its own: a copy of another, or with elements that are not defined", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<Index>:$dynamic_sizes, Optional<AnyTensor>:$copy, Optional<Index>:$size_hint,
                       OptionalAttr<AnyAttr>:$memory_space);
  let results = (outs Res<AnyTensor, "the tensor", [MemAlloc]>:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Bufferization_DeallocTensorOp : Bufferization_TensorOp<"dealloc_tensor", "Frees the buffer that a tensor gets"> {
  let arguments = (ins AnyTensor:$tensor);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
  let hasCanonicalizer = 0;
}

def Bufferization_MaterializeInDestinationOp : Bufferization_TensorOp<"materialize_in_destination",
    "Puts a tensor's elements in a memref, or in the very buffer that another tensor gets",
    [AllElementTypesMatch<["source", "dest"]>, DestinationStyleOpInterface, EffectsOnlyOnBuffers]> {
  let arguments = (ins AnyTensor:$source, Arg<AnyShaped, "where they go", [MemWrite]>:$dest, UnitAttr:$restrict,
                       UnitAttr:$writable);
  let results = (outs Optional<AnyTensor>:$result);
  let assemblyFormat = [{
    $source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
  let hasCanonicalizer = 0;
}

def Bufferization_ToTensorOp : Bufferization_TensorOp<"to_tensor", "A tensor of a buffer's elements", [Bufferization_Crossing]> {
  let description = [{
    `restrict` promises that the buffer is reached only through the tensor from here on; without it, bufferization
    makes a copy. `writable` lets bufferization write to the buffer.
  }];
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "the buffer", [MemRead]>:$buffer, UnitAttr:$restrict, UnitAttr:$writable);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = [{
    $buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)
  }];
}

def Bufferization_ToBufferOp : Bufferization_TensorOp<"to_buffer", "The buffer that a tensor gets", [Bufferization_Crossing, Pure]> {
  let description = "`read_only` promises that nothing writes to it.";
  let arguments = (ins AnyTensor:$tensor, UnitAttr:$read_only);
  let results = (outs AnyRankedOrUnrankedMemRef:$buffer);
  let assemblyFormat = "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)";
}

def Bufferization_CloneOp : Bufferization_Op<"clone", "A new buffer with another's elements",
                                             [SameOperandsAndResultShape, SameOperandsAndResultElementType]> {
  let description = "Neither buffer may be written to afterwards, so one may stand for the other.";
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "the original", [MemRead]>:$input);
  let results = (outs Res<AnyRankedOrUnrankedMemRef, "the copy", [MemAlloc, MemWrite]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def Bufferization_DeallocOp : Bufferization_Op<"dealloc", "Frees buffers, each at most once, unless they are retained",
                                               [AttrSizedOperandSegments, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{
    A buffer is freed if its condition holds and no retained memref is a view of it. Each retained memref has a result,
    which says whether it kept a buffer from being freed.
  }];
  let arguments = (ins Variadic<AnyRankedOrUnrankedMemRef>:$memrefs, Variadic<I1>:$conditions,
                       Variadic<AnyRankedOrUnrankedMemRef>:$retained);
  let results = (outs Variadic<I1>:$updatedConditions);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif
