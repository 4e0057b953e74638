#ifndef LINALG_INTERFACES_TD
#define LINALG_INTERFACES_TD

include "mlir/Interfaces/DestinationStyleOpInterface.td"

def LinalgStructuredInterface : OpInterface<"LinalgOp", [DestinationStyleOpInterface]> {
  let description = [{
    A perfect nest of loops. A map for each operand gives the element that a round touches, and the operands' sizes
    give the loops theirs. The op's one block takes those elements, and yields the new ones of the inits, which come last.
  }];
  let methods = [
    InterfaceMethod<"For each operand, from the loops' counters to its indices.", "::terrace::List<::terrace::AffineMap>", "maps">,
    InterfaceMethod<"What each loop does. By default, one that indexes no init is a reduction.",
                    "::terrace::List<IteratorType>", "iterators", (ins), "", [{ structured::implied_iterators(ir, $_op.op()) }]>,
    InterfaceMethod<"Checks what is particular to the op. It runs before `maps` is asked for.", "::terrace::Result<()>",
                    "verifyOwn", (ins), "", "Ok(())">
  ];
  let verify = [{ structured::verify(ir, $_op.op()) }];
}

#endif
