// What each elementwise op computes. The pass first puts such an op in a `linalg.generic`, on scalars, where these rules
// find it. Integers keep their signedness until the pass ends.

#ifndef STABLEHLO_LOWERING_TD
#define STABLEHLO_LOWERING_TD

include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/Dialect/Math/IR/MathOps.td"
include "mlir/Dialect/Tensor/IR/TensorOps.td"
include "mlir/IR/PatternBase.td"
include "mlir/Pass/PassBase.td"
include "stablehlo/dialect/ChloOps.td"
include "stablehlo/dialect/StablehloOps.td"

def StablehloLegalizeToLinalg : Pass<"stablehlo-legalize-to-linalg", "builtin.module"> {
  let summary = "Turn `stablehlo` and `chlo` into `linalg`, `tensor` and `scf`, and make unsigned integers signless";
  let dependentDialects = ["arith", "bufferization", "linalg", "math", "scf", "tensor"];
  let options = [
    Option<"bf16AsBits", "bf16-as-bits", "bool", "false", "Also hold each `bf16` in an `i16`, if the only other dialect is `func`">
  ];
}

class HloLower<dag source, dag result> : Pat<source, result>, Lowering<"stablehlo-legalize-to-linalg">;

class HloElement<Pred test, string what> : TypeConstraint<Holds<(_with (_element_type $_self), test)>, what>;
def HloFloat : HloElement<HLO_Float.predicate, "float">;
def HloSigned : HloElement<HLO_Signed.predicate, "signed integer">;
def HloUnsigned : HloElement<Or<[HLO_Unsigned.predicate, I1.predicate]>, "unsigned integer or boolean">;
def HloBool : HloElement<I1.predicate, "boolean">;

// A constant of its argument's type.
class HloNumber<string value> : NativeCodeCall<"lower::scalar::number(ir, " # value # ", $0)">;
def HloZero : HloNumber<"0">;
def HloOne : HloNumber<"1">;
def HloMinusOne : HloNumber<"-1">;
def HloWidth : HloNumber<"lower::scalar::width(ir, $0)">;
def HloTopBit : HloNumber<"lower::scalar::width(ir, $0) - 1">;

class HloInts<string predicate> : ConstantEnumCase<Arith_CmpIPredicateAttr, predicate>;
class HloFloats<string predicate> : ConstantEnumCase<Arith_CmpFPredicateAttr, predicate>;

// One op for another. Among the rules for an op, the first that fits is taken. A reduction leaves `fastmath` on its op.

class HloUnary<Op from, Op to> : HloLower<(from $x), (to $x)>;
class HloBinary<Op from, Op to, TypeConstraint type = AnyType> : HloLower<(from:$op type:$x, $y), (to $x, $y, (attributesOf $op))>;

def : HloBinary<StableHLO_AddOp, Arith_AddFOp, HloFloat>;
def : HloBinary<StableHLO_AddOp, Arith_OrIOp, HloBool>;
def : HloBinary<StableHLO_AddOp, Arith_AddIOp>;
def : HloBinary<StableHLO_SubtractOp, Arith_SubFOp, HloFloat>;
def : HloBinary<StableHLO_SubtractOp, Arith_SubIOp>;
def : HloBinary<StableHLO_MulOp, Arith_MulFOp, HloFloat>;
def : HloBinary<StableHLO_MulOp, Arith_AndIOp, HloBool>;
def : HloBinary<StableHLO_MulOp, Arith_MulIOp>;
def : HloBinary<StableHLO_DivOp, Arith_DivFOp, HloFloat>;
def : HloBinary<StableHLO_RemOp, Arith_RemFOp, HloFloat>;
def : HloBinary<StableHLO_MaxOp, Arith_MaximumFOp, HloFloat>;
def : HloBinary<StableHLO_MaxOp, Arith_MaxSIOp, HloSigned>;
def : HloBinary<StableHLO_MaxOp, Arith_MaxUIOp>;
def : HloBinary<StableHLO_MinOp, Arith_MinimumFOp, HloFloat>;
def : HloBinary<StableHLO_MinOp, Arith_MinSIOp, HloSigned>;
def : HloBinary<StableHLO_MinOp, Arith_MinUIOp>;
def : HloBinary<StableHLO_PowOp, Math_PowFOp, HloFloat>;
def : HloBinary<StableHLO_PowOp, Math_IPowIOp, HloSigned>;
def : HloBinary<StableHLO_AndOp, Arith_AndIOp>;
def : HloBinary<StableHLO_OrOp, Arith_OrIOp>;
def : HloBinary<StableHLO_XorOp, Arith_XOrIOp>;
def : HloBinary<StableHLO_Atan2Op, Math_Atan2Op>;

