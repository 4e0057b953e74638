#ifndef INDEX_OPS_TD
#define INDEX_OPS_TD

include "mlir/Dialect/Index/IR/IndexEnums.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class IndexOp<string mnemonic, string what, list<Trait> traits> : Op<IndexDialect, mnemonic, traits # [NoMemoryEffect]> {
  let summary = what;
}

class IndexBinaryOp<string mnemonic, string what, list<Trait> traits = []> : IndexOp<mnemonic, what, traits> {
  let arguments = (ins Index:$lhs, Index:$rhs);
  let results = (outs Index:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
  let hasEvaluator = 1;
  let hasFolder = 1;
}

defvar Index_Symmetric = [AlwaysSpeculatable, Commutative];
defvar Index_Lattice = [AlwaysSpeculatable, Commutative, Idempotent];
def Index_AddOp : IndexBinaryOp<"add", "Sum", Index_Symmetric>;
def Index_SubOp : IndexBinaryOp<"sub", "Difference", [AlwaysSpeculatable]>;
def Index_MulOp : IndexBinaryOp<"mul", "Product", Index_Symmetric>;
def Index_DivSOp : IndexBinaryOp<"divs", "Signed quotient, rounded toward zero">;
def Index_DivUOp : IndexBinaryOp<"divu", "Unsigned quotient, rounded down">;
def Index_CeilDivSOp : IndexBinaryOp<"ceildivs", "Signed quotient, rounded up">;
def Index_CeilDivUOp : IndexBinaryOp<"ceildivu", "Unsigned quotient, rounded up">;
def Index_FloorDivSOp : IndexBinaryOp<"floordivs", "Signed quotient, rounded down">;
def Index_ShlOp : IndexBinaryOp<"shl", "Left shift", [AlwaysSpeculatable]>;
def Index_ShrSOp : IndexBinaryOp<"shrs", "Right shift that copies the sign", [AlwaysSpeculatable]>;
def Index_ShrUOp : IndexBinaryOp<"shru", "Right shift that brings in zeros", [AlwaysSpeculatable]>;
def Index_OrOp : IndexBinaryOp<"or", "Bitwise or", Index_Lattice>;
def Index_XOrOp : IndexBinaryOp<"xor", "Bitwise exclusive or", Index_Symmetric>;

let hasFolder = 0 in {
  def Index_RemSOp : IndexBinaryOp<"rems", "Remainder, with the sign of the dividend">;
  def Index_RemUOp : IndexBinaryOp<"remu", "Unsigned remainder">;
  def Index_MaxSOp : IndexBinaryOp<"maxs", "The greater, read as signed", Index_Lattice>;
  def Index_MaxUOp : IndexBinaryOp<"maxu", "The greater, read as unsigned", Index_Lattice>;
  def Index_MinSOp : IndexBinaryOp<"mins", "The lesser, read as signed", Index_Lattice>;
  def Index_MinUOp : IndexBinaryOp<"minu", "The lesser, read as unsigned", Index_Lattice>;
  def Index_AndOp : IndexBinaryOp<"and", "Bitwise and", Index_Lattice>;
}

class IndexCastOp<string mnemonic, string what>
    : IndexOp<mnemonic, what, [AlwaysSpeculatable, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins AnyTypeOf<[AnyInteger, Index]>:$input);
  let results = (outs AnyTypeOf<[AnyInteger, Index]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
  let hasEvaluator = 1;
}
def Index_CastSOp : IndexCastOp<"casts", "Converts between an index and a signed integer">;
def Index_CastUOp : IndexCastOp<"castu", "Converts between an index and an unsigned integer">;

def Index_CmpOp : IndexOp<"cmp", "Compares indices", [AlwaysSpeculatable]> {
  let arguments = (ins IndexCmpPredicateAttr:$pred, Index:$lhs, Index:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "`` $pred `(` $lhs `,` $rhs `)` attr-dict";
  let hasEvaluator = 1;
  let hasFolder = 1;
}

def Index_SizeOfOp : IndexOp<"sizeof", "How many bits an index has", [AlwaysSpeculatable]> {
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict";
}

class IndexConstantOp<string mnemonic, string what, Attr attr, Type type>
    : IndexOp<mnemonic, what, [AlwaysSpeculatable, ConstantLike, DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
  let arguments = (ins attr:$value);
  let results = (outs type:$result);
  let assemblyFormat = "attr-dict $value";
}
def Index_ConstantOp : IndexConstantOp<"constant", "A constant index", IndexAttr, Index>;
def Index_BoolConstantOp : IndexConstantOp<"bool.constant", "A constant truth", BoolAttr, I1>;

#endif
