#ifndef SCF_OPS_TD
#define SCF_OPS_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def SCF_Dialect : Dialect {
  let name = "scf";
  let summary = "Loops and conditions, as regions";
  let interfaces = [DialectInlinerInterface];
}

class SCF_RegionOp<string mnemonic, list<Trait> traits> : Op<SCF_Dialect, mnemonic, traits # [RecursiveMemoryEffects]> {
  let results = (outs Variadic<AnyType>:$results);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
  let hasCanonicalizer = 1;
}

def ForOp : SCF_RegionOp<"for", [AutomaticAllocationScope, LoopLikeOpInterface, SingleBlockImplicitTerminator<"scf.yield">,
                                 AllTypesMatch<["lowerBound", "upperBound", "step"]>]> {
  let summary = "Counts from a lower bound to below an upper one, and carries values from each round to the next";
  let arguments = (ins AnySignlessIntegerOrIndex:$lowerBound, AnySignlessIntegerOrIndex:$upperBound,
                       AnySignlessIntegerOrIndex:$step, Variadic<AnyType>:$initArgs, UnitAttr:$unsignedCmp);
  let regions = (region SizedRegion<1>:$region);
}

def IfOp : SCF_RegionOp<"if", [NoRegionArguments, RecursivelySpeculatable, SingleBlockImplicitTerminator<"scf.yield">]> {
  let summary = "Runs one of two regions";
  let arguments = (ins I1:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
}

def WhileOp : SCF_RegionOp<"while", [LoopLikeOpInterface, SingleBlock]> {
  let summary = "Runs two regions in turn, until the first says to stop";
  let arguments = (ins Variadic<AnyType>:$inits);
  let regions = (region SizedRegion<1>:$before, SizedRegion<1>:$after);
  let hasCanonicalizer = 0;
}

def ConditionOp : Op<SCF_Dialect, "condition", [HasParent<"WhileOp">, Pure, Terminator]> {
  let summary = "Passes values to a while loop's second region if a condition holds, and otherwise out of the loop";
  let arguments = (ins I1:$condition, Variadic<AnyType>:$args);
  let assemblyFormat = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

def SCF_YieldOp : Op<SCF_Dialect, "yield", [ParentOneOf<["ForOp", "IfOp", "WhileOp"]>, Pure, ReturnLike, Terminator]> {
  let summary = "Ends a region, with the values that it gives";
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

#endif
