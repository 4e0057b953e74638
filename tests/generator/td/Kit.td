// One use of each thing that a spec can say.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"

def Versioned : DialectInterface<"Versioned"> {
  let methods = [InterfaceMethod<"The version, from a base.", "u32", "version", (ins "u32":$base)>];
}

def Kit_Dialect : Dialect {
  let name = "kit";
  let interfaces = [Versioned];
}

class Kit_Op<string mnemonic, list<Trait> traits = []> : Op<Kit_Dialect, mnemonic, traits>;

def Named : OpInterface<"Named"> {
  let methods = [InterfaceMethod<"", "String", "getLabel", (ins), "", [{ $_op.name(ir).to_uppercase() }]>];
}

def Costly : OpInterface<"Costly", [Named]> {
  let methods = [
    InterfaceMethod<"", "unsigned", "getCost">,
    StaticInterfaceMethod<"", "u32", "getUnit", (ins), "", "1">,
    InterfaceMethod<"", "void", "discard", (ins), "ir.erase($_op);">,
  ];
  let verify = [{ if $_op.get_cost(ir) > 100 { Err($_op.error(ir, "costs too much")) } else { Ok(()) } }];
}

def Sized : TypeInterface<"HasBytes"> {
  let methods = [InterfaceMethod<"", "u32", "bytes">];
}

def Rounding : I32EnumAttr<"Rounding", "", [
  I32EnumAttrCase<"Up", 0, "up">, I32EnumAttrCase<"Down", 1, "down">, I32EnumAttrCase<"ToEven", 5, "to even">]>;

def Hints : I32BitEnumAttr<"Hints", "", [
  I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"hot", 0>, I32BitEnumAttrCaseBit<"small", 1>]> {
  let separator = ", ";
}
def HintsAttr : EnumAttr<Kit_Dialect, Hints, "hints"> { let assemblyFormat = "`<` $value `>`"; }

def Fixed : TypeDef<Kit_Dialect, "Fixed", [
    DeclareTypeInterfaceMethods<Sized>,
    PredTypeTrait<"the fraction fits the width", CPred<"$fraction <= $width">>]> {
  let mnemonic = "fixed";
  let parameters = (ins "unsigned":$width, DefaultValuedParameter<"u32", "0">:$fraction);
  let assemblyFormat = "`<` $width (`,` $fraction^)? `>`";
  let builders = [TypeBuilder<(ins "u32":$bytes), "Self::get(bytes * 8, 0)">];
}

def Token : TypeDef<Kit_Dialect, "Token"> { let mnemonic = "token"; }

def Span : AttrDef<Kit_Dialect, "Span"> {
  let mnemonic = "span";
  let parameters = (ins "i64":$from, OptionalParameter<"String">:$label, OptionalParameter<"Rounding">:$mode);
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
}

def Narrow : Type<CPred<"$_self.int_width().is_some_and(|bits| bits <= 16)">, "narrow integer">;

def ConstantOp : Kit_Op<"constant", [Pure, ConstantLike, AllTypesMatch<["value", "result"]>, Costly]> {
  let arguments = (ins APIntAttr:$value);
  let results = (outs AnyInteger:$result);
  let assemblyFormat = "attr-dict $value";
  let hasFolder = 1;
  let builders = [OpBuilder<(ins "i64":$number), [{ Self::create(ir, Attr::int(number, Type::I32)) }]>];
  let extraClassDeclaration = [{
    pub fn number(self, ir: &Ir) -> i64 {
      self.value(ir).as_i64().unwrap_or(0)
    }
  }];
}

def AddOp : Kit_Op<"add", [Pure, SameOperandsAndResultType, Named]> {
  let arguments = (ins SignlessIntegerLike:$lhs, SignlessIntegerLike:$rhs,
                       DefaultValuedAttr<HintsAttr, "none">:$hints);
  let results = (outs SignlessIntegerLike:$result);
  let assemblyFormat = "$lhs `,` $rhs (`hints` `` $hints^)? attr-dict `:` type($result)";
}

