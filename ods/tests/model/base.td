include "mlir/Transforms/DialectConversion.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"

def T_Dialect : Dialect {
  let name = "t";
  let summary = "A dialect for tests.";
}

class T_Op<string mnemonic, list<Trait> traits = []> : Op<T_Dialect, mnemonic, traits>;

class Formatted<dag args, string format, dag rets = (outs), list<Trait> traits = []> : T_Op<NAME, traits> {
  let arguments = args;
  let results = rets;
  let assemblyFormat = format;
}

class T_Type<dag params, string format> : TypeDef<T_Dialect, NAME> {
  let mnemonic = NAME;
  let parameters = params;
  let assemblyFormat = format;
}

def Mode : I32EnumAttr<"Mode", "how to round", [I32EnumAttrCase<"Up", 0, "up">, I32EnumAttrCase<"Down", 1, "down">]>;
def ModeAttr : EnumAttr<T_Dialect, Mode, "mode"> { let assemblyFormat = "`<` $value `>`"; }
