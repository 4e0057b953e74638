#ifndef ARITH_OPS_TD
#define ARITH_OPS_TD

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/VectorInterfaces.td"

def Arith_ConstantOp : Op<Arith_Dialect, "constant", [ConstantLike, Pure, AllTypesMatch<["value", "result"]>,
                                                      DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
  let summary = "An integer, a float, or a vector or tensor of them";
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
  let hasVerifier = 1;
}

class Arith_Op<string mnemonic, string what, list<Trait> traits>
    : Op<Arith_Dialect, mnemonic, traits # [NoMemoryEffect, ElementwiseMappable]> {
  let summary = what;
  let hasEvaluator = 1;
  let hasFolder = 1;
}

class Arith_BinaryOp<string mnemonic, string what, TypeConstraint type, dag more, string moreFormat, list<Trait> traits>
    : Arith_Op<mnemonic, what, traits # [SameOperandsAndResultType]> {
  let arguments = !con((ins type:$lhs, type:$rhs), more);
  let results = (outs type:$result);
  let assemblyFormat = "$lhs `,` $rhs " # moreFormat # " attr-dict `:` type($result)";
}

// Integers.

class Arith_IntOp<string mnemonic, string what, list<Trait> traits = []>
    : Arith_BinaryOp<mnemonic, what, SignlessIntegerOrIndexLike, (ins), "", traits>;
class Arith_WrappingOp<string mnemonic, string what, list<Trait> traits = []>
    : Arith_BinaryOp<mnemonic, what, SignlessIntegerOrIndexLike, (ins Arith_DefaultOverflow:$overflowFlags),
                     Arith_OverflowFormat, traits # [AlwaysSpeculatable]>;
class Arith_ExactOp<string mnemonic, string what, list<Trait> traits = []>
    : Arith_BinaryOp<mnemonic, what, SignlessIntegerOrIndexLike, (ins UnitAttr:$isExact), "(`exact` $isExact^)?", traits>;

def Arith_AddIOp : Arith_WrappingOp<"addi", "Integer sum", [Commutative]>;
def Arith_SubIOp : Arith_WrappingOp<"subi", "Integer difference">;
def Arith_MulIOp : Arith_WrappingOp<"muli", "Integer product", [Commutative, DeclareOpInterfaceMethods<OpAsmOpInterface>]>;
def Arith_ShLIOp : Arith_WrappingOp<"shli", "Left shift; poison from the width on">;
def Arith_ShRSIOp : Arith_ExactOp<"shrsi", "Right shift that copies the sign", [AlwaysSpeculatable]>;
def Arith_ShRUIOp : Arith_ExactOp<"shrui", "Right shift that brings in zeros", [AlwaysSpeculatable]>;

// A zero divisor is undefined behaviour, so these must stay where they are.
def Arith_DivSIOp : Arith_ExactOp<"divsi", "Signed quotient, rounded toward zero">;
def Arith_DivUIOp : Arith_ExactOp<"divui", "Unsigned quotient, rounded down">;
def Arith_CeilDivSIOp : Arith_IntOp<"ceildivsi", "Signed quotient, rounded up">;
def Arith_CeilDivUIOp : Arith_IntOp<"ceildivui", "Unsigned quotient, rounded up">;
def Arith_FloorDivSIOp : Arith_IntOp<"floordivsi", "Signed quotient, rounded down">;
def Arith_RemSIOp : Arith_IntOp<"remsi", "Remainder, with the sign of the dividend">;
def Arith_RemUIOp : Arith_IntOp<"remui", "Unsigned remainder">;

defvar Arith_Lattice = [AlwaysSpeculatable, Commutative, Idempotent];
def Arith_AndIOp : Arith_IntOp<"andi", "Bitwise and", Arith_Lattice>;
def Arith_OrIOp : Arith_IntOp<"ori", "Bitwise or", Arith_Lattice>;
def Arith_XOrIOp : Arith_IntOp<"xori", "Bitwise exclusive or", [AlwaysSpeculatable, Commutative]>;
def Arith_MaxSIOp : Arith_IntOp<"maxsi", "The greater, read as signed", Arith_Lattice>;
def Arith_MaxUIOp : Arith_IntOp<"maxui", "The greater, read as unsigned", Arith_Lattice>;
def Arith_MinSIOp : Arith_IntOp<"minsi", "The lesser, read as signed", Arith_Lattice>;
def Arith_MinUIOp : Arith_IntOp<"minui", "The lesser, read as unsigned", Arith_Lattice>;

class Arith_ExtendedOp<string mnemonic, string what, list<Trait> traits>
    : Arith_Op<mnemonic, what, traits # [AlwaysSpeculatable, Commutative, DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
}

def Arith_AddUIExtendedOp : Arith_ExtendedOp<"addui_extended", "Integer sum, and its carry", [
    AllTypesMatch<["lhs", "rhs", "sum"]>,
    TypesMatchBy<"the carry has the shape of the sum", "sum", "overflow", I1OfSameShape>]> {
  let results = (outs SignlessIntegerOrIndexLike:$sum, BoolLike:$overflow);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)";
}

