// The ops that make vectors, and move their elements.

#ifndef VECTOR_LANE_OPS_TD
#define VECTOR_LANE_OPS_TD

include "mlir/Dialect/Vector/IR/VectorBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

// Each element of a result is one of an operand. `lanes.rs` says which, for folding and lowering alike.
class Vector_MoveOp<string mnemonic, string what, list<Trait> traits = []>
    : Vector_Op<mnemonic, what, traits # [Pure]> {
  let hasFolder = 1;
}

defvar Vector_CastFormat = "$source attr-dict `:` type($source) `to` type(results)";

def Vector_BroadcastOp : Vector_MoveOp<"broadcast", "A number or a vector, repeated along new dimensions and those of size 1",
                                       [AllElementTypesMatch<["source", "vector"]>]> {
  let arguments = (ins AnyType:$source);
  let results = (outs AnyVectorOfAnyRank:$vector);
  let assemblyFormat = Vector_CastFormat;
}

def Vector_ShapeCastOp : Vector_MoveOp<"shape_cast", "The same elements, in order, in another shape",
                                       [AllElementTypesMatch<["source", "result"]>]> {
  let arguments = (ins AnyVectorOfAnyRank:$source);
  let results = (outs AnyVectorOfAnyRank:$result);
  let assemblyFormat = Vector_CastFormat;
}

def Vector_TransposeOp : Vector_MoveOp<"transpose", "A vector with its dimensions in another order",
                                       [AllElementTypesMatch<["vector", "result"]>]> {
  let arguments = (ins AnyVectorOfAnyRank:$vector, DenseI64ArrayAttr:$permutation);
  let results = (outs AnyVectorOfAnyRank:$result);
  let assemblyFormat = "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)";
}

defvar Vector_Position = (ins Variadic<Index>:$dynamic_position, DenseI64ArrayAttr:$static_position);
defvar Vector_PositionFormat = "custom<IndexList>($dynamic_position, $static_position)";

def Vector_ExtractOp : Vector_MoveOp<"extract", "The element or smaller vector at a position; poison if that has a -1",
                                     [AllElementTypesMatch<["source", "result"]>]> {
  let arguments = !con((ins AnyVectorOfAnyRank:$source), Vector_Position);
  let results = (outs AnyType:$result);
  let assemblyFormat =
      !strconcat("$source `` ", Vector_PositionFormat, " attr-dict `:` type($result) `from` type($source)");
}

def Vector_InsertOp : Vector_MoveOp<"insert", "A vector with the part at a position replaced; poison if that has a -1",
    [AllElementTypesMatch<["valueToStore", "dest"]>, AllTypesMatch<["dest", "result"]>]> {
  let arguments = !con((ins AnyType:$valueToStore, AnyVectorOfAnyRank:$dest), Vector_Position);
  let results = (outs AnyVectorOfAnyRank:$result);
  let assemblyFormat =
      !strconcat("$valueToStore `,` $dest ", Vector_PositionFormat, " attr-dict `:` type($valueToStore) `into` type($dest)");
}

def Vector_ExtractStridedSliceOp : Vector_MoveOp<"extract_strided_slice", "A box of a vector's elements",
                                                 [SameOperandsAndResultElementType]> {
  let arguments = (ins AnyVectorOfNonZeroRank:$source, I64ArrayAttr:$offsets, I64ArrayAttr:$sizes, I64ArrayAttr:$strides);
  let results = (outs AnyVectorOfNonZeroRank);
  let assemblyFormat = Vector_CastFormat;
}

def Vector_InsertStridedSliceOp : Vector_MoveOp<"insert_strided_slice", "A vector with a box of its elements replaced",
    [AllElementTypesMatch<["valueToStore", "dest"]>, AllTypesMatch<["dest", "result"]>]> {
  let arguments = (ins AnyVectorOfNonZeroRank:$valueToStore, AnyVectorOfNonZeroRank:$dest, I64ArrayAttr:$offsets,
                       I64ArrayAttr:$strides);
  let results = (outs AnyVectorOfNonZeroRank:$result);
  let assemblyFormat = "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)";
}

def Vector_ShuffleOp : Vector_MoveOp<"shuffle", "Chosen entries along the first dimension of two vectors; -1 chooses poison",
    [SameOperandsAndResultElementType, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyFixedVectorOfAnyRank:$v1, AnyFixedVectorOfAnyRank:$v2, DenseI64ArrayAttr:$mask);
  let results = (outs AnyVectorOfNonZeroRank:$vector);
  let assemblyFormat = "operands $mask attr-dict `:` type(operands)";
}

