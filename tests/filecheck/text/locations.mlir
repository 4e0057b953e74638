// RUN: terrace-opt %s --mlir-print-debuginfo | terrace-opt --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s
// RUN: terrace-opt %s --inline --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=INLINED
// RUN: terrace-opt %s --mlir-print-debuginfo | FileCheck %s --check-prefix=ALIASES

// What only ops use is defined after the module.
// ALIASES: #loc{{.*}} = loc("argument")
// ALIASES: arith.muli {{.*}} loc([[PLACE:#loc[0-9]+]])
// ALIASES: [[PLACE]] = loc("a.c":1:2 to :9)

// CHECK: @callee(%arg0: i32 loc("argument"))
func.func private @callee(%a: i32 loc("argument")) -> i32 {
  // CHECK: arith.muli {{.*}} loc("a.c":1:2 to :9)
  %0 = arith.muli %a, %a : i32 loc(#later)
  // CHECK: return {{.*}} loc(fused<"why">["a.c":3:4, "name"(callsite("f" at "g"))])
  return %0 : i32 loc(fused<"why">["a.c":3:4, "name"(callsite("f" at "g"))])
}

// INLINED: arith.muli {{.*}} loc(callsite("a.c":1:2 to :9 at "{{.*}}locations.mlir":[[@LINE+2]]:8))
func.func @caller(%a: i32) -> i32 {
  %0 = call @callee(%a) : (i32) -> i32
  return %0 : i32
}

#later = loc("a.c":1:2 to :9)
