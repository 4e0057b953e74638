#ifndef STABLEHLO_ELEMENTWISE_OPS_TD
#define STABLEHLO_ELEMENTWISE_OPS_TD

include "stablehlo/dialect/StablehloAttrs.td"

class StableHLO_UnaryOp<string mnemonic, string what, Type type = HLO_FloatTensor, list<Trait> traits = []>
    : HLO_ElementwiseOp<Stablehlo_Dialect, mnemonic, what, traits # [SameOperandsAndResultType]> {
  let arguments = (ins type:$operand);
  let results = (outs type:$result);
  let assemblyFormat = "$operand attr-dict `:` custom<UnaryTypes>(type($operand), type($result))";
}

class StableHLO_BinaryOp<string mnemonic, string what, Type type, list<Trait> traits = []>
    : HLO_ElementwiseOp<Stablehlo_Dialect, mnemonic, what, traits # [SameOperandsAndResultType]> {
  let arguments = (ins type:$lhs, type:$rhs);
  let results = (outs type:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` custom<BinaryTypes>(type($lhs), type($rhs), type($result))";
}

defvar StableHLO_Lattice = [Commutative, Idempotent];

let hasFolder = 1 in {
  def StableHLO_AddOp : StableHLO_BinaryOp<"add", "Sum; of booleans, or", HLO_Tensor, [Commutative]>;
  def StableHLO_SubtractOp : StableHLO_BinaryOp<"subtract", "Difference", HLO_NumberTensor>;
  def StableHLO_MulOp : StableHLO_BinaryOp<"multiply", "Product", HLO_Tensor, [Commutative]>;
  def StableHLO_DivOp : StableHLO_BinaryOp<"divide", "Quotient; of integers, rounded toward zero", HLO_NumberTensor>;
  def StableHLO_MaxOp : StableHLO_BinaryOp<"maximum", "The greater; NaN if either is", HLO_Tensor, StableHLO_Lattice>;
  def StableHLO_MinOp : StableHLO_BinaryOp<"minimum", "The lesser; NaN if either is", HLO_Tensor, StableHLO_Lattice>;
  def StableHLO_AndOp : StableHLO_BinaryOp<"and", "Bitwise and", HLO_BitsTensor, StableHLO_Lattice>;
  def StableHLO_OrOp : StableHLO_BinaryOp<"or", "Bitwise or", HLO_BitsTensor, StableHLO_Lattice>;
  def StableHLO_XorOp : StableHLO_BinaryOp<"xor", "Bitwise exclusive or", HLO_BitsTensor, [Commutative]>;
  def StableHLO_NotOp : StableHLO_UnaryOp<"not", "Bitwise complement", HLO_BitsTensor, [Involution]>;
  def StableHLO_NegOp : StableHLO_UnaryOp<"negate", "Negation", HLO_NumberTensor, [Involution]>;
  def StableHLO_SqrtOp : StableHLO_UnaryOp<"sqrt", "Square root">;
}

def StableHLO_RemOp : StableHLO_BinaryOp<"remainder", "Remainder, with the sign of the dividend", HLO_NumberTensor>;
def StableHLO_PowOp : StableHLO_BinaryOp<"power", "The left operand to the power of the right", HLO_NumberTensor>;
def StableHLO_Atan2Op : StableHLO_BinaryOp<"atan2", "The angle of the point whose y is the left operand", HLO_FloatTensor>;
def StableHLO_ShiftLeftOp : StableHLO_BinaryOp<"shift_left", "Left shift", HLO_IntTensor>;
def StableHLO_ShiftRightArithmeticOp
    : StableHLO_BinaryOp<"shift_right_arithmetic", "Right shift that copies the top bit", HLO_IntTensor>;
def StableHLO_ShiftRightLogicalOp
    : StableHLO_BinaryOp<"shift_right_logical", "Right shift that brings in zeros", HLO_IntTensor>;

def StableHLO_AbsOp : StableHLO_UnaryOp<"abs", "Magnitude", HLO_SignedTensor, [Idempotent]>;
def StableHLO_SignOp : StableHLO_UnaryOp<"sign", "1 or -1; a zero or NaN stays", HLO_SignedTensor, [Idempotent]>;
def StableHLO_ClzOp : StableHLO_UnaryOp<"count_leading_zeros", "How many of the highest bits are zero", HLO_IntTensor>;
def StableHLO_PopulationCountOp : StableHLO_UnaryOp<"popcnt", "How many bits are one", HLO_IntTensor>;

class StableHLO_RoundingOp<string mnemonic, string what> : StableHLO_UnaryOp<mnemonic, what, HLO_FloatTensor, [Idempotent]>;
def StableHLO_CeilOp : StableHLO_RoundingOp<"ceil", "Rounds up to a whole number">;
def StableHLO_FloorOp : StableHLO_RoundingOp<"floor", "Rounds down to a whole number">;
def StableHLO_RoundOp : StableHLO_RoundingOp<"round_nearest_afz", "The nearest whole number, with halves away from zero">;
def StableHLO_RoundNearestEvenOp : StableHLO_RoundingOp<"round_nearest_even", "The nearest whole number, with halves to even">;

def StableHLO_CbrtOp : StableHLO_UnaryOp<"cbrt", "Cube root">;
def StableHLO_CosineOp : StableHLO_UnaryOp<"cosine", "Cosine">;
def StableHLO_ExpOp : StableHLO_UnaryOp<"exponential", "A power of e">;
def StableHLO_Expm1Op : StableHLO_UnaryOp<"exponential_minus_one", "A power of e, minus one">;
def StableHLO_LogOp : StableHLO_UnaryOp<"log", "Natural logarithm">;
def StableHLO_Log1pOp : StableHLO_UnaryOp<"log_plus_one", "Natural logarithm of one plus the operand">;
def StableHLO_LogisticOp : StableHLO_UnaryOp<"logistic", "`1 / (1 + exp(-x))`">;
def StableHLO_RsqrtOp : StableHLO_UnaryOp<"rsqrt", "One over the square root">;
def StableHLO_SineOp : StableHLO_UnaryOp<"sine", "Sine">;
def StableHLO_TanOp : StableHLO_UnaryOp<"tan", "Tangent">;
def StableHLO_TanhOp : StableHLO_UnaryOp<"tanh", "Hyperbolic tangent">;

def StableHLO_ReducePrecisionOp : StableHLO_UnaryOp<"reduce_precision", "Rounds to a format of fewer bits, without subnormal numbers"> {
  let arguments = (ins HLO_FloatTensor:$operand, ConfinedAttr<I32Attr, [IntPositive]>:$exponent_bits,
                       ConfinedAttr<I32Attr, [IntNonNegative]>:$mantissa_bits);
  let assemblyFormat = [{
    $operand `,` `format` `=` custom<FloatFormat>($exponent_bits, $mantissa_bits) attr-dict
    `:` custom<UnaryTypes>(type($operand), type($result))
  }];
}

class StableHLO_GivesTruths<string operand>
    : TypesMatchBy<"the result has the shape of '" # operand # "'", operand, "result", I1OfSameShape>;

def StableHLO_IsFiniteOp : HLO_ElementwiseOp<Stablehlo_Dialect, "is_finite", "Whether a float is neither infinite nor NaN",
                                             [StableHLO_GivesTruths<"x">]> {
  let arguments = (ins HLO_FloatTensor:$x);
  let results = (outs HLO_PredTensor:$result);
  let assemblyFormat = HLO_WithSignature<"$x">.text;
}

let hasFolder = 1 in {
  def StableHLO_ConvertOp : HLO_ElementwiseOp<Stablehlo_Dialect, "convert", "The same numbers, in another type",
                                              [SameOperandsAndResultShape]> {
    let arguments = (ins HLO_Tensor:$operand);
    let results = (outs HLO_Tensor:$result);
    let assemblyFormat = "$operand attr-dict `:` custom<UnaryTypes>(type($operand), type($result))";
  }

  def StableHLO_CompareOp : HLO_ElementwiseOp<Stablehlo_Dialect, "compare", "Compares numbers",
                                              [SameTypeOperands, StableHLO_GivesTruths<"lhs">]> {
    let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs, StableHLO_ComparisonDirectionAttr:$comparison_direction,
                         OptionalAttr<StableHLO_ComparisonTypeAttr>:$compare_type);
    let results = (outs HLO_PredTensor:$result);
    let assemblyFormat = HLO_WithSignature<"`` $comparison_direction `,` $lhs `,` $rhs (`,` `` $compare_type^)?">.text;
    let hasVerifier = 1;
  }
}

// Some operands of these may have rank 0, and then hold for every element.

class StableHLO_SpreadsTo<string name> : PredOpTrait<"'" # name # "' has rank 0 or the shape of the result",
    Holds<(_or (_equal (_length (_shape (_type_of (_named name)))), 0),
               (_equal (_shape (_type_of (_named name))), (_shape (_type_of (_named "result")))))>>;

def StableHLO_SelectOp : Op<Stablehlo_Dialect, "select", [
    Pure, AllTypesMatch<["on_true", "on_false", "result"]>, StableHLO_SpreadsTo<"pred">]> {
  let summary = "One of two elements, by a condition";
  let arguments = (ins HLO_PredTensor:$pred, HLO_Tensor:$on_true, HLO_Tensor:$on_false);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = [{
    $pred `,` $on_true `,` $on_false attr-dict
    `:` custom<SelectTypes>(type($pred), type($on_true), type($on_false), type($result))
  }];
  let hasFolder = 1;
}

def StableHLO_ClampOp : Op<Stablehlo_Dialect, "clamp", [
    Pure, AllTypesMatch<["operand", "result"]>, SameOperandsAndResultElementType, StableHLO_SpreadsTo<"min">,
    StableHLO_SpreadsTo<"max">]> {
  let summary = "At least `min`, and then at most `max`";
  let arguments = (ins HLO_Tensor:$min, HLO_Tensor:$operand, HLO_Tensor:$max);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = [{
    $min `,` $operand `,` $max attr-dict `:` custom<TernaryTypes>(type($min), type($operand), type($max), type($result))
  }];
}

#endif
