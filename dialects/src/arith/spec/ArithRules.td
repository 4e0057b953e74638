// Canonicalization. New ops get no overflow flags: the old ones say nothing about the new operands.

#ifndef ARITH_RULES_TD
#define ARITH_RULES_TD

include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

defvar NoFlags = ConstantAttr<Arith_IntegerOverflowAttr, "none">;
defvar C0 = (Arith_ConstantOp APIntAttr:$c0);
defvar C1 = (Arith_ConstantOp APIntAttr:$c1);

// A constant, or a splat, with the bits of this number.
class Bits<int value> : AttrConstraint<CPred<"rules::has_bits($_self, " # value # ")">, "the integer " # value>;
defvar Zero = (Arith_ConstantOp Bits<0>);
defvar One = (Arith_ConstantOp Bits<1>);
defvar AllOnes = (Arith_ConstantOp Bits<-1>:$ones);

class Number<int value> : NativeCodeCall<"rules::number_like(ir, $0, " # value # ")">;
def OneType : Constraint<CPred<"$0.ty(ir) == $1.ty(ir)">, "have one type">;
def Narrower : Constraint<CPred<"rules::width(ir, $0) < rules::width(ir, $1)">, "the first is narrower">;
def IsTruth : Constraint<CPred<"rules::width(ir, $0) == 1">, "is one bit wide">;
def IsWide : Constraint<CPred<"rules::width(ir, $0) > 1 && $0.ty(ir).element().is_integer()">, "is an integer of several bits">;
def OneShape : Constraint<CPred<"$0.ty(ir).shape() == $1.ty(ir).shape()">, "have one shape">;

// Two constants become one.

def Sum : NativeCodeCall<"rules::combine($0, $1, |a, b| a + b)">;
def Difference : NativeCodeCall<"rules::combine($0, $1, |a, b| a - b)">;
def Product : NativeCodeCall<"rules::combine($0, $1, |a, b| a * b)">;
defvar C0PlusC1 = (Arith_ConstantOp (Sum $c0, $c1));
defvar C0MinusC1 = (Arith_ConstantOp (Difference $c0, $c1));
defvar C1MinusC0 = (Arith_ConstantOp (Difference $c1, $c0));

def AddAddConstant : Pat<(Arith_AddIOp (Arith_AddIOp $x, C0, $_), C1, $_), (Arith_AddIOp $x, C0PlusC1, NoFlags)>;
def AddSubConstant : Pat<(Arith_AddIOp (Arith_SubIOp $x, C0, $_), C1, $_), (Arith_AddIOp $x, C1MinusC0, NoFlags)>;
def AddConstantSub : Pat<(Arith_AddIOp (Arith_SubIOp C0, $x, $_), C1, $_), (Arith_SubIOp C0PlusC1, $x, NoFlags)>;
def SubAddConstant : Pat<(Arith_SubIOp (Arith_AddIOp $x, C0, $_), C1, $_), (Arith_AddIOp $x, C0MinusC1, NoFlags)>;
def SubSubConstant : Pat<(Arith_SubIOp (Arith_SubIOp $x, C0, $_), C1, $_), (Arith_SubIOp $x, C0PlusC1, NoFlags)>;
def SubConstantSub : Pat<(Arith_SubIOp (Arith_SubIOp C0, $x, $_), C1, $_), (Arith_SubIOp C0MinusC1, $x, NoFlags)>;
def ConstantSubAdd : Pat<(Arith_SubIOp C1, (Arith_AddIOp $x, C0, $_), $_), (Arith_SubIOp C1MinusC0, $x, NoFlags)>;
def ConstantSubSub : Pat<(Arith_SubIOp C1, (Arith_SubIOp $x, C0, $_), $_), (Arith_SubIOp C0PlusC1, $x, NoFlags)>;
def ConstantSubConstantSub
    : Pat<(Arith_SubIOp C1, (Arith_SubIOp C0, $x, $_), $_), (Arith_AddIOp $x, C1MinusC0, NoFlags)>;
