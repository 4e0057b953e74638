// Constants, arithmetic, casts, and the parts of aggregates and vectors.

#ifndef LLVM_VALUE_OPS_TD
#define LLVM_VALUE_OPS_TD

include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
include "mlir/IR/PatternBase.td"

def LLVM_ConstantOp : LLVM_CoreOp<"mlir.constant", "A number, a string, or an aggregate of numbers", [ConstantLike, Pure]> {
  let arguments = (ins AnyAttr:$value);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "`(` $value `)` attr-dict `:` type($res)";
  let hasVerifier = 1;
}

class LLVM_FixedValueOp<string mnemonic, string what, Type type = LLVM_Type>
    : LLVM_CoreOp<mnemonic, what, [ConstantLike, Pure]> {
  let results = (outs type:$res);
  let assemblyFormat = "attr-dict `:` type($res)";
  let hasFolder = 1;
}
def LLVM_UndefOp : LLVM_FixedValueOp<"mlir.undef", "Any value, which may differ at each use">;
def LLVM_PoisonOp : LLVM_FixedValueOp<"mlir.poison", "A value that makes whatever depends on it poison">;
def LLVM_ZeroOp : LLVM_FixedValueOp<"mlir.zero", "The value whose bits are all zero"> { let hasVerifier = 1; }
def LLVM_NoneTokenOp : LLVM_CoreOp<"mlir.none", "The empty token", [Pure]> {
  let results = (outs LLVM_TokenType:$res);
  let assemblyFormat = "attr-dict `:` qualified(type($res))";
}

// Arithmetic.

class LLVM_BinaryOp<string mnemonic, string what, Type type, list<Trait> traits, dag more = (ins), string before = "",
                    string after = "">
    : LLVM_CoreOp<mnemonic, what, traits # [NoMemoryEffect, SameOperandsAndResultType]> {
  let arguments = !con((ins type:$lhs, type:$rhs), more);
  let results = (outs type:$res);
  let assemblyFormat = before # " $lhs `,` $rhs " # after # " attr-dict `:` type($res)";
}

defvar LLVM_Overflow = (ins DefaultValuedAttr<LLVM_OverflowFlags, "none">:$overflowFlags);
defvar LLVM_OverflowFormat = "(`overflow` `<` $overflowFlags^ `>`)?";

class LLVM_WrappingOp<string mnemonic, string what, list<Trait> traits = []>
    : LLVM_BinaryOp<mnemonic, what, LLVM_Ints, traits # [AlwaysSpeculatable], LLVM_Overflow, "", LLVM_OverflowFormat>;
class LLVM_ExactOp<string mnemonic, string what, list<Trait> traits = []>
    : LLVM_BinaryOp<mnemonic, what, LLVM_Ints, traits, (ins UnitAttr:$isExact), "(`exact` $isExact^)?">;
class LLVM_FloatOp<string mnemonic, string what>
    : LLVM_BinaryOp<mnemonic, what, LLVM_Floats, [AlwaysSpeculatable], LLVM_Fastmath>;

def LLVM_AddOp : LLVM_WrappingOp<"add", "Integer sum", [Commutative]>;
def LLVM_SubOp : LLVM_WrappingOp<"sub", "Integer difference">;
def LLVM_MulOp : LLVM_WrappingOp<"mul", "Integer product", [Commutative]>;
def LLVM_ShlOp : LLVM_WrappingOp<"shl", "Left shift"> { let hasFolder = 1; }
def LLVM_LShrOp : LLVM_ExactOp<"lshr", "Right shift that brings in zeros", [AlwaysSpeculatable]>;
def LLVM_AShrOp : LLVM_ExactOp<"ashr", "Right shift that copies the sign", [AlwaysSpeculatable]>;
def LLVM_AndOp : LLVM_BinaryOp<"and", "Bitwise and", LLVM_Ints, [AlwaysSpeculatable]>;
def LLVM_XOrOp : LLVM_BinaryOp<"xor", "Bitwise exclusive or", LLVM_Ints, [AlwaysSpeculatable]>;
def LLVM_OrOp : LLVM_BinaryOp<"or", "Bitwise or", LLVM_Ints, [AlwaysSpeculatable], (ins UnitAttr:$isDisjoint),
                              "(`disjoint` $isDisjoint^)?"> {
  let hasFolder = 1;
}

// A zero divisor is undefined behaviour, so these must stay where they are.
def LLVM_UDivOp : LLVM_ExactOp<"udiv", "Unsigned quotient">;
def LLVM_SDivOp : LLVM_ExactOp<"sdiv", "Signed quotient, rounded toward zero">;
def LLVM_URemOp : LLVM_BinaryOp<"urem", "Unsigned remainder", LLVM_Ints, []>;
def LLVM_SRemOp : LLVM_BinaryOp<"srem", "Remainder, with the sign of the dividend", LLVM_Ints, []>;

