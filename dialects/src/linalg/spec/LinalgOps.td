#ifndef LINALG_OPS_TD
#define LINALG_OPS_TD

include "mlir/Dialect/Linalg/IR/LinalgBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Linalg_Op<string mnemonic, string what, list<Trait> traits> : Op<Linalg_Dialect, mnemonic, traits> {
  let summary = what;
  let hasVerifier = 1;
}

def Linalg_YieldOp : Linalg_Op<"yield", "Ends a body, with the new element of each init", [Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let hasCustomAssemblyFormat = 1;
}

def Linalg_IndexOp : Linalg_Op<"index", "The counter of a loop of the op around it", [NoMemoryEffect]> {
  let arguments = (ins ConfinedAttr<I64Attr, [IntMinValue<0>]>:$dim);
  let results = (outs Index:$result);
  let assemblyFormat = "$dim attr-dict `:` type($result)";
  let hasFolder = 1;
}

class Linalg_InsOuts<string input> {
  string format = "`ins` `(` $" # input # " `:` type($" # input # ") `)` `outs` `(` $output `:` type($output) `)`";
}

def Linalg_SoftmaxOp : Linalg_Op<"softmax", "The exponentials of the elements, scaled to sum to 1 along a dimension", [
    AllElementTypesMatch<["input", "output"]>, DestinationStyleOpInterface, EffectsOnlyOnBuffers]> {
  let arguments = (ins Arg<AnyShaped, "", [MemRead]>:$input, Arg<AnyShaped, "", [MemRead, MemWrite]>:$output, I64Attr:$dimension);
  let results = (outs Variadic<AnyRankedTensor>:$result);
  let assemblyFormat = "attr-dict `dimension` `(` $dimension `)` " # Linalg_InsOuts<"input">.format # " (`->` type($result)^)?";
}

class Linalg_WinogradOp<string what, string input, int inputRank, int outputRank>
    : Linalg_Op<"winograd_" # what # "_transform", "The transform of the " # what # " in Winograd's convolution",
                [AllElementTypesMatch<[input, "output"]>, DestinationStyleOpInterface, NoMemoryEffect]> {
  let arguments = !con(!dag(ins, [TensorRankOf<[AnyType], [inputRank]>], [input]),
                       (ins TensorRankOf<[AnyType], [outputRank]>:$output, WinogradConv2DFmr:$fmr));
  let results = (outs TensorRankOf<[AnyType], [outputRank]>:$result);
  let assemblyFormat = "attr-dict `fmr` `(` $fmr `)` " # Linalg_InsOuts<input>.format # " `->` type($result)";
}
def Linalg_WinogradFilterTransformOp : Linalg_WinogradOp<"filter", "filter", 4, 4>;
def Linalg_WinogradInputTransformOp : Linalg_WinogradOp<"input", "input", 4, 6>;
def Linalg_WinogradOutputTransformOp : Linalg_WinogradOp<"output", "value", 6, 4>;

#endif
