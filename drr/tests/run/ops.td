include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"

def Lab_Dialect : Dialect { let name = "lab"; }
class Lab_Op<string mnemonic, dag args, dag gives, list<Trait> traits = []> : Op<Lab_Dialect, mnemonic, traits> {
  let arguments = args;
  let results = gives;
}

def Up : I32EnumAttrCase<"up", 0>;
def Down : I32EnumAttrCase<"down", 1>;
def Direction : I32EnumAttr<"Direction", "direction", [Up, Down]>;

def Add : Lab_Op<"add", (ins I32:$lhs, I32:$rhs), (outs I32:$sum)>;
def Mul : Lab_Op<"mul", (ins I32:$lhs, I32:$rhs), (outs I32:$product)>;
def Neg : Lab_Op<"neg", (ins I32:$input), (outs I32:$output)>;
def Number : Lab_Op<"number", (ins I32Attr:$value), (outs I32:$output)>;
def Real : Lab_Op<"real", (ins I32:$input), (outs AnyFloat:$output)>;
def Copy : Lab_Op<"copy", (ins AnyType:$input), (outs AnyType:$output), [SameOperandsAndResultType]>;
def Cast : Lab_Op<"cast", (ins AnyType:$input), (outs AnyType:$output)>;
def Ints : Lab_Op<"ints", (ins TensorOf<[AnyInteger]>:$input), (outs TensorOf<[I8]>:$output)>;
def Floats : Lab_Op<"floats", (ins TensorOf<[AnyFloat]>:$input), (outs TensorOf<[F32]>:$output)>;
def Split : Lab_Op<"split", (ins I32:$input), (outs I32:$high, I32:$low)>;
def Sum : Lab_Op<"sum", (ins Variadic<I32>:$terms), (outs I32:$sum)>;
def Round : Lab_Op<"round", (ins I32:$input, Direction:$direction, OptionalAttr<I32Attr>:$digits), (outs I32:$output)>;
def Drop : Lab_Op<"drop", (ins I32:$input), (outs)>;
def Scope : Lab_Op<"scope", (ins), (outs)> { let regions = (region AnyRegion:$body); }
def Guard : Lab_Op<"guard", (ins), (outs)> { let regions = (region AnyRegion:$body); }
def Fork : Lab_Op<"fork", (ins I32:$condition), (outs), [Terminator]> {
  let successors = (successor AnySuccessor:$zero, AnySuccessor:$other);
}
def Jump : Lab_Op<"jump", (ins), (outs), [Terminator]> { let successors = (successor AnySuccessor:$target); }

def IsSmall : Constraint<CPred<"is_small($0)">, "is small">;
def Twice : NativeCodeCall<"twice($0)">;
