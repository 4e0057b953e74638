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
    InterfaceMethod<"Which operands go to each successor.", "::terrace::List<::core::ops::Range<usize>>",
                    "successorOperands", (ins), "", [{
      let op = $_op.op();
      let groups = op.def(ir).schema.operands.len();
      (groups - op.successor_count(ir)..groups).map(|group| op.operand_range(ir, group)).collect()
    }]>,
    InterfaceMethod<"Sets what goes to each successor.", "void", "setSuccessorOperands",
                    (ins "&[::terrace::List<::terrace::Value>]":$lists), "", [{
      let op = $_op.op();
      let first = op.def(ir).schema.operands.len() - op.successor_count(ir);
      (first..).zip(lists).for_each(|(group, values)| op.set_operand_group(ir, group, values))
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
