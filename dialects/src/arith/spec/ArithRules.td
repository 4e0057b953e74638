// Canonicalization. New ops get no overflow flags: the old ones say nothing about the new operands.

#ifndef ARITH_RULES_TD
#define ARITH_RULES_TD

include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

defvar NoFlags = ConstantAttr<Arith_IntegerOverflowAttr, "none">;
def Sum : NativeCodeCall<"rules::combine($0, $1, |a, b| a + b)">;
def Difference : NativeCodeCall<"rules::combine($0, $1, |a, b| a - b)">;
def Product : NativeCodeCall<"rules::combine($0, $1, |a, b| a * b)">;

defvar C0 = (Arith_ConstantOp APIntAttr:$c0);
defvar C1 = (Arith_ConstantOp APIntAttr:$c1);

def AddAddConstant : Pat<(Arith_AddIOp (Arith_AddIOp $x, C0, $_), C1, $_),
                         (Arith_AddIOp $x, (Arith_ConstantOp (Sum $c0, $c1)), NoFlags)>;
def AddSubConstant : Pat<(Arith_AddIOp (Arith_SubIOp $x, C0, $_), C1, $_),
                         (Arith_AddIOp $x, (Arith_ConstantOp (Difference $c1, $c0)), NoFlags)>;
def AddConstantSub : Pat<(Arith_AddIOp (Arith_SubIOp C0, $x, $_), C1, $_),
                         (Arith_SubIOp (Arith_ConstantOp (Sum $c0, $c1)), $x, NoFlags)>;
def SubAddConstant : Pat<(Arith_SubIOp (Arith_AddIOp $x, C0, $_), C1, $_),
                         (Arith_AddIOp $x, (Arith_ConstantOp (Difference $c0, $c1)), NoFlags)>;
def MulMulConstant : Pat<(Arith_MulIOp (Arith_MulIOp $x, C0, $_), C1, $_),
                         (Arith_MulIOp $x, (Arith_ConstantOp (Product $c0, $c1)), NoFlags)>;

def ExtSIOfExtSI : Pat<(Arith_ExtSIOp (Arith_ExtSIOp $x)), (Arith_ExtSIOp $x)>;
def ExtSIOfExtUI : Pat<(Arith_ExtSIOp (Arith_ExtUIOp $x)), (Arith_ExtUIOp $x)>;
def ExtUIOfExtUI : Pat<(Arith_ExtUIOp (Arith_ExtUIOp $x)), (Arith_ExtUIOp $x)>;
def TruncOfTrunc : Pat<(Arith_TruncIOp (Arith_TruncIOp $x, $_), $_), (Arith_TruncIOp $x, NoFlags)>;
def BitcastOfBitcast : Pat<(Arith_BitcastOp (Arith_BitcastOp $x)), (Arith_BitcastOp $x)>;

#endif
