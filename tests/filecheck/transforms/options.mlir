// RUN: terrace-opt %s --inline | FileCheck %s
// RUN: terrace-opt %s --inline=max-iterations=1 | FileCheck %s --check-prefix=ONCE
// RUN: terrace-opt %s --inline=inlining-threshold=0 | FileCheck %s --check-prefix=NEVER
// RUN: terrace-opt %s --inline='op-pipelines=func.func(cse,strip-debuginfo)' | FileCheck %s --check-prefix=OWN
// RUN: terrace-opt %s --mem2reg | FileCheck %s --check-prefix=PROMOTED
// RUN: terrace-opt %s --mem2reg=region-simplify=false | FileCheck %s --check-prefix=KEPT

func.func private @double(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}

func.func private @apply(%f: (i32) -> i32, %x: i32) -> i32 {
  %0 = call_indirect %f(%x) : (i32) -> i32
  return %0 : i32
}

// The inner call becomes direct only once the outer one is inlined and simplified.
// CHECK-LABEL: @main
// CHECK-NEXT: arith.addi
// ONCE: call @double
// NEVER: call @apply
// OWN-LABEL: @main
// OWN: call_indirect
func.func @main(%x: i32) -> i32 {
  %f = constant @double : (i32) -> i32
  %0 = call @apply(%f, %x) : ((i32) -> i32, i32) -> i32
  return %0 : i32
}

// PROMOTED-LABEL: @unreachable
// PROMOTED-NEXT: return %arg0
// KEPT: memref.alloca
func.func @unreachable(%x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  %0 = memref.load %slot[] : memref<i32>
  return %0 : i32
^never:
  %1 = memref.load %slot[] : memref<i32>
  return %1 : i32
}