def LLVM_FAddOp : LLVM_FloatOp<"fadd", "Float sum">;
def LLVM_FSubOp : LLVM_FloatOp<"fsub", "Float difference">;
def LLVM_FMulOp : LLVM_FloatOp<"fmul", "Float product">;
def LLVM_FDivOp : LLVM_FloatOp<"fdiv", "Float quotient">;
def LLVM_FRemOp : LLVM_FloatOp<"frem", "Float remainder, with the sign of the dividend">;

def LLVM_FNegOp : LLVM_CoreOp<"fneg", "A float with the other sign", [Pure, SameOperandsAndResultType]> {
  let arguments = !con((ins LLVM_Floats:$operand), LLVM_Fastmath);
  let results = (outs LLVM_Floats:$res);
  let assemblyFormat = "$operand attr-dict `:` type($res)";
}

class LLVM_CompareOp<string mnemonic, string what, string directive> : LLVM_CoreOp<mnemonic, what, [
    Pure, SameTypeOperands, TypesMatchBy<"the result has the shape of the operands", "lhs", "res", I1OfSameShape>]> {
  let results = (outs LLVM_Bools:$res);
  let assemblyFormat = "custom<" # directive # ">($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)";
}
def LLVM_Comparable : AnyTypeOf<[LLVM_Ints, LLVM_Pointers]>;
def LLVM_ICmpOp : LLVM_CompareOp<"icmp", "Compares integers or pointers", "IntPredicate"> {
  let arguments = (ins LLVM_ICmpPredicate:$predicate, LLVM_Comparable:$lhs, LLVM_Comparable:$rhs);
  let hasFolder = 1;
}
def LLVM_FCmpOp : LLVM_CompareOp<"fcmp", "Compares floats; the `u` predicates hold for NaN", "FloatPredicate"> {
  let arguments = !con((ins LLVM_FCmpPredicate:$predicate, LLVM_Floats:$lhs, LLVM_Floats:$rhs), LLVM_Fastmath);
}

def LLVM_SelectOp : LLVM_CoreOp<"select", "One of two values, by a condition",
                            [Pure, AllTypesMatch<["trueValue", "falseValue", "res"]>]> {
  let arguments = !con((ins LLVM_Bools:$condition, LLVM_Type:$trueValue, LLVM_Type:$falseValue), LLVM_Fastmath);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "$condition `,` $trueValue `,` $falseValue attr-dict `:` type($condition) `,` type($res)";
}

def LLVM_FreezeOp : LLVM_CoreOp<"freeze", "Fixes a poison or undefined value at some one value",
                            [Pure, SameOperandsAndResultType]> {
  let arguments = (ins LLVM_Type:$val);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "$val attr-dict `:` type($val)";
}

// Casts.

class LLVM_CastOp<string mnemonic, string what, Type from, Type to, list<Trait> traits = [], dag more = (ins),
                  string before = "", string after = "">
    : LLVM_CoreOp<mnemonic, what, traits # [Pure]> {
  let arguments = !con((ins from:$arg), more);
  let results = (outs to:$res);
  let assemblyFormat = before # " $arg " # after # " attr-dict `:` type($arg) `to` type($res)";
}

defvar LLVM_Widens = [LLVM_SameShape<"arg", "res">, PredOpTrait<"the result is wider than the operand",
    Holds<(_less (_bit_width (_element_type (_type_of (_named "arg")))),
                 (_bit_width (_element_type (_type_of (_named "res")))))>>];
defvar LLVM_NonNeg = (ins UnitAttr:$nonNeg);
defvar LLVM_NonNegFormat = "(`nneg` $nonNeg^)?";
defvar LLVM_Dereferenceable = (ins OptionalAttr<LLVM_DereferenceableAttr>:$dereferenceable);
defvar LLVM_DereferenceableFormat = "(`dereferenceable` `` $dereferenceable^)?";

def LLVM_SExtOp : LLVM_CastOp<"sext", "Widens an integer with its sign", LLVM_Ints, LLVM_Ints, LLVM_Widens>;
def LLVM_TruncOp : LLVM_CastOp<"trunc", "The low bits of an integer", LLVM_Ints, LLVM_Ints, [], LLVM_Overflow, "",
                               LLVM_OverflowFormat>;
def LLVM_FPExtOp : LLVM_CastOp<"fpext", "Widens a float", LLVM_Floats, LLVM_Floats>;
def LLVM_FPTruncOp : LLVM_CastOp<"fptrunc", "Rounds a float to a narrower one", LLVM_Floats, LLVM_Floats>;
def LLVM_SIToFPOp : LLVM_CastOp<"sitofp", "The float nearest to a signed integer", LLVM_Ints, LLVM_Floats>;
def LLVM_UIToFPOp : LLVM_CastOp<"uitofp", "The float nearest to an unsigned integer", LLVM_Ints, LLVM_Floats, [],
                                LLVM_NonNeg, LLVM_NonNegFormat>;
def LLVM_FPToSIOp : LLVM_CastOp<"fptosi", "A float's whole part, as a signed integer", LLVM_Floats, LLVM_Ints>;
def LLVM_FPToUIOp : LLVM_CastOp<"fptoui", "A float's whole part, as an unsigned integer", LLVM_Floats, LLVM_Ints>;
def LLVM_PtrToIntOp : LLVM_CastOp<"ptrtoint", "A pointer's address", LLVM_Pointers, LLVM_Ints>;
def LLVM_IntToPtrOp : LLVM_CastOp<"inttoptr", "The pointer to an address", LLVM_Ints, LLVM_Pointers, [],
                                  LLVM_Dereferenceable, "", LLVM_DereferenceableFormat>;
let hasFolder = 1 in {
  def LLVM_ZExtOp : LLVM_CastOp<"zext", "Widens an integer with zeros", LLVM_Ints, LLVM_Ints, LLVM_Widens, LLVM_NonNeg,
                                LLVM_NonNegFormat>;
  def LLVM_AddrSpaceCastOp : LLVM_CastOp<"addrspacecast", "A pointer, in another address space", LLVM_Pointers,
                                         LLVM_Pointers>;
  def LLVM_BitcastOp : LLVM_CastOp<"bitcast", "The same bits, in another type", LLVM_AnyNonAggregate,
                                   LLVM_AnyNonAggregate> {
    let hasVerifier = 1;
  }
}

def LLVM_BitcastTwice : Pat<(LLVM_BitcastOp (LLVM_BitcastOp $x)), (LLVM_BitcastOp $x)>;

// Aggregates and vectors.

def LLVM_ExtractValueOp : LLVM_CoreOp<"extractvalue", "A member of a struct or array", [Pure]> {
  let arguments = (ins LLVM_AnyAggregate:$container, DenseI64ArrayAttr:$position);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = [{
    $container `` $position attr-dict `:` type($container)
    custom<MemberType>(ref(type($container)), ref($position), type($res))
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def LLVM_InsertValueOp : LLVM_CoreOp<"insertvalue", "A struct or array with one member replaced",
                                 [Pure, AllTypesMatch<["container", "res"]>]> {
  let arguments = (ins LLVM_AnyAggregate:$container, LLVM_PrimitiveType:$value, DenseI64ArrayAttr:$position);
  let results = (outs LLVM_AnyAggregate:$res);
  let assemblyFormat = [{
    $value `,` $container `` $position attr-dict `:` type($container)
    custom<MemberType>(ref(type($container)), ref($position), type($value))
  }];
  let hasVerifier = 1;
}

class LLVM_IsElement<string value>
    : TypesMatchBy<"'" # value # "' has the vector's element type", "vector", value, ElementTypeOfSelf>;

def LLVM_ExtractElementOp : LLVM_CoreOp<"extractelement", "An element of a vector", [Pure, LLVM_IsElement<"res">]> {
  let arguments = (ins LLVM_AnyVector:$vector, AnySignlessInteger:$position);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)";
}

def LLVM_InsertElementOp : LLVM_CoreOp<"insertelement", "A vector with one element replaced",
                                   [Pure, LLVM_IsElement<"value">, AllTypesMatch<["vector", "res"]>]> {
  let arguments = (ins LLVM_AnyVector:$vector, LLVM_PrimitiveType:$value, AnySignlessInteger:$position);
  let results = (outs LLVM_AnyVector:$res);
  let assemblyFormat = "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)";
}

def LLVM_ShuffleVectorOp : LLVM_CoreOp<"shufflevector", "Chosen elements of two vectors; -1 chooses poison",
                                   [Pure, AllTypesMatch<["v1", "v2"]>]> {
  let arguments = (ins LLVM_AnyVector:$v1, LLVM_AnyVector:$v2, DenseI32ArrayAttr:$mask);
  let results = (outs LLVM_AnyVector:$res);
  let assemblyFormat =
      "$v1 `,` $v2 $mask attr-dict `:` type($v1) custom<ShuffleType>(ref(type($v1)), ref($mask), type($res))";
  let hasVerifier = 1;
  let hasFolder = 1;
}

#endif