def Vector_InterleaveOp : Vector_MoveOp<"interleave", "The elements of two vectors by turns, along the last dimension",
                                        [AllTypesMatch<["lhs", "rhs"]>]> {
  let arguments = (ins AnyVectorOfAnyRank:$lhs, AnyVectorOfAnyRank:$rhs);
  let results = (outs AnyVectorOfNonZeroRank:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)";
}

def Vector_DeinterleaveOp : Vector_MoveOp<"deinterleave", "The even and the odd elements along the last dimension",
    [AllTypesMatch<["res1", "res2"]>, DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
  let arguments = (ins AnyVectorOfNonZeroRank:$source);
  let results = (outs AnyVectorOfNonZeroRank:$res1, AnyVectorOfNonZeroRank:$res2);
  let assemblyFormat = "$source attr-dict `:` type($source) `->` type($res1)";
  let hasCanonicalizer = 0;
}

let hasVerifier = 0 in {
  def Vector_FromElementsOp : Vector_MoveOp<"from_elements", "A vector of these elements, in order",
                                            [ShapedTypeMatchesElementCountAndTypes<"dest", "elements">]> {
    let arguments = (ins Variadic<AnyType>:$elements);
    let results = (outs AnyFixedVectorOfAnyRank:$dest);
    let assemblyFormat = "$elements attr-dict `:` type($dest)";
  }

  def Vector_ToElementsOp : Vector_MoveOp<"to_elements", "A vector's elements, in order",
                                          [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
    let arguments = (ins AnyVectorOfAnyRank:$source);
    let results = (outs Variadic<AnyType>:$elements);
    let assemblyFormat = "$source attr-dict `:` type($source)";
  }

  def Vector_StepOp : Vector_Op<"step", "0, 1, 2 and so on", [Pure]> {
    let results = (outs VectorOfRankAndType<[1], [Index]>:$result);
    let assemblyFormat = "attr-dict `:` type($result)";
  }
}

let hasCanonicalizer = 0 in {
  def Vector_BitCastOp : Vector_Op<"bitcast", "The same bits, with other elements along the last dimension",
                                   [Pure, AllRanksMatch<["source", "result"]>]> {
    let arguments = (ins AnyVectorOfAnyRank:$source);
    let results = (outs AnyVectorOfAnyRank:$result);
    let assemblyFormat = Vector_CastFormat;
    let hasFolder = 1;
    let hasCanonicalizer = 1;
  }

  def VectorScaleOp : Vector_Op<"vscale", "The factor in the size of each scalable dimension",
                                [Pure, DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
    let results = (outs Index:$res);
    let assemblyFormat = "attr-dict";
    let hasVerifier = 0;
  }

  def Vector_ScalableExtractOp : Vector_Op<"scalable.extract", "A run of a scalable vector's elements",
                                           [Pure, AllElementTypesMatch<["source", "result"]>]> {
    let arguments = (ins ScalableVectorOfRank<[1]>:$source, I64Attr:$pos);
    let results = (outs VectorOfRank<[1]>:$result);
    let assemblyFormat = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)";
  }

  def Vector_ScalableInsertOp : Vector_Op<"scalable.insert", "A scalable vector with a run of elements replaced",
      [Pure, AllElementTypesMatch<["valueToStore", "dest"]>, AllTypesMatch<["dest", "result"]>]> {
    let arguments = (ins VectorOfRank<[1]>:$valueToStore, ScalableVectorOfRank<[1]>:$dest, I64Attr:$pos);
    let results = (outs ScalableVectorOfRank<[1]>:$result);
    let assemblyFormat = "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)";
  }

  def Vector_ConstantMaskOp : Vector_Op<"constant_mask", "True in a box of these sizes at the origin", [Pure]> {
    let arguments = (ins DenseI64ArrayAttr:$mask_dim_sizes);
    let results = (outs VectorOfAnyRankOf<[I1]>);
    let assemblyFormat = "$mask_dim_sizes attr-dict `:` type(results)";
    let hasFolder = 1;
  }
}

def Vector_CreateMaskOp : Vector_Op<"create_mask", "True where each index is below its operand", [Pure]> {
  let arguments = (ins Variadic<Index>:$operands);
  let results = (outs VectorOfAnyRankOf<[I1]>);
  let assemblyFormat = "$operands attr-dict `:` type(results)";
}

#endif
