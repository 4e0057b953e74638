#ifndef AFFINE_OPS_TD
#define AFFINE_OPS_TD

include "mlir/IR/OpBase.td"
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

def AffineForOp : Affine_RegionOp<"for", [AttrSizedOperandSegments, AutomaticAllocationScope, LoopLikeOpInterface]> {
  let summary = "Counts from the greatest result of one map to below the least result of another";
  let arguments = (ins Variadic<Index>:$lowerBoundOperands, Variadic<Index>:$upperBoundOperands,
                       Variadic<AnyType>:$inits, AffineMapAttr:$lowerBoundMap, AffineMapAttr:$upperBoundMap,
                       ConfinedAttr<IndexAttr, [IntPositive]>:$step);
  let regions = (region SizedRegion<1>:$region);
}

def AffineIfOp : Affine_RegionOp<"if", [NoRegionArguments]> {
  let summary = "Runs one of two regions, by whether a point is in a set";
  let arguments = (ins Variadic<AnyType>:$point, IntegerSetAttr:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, AnyRegion:$elseRegion);
}

def AffineYieldOp : Op<Affine_Dialect, "yield", [ParentOneOf<["AffineForOp", "AffineIfOp"]>, Pure, ReturnLike, Terminator]> {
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

#endif
