#ifndef FIX_OPS_TD
#define FIX_OPS_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Fix_Dialect : Dialect {
  let name = "fix";
  let summary = "Fixed-point arithmetic, which wraps around";
  let hasConstantMaterializer = 1;
}

def Fix_Number : TypeDef<Fix_Dialect, "Number"> {
  let mnemonic = "number";
  let summary = "a fixed-point number";
  let description = "A signed integer of `width` bits, which counts steps of 2 to the power of `-fraction`.";
  let parameters = (ins "u32":$width, "u32":$fraction);
  let assemblyFormat = "`<` $width `,` $fraction `>`";
  let genVerifyDecl = 1;
}

def Fix_Rounding : I32EnumAttr<"Rounding", "a way to round", [
  I32EnumAttrCase<"Down", 0, "down">,
  I32EnumAttrCase<"Nearest", 1, "nearest">
]>;

def Fix_ConstantOp : Op<Fix_Dialect, "constant", [Pure, ConstantLike]> {
  let summary = "A number, given as its count of steps";
  let arguments = (ins I64Attr:$steps);
  let results = (outs Fix_Number:$result);
  let assemblyFormat = "$steps attr-dict `:` type($result)";
  let hasVerifier = 1;
}

class Fix_Op<string mnemonic, list<Trait> traits = []>
    : Op<Fix_Dialect, mnemonic, traits # [Pure, SameOperandsAndResultType]> {
  let arguments = (ins Fix_Number:$lhs, Fix_Number:$rhs);
  let results = (outs Fix_Number:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
  let hasEvaluator = 1;
}

def Fix_AddOp : Fix_Op<"add", [Commutative]> {
  let summary = "A sum";
  let hasFolder = 1;
}

def Fix_SubOp : Fix_Op<"sub"> {
  let summary = "A difference";
}

def Fix_NegOp : Fix_Op<"neg"> {
  let summary = "A number with the other sign";
  let arguments = (ins Fix_Number:$input);
}

def Fix_MulOp : Fix_Op<"mul", [Commutative]> {
  let summary = "A product, rounded to a step";
  let arguments = (ins Fix_Number:$lhs, Fix_Number:$rhs, Fix_Rounding:$rounding);
  let assemblyFormat = "$rounding $lhs `,` $rhs attr-dict `:` type($result)";
  let hasFolder = 1;
}

#endif
