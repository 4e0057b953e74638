// The ops that read and write vectors.

#ifndef VECTOR_MEMORY_OPS_TD
#define VECTOR_MEMORY_OPS_TD

include "mlir/Dialect/Vector/IR/VectorBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"

defvar Vector_Alignment = (ins OptionalAttr<IntValidAlignment<I64Attr>>:$alignment);
defvar Vector_Hints = !con((ins DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal), Vector_Alignment);
defvar Vector_Source = (ins Arg<AnyMemRef, "the buffer", [MemRead]>:$base, Variadic<Index>:$indices);
defvar Vector_Target = (ins Arg<AnyMemRef, "the buffer", [MemWrite]>:$base, Variadic<Index>:$indices);

def Vector_LoadOp : Vector_Op<"load", "Reads a box of neighbouring elements, or one element that is a vector"> {
  let arguments = !con(Vector_Source, Vector_Hints);
  let results = (outs AnyVectorOfAnyRank:$result);
  let assemblyFormat = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)";
}

def Vector_StoreOp : Vector_Op<"store", "Writes a box of neighbouring elements, or one element that is a vector"> {
  let arguments = !con((ins AnyVectorOfAnyRank:$valueToStore), Vector_Target, Vector_Hints);
  let assemblyFormat = "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)";
}

class Vector_Lanes<string value> : TraitList<[AllElementTypesMatch<["base", value]>, AllShapesMatch<["mask", value]>]>;

class Vector_MaskedReadOp<string mnemonic, string what, Type maskType>
    : Vector_Op<mnemonic, what, [Vector_Lanes<"result">, AllTypesMatch<["pass_thru", "result"]>]> {
  let arguments = !con(Vector_Source, (ins maskType:$mask, AnyVectorOfNonZeroRank:$pass_thru), Vector_Alignment);
  let results = (outs AnyVectorOfNonZeroRank:$result);
  let assemblyFormat = [{
    $base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
    `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)
  }];
}

class Vector_MaskedWriteOp<string mnemonic, string what, Type maskType>
    : Vector_Op<mnemonic, what, [Vector_Lanes<"valueToStore">]> {
  let arguments = !con(Vector_Target, (ins maskType:$mask, AnyVectorOfNonZeroRank:$valueToStore), Vector_Alignment);
  let assemblyFormat =
      "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` type($mask) `,` type($valueToStore)";
}

defvar Vector_FixedMask = FixedVectorOfNonZeroRankOf<[I1]>;
def Vector_MaskedLoadOp : Vector_MaskedReadOp<"maskedload", "Reads the chosen lanes from their own places", Vector_Mask>;
def Vector_MaskedStoreOp : Vector_MaskedWriteOp<"maskedstore", "Writes the chosen lanes to their own places", Vector_Mask>;
def Vector_ExpandLoadOp
    : Vector_MaskedReadOp<"expandload", "Reads consecutive elements into the chosen lanes", Vector_FixedMask>;
def Vector_CompressStoreOp
    : Vector_MaskedWriteOp<"compressstore", "Writes the chosen lanes to consecutive elements", Vector_FixedMask>;

defvar Vector_Scattered = (ins Variadic<Index>:$offsets, VectorOfNonZeroRankOf<[AnyInteger, Index]>:$indices, Vector_Mask:$mask);
defvar Vector_ScatteredFormat = "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` ";

def Vector_GatherOp : Vector_Op<"gather", "Reads each chosen lane from its own distance past an element", [
    Vector_Lanes<"result">, AllShapesMatch<["indices", "result"]>, AllTypesMatch<["pass_thru", "result"]>,
    Vector_Maskable, EffectsOnlyOnBuffers]> {
  let arguments = !con((ins Arg<TensorOrMemRef<[AnyType]>, "the source", [MemRead]>:$base), Vector_Scattered,
                       (ins AnyVectorOfNonZeroRank:$pass_thru), Vector_Alignment);
  let results = (outs AnyVectorOfNonZeroRank:$result);
  let assemblyFormat = Vector_ScatteredFormat # [{
    $pass_thru attr-dict `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)
  }];
}

def Vector_ScatterOp : Vector_Op<"scatter", "Writes each chosen lane at its own distance past an element", [
    Vector_Lanes<"valueToStore">, AllShapesMatch<["indices", "valueToStore"]>, EffectsOnlyOnBuffers]> {
  let arguments = !con((ins Arg<TensorOrMemRef<[AnyType]>, "the target", [MemWrite]>:$base), Vector_Scattered,
                       (ins AnyVectorOfNonZeroRank:$valueToStore), Vector_Alignment);
  let results = (outs Optional<AnyRankedTensor>:$result);
  let assemblyFormat = Vector_ScatteredFormat # [{
    $valueToStore attr-dict `:` type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?
  }];
}

class Vector_TransferOp<string mnemonic, string what, list<Trait> traits = []>
    : Vector_Op<mnemonic, what, traits # [AttrSizedOperandSegments, EffectsOnlyOnBuffers, Vector_Maskable]> {
  let description = [{
    The map says along which dimension of the base each of the vector goes; a 0 repeats what is read. A dimension that
    is not `in_bounds` may run past the end. The mask has the base's order of dimensions.
  }];
  let hasCustomAssemblyFormat = 1;
}

def Vector_TransferReadOp : Vector_TransferOp<"transfer_read", "Reads a box, with padding for what is outside or masked off"> {
  let arguments = (ins Arg<AnyShaped, "the source", [MemRead]>:$base, Variadic<Index>:$indices, AffineMapAttr:$permutation_map,
                       AnyType:$padding, Optional<Vector_Mask>:$mask, BoolArrayAttr:$in_bounds);
  let results = (outs AnyVectorOfAnyRank:$vector);
}

def Vector_TransferWriteOp : Vector_TransferOp<"transfer_write", "Writes a box, except what is outside or masked off",
                                               [DeclareOpInterfaceMethods<DestinationStyleOpInterface>]> {
  let arguments = (ins AnyVectorOfAnyRank:$valueToStore, Arg<AnyShaped, "the target", [MemWrite]>:$base,
                       Variadic<Index>:$indices, AffineMapAttr:$permutation_map, Optional<Vector_Mask>:$mask,
                       BoolArrayAttr:$in_bounds);
  let results = (outs Optional<AnyRankedTensor>:$result);
}

let hasCanonicalizer = 0 in {
  def Vector_TypeCastOp : Vector_Op<"type_cast", "A buffer, seen as holding vectors", [Pure]> {
    let arguments = (ins StaticShapeMemRefOf<[AnyType]>:$memref);
    let results = (outs AnyMemRef:$result);
    let assemblyFormat = "$memref attr-dict `:` type($memref) `to` type($result)";
  }

  def Vector_PrintOp : Vector_Op<"print", "Prints a number, a vector or a text, and then a mark", [MemoryEffects<[MemWrite]>]> {
    let arguments = (ins Optional<AnyType>:$source, DefaultValuedAttr<Vector_PrintPunctuation, "NewLine">:$punctuation,
                         OptionalAttr<StrAttr>:$stringLiteral);
    let assemblyFormat = "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict";
  }
}

#endif
