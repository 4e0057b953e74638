#ifndef SCF_OPS_TD
#define SCF_OPS_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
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

defvar SCF_Flows = DeclareOpInterfaceMethods<RegionBranchOpInterface>;

def ForOp : SCF_RegionOp<"for", [SCF_Flows, AutomaticAllocationScope, LoopLikeOpInterface, SingleBlockImplicitTerminator<"scf.yield">,
                                 AllTypesMatch<["lowerBound", "upperBound", "step"]>]> {
  let summary = "Counts from a lower bound to below an upper one, and carries values from each round to the next";
  let arguments = (ins AnySignlessIntegerOrIndex:$lowerBound, AnySignlessIntegerOrIndex:$upperBound,
                       AnySignlessIntegerOrIndex:$step, Variadic<AnyType>:$initArgs, UnitAttr:$unsignedCmp);
  let regions = (region SizedRegion<1>:$region);
}

def IfOp : SCF_RegionOp<"if", [SCF_Flows, NoRegionArguments, RecursivelySpeculatable, SingleBlockImplicitTerminator<"scf.yield">]> {
  let summary = "Runs one of two regions";
  let arguments = (ins I1:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
}

def WhileOp : SCF_RegionOp<"while", [SCF_Flows, LoopLikeOpInterface, SingleBlock]> {
  let summary = "Runs two regions in turn, until the first says to stop";
  let arguments = (ins Variadic<AnyType>:$inits);
  let regions = (region SizedRegion<1>:$before, SizedRegion<1>:$after);
}

def ConditionOp : Op<SCF_Dialect, "condition", [HasParent<"WhileOp">, Pure, Terminator]> {
  let summary = "Passes values to a while loop's second region if a condition holds, and otherwise out of the loop";
  let arguments = (ins I1:$condition, Variadic<AnyType>:$args);
  let assemblyFormat = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

def SCF_YieldOp : Op<SCF_Dialect, "yield", [ParentOneOf<["ExecuteRegionOp", "ForOp", "IfOp", "IndexSwitchOp", "WhileOp"]>, Pure, ReturnLike, Terminator]> {
  let summary = "Ends a region, with the values that it gives";
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

def ExecuteRegionOp : SCF_RegionOp<"execute_region", [SCF_Flows, NoRegionArguments]> {
  let summary = "Runs a region once, which may have several blocks";
  let arguments = (ins UnitAttr:$no_inline);
  let regions = (region MinSizedRegion<1>:$region);
}

def IndexSwitchOp : SCF_RegionOp<"index_switch", [SCF_Flows, NoRegionArguments, SingleBlockImplicitTerminator<"scf.yield">]> {
  let summary = "Runs the region whose case equals an index, or else the default";
  let arguments = (ins Index:$arg, DenseI64ArrayAttr:$cases);
  let regions = (region SizedRegion<1>:$defaultRegion, VariadicRegion<SizedRegion<1>>:$caseRegions);
  let assemblyFormat = [{
    $arg attr-dict (`->` type($results)^)? custom<Cases>($cases, $caseRegions) `\n` `` `default` $defaultRegion
  }];
  let hasCustomAssemblyFormat = 0;
}

def ParallelOp : SCF_RegionOp<"parallel", [AttrSizedOperandSegments, AutomaticAllocationScope, LoopLikeOpInterface,
                                           SingleBlockImplicitTerminator<"scf.reduce">]> {
  let summary = "Runs its body for each point of a grid, in any order, and reduces values over all";
  let arguments = (ins Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound, Variadic<Index>:$step,
                       Variadic<AnyType>:$initVals);
  let regions = (region SizedRegion<1>:$region);
}

def ReduceOp : Op<SCF_Dialect, "reduce", [HasParent<"ParallelOp">, RecursiveMemoryEffects, Terminator]> {
  let summary = "Ends a parallel loop's body, with a region for each value that says how two combine";
  let arguments = (ins Variadic<AnyType>:$operands);
  let regions = (region VariadicRegion<SizedRegion<1>>:$reductions);
  let assemblyFormat = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict-with-keyword";
  let hasRegionVerifier = 1;
}

def ReduceReturnOp : Op<SCF_Dialect, "reduce.return", [HasParent<"ReduceOp">, Pure, Terminator]> {
  let summary = "Ends a reduction, with the combined value";
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def ForallOp : SCF_RegionOp<"forall", [AttrSizedOperandSegments, AutomaticAllocationScope, LoopLikeOpInterface,
                                       SingleBlockImplicitTerminator<"scf.forall.in_parallel">]> {
  let summary = "Runs its body for each point of a grid, on threads that share some tensors";
  let arguments = (ins Variadic<Index>:$dynamicLowerBound, Variadic<Index>:$dynamicUpperBound,
                       Variadic<Index>:$dynamicStep, DenseI64ArrayAttr:$staticLowerBound,
                       DenseI64ArrayAttr:$staticUpperBound, DenseI64ArrayAttr:$staticStep,
                       Variadic<AnyRankedTensor>:$outputs, OptionalAttr<ArrayAttr>:$mapping);
  let regions = (region SizedRegion<1>:$region);
}

def InParallelOp : Op<SCF_Dialect, "forall.in_parallel", [HasParent<"ForallOp">, Pure, Terminator, NoTerminator, SingleBlock,
                                                          NoRegionArguments]> {
  let summary = "Ends the body of `scf.forall`, with the ops that write to the shared tensors";
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$region attr-dict";
  let hasRegionVerifier = 1;
}

// MLIR's name for it.
defvar YieldOp = SCF_YieldOp;

#endif
