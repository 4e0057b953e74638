#ifndef AFFINE_OPS_TD
#define AFFINE_OPS_TD

include "mlir/Dialect/MemRef/IR/MemRefOps.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def Affine_Dialect : Dialect {
  let name = "affine";
  let summary = "Loops, conditions and accesses whose indices are affine, so that their dependences can be computed";
  let hasConstantMaterializer = 1;
  let interfaces = [DialectInlinerInterface];
}

class Affine_Op<string mnemonic, list<Trait> traits = []> : Op<Affine_Dialect, mnemonic, traits> {
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

class Affine_MapOp<string mnemonic, string what> : Affine_Op<mnemonic, [Pure]> {
  let summary = what;
  let arguments = (ins AffineMapAttr:$map, Variadic<Index>:$mapOperands);
  let results = (outs Index);
  let hasFolder = 1;
}

def AffineApplyOp : Affine_MapOp<"apply", "The one result of a map">;
def AffineMinOp : Affine_MapOp<"min", "The least result of a map">;
def AffineMaxOp : Affine_MapOp<"max", "The greatest result of a map">;

class Affine_RegionOp<string mnemonic, list<Trait> traits> : Affine_Op<mnemonic, traits # [
    RecursiveMemoryEffects, RecursivelySpeculatable, SingleBlockImplicitTerminator<"affine.yield">]> {
  let results = (outs Variadic<AnyType>:$results);
}

def AffineForOp : Affine_RegionOp<"for", [AttrSizedOperandSegments, AutomaticAllocationScope, LoopLikeOpInterface,
                                          DeclareOpInterfaceMethods<RegionBranchOpInterface>]> {
  let summary = "Counts from the greatest result of one map to below the least result of another";
  let arguments = (ins Variadic<Index>:$lowerBoundOperands, Variadic<Index>:$upperBoundOperands,
                       Variadic<AnyType>:$inits, AffineMapAttr:$lowerBoundMap, AffineMapAttr:$upperBoundMap,
                       ConfinedAttr<IndexAttr, [IntPositive]>:$step);
  let regions = (region SizedRegion<1>:$region);
}

def AffineIfOp : Affine_RegionOp<"if", [NoRegionArguments, DeclareOpInterfaceMethods<RegionBranchOpInterface>]> {
  let summary = "Runs one of two regions, by whether a point is in a set";
  let arguments = (ins Variadic<AnyType>:$point, IntegerSetAttr:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, AnyRegion:$elseRegion);
}

