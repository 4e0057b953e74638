// The parts of the prelude whose code is generated into this crate.

include "mlir/IR/BuiltinOps.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/VolatileOpInterface.td"
include "mlir/Transforms/DialectInlinerInterface.td"
include "mlir/Transforms/Passes.td"
