// Amplifiers for signals. All the code here is C++, as MLIR's own generator wants it.

include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Gain_Dialect : Dialect {
  let name = "gain";
  let cppNamespace = "::gain";
  let useDefaultTypePrinterParser = 1;
}

def Gain_Signal : TypeDef<Gain_Dialect, "Signal"> {
  let mnemonic = "signal";
  let parameters = (ins "unsigned":$channels);
  let assemblyFormat = "`<` $channels `>`";
}

def Stereo : Type<CPred<"::gain::channelsOf($_self) == 2">, "a stereo signal">;

class Gain_Op<string mnemonic, list<Trait> traits = []>
    : Op<Gain_Dialect, mnemonic, traits # [Pure, SameOperandsAndResultType]> {
  let results = (outs Gain_Signal:$output);
}

def Gain_SwapOp : Gain_Op<"swap", [Involution]> {
  let arguments = (ins Stereo:$input);
  let assemblyFormat = "$input attr-dict `:` type($output)";
}

def Gain_BoostOp : Gain_Op<"boost"> {
  let arguments = (ins Gain_Signal:$input, I32Attr:$level);
  let assemblyFormat = "$input `by` custom<Decibels>($level) attr-dict `:` type($output)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let extraClassDeclaration = [{ bool isNeutral() { return getLevel() == 0; } }];
}

def SameSign : Constraint<CPred<"($0.getInt() < 0) == ($1.getInt() < 0)">>;
def AreMild : Constraint<CPred<"std::abs($0.getInt() + $1.getInt()) <= 96">>;
def AddLevels : NativeCodeCall<"$_builder.getI32IntegerAttr($0.getInt() + $1.getInt())">;

def BoostTwice : Pat<(Gain_BoostOp (Gain_BoostOp $x, $a), $b), (Gain_BoostOp $x, (AddLevels $a, $b)),
                     [(SameSign $a, $b), (AreMild $a, $b)]>;