def CompareOp : Kit_Op<"compare", [SameTypeOperands, TypesMatchBy<"the result is i1", "lhs", "result", I1OfSameShape>]> {
  let arguments = (ins Rounding:$mode, AnyType:$lhs, AnyType:$rhs);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$mode `,` $lhs `,` $rhs attr-dict `:` type($lhs)";
}

def WidenOp : Kit_Op<"widen", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins Narrow:$input);
  let results = (outs AnyInteger:$result);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def LaunchOp : Kit_Op<"launch", [AttrSizedOperandSegments]> {
  let arguments = (ins Optional<I32>:$count, Variadic<AnyType>:$inputs, UnitAttr:$async, OptionalAttr<StrAttr>:$title,
                       OptionalAttr<FlatSymbolRefAttr>:$kernel, DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$grid,
                       OptionalAttr<Span>:$span, DefaultValuedProp<I64Prop, "7">:$priority);
  let results = (outs Optional<Token>:$token);
  let assemblyFormat = [{
    ($title^)? ($kernel^)?
    oilist(`count` $count | `inputs` `(` $inputs `:` type($inputs) `)` | `async` $async | `grid` $grid | `span` $span)
    prop-dict attr-dict (`->` type($token)^)?
  }];
}

def GroupsOp : Kit_Op<"groups"> {
  let arguments = (ins VariadicOfVariadic<I32, "sizes">:$groups, DenseI32ArrayAttr:$sizes);
  let assemblyFormat = "$groups attr-dict";
}

def ScaleOp : Kit_Op<"scale"> {
  let arguments = (ins I32:$input, ConfinedAttr<I64Attr, [IntPositive]>:$type);
  let results = (outs Fixed:$result);
  let assemblyFormat = "$input custom<Percent>($type) attr-dict `:` type($result)";
}

def YieldOp : Kit_Op<"yield", [Terminator, HasParent<"ScopeOp">]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def ScopeOp : Kit_Op<"scope", [SingleBlockImplicitTerminator<"YieldOp">]> {
  let regions = (region SizedRegion<1>:$body, AnyRegion:$cleanup);
  let assemblyFormat = "$body (`cleanup` $cleanup^)? attr-dict-with-keyword";
}

def JumpOp : Kit_Op<"jump", [Terminator]> {
  let successors = (successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$rest);
  let assemblyFormat = "$first (`or` $rest^)? attr-dict";
}

// `PairType` is derived.
def FirstOp : Kit_Op<"first"> {
  let arguments = (ins PairType:$pair);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$pair attr-dict `:` functional-type(operands, results)";
}

// Each of these may end where the next line starts like the part that it leaves out.
def TailOp : Kit_Op<"tail"> {
  let arguments = (ins Variadic<I32>:$values);
  let assemblyFormat = "attr-dict $values";
}

def NoteOp : Kit_Op<"note"> {
  let arguments = (ins OptionalAttr<StrAttr>:$text);
  let assemblyFormat = "attr-dict ($text^)?";
}

def ForkOp : Kit_Op<"fork", [Terminator]> {
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
  let assemblyFormat = "attr-dict $targets";
}

def SpreadOp : Kit_Op<"spread", [ResultsBroadcastableShape]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs AnyType:$result);
}

def MixOp : Kit_Op<"mix", [SameOperandsAndResultType]> {
  let arguments = (ins Fixed:$first, Variadic<Fixed>:$others);
  let results = (outs Fixed:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
}

def Retitle : Pass<"kit-retitle"> {
  let options = [
    Option<"title", "title", "std::string", "\"job\"", "The new title">,
    ListOption<"grid", "grid", "int64_t", "The new grid">,
  ];
  let statistics = [Statistic<"changed", "changed", "Launches changed">];
}
