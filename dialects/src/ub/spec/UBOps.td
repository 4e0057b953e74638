#ifndef UB_OPS_TD
#define UB_OPS_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def UB_Dialect : Dialect {
  let name = "ub";
  let summary = "Poison and undefined behaviour";
  let hasConstantMaterializer = 1;
  let interfaces = [DialectInlinerInterface];
}

def PoisonAttr : AttrDef<UB_Dialect, "Poison"> {
  let summary = "The value of a poison constant";
  let mnemonic = "poison";
}

def PoisonOp : Op<UB_Dialect, "poison", [ConstantLike, Pure]> {
  let summary = "A value that makes whatever depends on it poison";
  let arguments = (ins DefaultValuedAttr<AnyAttr, "#ub.poison">:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict (`<` $value^ `>`)? `:` type($result)";
}

def UnreachableOp : Op<UB_Dialect, "unreachable", [Terminator]> {
  let summary = "Ends a block whose end is never reached";
  let assemblyFormat = "attr-dict";
}

#endif
