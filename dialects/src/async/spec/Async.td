include "mlir/Dialect/Async/IR/AsyncOps.td"
include "mlir/Pass/PassBase.td"

def AsyncParallelFor : Pass<"async-parallel-for", "builtin.module"> {
  let summary = "Move each outermost parallel loop into a function, whose call the lowering shares out among threads";
  let description = "A loop that reduces stays as it is, and so does one that is known to be too small.";
  let dependentDialects = ["arith", "func"];
  let options = [
    Option<"minTaskSize", "min-task-size", "u32", "50000", "About how many ops a thread runs at least">,
    Option<"workers", "num-workers", "i32", "-1", "The most parts of one loop; -1 leaves that to the pool">,
    Option<"dispatch", "async-dispatch", "bool", "true", "Changes nothing, since the pool splits the work">
  ];
}

def AsyncToAsyncRuntime : Pass<"async-to-async-runtime", "builtin.module"> {
  let summary = "Turn tasks and async functions into plain functions and `async.runtime` ops, and count references";
  let dependentDialects = ["cf", "func"];
}
