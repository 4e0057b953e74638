// Branches, calls and exceptions.

#ifndef LLVM_CONTROL_OPS_TD
#define LLVM_CONTROL_OPS_TD

include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

// A successor, with the operands that go to it.
class LLVM_Target<string block, string operands> {
  string format = "$" # block # " (`(` $" # operands # "^ `:` type($" # operands # ") `)`)?";
}

defvar LLVM_LoopHints = (ins OptionalAttr<LLVM_LoopAnnotationAttr>:$loop_annotation);
defvar LLVM_Weights = (ins OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
defvar LLVM_OwnBranches = DeclareOpInterfaceMethods<BranchOpInterface>;
defvar LLVM_UsesSymbols = DeclareOpInterfaceMethods<SymbolUserOpInterface>;

def LLVM_BrOp : LLVM_CoreOp<"br", "Goes to a block", [BranchOpInterface, Pure, Terminator]> {
  let arguments = !con((ins Variadic<LLVM_Type>:$destOperands), LLVM_LoopHints);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = LLVM_Target<"dest", "destOperands">.format # " attr-dict";
}

def LLVM_CondBrOp : LLVM_CoreOp<"cond_br", "Goes to one of two blocks",
                            [AttrSizedOperandSegments, BranchOpInterface, Pure, Terminator]> {
  let arguments = !con((ins I1:$condition, Variadic<LLVM_Type>:$trueDestOperands,
      Variadic<LLVM_Type>:$falseDestOperands,
                            OptionalAttr<ConfinedAttr<DenseI32ArrayAttr, [DenseArrayCount<2>]>>:$branch_weights),
                       LLVM_LoopHints);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = "$condition (`weights` `(` $branch_weights^ `)`)? `,` " #
      LLVM_Target<"trueDest", "trueDestOperands">.format # " `,` " #
      LLVM_Target<"falseDest", "falseDestOperands">.format # " attr-dict";
}

def LLVM_SwitchOp : LLVM_CoreOp<"switch", "Goes to the block whose case equals an integer, or else to the default",
                            [AttrSizedOperandSegments, LLVM_OwnBranches, Pure, Terminator]> {
  let arguments = !con((ins AnySignlessInteger:$value, Variadic<AnyType>:$defaultOperands,
                            VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
                            OptionalAttr<AnyIntElementsAttr>:$case_values, DenseI32ArrayAttr:$case_operand_segments),
                       LLVM_Weights);
  let successors = (successor AnySuccessor:$defaultDestination, VariadicSuccessor<AnySuccessor>:$caseDestinations);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def LLVM_IndirectBrOp : LLVM_CoreOp<"indirectbr", "Goes to the block at an address", [LLVM_OwnBranches, Pure, Terminator]> {
  let arguments = (ins LLVM_AnyPointer:$addr, VariadicOfVariadic<AnyType, "indbr_operand_segments">:$succOperands,
                       DenseI32ArrayAttr:$indbr_operand_segments);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def LLVM_BlockTagOp : LLVM_CoreOp<"blocktag", "Numbers its block, so that the block's address can be taken"> {
  let arguments = (ins LLVM_BlockTagAttr:$tag);
  let assemblyFormat = "$tag attr-dict";
}

def LLVM_BlockAddressOp
    : LLVM_CoreOp<"blockaddress", "The address of a tagged block", [ConstantLike, Pure, LLVM_UsesSymbols]> {
  let arguments = (ins LLVM_BlockAddressAttr:$block_addr);
  let results = (outs LLVM_AnyPointer:$res);
  let assemblyFormat = "$block_addr attr-dict `:` qualified(type($res))";
}

def LLVM_ReturnOp
    : LLVM_CoreOp<"return", "Leaves a function, or gives a global's first value", [Pure, ReturnLike, Terminator]> {
  let arguments = (ins Optional<LLVM_Type>:$arg);
  let assemblyFormat = "attr-dict ($arg^ `:` type($arg))?";
  let hasVerifier = 1;
}

def LLVM_UnreachableOp : LLVM_CoreOp<"unreachable", "Ends a block whose end is never reached", [Terminator]> {
  let assemblyFormat = "attr-dict";
}

// Without `callee`, the first operand points to the function.
defvar LLVM_Callee = !con((ins OptionalAttr<FlatSymbolRefAttr>:$callee, Variadic<LLVM_Type>:$callee_operands,
                               OptionalAttr<TypeAttrOf<LLVM_FunctionType>>:$var_callee_type,
                               DefaultValuedAttr<LLVM_CConvAttr, "ccc">:$CConv), LLVM_ValueAttrs);

class LLVM_CallLikeOp<string mnemonic, string what, list<Trait> traits = []>
    : LLVM_CoreOp<mnemonic, what, traits # [AttrSizedOperandSegments]> {
  let results = (outs Optional<LLVM_Type>:$returned);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def LLVM_CallOp
    : LLVM_CallLikeOp<"call", "Calls a function", [DeclareOpInterfaceMethods<CallOpInterface>, LLVM_UsesSymbols]> {
  let arguments = !con(LLVM_Callee, LLVM_Bundles, LLVM_Fastmath, LLVM_AliasAttrs,
      (ins DefaultValuedAttr<LLVM_TailCallKindAttr, "none">:$TailCallKind,
           OptionalAttr<LLVM_MemoryEffectsAttr>:$memory_effects, UnitAttr:$convergent, UnitAttr:$no_unwind,
           UnitAttr:$will_return, UnitAttr:$no_inline, UnitAttr:$always_inline, UnitAttr:$inline_hint));
}

def LLVM_InvokeOp : LLVM_CallLikeOp<"invoke", "Calls a function, and goes to another block if it unwinds",
                                    [LLVM_OwnBranches, Terminator]> {
  let arguments = !con(LLVM_Callee,
      (ins Variadic<LLVM_Type>:$normalDestOperands, Variadic<LLVM_Type>:$unwindDestOperands),
                       LLVM_Bundles, LLVM_Weights);
  let successors = (successor AnySuccessor:$normalDest, AnySuccessor:$unwindDest);
}

def LLVM_CallIntrinsicOp : LLVM_CallLikeOp<"call_intrinsic", "Calls any of LLVM's intrinsics, by its name"> {
  let arguments = !con((ins StrAttr:$intrin, Variadic<LLVM_Type>:$args), LLVM_Bundles, LLVM_Fastmath, LLVM_ValueAttrs);
}

def LLVM_LandingpadOp : LLVM_CoreOp<"landingpad", "Catches an exception; a clause that is an array is a filter"> {
  let arguments = (ins UnitAttr:$cleanup, Variadic<LLVM_Type>:$clauses);
  let results = (outs LLVM_Type:$res);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def LLVM_ResumeOp : LLVM_CoreOp<"resume", "Goes on unwinding", [Terminator]> {
  let arguments = (ins LLVM_Type:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def LLVM_InlineAsmOp : LLVM_CoreOp<"inline_asm", "Runs a piece of assembly"> {
  let arguments = (ins Variadic<LLVM_Type>:$inputs, StrAttr:$asm_string, StrAttr:$constraints,
      UnitAttr:$has_side_effects,
                       UnitAttr:$is_align_stack, DefaultValuedAttr<LLVM_TailCallKindAttr, "none">:$tail_call_kind,
                       OptionalAttr<LLVM_AsmDialect>:$asm_dialect, OptionalAttr<ArrayAttr>:$operand_attrs);
  let results = (outs Optional<LLVM_Type>:$res);
  let assemblyFormat = [{
    (`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)?
    (`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)? (`operand_attrs` `=` $operand_attrs^)?
    attr-dict $asm_string `,` $constraints operands `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

#endif
