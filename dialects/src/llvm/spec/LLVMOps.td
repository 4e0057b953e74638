#ifndef LLVM_OPS_TD
#define LLVM_OPS_TD

include "mlir/Dialect/LLVMIR/LLVMControlOps.td"
include "mlir/Dialect/LLVMIR/LLVMMemoryOps.td"
include "mlir/Dialect/LLVMIR/LLVMSymbolOps.td"
include "mlir/Dialect/LLVMIR/LLVMValueOps.td"

// MLIR's name for it.
defvar LLVM_LLVMFuncOp = LLVM_FuncOp;

#endif
