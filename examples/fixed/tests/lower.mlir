// RUN: fix-opt %s --fix-to-arith | FileCheck %s
// RUN: fix-opt %s --fix-to-arith='least-product-width=32' | FileCheck %s --check-prefix=WIDE
// RUN: fix-opt %s --fix-to-arith | fix-opt --inline --canonicalize | FileCheck %s --check-prefix=VALUE
// RUN: fix-opt %s --canonicalize --fix-to-arith --inline --canonicalize | FileCheck %s --check-prefix=VALUE

!n = !fix.number<8, 4>

// CHECK-NOT: fix.
// CHECK: @negated_product(%arg0: i8, %arg1: i8) -> i8
// CHECK: arith.muli {{.*}} : i16
// WIDE: arith.muli {{.*}} : i32
// CHECK: arith.subi %c0_i8
// CHECK-NOT: {{fix\.|cast}}
func.func private @negated_product(%x: !n, %y: !n) -> !n {
  %0 = fix.mul nearest %x, %y : !n
  %1 = fix.neg %0 : !n
  return %1 : !n
}

// VALUE: arith.constant -8 : i8
func.func @main() -> !n {
  %a = fix.constant 24 : !n
  %b = fix.constant 5 : !n
  %0 = call @negated_product(%a, %b) : (!n, !n) -> !n
  return %0 : !n
}
