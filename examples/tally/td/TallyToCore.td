#ifndef TALLY_TO_CORE_TD
#define TALLY_TO_CORE_TD

include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.td"
include "mlir/Dialect/Func/IR/FuncOps.td"
include "mlir/Dialect/MemRef/IR/MemRefOps.td"
include "mlir/IR/PatternBase.td"
include "mlir/Transforms/DialectConversion.td"
include "tally/TallyOps.td"

def TallyToCore : ConversionPass<"tally-to-core"> {
  let summary = "Turns `tally` into the core dialects";
  let illegalDialects = [Tally_Dialect];
  let typeConverter = "lower::cells_to_memrefs()";
  let patterns = "lower::add_patterns($patterns)";
}

class TallyLowering<dag source, dag result> : Pat<source, result>, Lowering<"tally-to-core">;

def : TallyLowering<(Tally_NumberOp $value), (Arith_ConstantOp $value)>;
def : TallyLowering<(Tally_AddOp $x, $y), (Arith_AddIOp $x, $y)>;
def : TallyLowering<(Tally_SubOp $x, $y), (Arith_SubIOp $x, $y)>;
def : TallyLowering<(Tally_MulOp $x, $y), (Arith_MulIOp $x, $y)>;
def : TallyLowering<(Tally_LessOp $x, $y),
                    (Arith_ExtUIOp (Arith_CmpIOp ConstantEnumCase<Arith_CmpIPredicateAttr, "slt">, $x, $y))>;

def : TallyLowering<(Tally_VarOp), (MemRef_AllocaOp (variadic), (variadic))>;
def : TallyLowering<(Tally_GetOp $cell), (LoadOp $cell, (variadic))>;
def : TallyLowering<(Tally_SetOp $cell, $value), (MemRef_StoreOp $value, $cell, (variadic))>;

def : TallyLowering<(Tally_JumpOp $values, (successor $target)), (BranchOp $values, (successor $target))>;
def : TallyLowering<(Tally_BranchOp $condition, $first, $second, (successor $thenBlock, $otherBlock)),
                    (CondBranchOp (Arith_CmpIOp ConstantEnumCase<Arith_CmpIPredicateAttr, "ne">, $condition,
                                                (Arith_ConstantOp ConstantAttr<I64Attr, "0">)),
                                  $first, $second, (successor $thenBlock, $otherBlock))>;

def : TallyLowering<(Tally_FuncOp $name, $type, $visibility, (region $body)),
                    (FuncOp $name, $type, $visibility, (region $body))>;
def : TallyLowering<(Tally_ReturnOp $value), (ReturnOp (variadic $value))>;

#endif
