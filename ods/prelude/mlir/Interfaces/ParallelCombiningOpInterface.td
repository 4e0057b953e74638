// Ops that gather the results of parallel threads.

#ifndef PARALLEL_COMBINING_OP_INTERFACE_TD
#define PARALLEL_COMBINING_OP_INTERFACE_TD

include "mlir/IR/OpBase.td"

def InParallelOpInterface : NamedOpInterface<"InParallelOpInterface">;

def ParallelCombiningOpInterface : OpInterface<"ParallelCombiningOpInterface"> {
  let description = [{
    An op that stands in `scf.forall.in_parallel`. It updates tensors that the loop shares, and does nothing else.
  }];
  let methods = [
    InterfaceMethod<"Which operands it updates. By default the one named `dest`, or else the last.",
                    "::core::ops::Range<usize>", "updatedOperands", (ins), "", [{
      let op = $_op.op();
      let groups = op.def(ir).schema.operands;
      let named = groups.iter().position(|it| it.name == "dest");
      named.or(groups.len().checked_sub(1)).map_or(0..0, |group| op.operand_range(ir, group))
    }]>
  ];
}

#endif
