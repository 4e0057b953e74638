include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"

def Calc_Dialect : Dialect {
  let name = "calc";
  let summary = "Arithmetic on integers";
}

class Calc_Op<string mnemonic> : Op<Calc_Dialect, mnemonic, [Pure, SameOperandsAndResultType]> {
  let results = (outs AnySignlessInteger:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
  let hasEvaluator = 1;
}

def Calc_AddOp : Calc_Op<"add"> {
  let summary = "A sum, which wraps around";
  let arguments = (ins AnySignlessInteger:$lhs, AnySignlessInteger:$rhs);
}

def Calc_NegOp : Calc_Op<"neg"> {
  let summary = "A number with the other sign";
  let arguments = (ins AnySignlessInteger:$input);
}

def NegateTwice : Pat<(Calc_NegOp (Calc_NegOp $x)), (replaceWithValue $x)>;

def CountSums : Pass<"calc-count-sums", "func.func"> {
  let summary = "Notes on each function how many sums it has";
}
