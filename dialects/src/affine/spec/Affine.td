include "mlir/Dialect/Affine/IR/AffineOps.td"
include "mlir/Pass/PassBase.td"

def LowerAffine : Pass<"lower-affine"> {
  let summary = "Turn affine ops into `scf`, `memref`, `vector` and `arith` ops";
  let dependentDialects = ["arith", "memref", "scf", "vector"];
}

def AffineLoopFusion : Pass<"affine-loop-fusion"> {
  let summary = "Move producers into their consumers, and merge loops that use one buffer, where no dependence forbids it";
  let options = [
    Option<"maximal", "maximal", "bool", "false", "Fuse whatever it costs, and also loops that share no buffer">,
    Option<"computeTolerance", "compute-tolerance", "f64", "0.3", "How much work may be repeated, as a share of both nests'">,
    Option<"fastSpace", "fast-mem-space", "u32", "0", "The memory space for buffers that fusion has made small">,
    Option<"fastKib", "local-buf-threshold", "u64", "0", "How many KiB such a buffer has at most">,
    Option<"mode", "mode", "String", "greedy",
           "`producer` fuses where one loop writes a buffer of the other, `sibling` where both read one, `greedy` both">
  ];
  let statistics = [Statistic<"fused", "num-fused", "Loops that became part of another">];
}

def AffineScalarReplacement : Pass<"affine-scalrep", "func.func"> {
  let summary = "Replace loads by the values that are known to be there, and erase buffers that nothing reads";
  let statistics = [Statistic<"forwarded", "num-forwarded", "Loads replaced">];
}

class Affine_FunctionPass<string argument, string what> : InterfacePass<argument, "FunctionOpInterface"> {
  let summary = what;
}

def AffineLoopTiling : Affine_FunctionPass<"affine-loop-tile", "Split each nest into tiles, as deep as its dependences allow"> {
  let options = [
    Option<"tileSize", "tile-size", "u32", "0", "How many rounds of each loop a tile has">,
    ListOption<"tileSizes", "tile-sizes", "u32", "Without that, the same for each loop of a nest, from the outermost">,
    Option<"cacheKib", "cache-size", "u64", "512", "Without either, how many KiB a tile may touch">,
    Option<"separate", "separate", "bool", "false", "Give whole tiles loops of their own, with a constant count">
  ];
}

def AffineLoopUnroll : Affine_FunctionPass<"affine-loop-unroll", "Repeat the body of each innermost loop"> {
  let options = [
    Option<"factor", "unroll-factor", "i64", "4", "How many rounds become one; -1 for all">,
    Option<"upToFactor", "unroll-up-to-factor", "bool", "false", "Fully unroll a loop with fewer rounds than that">,
    Option<"repeats", "unroll-num-reps", "u32", "1", "How many times to do it">,
    Option<"fullThreshold", "unroll-full-threshold", "i64", "0", "With -1, unroll all loops of at most this many rounds">,
    Option<"cleanup", "cleanup-unroll", "bool", "false", "Fully unroll the loop for the rounds that are left over">
  ];
}

def AffineLoopUnrollAndJam
    : Affine_FunctionPass<"affine-loop-unroll-jam", "Unroll each outermost loop, and merge the copies of its inner loops"> {
  let options = [Option<"factor", "unroll-jam-factor", "u32", "4", "How many rounds become one">];
}

def AffineLoopInvariantCodeMotion
    : Affine_FunctionPass<"affine-loop-invariant-code-motion", "Move invariant ops, loads and stores out of affine loops">;

def AffineLoopNormalize : Affine_FunctionPass<"affine-loop-normalize", "Make loops count from 0 in steps of 1"> {
  let options = [Option<"promoteSingleIter", "promote-single-iter", "bool", "false", "Inline loops that run once">];
}

def AffineParallelize : Affine_FunctionPass<"affine-parallelize", "Turn loops that carry no dependence into `affine.parallel`"> {
  let options = [
    Option<"maxNested", "max-nested", "u32", "4294967295", "The most parallel loops around each other">,
    Option<"reductions", "parallel-reductions", "bool", "false", "Also loops that reduce, which reorders float sums">
  ];
}

def AffineVectorize : Affine_FunctionPass<"affine-super-vectorize", "Run the rounds of each innermost loop as the lanes of vectors"> {
  let description = "A loop that carries a value or a dependence stays as it is, and so does one with a step.";
  let dependentDialects = ["arith", "memref", "scf", "vector"];
  let options = [
    ListOption<"vectorSizes", "virtual-vector-size", "u32", "How many lanes a vector has; it has one dimension">,
    Option<"scalable", "scalable", "bool", "false", "Multiply that by `vscale`">,
    Option<"masks", "masks", "bool", "true", "Run the last rounds under a mask where that is safe, and not one by one">
  ];
}