foreach pair = [
    [StableHLO_CbrtOp, Math_CbrtOp], [StableHLO_CeilOp, Math_CeilOp], [StableHLO_ClzOp, Math_CountLeadingZerosOp],
    [StableHLO_CosineOp, Math_CosOp], [StableHLO_ExpOp, Math_ExpOp], [StableHLO_Expm1Op, Math_ExpM1Op],
    [StableHLO_FloorOp, Math_FloorOp], [StableHLO_LogOp, Math_LogOp], [StableHLO_Log1pOp, Math_Log1pOp],
    [StableHLO_PopulationCountOp, Math_CtPopOp], [StableHLO_RoundOp, Math_RoundOp],
    [StableHLO_RoundNearestEvenOp, Math_RoundEvenOp], [StableHLO_RsqrtOp, Math_RsqrtOp], [StableHLO_SineOp, Math_SinOp],
    [StableHLO_SqrtOp, Math_SqrtOp], [StableHLO_TanOp, Math_TanOp], [StableHLO_TanhOp, Math_TanhOp],
    [StableHLO_IsFiniteOp, Math_IsFiniteOp], [CHLO_AcosOp, Math_AcosOp], [CHLO_AcoshOp, Math_AcoshOp],
    [CHLO_AsinOp, Math_AsinOp], [CHLO_AsinhOp, Math_AsinhOp], [CHLO_AtanOp, Math_AtanOp], [CHLO_AtanhOp, Math_AtanhOp],
    [CHLO_CoshOp, Math_CoshOp], [CHLO_ErfOp, Math_ErfOp], [CHLO_ErfcOp, Math_ErfcOp], [CHLO_SinhOp, Math_SinhOp]] in
  def : HloUnary<pair[0], pair[1]>;

def : HloLower<(StableHLO_AbsOp HloFloat:$x), (Math_AbsFOp $x)>;
def : HloUnary<StableHLO_AbsOp, Math_AbsIOp>;
def : HloLower<(StableHLO_NegOp HloFloat:$x), (Arith_NegFOp $x)>;
def : HloLower<(StableHLO_NegOp $x), (Arith_SubIOp (HloZero $x), $x)>;
def : HloLower<(StableHLO_NotOp $x), (Arith_XOrIOp $x, (HloMinusOne $x))>;
def : HloLower<(StableHLO_SelectOp $pred, $x, $y), (SelectOp $pred, $x, $y)>;
def : HloLower<(StableHLO_ConcatenateOp $inputs, $dimension), (Tensor_ConcatOp $dimension, $inputs)>;

// Short formulas.

def : HloLower<(CHLO_SquareOp $x), (StableHLO_MulOp $x, $x)>;
def : HloLower<(StableHLO_ClampOp $low, $x, $high), (StableHLO_MinOp (StableHLO_MaxOp $x, $low), $high)>;
def : HloLower<(StableHLO_LogisticOp $x), (Arith_DivFOp (HloOne $x), (Arith_AddFOp (HloOne $x), (Math_ExpOp (Arith_NegFOp $x))))>;
def : HloLower<(StableHLO_SignOp HloFloat:$x),
               (SelectOp (Arith_CmpFOp HloFloats<"one">, $x, (HloZero $x)), (Math_CopySignOp (HloOne $x), $x), $x)>;
def : HloLower<(StableHLO_SignOp $x), (Arith_MaxSIOp (Arith_MinSIOp $x, (HloOne $x)), (HloMinusOne $x))>;

// `math.ipowi` would read a power with its top bit set as negative.
def : HloLower<(StableHLO_PowOp $x, $n),
               (Arith_MulIOp (Math_IPowIOp (Arith_MulIOp $x, $x), (Arith_ShRUIOp $n, (HloOne $n))),
                             (SelectOp (Arith_TruncIOp $n, (returnType I1)), $x, (HloOne $x)))>;

// No shift is poison, and no division traps.

