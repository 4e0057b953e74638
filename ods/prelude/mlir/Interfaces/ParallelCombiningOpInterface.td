// Ops that gather the results of parallel threads.

#ifndef PARALLEL_COMBINING_OP_INTERFACE_TD
#define PARALLEL_COMBINING_OP_INTERFACE_TD

include "mlir/IR/OpBase.td"

def InParallelOpInterface : NamedOpInterface<"InParallelOpInterface">;
def ParallelCombiningOpInterface : NamedOpInterface<"ParallelCombiningOpInterface">;

#endif