def MulMulConstant : Pat<(Arith_MulIOp (Arith_MulIOp $x, C0, $_), C1, $_),
                         (Arith_MulIOp $x, (Arith_ConstantOp (Product $c0, $c1)), NoFlags)>;

// Integer identities.

def AddNegated : Pat<(Arith_AddIOp (either $x, (Arith_MulIOp $y, AllOnes, $_)), $_), (Arith_SubIOp $x, $y, NoFlags)>;
def SubFromOwnMinuend : Pat<(Arith_SubIOp $x, (Arith_SubIOp $x, $y, $_), $_), (replaceWithValue $y)>;
def IsSized : Constraint<CPred<"!$0.ty(ir).is_shaped() || $0.ty(ir).static_shape().is_some()">, "has a static shape">;
def SubOwnMinuend : Pat<(Arith_SubIOp (Arith_SubIOp $x, $y, $_), $x, $_),
                        (Arith_SubIOp (Arith_ConstantOp (Number<0> $x)), $y, NoFlags), [(IsSized $x)]>;
def AndComplement : Pat<(Arith_AndIOp (either $x, (Arith_XOrIOp $x, AllOnes))), (Arith_ConstantOp (Number<0> $x))>;
def OrComplement : Pat<(Arith_OrIOp (either $x, (Arith_XOrIOp $x, AllOnes))), (Arith_ConstantOp $ones)>;
def AndAgain : Pat<(Arith_AndIOp (either $x, (Arith_AndIOp:$both (either $x, $y)))), (replaceWithValue $both)>;

class HasFlag<string flag> : AttrConstraint<CPred<"rules::has_flag($_self, IntegerOverflowFlags::" # flag # ")">, "with " # flag>;
def DivUIOfProduct : Pat<(Arith_DivUIOp (Arith_MulIOp (either $x, $y), HasFlag<"NUW">), $y, $_), (replaceWithValue $x)>;
def DivSIOfProduct : Pat<(Arith_DivSIOp (Arith_MulIOp (either $x, $y), HasFlag<"NSW">), $y, $_), (replaceWithValue $x)>;

def Unused : Constraint<HasNoUseOf.predicate, "is unused">;
def AddWithUnusedCarry : Pattern<(Arith_AddUIExtendedOp:$op $x, $y),
                                 [(Arith_AddIOp $x, $y, NoFlags), (Arith_CmpIOp ConstantAttr<Arith_CmpIPredicateAttr, "Ne">, $x, $x)],
                                 [(Unused $op__1)]>;
foreach product = [Arith_MulSIExtendedOp, Arith_MulUIExtendedOp] in
  def product # "WithUnusedHigh"
      : Pattern<(product:$op $x, $y), [(Arith_MulIOp $x, $y, NoFlags), (replaceWithValue $x)], [(Unused $op__1)]>;

// Comparisons and selections.

defvar Eq = ConstantAttr<Arith_CmpIPredicateAttr, "Eq">;
defvar Ne = ConstantAttr<Arith_CmpIPredicateAttr, "Ne">;
def Inverted : NativeCodeCall<"rules::inverted($0)">;
def IsEquality : Constraint<CPred<"matches!($0.as_i64(), Some(0 | 1))">, "is `eq` or `ne`">;

def NotOfCompare : Pat<(Arith_XOrIOp (Arith_CmpIOp $predicate, $x, $y), AllOnes), (Arith_CmpIOp (Inverted $predicate), $x, $y)>;
def TruthEqualsTrue : Pat<(Arith_CmpIOp Eq, $x, AllOnes), (replaceWithValue $x), [(IsTruth $x)]>;
def TruthIsNotFalse : Pat<(Arith_CmpIOp Ne, $x, Zero), (replaceWithValue $x), [(IsTruth $x)]>;