defvar HloIsShortShift = (Arith_CmpIOp HloInts<"ult">, $n, (HloWidth $n));
def : HloLower<(StableHLO_ShiftLeftOp $x, $n), (SelectOp HloIsShortShift, (Arith_ShLIOp $x, $n), (HloZero $x))>;
def : HloLower<(StableHLO_ShiftRightLogicalOp $x, $n), (SelectOp HloIsShortShift, (Arith_ShRUIOp $x, $n), (HloZero $x))>;
def : HloLower<(StableHLO_ShiftRightArithmeticOp $x, $n), (Arith_ShRSIOp $x, (Arith_MinUIOp $n, (HloTopBit $n)))>;

defvar HloByZero = (Arith_CmpIOp HloInts<"eq">, $y, (HloZero $y));
defvar HloByMinusOne = (Arith_CmpIOp HloInts<"eq">, $y, (HloMinusOne $y));
defvar HloUnsignedDivisor = (Arith_MaxUIOp $y, (HloOne $y));
defvar HloSignedDivisor = (SelectOp (Arith_OrIOp HloByZero, HloByMinusOne), (HloOne $y), $y);
def : HloLower<(StableHLO_DivOp HloSigned:$x, $y), (SelectOp HloByZero, (HloMinusOne $x),
                   (SelectOp HloByMinusOne, (StableHLO_NegOp $x), (Arith_DivSIOp $x, HloSignedDivisor)))>;
def : HloLower<(StableHLO_DivOp $x, $y), (SelectOp HloByZero, (HloMinusOne $x), (Arith_DivUIOp $x, HloUnsignedDivisor))>;
def : HloLower<(StableHLO_RemOp HloSigned:$x, $y), (SelectOp HloByZero, $x, (Arith_RemSIOp $x, HloSignedDivisor))>;
def : HloLower<(StableHLO_RemOp $x, $y), (SelectOp HloByZero, $x, (Arith_RemUIOp $x, HloUnsignedDivisor))>;

// Comparisons.

def HloOrderedBits : NativeCodeCall<"lower::scalar::ordered_bits(ir, $0)">;
defvar HloTotalOrder = ConstantEnumCase<StableHLO_ComparisonTypeAttr, "TOTALORDER">;

foreach row = [["EQ", "oeq", "eq", "eq"], ["NE", "une", "ne", "ne"], ["GE", "oge", "sge", "uge"],
               ["GT", "ogt", "sgt", "ugt"], ["LE", "ole", "sle", "ule"], ["LT", "olt", "slt", "ult"]] in {
  defvar relation = ConstantEnumCase<StableHLO_ComparisonDirectionAttr, row[0]>;
  def : HloLower<(StableHLO_CompareOp $x, $y, relation, HloTotalOrder),
                 (Arith_CmpIOp HloInts<row[2]>, (HloOrderedBits $x), (HloOrderedBits $y))>;
  def : HloLower<(StableHLO_CompareOp HloFloat:$x, $y, relation, $_), (Arith_CmpFOp HloFloats<row[1]>, $x, $y)>;
  def : HloLower<(StableHLO_CompareOp HloSigned:$x, $y, relation, $_), (Arith_CmpIOp HloInts<row[2]>, $x, $y)>;
  def : HloLower<(StableHLO_CompareOp HloUnsigned:$x, $y, relation, $_), (Arith_CmpIOp HloInts<row[3]>, $x, $y)>;
}

// Long formulas, in Rust.

class HloFormula<string name> : NativeCodeCall<"lower::special::" # name # "(ir, $0...)">;

def : HloLower<(StableHLO_ConvertOp:$result $x), (NativeCodeCall<"lower::scalar::convert_like(ir, $0, $1)"> $x, $result)>;
def : HloLower<(StableHLO_ReducePrecisionOp $x, $exponent, $mantissa), (HloFormula<"reduce_precision"> $x, $exponent, $mantissa)>;
def : HloLower<(CHLO_NextAfterOp $x, $y), (HloFormula<"next_after"> $x, $y)>;
def : HloLower<(CHLO_ErfInvOp $x), (HloFormula<"erf_inv"> $x)>;
def : HloLower<(CHLO_LgammaOp $x), (HloFormula<"lgamma"> $x)>;
def : HloLower<(CHLO_DigammaOp $x), (HloFormula<"digamma"> $x)>;

#endif
