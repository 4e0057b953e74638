include "mlir/Dialect/Linalg/IR/LinalgOps.td"
include "mlir/Dialect/Linalg/IR/LinalgRelayoutOps.td"
include "mlir/Dialect/Linalg/IR/LinalgStructuredOps.td"
include "mlir/Pass/PassBase.td"

class Linalg_Pass<string argument, string what> : Pass<argument> { let summary = what; }

def ConvertElementwiseToLinalg : Linalg_Pass<"convert-elementwise-to-linalg", "Turn elementwise ops on tensors into `linalg.generic`">;
def LinalgGeneralizeNamedOps : Linalg_Pass<"linalg-generalize-named-ops", "Turn every structured op into `linalg.generic`">;
def LinalgDecomposeOps : Linalg_Pass<"linalg-decompose-ops", "Turn `softmax`, `pack` and `unpack` into structured ops and ops of `tensor`">;
def LinalgFuseElementwiseOps : Linalg_Pass<"linalg-fuse-elementwise-ops",
    "Compute the elements of a `linalg.generic` without reductions in the one that uses them">;

def LinalgTile : Linalg_Pass<"linalg-tile", "Compute each op that has `TilingInterface` tile by tile, with the ops that feed it"> {
  let dependentDialects = ["affine", "memref", "scf", "tensor"];
  let options = [
    ListOption<"tileSizes", "tile-sizes", "u32", "How many rounds of each loop a tile has, from the outermost; 0 for all">,
    Option<"fuse", "fuse", "bool", "true", "Compute an operand's slice in the tile, where no element is then computed twice">,
    Option<"forall", "forall", "bool", "false", "Use `scf.forall` for the parallel loops, and not `scf.for`">,
    Option<"reorderReductions", "reorder-reductions", "bool", "false", "Also cut reductions other than the first, which reorders float sums">
  ];
}

def LinalgBlockPackMatmul : Linalg_Pass<"linalg-block-pack-matmul", "Multiply matrices of tensors block by block, with each block contiguous"> {
  let options = [
    ListOption<"blockFactors", "block-factors", "u32", "The sizes of a block along M, N and K">,
    Option<"allowPadding", "allow-padding", "bool", "true", "Also where the blocks do not divide the sizes">,
    Option<"lhsTransposeOuterBlocks", "lhs-transpose-outer-blocks", "bool", "false", "Order the left blocks by K and then M">,
    Option<"lhsTransposeInnerBlocks", "lhs-transpose-inner-blocks", "bool", "false", "The same within each">,
    Option<"rhsTransposeOuterBlocks", "rhs-transpose-outer-blocks", "bool", "true", "Order the right blocks by N and then K">,
    Option<"rhsTransposeInnerBlocks", "rhs-transpose-inner-blocks", "bool", "true", "The same within each">
  ];
}

def ConvertCopiesToLinalg : Linalg_Pass<"convert-copies-to-linalg", "Turn each `memref.copy` of memrefs with gaps into `linalg.generic`">;

def LinalgMergeLoops : Linalg_Pass<"linalg-merge-loops", "Make one loop of two whose elements follow each other in each buffer of a structured op">;

defvar Linalg_Registers = [
  Option<"vectorBits", "vector-bits", "u32", "128", "The width of a vector register">,
  Option<"registers", "registers", "u32", "16", "How many there are">,
  Option<"scalable", "scalable", "bool", "false", "Whether that width is multiplied by `vscale`">
];

def LinalgBlock : Linalg_Pass<"linalg-block", "Cut each reduction on buffers whose rows share an input into blocks, and pack that input"> {
  let dependentDialects = ["affine", "memref", "scf"];
  let options = Linalg_Registers # [Option<"cacheBytes", "cache-bytes", "u32", "262144", "The size of a core's second cache">];
}

def LinalgVectorize : Linalg_Pass<"linalg-vectorize", "Turn structured ops on buffers into parallel loops over tiles that stay in vector registers"> {
  let dependentDialects = ["math", "memref", "scf", "vector"];
  let options = Linalg_Registers # [
    Option<"masks", "masks", "bool", "true", "Run a loop's last rounds under a mask where that is safe, and not one by one">,
    Option<"fuseMultiplyAdd", "fuse-multiply-add", "bool", "false", "Round only once when a reduction adds a product">
  ];
}

def ConvertLinalgToLoops : Linalg_Pass<"convert-linalg-to-loops", "Turn structured ops on buffers into `scf.for`">;
def ConvertLinalgToParallelLoops : Linalg_Pass<"convert-linalg-to-parallel-loops", "The same, with `scf.parallel` for parallel loops">;
def ConvertLinalgToAffineLoops : Linalg_Pass<"convert-linalg-to-affine-loops", "The same, with `affine.for` wherever the sizes are symbols">;
