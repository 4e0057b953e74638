#ifndef ARITH_BASE_TD
#define ARITH_BASE_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let summary = "Arithmetic on integers and floats, and on vectors and tensors of them";
  let hasConstantMaterializer = 1;
  let interfaces = [DialectInlinerInterface];
}

// The cases of an enum, numbered from 0 and spelled in lower case.
class Arith_Cases<list<string> symbols> {
  list<EnumCase> i64 = !foreach(i, !range(symbols), I64EnumAttrCase<symbols[i], i, !tolower(symbols[i])>);
}

def Arith_CmpIPredicateAttr : I64EnumAttr<"CmpIPredicate", "",
    Arith_Cases<["Eq", "Ne", "Slt", "Sle", "Sgt", "Sge", "Ult", "Ule", "Ugt", "Uge"]>.i64>;

def Arith_CmpFPredicateAttr : I64EnumAttr<"CmpFPredicate", "",
    Arith_Cases<["False", "Oeq", "Ogt", "Oge", "Olt", "Ole", "One", "Ord",
                 "Ueq", "Ugt", "Uge", "Ult", "Ule", "Une", "Uno", "True"]>.i64>;

def AtomicRMWKindAttr : I64EnumAttr<"AtomicRMWKind", "",
    Arith_Cases<["AddF", "AddI", "AndI", "Assign", "MaximumF", "MaxNumF", "MaxS", "MaxU", "MinimumF", "MinNumF",
                 "MinS", "MinU", "MulF", "MulI", "OrI", "XOrI"]>.i64>;

def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "a rounding mode", [
  I32EnumAttrCase<"ToNearestEven", 0, "to_nearest_even">,
  I32EnumAttrCase<"Downward", 1, "downward">,
  I32EnumAttrCase<"Upward", 2, "upward">,
  I32EnumAttrCase<"TowardZero", 3, "toward_zero">,
  I32EnumAttrCase<"ToNearestAway", 4, "to_nearest_away">
]>;

defvar Arith_FastMathNames = ["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"];
defvar Arith_FastMathBits = !foreach(i, !range(Arith_FastMathNames), I32BitEnumAttrCaseBit<Arith_FastMathNames[i], i>);

def FastMathFlags : I32BitEnumAttr<"FastMathFlags", "what may be assumed of floats", !listconcat(
    [I32BitEnumAttrCaseNone<"none">], Arith_FastMathBits, [I32BitEnumAttrCaseGroup<"fast", Arith_FastMathBits>])> {
  let separator = ",";
}

def Arith_FastMathAttr : EnumAttr<Arith_Dialect, FastMathFlags, "fastmath"> {
  let assemblyFormat = "`<` $value `>`";
}

def IntegerOverflowFlags : I32BitEnumAttr<"IntegerOverflowFlags", "the overflows that give poison", [
    I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"nsw", 0>, I32BitEnumAttrCaseBit<"nuw", 1>]> {
  let separator = ", ";
}

defvar Arith_IntegerOverflowFlags = IntegerOverflowFlags;

def Arith_IntegerOverflowAttr : EnumAttr<Arith_Dialect, IntegerOverflowFlags, "overflow"> {
  let assemblyFormat = "`<` $value `>`";
}

def Arith_DefaultFastMath : DefaultValuedAttr<Arith_FastMathAttr, "none">;
def Arith_DefaultOverflow : DefaultValuedAttr<Arith_IntegerOverflowAttr, "none">;
defvar Arith_FastMathFormat = "(`fastmath` `` $fastmath^)?";
defvar Arith_OverflowFormat = "(`overflow` `` $overflowFlags^)?";

#endif
