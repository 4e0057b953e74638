#ifndef CONTROL_FLOW_OPS_TD
#define CONTROL_FLOW_OPS_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def ControlFlow_Dialect : Dialect {
  let name = "cf";
  let summary = "Branches between blocks";
  let interfaces = [DialectInlinerInterface];
}

class CF_Op<string mnemonic, list<Trait> traits = []> : Op<ControlFlow_Dialect, mnemonic, traits> {
  let hasCanonicalizer = 1;
}

// A successor, with the operands that go to it.
class CF_Target<string block, string operands> {
  string format = "$" # block # " (`(` $" # operands # "^ `:` type($" # operands # ") `)`)?";
}

def AssertOp : CF_Op<"assert", [MemoryEffects<[MemWrite]>]> {
  let summary = "Stops the program with a message, unless a condition holds";
  let arguments = (ins I1:$arg, StrAttr:$msg);
  let assemblyFormat = "$arg `,` $msg attr-dict";
}

def BranchOp : CF_Op<"br", [BranchOpInterface, Pure, Terminator]> {
  let summary = "Goes to a block";
  let arguments = (ins Variadic<AnyType>:$destOperands);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = CF_Target<"dest", "destOperands">.format # " attr-dict";
}

def CondBranchOp : CF_Op<"cond_br", [AttrSizedOperandSegments, DeclareOpInterfaceMethods<BranchOpInterface>, Pure,
                                     Terminator]> {
  let summary = "Goes to one of two blocks";
  let arguments = (ins I1:$condition, Variadic<AnyType>:$trueDestOperands, Variadic<AnyType>:$falseDestOperands,
                       OptionalAttr<ConfinedAttr<DenseI32ArrayAttr, [DenseArrayCount<2>]>>:$branch_weights);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = "$condition (`weights` `(` $branch_weights^ `)`)? `,` " #
      CF_Target<"trueDest", "trueDestOperands">.format # " `,` " #
      CF_Target<"falseDest", "falseDestOperands">.format # " attr-dict";
}

def SwitchOp : CF_Op<"switch", [AttrSizedOperandSegments, DeclareOpInterfaceMethods<BranchOpInterface>, Pure,
                                Terminator]> {
  let summary = "Goes to the block whose case equals an integer, or else to the default";
  let arguments = (ins AnyInteger:$flag, Variadic<AnyType>:$defaultOperands,
                       VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
                       OptionalAttr<AnyIntElementsAttr>:$case_values, DenseI32ArrayAttr:$case_operand_segments);
  let successors = (successor AnySuccessor:$defaultDestination, VariadicSuccessor<AnySuccessor>:$caseDestinations);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif
