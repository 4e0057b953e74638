// Symbols, the ops that hold them and the ops that use them.

#ifndef SYMBOLINTERFACES_TD
#define SYMBOLINTERFACES_TD

include "mlir/IR/OpBase.td"

// The op is named by its `sym_name` attribute.
def Symbol : CoreOpInterface<"Symbol">, FlagTrait<"SYMBOL">;
def SymbolTable : CoreOpTrait<"SYMBOL_TABLE">;

def SymbolUserOpInterface : OpInterface<"SymbolUserOpInterface"> {
  let description = "An op that refers to symbols.";
  let methods = [
    InterfaceMethod<"Checks the op against the symbols it names.", "::terrace::Result<()>", "verifySymbolUses">
  ];
}

def SymbolUserAttrInterface : NamedAttrInterface<"SymbolUserAttrInterface">;

#endif
