// The general passes know no op. Each comment here says which of them an interface or trait is for.

#ifndef TALLY_OPS_TD
#define TALLY_OPS_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def Tally_Dialect : Dialect {
  let name = "tally";
  let summary = "Functions on 64-bit integers, which wrap around";
  let hasConstantMaterializer = 1;
  let interfaces = [DialectInlinerInterface];
}

class Tally_Op<string mnemonic, string what, list<Trait> traits> : Op<Tally_Dialect, mnemonic, traits> {
  let summary = what;
}

// `cse` and `loop-invariant-code-motion` need `Pure`, and `sccp` an evaluator.

def Tally_NumberOp : Tally_Op<"number", "A constant", [ConstantLike, Pure]> {
  let arguments = (ins I64Attr:$value);
  let results = (outs I64:$result);
  let assemblyFormat = "$value attr-dict";
}

class Tally_BinaryOp<string mnemonic, string what> : Tally_Op<mnemonic, what, [Pure]> {
  let arguments = (ins I64:$lhs, I64:$rhs);
  let results = (outs I64:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
  let hasEvaluator = 1;
}

def Tally_AddOp : Tally_BinaryOp<"add", "A sum">;
def Tally_SubOp : Tally_BinaryOp<"sub", "A difference">;
def Tally_MulOp : Tally_BinaryOp<"mul", "A product">;
def Tally_LessOp : Tally_BinaryOp<"less", "1 if the first number is less than the second, and else 0">;

// `loop-invariant-code-motion`.

def Tally_SumOp : Tally_Op<"sum", "Adds up what its body yields for each number from 0 to below a count",
                           [LoopLikeOpInterface, RecursiveMemoryEffects, RecursivelySpeculatable, SingleBlock]> {
  let arguments = (ins I64:$count);
  let results = (outs I64:$result);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$count $body attr-dict";
  let hasRegionVerifier = 1;
}

def Tally_YieldOp : Tally_Op<"yield", "Gives a term of a sum", [HasParent<"tally.sum">, Pure, Terminator]> {
  let arguments = (ins I64:$term);
  let assemblyFormat = "$term attr-dict";
}

// `mem2reg`.

def Tally_Cell : TypeDef<Tally_Dialect, "Cell"> {
  let summary = "a variable";
  let mnemonic = "cell";
}

def Tally_VarOp : Tally_Op<"var", "A new variable", [DeclareOpInterfaceMethods<PromotableAllocationOpInterface>]> {
  let results = (outs Res<Tally_Cell, "the variable", [MemAlloc]>:$cell);
  let assemblyFormat = "attr-dict";
}

def Tally_GetOp : Tally_Op<"get", "Reads a variable", [DeclareOpInterfaceMethods<PromotableMemOpInterface>]> {
  let arguments = (ins Arg<Tally_Cell, "the variable", [MemRead]>:$cell);
  let results = (outs I64:$result);
  let assemblyFormat = "$cell attr-dict";
}

def Tally_SetOp : Tally_Op<"set", "Writes a variable", [DeclareOpInterfaceMethods<PromotableMemOpInterface>]> {
  let arguments = (ins Arg<Tally_Cell, "the variable", [MemWrite]>:$cell, I64:$value);
  let assemblyFormat = "$cell `,` $value attr-dict";
}

// `sccp` follows branches, and `mem2reg` and `inline` pass values along them.

def Tally_JumpOp : Tally_Op<"jump", "Goes to a block", [BranchOpInterface, Pure, Terminator]> {
  let arguments = (ins Variadic<I64>:$values);
  let successors = (successor AnySuccessor:$target);
  let assemblyFormat = "$target `(` $values `)` attr-dict";
}

def Tally_BranchOp : Tally_Op<"branch", "Goes to the first block, unless a number is 0",
    [AttrSizedOperandSegments, DeclareOpInterfaceMethods<BranchOpInterface>, Pure, Terminator]> {
  let arguments = (ins I64:$condition, Variadic<I64>:$thenValues, Variadic<I64>:$otherValues);
  let successors = (successor AnySuccessor:$thenBlock, AnySuccessor:$otherBlock);
  let assemblyFormat = "$condition `,` $thenBlock `(` $thenValues `)` `,` $otherBlock `(` $otherValues `)` attr-dict";
}

// `inline`, `symbol-dce`, and `sccp` across calls.

def Tally_FuncOp : Tally_Op<"func", "A function", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region MinSizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}

def Tally_CallOp : Tally_Op<"call", "Calls a function", [CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<I64>:$values);
  let results = (outs I64:$result);
  let assemblyFormat = "$callee `(` $values `)` attr-dict";
}

def Tally_ReturnOp : Tally_Op<"return", "Leaves a function", [HasParent<"tally.func">, Pure, ReturnLike, Terminator]> {
  let arguments = (ins I64:$value);
  let assemblyFormat = "$value attr-dict";
}

#endif
