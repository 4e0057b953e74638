// RUN: sed -n 's|^// IR: ||p' %s > %t
// RUN: terrace-opt --load-dialect=%s --skip-foreign-code %t --canonicalize --cse 2> %t.log | tee %t.out | FileCheck %s
// RUN: terrace-opt --load-dialect=%s --skip-foreign-code %t.out | diff - %t.out
// RUN: FileCheck %s --check-prefix=LOG < %t.log

include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/Dialect/LLVMIR/LLVMTypes.td"
include "mlir/IR/PatternBase.td"

def Old_Dialect : Dialect { let name = "old"; }

// A name that only Terrace's prelude has.
def IndexTensor : TensorOf<[I64]>;

def Old_Token : TypeDef<Old_Dialect, "Token"> { let mnemonic = "token"; }
def Old_Box : TypeDef<Old_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::old::Layout":$layout);
  let hasCustomAssemblyFormat = 1;
}
def Token : Type<CPred<"::llvm::isa<::old::TokenType>($_self)">, "a token">,
            BuildableType<"$_builder.getType<::old::TokenType>()">;

def Old_WaitOp : Op<Old_Dialect, "wait"> {
  let arguments = (ins Token:$token, DefaultValuedAttr<I64Attr, "::old::kTimeout">:$limit);
  let assemblyFormat = "$token attr-dict";
}

// Its effects are in C++, so it is neither erased nor merged.
def Old_PeekOp : Op<Old_Dialect, "peek", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins Arg<Old_Box, "", [MemRead]>:$box);
  let results = (outs LLVM_Type:$value);
  let assemblyFormat = "$box attr-dict `:` type($box) `->` type($value)";
}

// Only its folder knows which constant it is.
def Old_PairOp : Op<Old_Dialect, "pair", [Pure, ConstantLike]> {
  let arguments = (ins I32Attr:$low, I32Attr:$high);
  let results = (outs I32:$value);
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
}

// A skipped condition under a `Neg` must not refuse everything.
def Old_TwiceOp : Op<Old_Dialect, "twice", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins ConfinedType<AnyInteger, [Neg<CPred<"isExotic($_self)">>]>:$input);
  let results = (outs AnyInteger:$output);
  let assemblyFormat = "$input attr-dict `:` type($output)";
}

// LOG: foreign.td:[[@LINE+3]]:{{[0-9]+}}: warning: the format is ambiguous
def Old_ListOp : Op<Old_Dialect, "list"> {
  let arguments = (ins Variadic<I32>:$items, I32Attr:$count);
  let assemblyFormat = "$items `,` $count attr-dict";
}

def Lowered : Pat<(Old_TwiceOp (Arith_MulIOp $x, $x, $flags)), (Arith_AddIOp $x, $x, $flags)>;
def Guarded : Pat<(Old_TwiceOp $x), (replaceWithValue $x), [(Constraint<CPred<"isZero($0)">> $x)]>;
// LOG: warning: skipped {{[0-9]+}} snippets and hooks; ops left in generic form: 1, rules switched off: 1;

// IR: #m = affine_map<(d0) -> (d0 + 1)>
// IR: func.func @f(%k: !old.token, %b: !old.box<rows, #m>, %h: !old.handle<3>, %x: i32) -> (i32, i32, i32, i32) {
// IR:   old.wait %k
// IR:   %0 = old.peek %b : <rows, #m> -> i32
// IR:   %1 = old.peek %b : <rows, #m> -> i32
// IR:   %2 = "old.pair"() {low = 1 : i32, high = 2 : i32} : () -> i32
// IR:   %3 = "old.pair"() {low = 1 : i32, high = 3 : i32} : () -> i32
// IR:   %4 = arith.muli %x, %x : i32
// IR:   %5 = old.twice %4 : i32
// IR:   %6 = old.twice %x : i32
// IR:   return %2, %3, %5, %6 : i32, i32, i32, i32
// IR: }

// CHECK: @f(%arg0: !old.token, %arg1: !old.box<rows, affine_map<(d0) -> (d0 + 1)>>, %arg2: !old.handle<3>,
// CHECK-NEXT: old.wait %arg0
// CHECK-COUNT-2: old.peek %arg1 : <rows, affine_map<(d0) -> (d0 + 1)>> -> i32
// CHECK-NEXT: "old.pair"() <{high = 2 : i32, low = 1 : i32}>
// CHECK-NEXT: "old.pair"() <{high = 3 : i32, low = 1 : i32}>
// CHECK-NEXT: arith.addi %arg3, %arg3
// CHECK-NEXT: old.twice %arg3

// What is known of a constraint is still checked, and so is one whose Rust is compiled into a bundled dialect.
// RUN: refused() { echo "func.func @f(%a: $1) { $2 return }" | not terrace-opt --load-dialect=%s --skip-foreign-code 2>&1 | grep "$3"; }; refused f32 '%0 = old.twice %a : f32' 'must be integer' && refused i32 '"old.wait"(%a) : (i32) -> ()' 'must be a token' && refused '!old.box<>' '%0 = old.peek %a : <> -> index' 'must be an LLVM type'
