include "mlir/Dialect/Bufferization/IR/BufferizationOps.td"
include "mlir/Pass/PassBase.td"

def OneShotBufferize : Pass<"one-shot-bufferize", "builtin.module"> {
  let summary = "Turn tensors into buffers, and write in place wherever no later op reads what was there";
  let dependentDialects = ["arith", "memref", "scf"];
  let options = [
    Option<"functionBoundaries", "bufferize-function-boundaries", "bool", "false", "Also the arguments and results of functions">,
    Option<"boundaryLayout", "function-boundary-type-conversion", "String", "infer-layout-map",
           "Their layouts: `identity-layout-map`, `fully-dynamic-layout-map`, or `infer-layout-map`, which takes that of a result from the body">,
    Option<"allowUnknownOps", "allow-unknown-ops", "bool", "false", "Leave ops that are not bufferizable on tensors">,
    Option<"unknownLayout", "unknown-type-conversion", "String", "fully-dynamic-layout-map",
           "The layout of what those give: that, or `identity-layout-map`">,
    Option<"copyBeforeWrite", "copy-before-write", "bool", "false", "Never write in place">,
    Option<"alignment", "buffer-alignment", "u32", "64", "The alignment of new buffers; 0 for none">,
    Option<"allowReturnAllocs", "allow-return-allocs-from-loops", "bool", "false", "Changes nothing: a loop may always yield a new buffer">
  ];
  let statistics = [Statistic<"inPlace", "num-tensor-in-place", "Writes to an operand's own buffer">,
                    Statistic<"outOfPlace", "num-tensor-out-of-place", "Operands that got a new buffer">];
}

def EmptyTensorToAllocTensor : Pass<"empty-tensor-to-alloc-tensor"> {
  let summary = "Give each `tensor.empty` a buffer of its own";
}

def DropEquivalentBufferResults : Pass<"drop-equivalent-buffer-results", "builtin.module"> {
  let summary = "Drop the results of private functions that are just their arguments";
}

def BufferLoopHoisting : Pass<"buffer-loop-hoisting"> {
  let summary = "Allocate before a sequential loop what each round would allocate for itself";
}

def MarkManualDeallocation : Pass<"mark-manual-deallocation"> {
  let summary = "Leave the buffers that exist so far to the program, so that only those of its tensors are freed for it";
}

def OwnershipBasedBufferDeallocation : Pass<"ownership-based-buffer-deallocation"> {
  let summary = "Free each buffer after its last use, in the block that owns it by then";
  let dependentDialects = ["arith", "cf", "memref", "scf"];
}

def BufferDeallocationSimplification : Pass<"buffer-deallocation-simplification"> {
  let summary = "Simplify `bufferization.dealloc`";
}

def LowerDeallocations : Pass<"bufferization-lower-deallocations"> {
  let summary = "Turn `bufferization.dealloc` into comparisons of addresses and `memref.dealloc`";
  let dependentDialects = ["arith", "memref", "scf"];
}

def ConvertBufferizationToMemRef : Pass<"convert-bufferization-to-memref"> {
  let summary = "The same, and turn `bufferization.clone` into an allocation and a copy";
  let dependentDialects = ["arith", "memref", "scf"];
}

def BufferDeallocationPipeline : Pass<"buffer-deallocation-pipeline"> {
  let summary = "Run `ownership-based-buffer-deallocation`, and simplify and lower what it makes";
  let dependentDialects = ["arith", "cf", "memref", "scf"];
}
