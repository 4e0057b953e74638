// The builtin dialect's ops.

#ifndef BUILTIN_OPS_TD
#define BUILTIN_OPS_TD

include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def ModuleOp : Op<Builtin_Dialect, "module", [AffineScope, IsolatedFromAbove, NoRegionArguments, SymbolTable, Symbol,
                                              GraphRegionNoTerminator]> {
  let summary = "Holds functions, globals and other modules";
  let arguments = (ins OptionalAttr<SymbolNameAttr>:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = "($sym_name^)? attr-dict-with-keyword $bodyRegion";
  let defaultDialect = "builtin";
  let hasVerifier = 1;
}

def UnrealizedConversionCastOp : Op<Builtin_Dialect, "unrealized_conversion_cast", [Pure]> {
  let summary = "Stands for a change of types that a later conversion is to remove";
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict";
  let hasFolder = 1;
  let hasVerifier = 1;
}

#endif
