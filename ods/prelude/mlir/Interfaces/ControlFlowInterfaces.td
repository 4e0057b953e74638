// Branches.

#ifndef CONTROL_FLOW_INTERFACES_TD
#define CONTROL_FLOW_INTERFACES_TD

include "mlir/IR/OpBase.td"

def BranchOpInterface : OpInterface<"BranchOpInterface"> {
  let description = [{
    A terminator that passes operands to the arguments of its successors. By default the last declared operands go to
    the successors, one variadic operand each.
  }];
  let methods = [
    InterfaceMethod<"Which operands go to a successor.", "::core::ops::Range<usize>", "successorOperands",
                    (ins "usize":$successor), "", [{
      let op = $_op.op();
      op.operand_range(ir, op.def(ir).schema.operands.len() - op.successor_count(ir) + successor)
    }]>,
    InterfaceMethod<"Sets what goes to a successor.", "void", "setSuccessorOperands",
                    (ins "usize":$successor, "&[::terrace::Value]":$values), "", [{
      let op = $_op.op();
      op.set_operand_group(ir, op.def(ir).schema.operands.len() - op.successor_count(ir) + successor, values)
    }]>,
    InterfaceMethod<"The one successor that is taken, given which operands are constant, if that is known.",
                    "Option<usize>", "knownSuccessor", (ins "&[Option<::terrace::Attr>]":$constants), "", "None">
  ];
}

def RegionBranchOpInterface : OpInterface<"RegionBranchOpInterface"> {
  let description = "An op that says how control and values go into, between and out of its regions.";
  let methods = [
    InterfaceMethod<"Where control may go from the op's start, or from `terminator`, which ends one of its regions. "
                    "`constants` says which operands of that op are constant.",
                    "Vec<::terrace::Flow>", "flows",
                    (ins "Option<::terrace::Op>":$terminator, "&[Option<::terrace::Attr>]":$constants)>
  ];
}

def RegionBranchTerminatorOpInterface : NamedOpInterface<"RegionBranchTerminatorOpInterface">;
def SelectLikeOpInterface : NamedOpInterface<"SelectLikeOpInterface">;
def WeightedBranchOpInterface : NamedOpInterface<"WeightedBranchOpInterface">;
def WeightedRegionBranchOpInterface : NamedOpInterface<"WeightedRegionBranchOpInterface">;

#endif
