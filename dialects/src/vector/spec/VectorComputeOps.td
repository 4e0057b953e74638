// The ops that combine elements, and the mask around one.

#ifndef VECTOR_COMPUTE_OPS_TD
#define VECTOR_COMPUTE_OPS_TD

include "mlir/Dialect/Vector/IR/VectorBase.td"

defvar Vector_Sum = (ins DefaultValuedAttr<Vector_CombiningKindAttr, "Add">:$kind);

def Vector_ContractionOp : Vector_Op<"contract", "Combines the products of two vectors' elements into a third, by three maps",
                                     [Pure, AllElementTypesMatch<["lhs", "rhs"]>, Vector_Maskable]> {
  let arguments = !con((ins AnyVectorOfNonZeroRank:$lhs, AnyVectorOfNonZeroRank:$rhs, AnyType:$acc, ArrayAttr:$indexing_maps,
                            TypedArrayAttrBase<Vector_IteratorTypeEnum, "kinds of dimension">:$iterator_types), Vector_Sum);
  let results = (outs AnyType);
  let hasCustomAssemblyFormat = 1;
}

def Vector_OuterProductOp : Vector_Op<"outerproduct", "The product of each element with each of another vector, or with a number",
                                      [Pure, SameOperandsAndResultElementType, Vector_Maskable]> {
  let arguments = !con((ins VectorOfRank<[1]>:$lhs, AnyType:$rhs, Optional<AnyVectorOfNonZeroRank>:$acc), Vector_Sum);
  let results = (outs AnyVectorOfNonZeroRank);
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 0;
}

def Vector_ReductionOp : Vector_Op<"reduction", "All elements of a row combined, from the first to the last", [
    Pure, Vector_Maskable, AllElementTypesMatch<["vector", "dest"]>,
    TypesMatchBy<"'acc' has the result's type", "dest", "acc", (_with $_self, $_self)>]> {
  let arguments = (ins Vector_CombiningKindAttr:$kind, AnyVectorOfAnyRank:$vector, Optional<AnyType>:$acc,
                       Arith_DefaultFastMath:$fastmath);
  let results = (outs AnyType:$dest);
  let assemblyFormat =
      !strconcat("$kind `,` $vector (`,` $acc^)? ", Arith_FastMathFormat, " attr-dict `:` type($vector) `into` type($dest)");
}

def Vector_MultiDimReductionOp : Vector_Op<"multi_reduction", "The elements along some dimensions combined",
    [Pure, AllTypesMatch<["dest", "acc"]>, Vector_Maskable]> {
  let arguments = (ins Vector_CombiningKindAttr:$kind, AnyVectorOfNonZeroRank:$source, AnyType:$acc,
                       DenseI64ArrayAttr:$reduction_dims);
  let results = (outs AnyType:$dest);
  let assemblyFormat = "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)";
}

let hasCanonicalizer = 0 in {
  def Vector_ScanOp : Vector_Op<"scan", "The running totals along a dimension, and the last of them", [
      Pure, AllTypesMatch<["source", "dest"]>, AllTypesMatch<["initial_value", "accumulated_value"]>,
      DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
    let description = "An exclusive scan starts from the initial value. An inclusive one starts from the first element.";
    let arguments = (ins Vector_CombiningKindAttr:$kind, AnyVectorOfNonZeroRank:$source,
                         AnyVectorOfAnyRank:$initial_value, I64Attr:$reduction_dim, BoolAttr:$inclusive);
    let results = (outs AnyVectorOfNonZeroRank:$dest, AnyVectorOfAnyRank:$accumulated_value);
    let assemblyFormat = "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)";
  }

  let hasVerifier = 0 in {
    def Vector_FMAOp : Vector_Op<"fma", "lhs * rhs + acc, rounded once where the processor can",
                                 [Pure, SameOperandsAndResultType, Elementwise]> {
      let arguments = (ins VectorOfAnyRankOf<[AnyFloat]>:$lhs, VectorOfAnyRankOf<[AnyFloat]>:$rhs,
                           VectorOfAnyRankOf<[AnyFloat]>:$acc);
      let results = (outs VectorOfAnyRankOf<[AnyFloat]>:$result);
      let assemblyFormat = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)";
    }

    def Vector_YieldOp : Vector_Op<"yield", "Ends a mask's region, with its results", [Pure, ReturnLike, Terminator]> {
      let arguments = (ins Variadic<AnyType>:$operands);
      let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
    }
  }
}

def Vector_MaskOp : Vector_Op<"mask", "Runs one op on the lanes that a mask chooses",
    [NoRegionArguments, RecursiveMemoryEffects, SingleBlockImplicitTerminator<"vector.yield">]> {
  let arguments = (ins Vector_Mask:$mask, Optional<AnyType>:$passthru);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$maskRegion);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 0;
  let hasRegionVerifier = 1;
}

#endif
