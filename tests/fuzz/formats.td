// The first format of each paragraph after the line is mutated.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def F_Dialect : Dialect { let name = "fuzzed"; }
class F_Op<list<Trait> traits = []> : Op<F_Dialect, "op", traits>;
class F_Type : TypeDef<F_Dialect, "Data"> { let mnemonic = "data"; }
class F_Attr : AttrDef<F_Dialect, "Data"> { let mnemonic = "data"; }

def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"Up", 0, "up">, I32EnumAttrCase<"Even", 1, "to even">]>;
def Hints : I32BitEnumAttr<"Hints", "", [
  I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"hot", 0>, I32BitEnumAttrCaseBit<"small", 1>]>;
def HintsAttr : EnumAttr<F_Dialect, Hints, "hints"> { let assemblyFormat = "`<` $value `>`"; }
// -----
def TheOp : F_Op<[SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$a, AnyType:$b, DefaultValuedAttr<HintsAttr, "none">:$c, Mode:$d);
  let results = (outs AnyType:$r);
  let assemblyFormat = [{ $d $a `,` $b (`hints` `` $c^)? attr-dict `:` type($r) }];
}

def TheOp : F_Op<[AttrSizedOperandSegments]> {
  let arguments = (ins Optional<I32>:$a, Variadic<AnyType>:$b, UnitAttr:$c, OptionalAttr<StrAttr>:$d,
                       DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$e, DefaultValuedProp<I64Prop, "7">:$f);
  let results = (outs Optional<AnyType>:$r);
  let assemblyFormat = [{ ($d^)? oilist(`count` $a | `inputs` `(` $b `:` type($b) `)` | `async` $c | `grid` $e)
                          prop-dict attr-dict (`->` type($r)^)? }];
}

def TheOp : F_Op {
  let arguments = (ins Variadic<AnyType>:$a, FlatSymbolRefAttr:$b, TypeAttr:$c, AnyAttr:$d);
  let results = (outs Variadic<AnyType>:$r);
  let assemblyFormat = [{ $b `(` operands `)` `<` $c `,` $d `>` attr-dict-with-keyword `:` functional-type(operands, results) }];
}

def TheOp : F_Op {
  let arguments = (ins VariadicOfVariadic<I32, "b">:$a, DenseI32ArrayAttr:$b, OptionalAttr<I64Attr>:$c, SymbolNameAttr:$d);
  let assemblyFormat = [{ $d `[` $a `]` (`at` $c^):(`nowhere`)? `\n` attr-dict }];
}

def TheOp : F_Op<[NoTerminator]> {
  let arguments = (ins OptionalAttr<F32Attr>:$d, OptionalAttr<Mode>:$e);
  let regions = (region AnyRegion:$a, AnyRegion:$b, VariadicRegion<AnyRegion>:$c);
  let assemblyFormat = [{ (`=` $d^)? ($e^)? $a (`else` $b^)? `[` $c `]` attr-dict-with-keyword }];
}

def TheOp : F_Op<[Terminator]> {
  let arguments = (ins Variadic<AnyType>:$c, BoolAttr:$d);
  let successors = (successor AnySuccessor:$a, VariadicSuccessor<AnySuccessor>:$b);
  let assemblyFormat = [{ $d $a (`(` $c^ `:` qualified(type($c)) `)`)? (`or` $b^)? attr-dict }];
}

def TheType : F_Type {
  let parameters = (ins "unsigned":$a, DefaultValuedParameter<"u32", "0">:$b, "Type":$c, ArrayRefParameter<"int64_t">:$d);
  let assemblyFormat = [{ `<` $a `x` $c (`,` $b^)? `[` $d `]` `>` }];
}
def TheOp : F_Op { let results = (outs TheType:$r); let assemblyFormat = "attr-dict `:` type($r)"; }

def TheAttr : F_Attr {
  let parameters = (ins "i64":$a, OptionalParameter<"String">:$b, OptionalParameter<"Mode">:$c, "Attr":$d);
  let assemblyFormat = [{ `<` $d `,` struct($a, $b, $c) `>` }];
}
def TheOp : F_Op { let arguments = (ins TheAttr:$a); let assemblyFormat = "$a attr-dict"; }

def TheAttr : F_Attr {
  let parameters = (ins "bool":$a, "f64":$b, OptionalParameter<"Type">:$c);
  let assemblyFormat = [{ `<` params `>` }];
}
def TheOp : F_Op { let arguments = (ins TheAttr:$a); let assemblyFormat = "qualified($a) attr-dict"; }