def AffineYieldOp : Op<Affine_Dialect, "yield", [ParentOneOf<["AffineForOp", "AffineIfOp", "AffineParallelOp"]>, Pure, ReturnLike, Terminator]> {
  let summary = "Ends a region, with the values that it gives";
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

class Affine_AccessOp<string mnemonic, string value, string before> : Affine_Op<mnemonic, [
    TypesMatchBy<"'" # value # "' has the memref's element type", "memref", value, ElementTypeOfSelf>]> {
  let assemblyFormat = before # " $memref `` custom<Subscripts>($indices, $map) attr-dict `:` type($memref)";
  let hasCustomAssemblyFormat = 0;
}

def AffineLoadOp : Affine_AccessOp<"load", "result", ""> {
  let summary = "Reads the element at the results of a map";
  let arguments = (ins Arg<AnyMemRef, "the buffer", [MemRead]>:$memref, Variadic<Index>:$indices, AffineMapAttr:$map);
  let results = (outs AnyType:$result);
}

def AffineStoreOp : Affine_AccessOp<"store", "value", "$value `,`"> {
  let summary = "Writes the element at the results of a map";
  let arguments = (ins AnyType:$value, Arg<AnyMemRef, "the buffer", [MemWrite]>:$memref, Variadic<Index>:$indices,
                       AffineMapAttr:$map);
}

class Affine_VectorOp<string mnemonic, string value, string before>
    : Affine_Op<mnemonic, [AllElementTypesMatch<["memref", value]>]> {
  let assemblyFormat = before # " $memref `` custom<Subscripts>($indices, $map) attr-dict `:` type($memref) `,` type($" # value # ")";
  let hasCustomAssemblyFormat = 0;
}

def AffineVectorLoadOp : Affine_VectorOp<"vector_load", "result", ""> {
  let summary = "Reads a vector of neighbouring elements";
  let arguments = (ins Arg<AnyMemRef, "the buffer", [MemRead]>:$memref, Variadic<Index>:$indices, AffineMapAttr:$map);
  let results = (outs AnyVectorOfNonZeroRank:$result);
}

def AffineVectorStoreOp : Affine_VectorOp<"vector_store", "value", "$value `,`"> {
  let summary = "Writes a vector of neighbouring elements";
  let arguments = (ins AnyVectorOfNonZeroRank:$value, Arg<AnyMemRef, "the buffer", [MemWrite]>:$memref,
                       Variadic<Index>:$indices, AffineMapAttr:$map);
}

def AffinePrefetchOp : Affine_Op<"prefetch"> {
  let summary = "Asks for an element to be brought into a cache";
  let arguments = !con((ins AnyMemRef:$memref, Variadic<Index>:$indices), MemRef_Hint, (ins AffineMapAttr:$map));
  let assemblyFormat = !strconcat("$memref `` custom<Subscripts>($indices, $map) ", MemRef_HintFormat);
  let hasCustomAssemblyFormat = 0;
}

// As in MLIR, the maps are the undeclared attributes `src_map`, `dst_map` and `tag_map`.
class Affine_DmaOp<string mnemonic, string what> : Affine_Op<mnemonic> {
  let summary = what;
  let arguments = (ins Variadic<AnyType>:$operands);
  let hasCanonicalizer = 0;
}
def AffineDmaStartOp : Affine_DmaOp<"dma_start", "Starts to copy elements between buffers, and does not wait">;
def AffineDmaWaitOp : Affine_DmaOp<"dma_wait", "Waits for the copy that has that tag">;

def AffineParallelOp : Affine_RegionOp<"parallel", [AutomaticAllocationScope, LoopLikeOpInterface]> {
  let summary = "Runs its body for each point of a grid, in any order, and reduces values over all";
  let arguments = (ins TypedArrayAttrBase<AtomicRMWKindAttr, "kinds of reduction">:$reductions,
                       AffineMapAttr:$lowerBoundsMap, I32ElementsAttr:$lowerBoundsGroups,
                       AffineMapAttr:$upperBoundsMap, I32ElementsAttr:$upperBoundsGroups, I64ArrayAttr:$steps,
                       Variadic<Index>:$mapOperands);
  let regions = (region SizedRegion<1>:$region);
}

class Affine_BasisOp<string mnemonic, string what, list<Trait> traits> : Affine_Op<mnemonic, traits # [Pure]> {
  let summary = what;
  let hasCustomAssemblyFormat = 0;
}
defvar Affine_Basis = (ins Variadic<Index>:$dynamic_basis, DenseI64ArrayAttr:$static_basis);

def AffineDelinearizeIndexOp : Affine_BasisOp<"delinearize_index", "The digits of an index, in a mixed basis", []> {
  let arguments = !con((ins Index:$linear_index), Affine_Basis);
  let results = (outs Variadic<Index>:$multi_index);
  let assemblyFormat = [{
    $linear_index `into` custom<ParenIndexList>($dynamic_basis, $static_basis) attr-dict `:` type($multi_index)
  }];
}

def AffineLinearizeIndexOp
    : Affine_BasisOp<"linearize_index", "The index with these digits, in a mixed basis", [AttrSizedOperandSegments]> {
  let arguments = !con((ins Variadic<Index>:$multi_index), Affine_Basis, (ins DefaultValuedAttr<AnyAttrOf<[UnitAttr, BoolAttr]>, "false">:$disjoint));
  let results = (outs Index:$linear_index);
  let assemblyFormat = [{
    custom<Disjoint>($disjoint) `` `[` $multi_index `]` `by` custom<ParenIndexList>($dynamic_basis, $static_basis)
    attr-dict `:` type($linear_index)
  }];
}

#endif
