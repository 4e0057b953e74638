#ifndef CHLO_OPS_TD
#define CHLO_OPS_TD

include "mlir/IR/OpAsmInterface.td"
include "stablehlo/dialect/StablehloBase.td"

def Chlo_Dialect : Dialect {
  let name = "chlo";
  let summary = "The functions that JAX exports beside `stablehlo`";
  let interfaces = [DialectInlinerInterface];
}

class CHLO_UnaryOp<string mnemonic, string what, Type type = HLO_FloatTensor>
    : HLO_ElementwiseOp<Chlo_Dialect, mnemonic, what, [SameOperandsAndResultType]> {
  let arguments = (ins type:$operand);
  let results = (outs type:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand) `->` type($result)";
}

def CHLO_AcosOp : CHLO_UnaryOp<"acos", "Inverse cosine">;
def CHLO_AcoshOp : CHLO_UnaryOp<"acosh", "Inverse hyperbolic cosine">;
def CHLO_AsinOp : CHLO_UnaryOp<"asin", "Inverse sine">;
def CHLO_AsinhOp : CHLO_UnaryOp<"asinh", "Inverse hyperbolic sine">;
def CHLO_AtanOp : CHLO_UnaryOp<"atan", "Inverse tangent">;
def CHLO_AtanhOp : CHLO_UnaryOp<"atanh", "Inverse hyperbolic tangent">;
def CHLO_CoshOp : CHLO_UnaryOp<"cosh", "Hyperbolic cosine">;
def CHLO_DigammaOp : CHLO_UnaryOp<"digamma", "The derivative of `lgamma`">;
def CHLO_ErfOp : CHLO_UnaryOp<"erf", "The error function">;
def CHLO_ErfcOp : CHLO_UnaryOp<"erfc", "One minus the error function">;
def CHLO_ErfInvOp : CHLO_UnaryOp<"erf_inv", "The inverse of the error function">;
def CHLO_LgammaOp : CHLO_UnaryOp<"lgamma", "The logarithm of the gamma function's magnitude">;
def CHLO_SinhOp : CHLO_UnaryOp<"sinh", "Hyperbolic sine">;
def CHLO_SquareOp : CHLO_UnaryOp<"square", "A number times itself", HLO_NumberTensor>;

def CHLO_NextAfterOp : HLO_ElementwiseOp<Chlo_Dialect, "next_after", "The float next to `x`, toward `y`", [SameOperandsAndResultType]> {
  let arguments = (ins HLO_FloatTensor:$x, HLO_FloatTensor:$y);
  let results = (outs HLO_FloatTensor:$result);
  let assemblyFormat = "$x `,` $y attr-dict `:` type($x) `,` type($y) `->` type($result)";
}

def CHLO_TopKOp : Op<Chlo_Dialect, "top_k", [Pure, DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
  let summary = "The `k` greatest elements along the last dimension, and their indices; the earlier of equals comes first";
  let arguments = (ins HLO_Tensor:$operand, I64Attr:$k);
  let results = (outs HLO_Tensor:$values, HLO_IntTensor:$indices);
  let assemblyFormat = [{
    `(` $operand `,` `k` `=` $k `)` attr-dict `:` type($operand) `->` `(` type($values) `,` type($indices) `)`
  }];
  let hasVerifier = 1;
}

#endif