class Arith_WideProductOp<string mnemonic, string what>
    : Arith_ExtendedOp<mnemonic, what, [AllTypesMatch<["lhs", "rhs", "low", "high"]>]> {
  let results = (outs SignlessIntegerOrIndexLike:$low, SignlessIntegerOrIndexLike:$high);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
}
def Arith_MulSIExtendedOp : Arith_WideProductOp<"mulsi_extended", "Both halves of a signed product">;
def Arith_MulUIExtendedOp : Arith_WideProductOp<"mului_extended", "Both halves of an unsigned product">;

// Floats.

class Arith_FloatOp<string mnemonic, string what, list<Trait> traits = []>
    : Arith_BinaryOp<mnemonic, what, FloatLike, (ins Arith_DefaultFastMath:$fastmath), Arith_FastMathFormat,
                     traits # [AlwaysSpeculatable]>;

def Arith_AddFOp : Arith_FloatOp<"addf", "Float sum", [Commutative]>;
def Arith_SubFOp : Arith_FloatOp<"subf", "Float difference">;
def Arith_MulFOp : Arith_FloatOp<"mulf", "Float product", [Commutative]>;
def Arith_DivFOp : Arith_FloatOp<"divf", "Float quotient">;
def Arith_RemFOp : Arith_FloatOp<"remf", "Float remainder, with the sign of the dividend">;
def Arith_MaximumFOp : Arith_FloatOp<"maximumf", "The greater float; NaN if either is", [Commutative, Idempotent]>;
def Arith_MinimumFOp : Arith_FloatOp<"minimumf", "The lesser float; NaN if either is", [Commutative, Idempotent]>;
def Arith_MaxNumFOp : Arith_FloatOp<"maxnumf", "The greater float; NaN only if both are", [Commutative, Idempotent]>;
def Arith_MinNumFOp : Arith_FloatOp<"minnumf", "The lesser float; NaN only if both are", [Commutative, Idempotent]>;

def Arith_NegFOp : Arith_Op<"negf", "A float with the other sign", [AlwaysSpeculatable, SameOperandsAndResultType]> {
  let arguments = (ins FloatLike:$operand, Arith_DefaultFastMath:$fastmath);
  let results = (outs FloatLike:$result);
  let assemblyFormat = !strconcat("$operand ", Arith_FastMathFormat, " attr-dict `:` type($result)");
}

// Comparisons.

class Arith_CompareOp<string mnemonic, string what, string moreFormat> : Arith_Op<mnemonic, what, [
    AlwaysSpeculatable, SameTypeOperands,
    TypesMatchBy<"the result has the shape of the operands", "lhs", "result", I1OfSameShape>]> {
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$predicate `,` $lhs `,` $rhs " # moreFormat # " attr-dict `:` type($lhs)";
}

def Arith_CmpIOp : Arith_CompareOp<"cmpi", "Compares integers", ""> {
  let arguments = (ins Arith_CmpIPredicateAttr:$predicate, SignlessIntegerOrIndexLike:$lhs,
                       SignlessIntegerOrIndexLike:$rhs);
  let hasCanonicalizer = 1;
}

def Arith_CmpFOp : Arith_CompareOp<"cmpf", "Compares floats; the `u` predicates hold for NaN", Arith_FastMathFormat> {
  let arguments = (ins Arith_CmpFPredicateAttr:$predicate, FloatLike:$lhs, FloatLike:$rhs,
                       Arith_DefaultFastMath:$fastmath);
}

def SelectOp : Arith_Op<"select", "One of two values, by a condition", [
    AlwaysSpeculatable, AllTypesMatch<["true_value", "false_value", "result"]>]> {
  let arguments = (ins BoolLike:$condition, AnyType:$true_value, AnyType:$false_value);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $condition `,` $true_value `,` $false_value attr-dict `:` custom<SelectTypes>(type($condition), type($result))
  }];
  let hasVerifier = 1;
}

// Casts.

def SignlessFixedWidthIntegerLike : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-fixed-width-integer-like">;
def IndexCastTypeConstraint : TypeConstraint<Or<[SignlessIntegerOrIndexLike.predicate,
    MemRefOf<[AnySignlessInteger, Index]>.predicate]>, "signless-integer-like, or a memref of signless integers">;
def BitcastTypeConstraint : TypeConstraint<Or<[SignlessIntegerOrFloatLike.predicate,
    MemRefOf<[AnySignlessInteger, AnyFloat]>.predicate]>, "signless-integer-or-float-like, or a memref of those">;

