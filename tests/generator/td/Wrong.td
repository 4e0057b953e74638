// Mistakes that only running can show, each beside its right form.

include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"
include "mlir/Transforms/DialectConversion.td"

defvar NoFlags = ConstantAttr<Arith_IntegerOverflowAttr, "none">;
defvar Nsw = ConstantAttr<Arith_IntegerOverflowAttr, "nsw">;
def Total : NativeCodeCall<"total(&[$0...])">;
def IsPositiveZero : AttrConstraint<CPred<"$_self.as_f64().is_some_and(|it| it.to_bits() == 0)">, "0.0">;
def IsFalse : AttrConstraint<CPred<"$_self.as_bool() == Some(false)">, "false">;
defvar TwoAdditions =
    (Arith_AddIOp (Arith_AddIOp $x, (Arith_ConstantOp APIntAttr:$a), Nsw), (Arith_ConstantOp APIntAttr:$b), Nsw);

let ruleSet = "wrong" in {
  def AddToItself : Pat<(Arith_AddIOp $x, $x, $_), (replaceWithValue $x)>;
  def TimesZero : Pat<(Arith_MulFOp $_, (Arith_ConstantOp:$zero IsPositiveZero), $_), (replaceWithValue $zero)>;
  def PlusZero : Pat<(Arith_AddFOp $x, (Arith_ConstantOp ConstantAttr<F32Attr, "0.0">), $_), (replaceWithValue $x)>;
  def KeepNsw : Pat<TwoAdditions, (Arith_AddIOp $x, (Arith_ConstantOp (Total $a, $b)), Nsw)>;
  def SelectAsAnd : Pat<(SelectOp $c, $x, (Arith_ConstantOp IsFalse)), (Arith_AndIOp $c, $x)>;
  def TimesOne : Pat<(Arith_OrIOp $x, $x), (Arith_MulIOp $x, (Arith_DivUIOp $x, $x))>;
}

let ruleSet = "right" in {
  def DropNsw : Pat<TwoAdditions, (Arith_AddIOp $x, (Arith_ConstantOp (Total $a, $b)), NoFlags)>;
  def AndAsSelect : Pat<(Arith_AndIOp I1:$c, $x), (SelectOp $c, $x, $c)>;
}

def Wrong_Dialect : Dialect { let name = "wrong"; }

// Its printer forgets the attribute.
def ForgetfulOp : Op<Wrong_Dialect, "forgetful"> {
  let arguments = (ins UnitAttr:$flag);
  let hasCustomAssemblyFormat = 1;
}

def ImpossibleOp : Op<Wrong_Dialect, "impossible"> {
  let arguments = (ins Type<CPred<"$_self.int_width() == Some(12345)">, "very wide">:$input);
}

class StepOp<string mnemonic> : Op<Wrong_Dialect, mnemonic> {
  let arguments = (ins AnyType:$input);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
def PingOp : StepOp<"ping">;
def PongOp : StepOp<"pong">;

// Rust hides this loop from the checks at build time.
def Always : Constraint<CPred<"$0.is_used(ir)">>;
def Serve : Pat<(PingOp $x), (PongOp $x), [(Always $x)]>, RuleSet<"loop">;
def Return : Pat<(PongOp $x), (PingOp $x), [(Always $x)]>, RuleSet<"loop">;

def NoPings : ConversionPass<"no-pings"> { let illegalOps = [PingOp]; }
def NarrowPing : Pat<(PingOp I8:$x), (PongOp $x)>, Lowering<"no-pings">;
