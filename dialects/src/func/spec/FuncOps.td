#ifndef FUNC_OPS_TD
#define FUNC_OPS_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def Func_Dialect : Dialect {
  let name = "func";
  let summary = "Functions and calls";
  let hasConstantMaterializer = 1;
  let interfaces = [DialectInlinerInterface];
}

defvar Func_ValueAttrs = (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);

def FuncOp : Op<Func_Dialect, "func", [AffineScope, AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove]> {
  let summary = "A function, or without a body the declaration of one";
  let arguments = !con((ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                            OptionalAttr<StrAttr>:$sym_visibility), Func_ValueAttrs, (ins UnitAttr:$no_inline));
  let regions = (region AnyRegion:$body);
  let defaultDialect = "func";
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def ReturnOp : Op<Func_Dialect, "return", [Pure, HasParent<"FuncOp">, ReturnLike, Terminator]> {
  let summary = "Leaves a function, with its results";
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

def CallOp : Op<Func_Dialect, "call", [CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Calls a function by its name";
  let arguments = !con((ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands), Func_ValueAttrs,
                       (ins UnitAttr:$no_inline));
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)";
}

def CallIndirectOp : Op<Func_Dialect, "call_indirect", [
    TypesMatchBy<"the operands are the callee's inputs", "callee", "callee_operands", (_field $_self, "inputs")>,
    TypesMatchBy<"the results are the callee's", "callee", "results", (_field $_self, "results")>]> {
  let summary = "Calls a function that is a value";
  let arguments = !con((ins FunctionType:$callee, Variadic<AnyType>:$callee_operands), Func_ValueAttrs);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = "$callee `(` $callee_operands `)` attr-dict `:` type($callee)";
  let hasCanonicalizer = 1;
}

def Func_ConstantOp : Op<Func_Dialect, "constant", [ConstantLike, Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>,
                                               DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
  let summary = "A function, as a value";
  let arguments = (ins FlatSymbolRefAttr:$value);
  let results = (outs AnyType);
  let assemblyFormat = "attr-dict $value `:` type(results)";
}

// MLIR's name for it.
defvar ConstantOp = Func_ConstantOp;

#endif