def SelectOfNot : Pat<(SelectOp (Arith_XOrIOp $condition, AllOnes), $x, $y), (SelectOp $condition, $y, $x)>;
def SelectAgainIfTrue : Pat<(SelectOp $condition, (SelectOp $condition, $x, $_), $y), (SelectOp $condition, $x, $y)>;
def SelectAgainIfFalse : Pat<(SelectOp $condition, $x, (SelectOp $condition, $_, $y)), (SelectOp $condition, $x, $y)>;
def SelectAsNot : Pat<(SelectOp:$chosen $condition, Zero, AllOnes), (Arith_XOrIOp $condition, (Arith_ConstantOp $ones)),
                      [(OneType $condition, $chosen)]>;
def SelectAsExtUI : Pat<(SelectOp:$chosen $condition, One, Zero), (Arith_ExtUIOp $condition),
                        [(IsWide $chosen), (OneShape $condition, $chosen)]>;

// Casts.

foreach extend = [Arith_ExtSIOp, Arith_ExtUIOp] in {
  def extend # "OfExtUI" : Pat<(extend (Arith_ExtUIOp $x)), (Arith_ExtUIOp $x)>;
  def extend # "ThenTruncLess" : Pat<(Arith_TruncIOp:$cut (extend $x), $_), (extend $x), [(Narrower $x, $cut)]>;
  def extend # "ThenTruncMore" : Pat<(Arith_TruncIOp:$cut (extend $x), $_), (Arith_TruncIOp $x, NoFlags), [(Narrower $cut, $x)]>;
  def extend # "OfTruthIsNotZero" : Pat<(Arith_CmpIOp Ne, (extend $x), Zero), (replaceWithValue $x), [(IsTruth $x)]>;
  def extend # "OnBothSides" : Pat<(Arith_CmpIOp $predicate, (extend $x), (extend $y)), (Arith_CmpIOp $predicate, $x, $y),
                                   [(IsEquality $predicate), (OneType $x, $y)]>;
  foreach bitwise = [Arith_AndIOp, Arith_OrIOp, Arith_XOrIOp] in
    def bitwise # "Of" # extend : Pat<(bitwise (extend $x), (extend $y)), (extend (bitwise $x, $y)), [(OneType $x, $y)]>;
}

def ExtSIOfExtSI : Pat<(Arith_ExtSIOp (Arith_ExtSIOp $x)), (Arith_ExtSIOp $x)>;
def TruncOfTrunc : Pat<(Arith_TruncIOp (Arith_TruncIOp $x, $_), $_), (Arith_TruncIOp $x, NoFlags)>;
def BitcastOfBitcast : Pat<(Arith_BitcastOp (Arith_BitcastOp $x)), (Arith_BitcastOp $x)>;
def IndexCastOfExtSI : Pat<(Arith_IndexCastOp (Arith_ExtSIOp $x)), (Arith_IndexCastOp $x)>;
def IndexCastUIOfExtUI : Pat<(Arith_IndexCastUIOp (Arith_ExtUIOp $x)), (Arith_IndexCastUIOp $x)>;
def SIToFPOfExtSI : Pat<(Arith_SIToFPOp (Arith_ExtSIOp $x)), (Arith_SIToFPOp $x)>;
def UIToFPOfExtUI : Pat<(Arith_UIToFPOp (Arith_ExtUIOp $x)), (Arith_UIToFPOp $x)>;

// Floats.

def TruncFOfExtF : Pat<(Arith_TruncFOp:$cut (Arith_ExtFOp $x, $_), $mode, $flags), (Arith_TruncFOp $x, $mode, $flags),
                       [(Narrower $cut, $x)]>;
foreach scale = [Arith_MulFOp, Arith_DivFOp] in
  def scale # "OfNegations" : Pat<(scale (Arith_NegFOp $x, $_), (Arith_NegFOp $y, $_), $flags), (scale $x, $y, $flags)>;

#endif
