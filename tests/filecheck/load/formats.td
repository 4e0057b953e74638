// Formats that do not read back if they are printed just as they are written.

// RUN: sed -n 's|^// IR: ||p' %s | terrace-opt --load-dialect=%s > %t; FileCheck %s < %t
// RUN: terrace-opt --load-dialect=%s %t | diff - %t

include "mlir/IR/OpBase.td"

def T_Dialect : Dialect { let name = "t"; }

// The group ends in a bracket, which no space follows.
// IR: "t.joined"() : () -> ()
// CHECK: t.joined first last
def JoinedOp : Op<T_Dialect, "joined"> {
  let arguments = (ins OptionalAttr<I64Attr>:$a);
  let assemblyFormat = "`first` (`with` $a^ `<`)? `last` attr-dict";
}

// IR: "t.lost"() <{b = 2}> : () -> ()
// IR: "t.lost"() <{a = 1, b = 2}> : () -> ()
// CHECK: "t.lost"() <{b = 2 : i64}>
// CHECK: t.lost at 1 and 2
def LostOp : Op<T_Dialect, "lost"> {
  let arguments = (ins OptionalAttr<I64Attr>:$a, OptionalAttr<I64Attr>:$b);
  let assemblyFormat = "(`at` $a^ `and` $b)? attr-dict";
}

// IR: "t.empty"() ({ ^block: }) : () -> ()
// CHECK: t.empty {
// CHECK-NEXT: ^bb0:
def EmptyOp : Op<T_Dialect, "empty", [NoTerminator]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}

// IR: "t.lists"() <{sizes = array<i32>}> : () -> ()
// CHECK: t.lists
def ListsOp : Op<T_Dialect, "lists"> {
  let arguments = (ins VariadicOfVariadic<I32, "sizes">:$lists, DenseI32ArrayAttr:$sizes, OptionalAttr<I64Attr>:$a);
  let assemblyFormat = "(`at` $a^ `of` $lists)? attr-dict";
}