defvar Arith_InWidth = (_bit_width (_element_type (_type_of (_named "in"))));
defvar Arith_OutWidth = (_bit_width (_element_type (_type_of (_named "out"))));
def Arith_Widens : PredOpTrait<"the result is wider than the operand", Holds<(_less Arith_InWidth, Arith_OutWidth)>>;
def Arith_Narrows : PredOpTrait<"the result is narrower than the operand", Holds<(_less Arith_OutWidth, Arith_InWidth)>>;
def Arith_KeepsWidth : PredOpTrait<"the result is as wide as the operand", Holds<(_equal Arith_InWidth, Arith_OutWidth)>>;
def Arith_OneSideIsIndex : PredOpTrait<"exactly one of the operand and the result holds an index",
    Holds<(_not (_equal (_is_present Arith_InWidth), (_is_present Arith_OutWidth)))>>;
def Arith_KeepsContainer : PredOpTrait<"the operand and the result differ only in their element types",
    Holds<(_equal (_with_element_type (_type_of (_named "in")), (_element_type (_type_of (_named "out")))),
                  (_type_of (_named "out")))>>;

class Arith_CastOp<string mnemonic, string what, TypeConstraint from, TypeConstraint to, list<Trait> traits = [],
                   dag more = (ins), string moreFormat = "">
    : Arith_Op<mnemonic, what, traits # [AlwaysSpeculatable, Arith_KeepsContainer]> {
  let arguments = !con((ins from:$in), more);
  let results = (outs to:$out);
  let assemblyFormat = "$in " # moreFormat # " attr-dict `:` type($in) `to` type($out)";
}

defvar Arith_Ints = SignlessFixedWidthIntegerLike;
defvar Arith_MaybeFastMath = (ins OptionalAttr<Arith_FastMathAttr>:$fastmath);
defvar Arith_MaybeRounding = !con((ins OptionalAttr<Arith_RoundingModeAttr>:$roundingmode), Arith_MaybeFastMath);
defvar Arith_RoundingFormat = !strconcat("($roundingmode^)? ", Arith_FastMathFormat);

def Arith_ExtSIOp : Arith_CastOp<"extsi", "Widens an integer with its sign", Arith_Ints, Arith_Ints, [Arith_Widens]>;
def Arith_ExtUIOp : Arith_CastOp<"extui", "Widens an integer with zeros", Arith_Ints, Arith_Ints, [Arith_Widens]>;
def Arith_ExtFOp : Arith_CastOp<"extf", "Widens a float", FloatLike, FloatLike, [Arith_Widens], Arith_MaybeFastMath,
                                Arith_FastMathFormat>;
def Arith_SIToFPOp : Arith_CastOp<"sitofp", "The float nearest to a signed integer", Arith_Ints, FloatLike>;
def Arith_UIToFPOp : Arith_CastOp<"uitofp", "The float nearest to an unsigned integer", Arith_Ints, FloatLike>;
def Arith_FPToSIOp : Arith_CastOp<"fptosi", "A float's whole part, as a signed integer", FloatLike, Arith_Ints>;
def Arith_FPToUIOp : Arith_CastOp<"fptoui", "A float's whole part, as an unsigned integer", FloatLike, Arith_Ints>;
def Arith_TruncIOp : Arith_CastOp<"trunci", "The low bits of an integer", Arith_Ints, Arith_Ints, [Arith_Narrows],
                                  (ins Arith_DefaultOverflow:$overflowFlags), Arith_OverflowFormat>;
def Arith_TruncFOp : Arith_CastOp<"truncf", "Rounds a float to a narrower one", FloatLike, FloatLike, [Arith_Narrows],
                                  Arith_MaybeRounding, Arith_RoundingFormat>;
def Arith_IndexCastOp : Arith_CastOp<"index_cast", "Converts between an index and a signed integer",
                                     IndexCastTypeConstraint, IndexCastTypeConstraint, [Arith_OneSideIsIndex]>;
def Arith_IndexCastUIOp : Arith_CastOp<"index_castui", "Converts between an index and an unsigned integer",
                                       IndexCastTypeConstraint, IndexCastTypeConstraint, [Arith_OneSideIsIndex]>;
def Arith_BitcastOp : Arith_CastOp<"bitcast", "The same bits, in another type", BitcastTypeConstraint,
                                   BitcastTypeConstraint, [Arith_KeepsWidth]>;

class Arith_ScalingOp<string mnemonic, string what, Trait width, dag more, string moreFormat>
    : Op<Arith_Dialect, mnemonic, [Pure, ElementwiseMappable, Arith_KeepsContainer, width]> {
  let summary = what;
  let arguments = !con((ins FloatLike:$in, FloatLike:$scale), more);
  let results = (outs FloatLike:$out);
  let assemblyFormat = "$in `,` $scale " # moreFormat # " attr-dict `:` type($in) `,` type($scale) `to` type($out)";
}
def Arith_ScalingExtFOp : Arith_ScalingOp<"scaling_extf", "Widens a float and multiplies it by a scale", Arith_Widens,
                                          Arith_MaybeFastMath, Arith_FastMathFormat>;
def Arith_ScalingTruncFOp : Arith_ScalingOp<"scaling_truncf", "Divides a float by a scale and narrows it",
                                            Arith_Narrows, Arith_MaybeRounding, Arith_RoundingFormat>;

#endif
