// The passes that know only interfaces, and so work on any dialect.

#ifndef TRANSFORMS_PASSES_TD
#define TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def Canonicalizer : Pass<"canonicalize"> {
  let summary = "Fold ops, apply every dialect's canonicalization patterns, and remove dead code";
  let options = [
    Option<"topDown", "top-down", "bool", "true", "Visit ops from the first to the last">,
    Option<"regionSimplify", "region-simplify", "String", "normal",
           "`disabled` keeps unused block arguments, and `aggressive` also merges blocks that do the same">,
    Option<"maxIterations", "max-iterations", "i64", "10", "The most sweeps over a region; -1 for no limit">,
    Option<"maxNumRewrites", "max-num-rewrites", "i64", "-1", "The most rewrites in a sweep; -1 for no limit">,
    Option<"testConvergence", "test-convergence", "bool", "false", "Fail if a limit is reached">,
    ListOption<"disabledPatterns", "disable-patterns", "String", "The names of patterns to leave out">,
    ListOption<"enabledPatterns", "enable-patterns", "String", "The names of the only patterns to use">
  ];
}

def Cse : Pass<"cse"> {
  let summary = "Replace each op by an equal one that dominates it";
  let statistics = [
    Statistic<"replaced", "num-cse'd", "Ops replaced by an equal one">,
    Statistic<"erased", "num-dce'd", "Unused ops erased">
  ];
}

def Inliner : Pass<"inline"> {
  let summary = "Replace calls by the bodies of their callees";
  let options = [
    Option<"defaultPipeline", "default-pipeline", "String", "canonicalize", "The passes that simplify each function">,
    Option<"opPipelines", "op-pipelines", "String", "", "Those for some kinds of function, as in `func.func(cse)`">,
    Option<"threshold", "inlining-threshold", "u32", "4294967295", "The most ops in a callee for each 100 in its caller">,
    Option<"maxIterations", "max-iterations", "u32", "4", "How often to look for calls that have become direct">,
    Option<"sizeLimit", "size-limit", "usize", "500000", "How many ops may be copied, however small the module">,
    Option<"growthLimit", "growth-limit", "usize", "8", "How many more may be copied for each op of the module">
  ];
  let statistics = [Statistic<"inlined", "num-inlined", "Calls inlined">];
}

def SymbolDce : Pass<"symbol-dce"> {
  let summary = "Erase the private symbols that nothing live refers to";
  let statistics = [Statistic<"erased", "num-dce'd", "Symbols erased">];
}

def LoopInvariantCodeMotion : Pass<"loop-invariant-code-motion"> {
  let summary = "Move pure ops out of the loops that they do not depend on";
}

def StripDebugInfo : Pass<"strip-debuginfo"> {
  let summary = "Make every location unknown";
}

def ReconcileUnrealizedCasts : Pass<"reconcile-unrealized-casts"> {
  let summary = "Erase the unrealized conversion casts that cancel out or are unused";
}

def Sccp : Pass<"sccp"> {
  let summary = "Replace the values that are constant on every path that can be taken, also across calls";
}

def Mem2Reg : Pass<"mem2reg"> {
  let summary = "Turn memory that is only loaded and stored whole into values";
  let options = [Option<"regionSimplify", "region-simplify", "bool", "true", "Erase unreachable blocks, which are in the way">];
  let statistics = [Statistic<"promoted", "promoted slots", "Allocations removed">];
}

def ViewOpGraph : Pass<"view-op-graph"> {
  let summary = "Write the ops and the flow of their values to standard error, for Graphviz";
}

#endif
