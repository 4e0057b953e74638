// The Toy language's dialect. `toy.print` and `!toy.struct` are derived in `dialect/derived.rs`.

include "Ops.td"
include "Rules.td"
include "mlir/Pass/PassBase.td"

def InferShapes : Pass<"toy-shape-inference", "toy.func"> {
  let summary = "Give every tensor of a function without calls its shape";
}

def Toy_ExitStatus : Option<"exitStatus", "exit-status", "bool", "false", "Make `main` return 0, as a C program's does">;

def LowerToLinalg : Pass<"toy-to-linalg", "ModuleOp"> {
  let summary = "Turn Toy's ops into structured ops on tensors, keeping `toy.print`";
  let dependentDialects = ["arith", "bufferization", "func", "linalg", "tensor"];
  let options = [Toy_ExitStatus];
}

def LowerToAffine : Pass<"toy-to-affine", "ModuleOp"> {
  let summary = "Turn Toy's tensors into buffers and its ops into affine loops, keeping `toy.print`";
  let dependentDialects = ["affine", "arith", "func", "memref"];
  let options = [Toy_ExitStatus];
}

def LowerToLlvm : Pass<"toy-to-llvm", "ModuleOp"> {
  let summary = "Turn `toy.print` into calls of `printf`, and everything into the `llvm` dialect";
  let dependentDialects = ["llvm", "scf"];
}
