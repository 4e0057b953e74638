// Ops that can be computed piece by piece.

#ifndef TILING_INTERFACE_TD
#define TILING_INTERFACE_TD

include "mlir/Interfaces/DestinationStyleOpInterface.td"

def TilingInterface : OpInterface<"TilingInterface", [DestinationStyleOpInterface]> {
  let description = [{
    An op that stands for loops from 0 in steps of 1. A *tile* is a range of each, given by offsets and sizes. The same
    op, on slices of its operands, computes it. The methods that take `&mut Ir` make their ops at the cursor.
  }];
  defvar Values = "::terrace::List<::terrace::Value>";
  defvar Slice = "&[::terrace::Value]";
  let methods = [
    MutatingInterfaceMethod<"How many rounds each loop has.", Values, "iterationDomain">,
    InterfaceMethod<"Whether the rounds of a loop write to different elements, and may run in any order.", "bool",
                    "isParallel", (ins "usize":$counter)>,
    InterfaceMethod<"Whether a tile may have less than all rounds of a loop.", "bool", "canTile", (ins "usize":$counter), "", "true">,
    InterfaceMethod<"For each dimension of an operand, the loop whose counter is its index, if each has one.",
                    "Option<::terrace::List<usize>>", "operandLoops", (ins "usize":$operand)>,
    MutatingInterfaceMethod<"The offsets and the sizes of the slice of a tensor or memref operand that a tile touches. "
                            "By default those of its loops, or nothing, which stands for the whole operand.",
                            "Option<[" # Values # "; 2]>", "operandTile", (ins "usize":$operand, Slice:$offsets, Slice:$sizes), "", [{
      let loops = $_op.operand_loops(ir, operand)?;
      Some([offsets, sizes].map(|list| loops.iter().map(|counter| list[*counter]).collect()))
    }]>,
    InterfaceMethod<"Adapts a copy of the op, which has the slices as its operands, to a tile at these offsets.", "void",
                    "shiftCounters", (ins Slice:$offsets), "", "()">
  ];
}

def PartialReductionOpInterface : NamedOpInterface<"PartialReductionOpInterface">;

#endif
