// Loops.

#ifndef LOOP_LIKE_INTERFACE_TD
#define LOOP_LIKE_INTERFACE_TD

include "mlir/IR/OpBase.td"

def LoopLikeOpInterface : OpInterface<"LoopLikeOpInterface"> {
  let description = "An op that may run its regions many times.";
  let methods = [
    InterfaceMethod<"The regions that repeat. By default, all.", "::terrace::List<::terrace::Region>", "loopRegions",
                    (ins), "", [{ $_op.op().regions(ir) }]>
  ];
}

// Nothing acts on this.
def HasParallelRegion : Trait;

#endif
