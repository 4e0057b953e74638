#ifndef MATH_OPS_TD
#define MATH_OPS_TD

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Math/IR/MathBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Math_Op<string mnemonic, string what, list<Trait> traits> : Op<Math_Dialect, mnemonic, traits # [Pure, ElementwiseMappable]> {
  let summary = what;
  let hasEvaluator = 1;
}

class Math_FloatOp<string mnemonic, string what, dag operands, string format, list<Trait> traits = []>
    : Math_Op<mnemonic, what, traits # [SameOperandsAndResultType]> {
  let arguments = !con(operands, (ins Arith_DefaultFastMath:$fastmath));
  let results = (outs FloatLike:$result);
  let assemblyFormat = !strconcat(format, " ", Arith_FastMathFormat, " attr-dict `:` type($result)");
}

class Math_UnaryOp<string mnemonic, string what, list<Trait> traits = []>
    : Math_FloatOp<mnemonic, what, (ins FloatLike:$operand), "$operand", traits>;
class Math_BinaryOp<string mnemonic, string what>
    : Math_FloatOp<mnemonic, what, (ins FloatLike:$lhs, FloatLike:$rhs), "$lhs `,` $rhs">;

def Math_AbsFOp : Math_UnaryOp<"absf", "A float without its sign", [Idempotent]>;
def Math_AcosOp : Math_UnaryOp<"acos", "Inverse cosine">;
def Math_AcoshOp : Math_UnaryOp<"acosh", "Inverse hyperbolic cosine">;
def Math_AsinOp : Math_UnaryOp<"asin", "Inverse sine">;
def Math_AsinhOp : Math_UnaryOp<"asinh", "Inverse hyperbolic sine">;
def Math_AtanOp : Math_UnaryOp<"atan", "Inverse tangent">;
def Math_AtanhOp : Math_UnaryOp<"atanh", "Inverse hyperbolic tangent">;
def Math_CbrtOp : Math_UnaryOp<"cbrt", "Cube root">;
def Math_CeilOp : Math_UnaryOp<"ceil", "Rounds up to a whole number", [Idempotent]>;
def Math_CosOp : Math_UnaryOp<"cos", "Cosine">;
def Math_CoshOp : Math_UnaryOp<"cosh", "Hyperbolic cosine">;
def Math_ErfOp : Math_UnaryOp<"erf", "The error function">;
def Math_ErfcOp : Math_UnaryOp<"erfc", "One minus the error function">;
def Math_ExpOp : Math_UnaryOp<"exp", "A power of e">;
def Math_Exp2Op : Math_UnaryOp<"exp2", "A power of two">;
def Math_ExpM1Op : Math_UnaryOp<"expm1", "A power of e, minus one">;
def Math_FloorOp : Math_UnaryOp<"floor", "Rounds down to a whole number", [Idempotent]>;
def Math_LogOp : Math_UnaryOp<"log", "Natural logarithm">;
def Math_Log10Op : Math_UnaryOp<"log10", "Logarithm to base ten">;
def Math_Log1pOp : Math_UnaryOp<"log1p", "Natural logarithm of one plus the operand">;
def Math_Log2Op : Math_UnaryOp<"log2", "Logarithm to base two">;
def Math_RoundOp : Math_UnaryOp<"round", "The nearest whole number, with halves away from zero", [Idempotent]>;
def Math_RoundEvenOp : Math_UnaryOp<"roundeven", "The nearest whole number, with halves to even", [Idempotent]>;
def Math_RsqrtOp : Math_UnaryOp<"rsqrt", "One over the square root">;
def Math_SinOp : Math_UnaryOp<"sin", "Sine">;
def Math_SinhOp : Math_UnaryOp<"sinh", "Hyperbolic sine">;
def Math_SqrtOp : Math_UnaryOp<"sqrt", "Square root">;
def Math_TanOp : Math_UnaryOp<"tan", "Tangent">;
def Math_TanhOp : Math_UnaryOp<"tanh", "Hyperbolic tangent">;
def Math_TruncOp : Math_UnaryOp<"trunc", "Rounds toward zero to a whole number", [Idempotent]>;

def Math_Atan2Op : Math_BinaryOp<"atan2", "The angle of the point whose y is the left operand">;
def Math_CopySignOp : Math_BinaryOp<"copysign", "The left operand with the sign of the right">;
def Math_PowFOp : Math_BinaryOp<"powf", "A float to the power of a float">;

def Math_FmaOp : Math_FloatOp<"fma", "`a * b + c`, rounded once", (ins FloatLike:$a, FloatLike:$b, FloatLike:$c),
                              "$a `,` $b `,` $c">;
def Math_ClampFOp : Math_FloatOp<"clampf", "The nearest float in a range",
                                 (ins FloatLike:$value, FloatLike:$min, FloatLike:$max),
                                 "$value `to` ` ` `[` $min `,` $max `]`">;

def Math_FPowIOp : Math_Op<"fpowi", "A float to the power of a signed integer",
                           [AllTypesMatch<["lhs", "result"]>, SameOperandsAndResultShape]> {
  let arguments = (ins FloatLike:$lhs, SignlessIntegerOrIndexLike:$rhs, Arith_DefaultFastMath:$fastmath);
  let results = (outs FloatLike:$result);
  let assemblyFormat = !strconcat("$lhs `,` $rhs ", Arith_FastMathFormat, " attr-dict `:` type($lhs) `,` type($rhs)");
  // The order of its roundings is the target's choice.
  let hasEvaluator = 0;
}

def Math_SincosOp : Math_Op<"sincos", "Sine and cosine",
                            [AllTypesMatch<["operand", "sin", "cos"]>, DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
  let arguments = (ins FloatLike:$operand, Arith_DefaultFastMath:$fastmath);
  let results = (outs FloatLike:$sin, FloatLike:$cos);
  let assemblyFormat = !strconcat("$operand ", Arith_FastMathFormat, " attr-dict `:` type($operand)");
}

class Math_TestOp<string mnemonic, string what> : Math_Op<mnemonic, what,
    [TypesMatchBy<"the result has the shape of the operand", "operand", "result", I1OfSameShape>]> {
  let arguments = (ins FloatLike:$operand, Arith_DefaultFastMath:$fastmath);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand)";
}

def Math_IsFiniteOp : Math_TestOp<"isfinite", "Whether a float is neither infinite nor NaN">;
def Math_IsInfOp : Math_TestOp<"isinf", "Whether a float is infinite">;
def Math_IsNaNOp : Math_TestOp<"isnan", "Whether a float is NaN">;
def Math_IsNormalOp : Math_TestOp<"isnormal", "Whether a float is finite, and neither zero nor subnormal"> {
  let hasEvaluator = 0;
}

class Math_IntOp<string mnemonic, string what> : Math_Op<mnemonic, what, [SameOperandsAndResultType]> {
  let arguments = (ins SignlessIntegerOrIndexLike:$operand);
  let results = (outs SignlessIntegerOrIndexLike:$result);
  let assemblyFormat = "$operand attr-dict `:` type($result)";
}

def Math_AbsIOp : Math_IntOp<"absi", "A signed integer's magnitude">;
def Math_CountLeadingZerosOp : Math_IntOp<"ctlz", "How many of the highest bits are zero">;
def Math_CountTrailingZerosOp : Math_IntOp<"cttz", "How many of the lowest bits are zero">;
def Math_CtPopOp : Math_IntOp<"ctpop", "How many bits are one">;
def Math_IPowIOp : Math_IntOp<"ipowi", "A signed integer to the power of another"> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}

#endif
