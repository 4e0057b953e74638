include "mlir/Dialect/Math/IR/MathOps.td"
include "mlir/Pass/PassBase.td"

def MathPolynomialApproximation : Pass<"math-polynomial-approximation"> {
  let summary = "Turn transcendental functions of `f32`, `f16` and `bf16` into arithmetic without branches, which vectorises";
  let options = [Option<"onlyIn", "only-in", "String", "", "If it names an op, only the functions directly in one of that name">];
}
