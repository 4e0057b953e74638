#ifndef FIX_TO_ARITH_TD
#define FIX_TO_ARITH_TD

include "fix/FixOps.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/Dialect/Func/IR/FuncOps.td"
include "mlir/IR/PatternBase.td"
include "mlir/Transforms/DialectConversion.td"

def FixToArith : ConversionPass<"fix-to-arith"> {
  let summary = "Turns fixed-point numbers into integers";
  let options = [Option<"leastProductWidth", "least-product-width", "u32", "0", "Multiply in at least this many bits">];
  let legalDialects = [Arith_Dialect];
  let illegalDialects = [Fix_Dialect];
  let retypedOps = [FuncOp, CallOp, ReturnOp];
  let typeConverter = "lower::numbers_to_integers()";
  let patterns = "lower::add_patterns($patterns, $_self.least_product_width)";
}

class FixLowering<dag source, dag result> : Pat<source, result>, Lowering<"fix-to-arith">;
def Fix_Integer : NativeCodeCall<"lower::integer(ir, $0...)">;

def LowerAdd : FixLowering<(Fix_AddOp $x, $y), (Arith_AddIOp $x, $y)>;
def LowerSub : FixLowering<(Fix_SubOp $x, $y), (Arith_SubIOp $x, $y)>;
def LowerConstant : FixLowering<(Fix_ConstantOp:$result $steps), (Arith_ConstantOp (Fix_Integer $steps, $result))>;

// This one gives ops of `fix`, which are then lowered in turn.
def LowerNeg : Pat<(Fix_NegOp $x), (Fix_SubOp (Fix_ConstantOp 0, (returnType $x)), $x)>, RuleSet<"fix-to-arith">;

#endif
