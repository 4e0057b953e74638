// RUN: calc-opt %s --canonicalize --calc-count-sums | FileCheck %s

// CHECK: @negate_twice({{.*}} attributes {calc.sums = 1 : i64}
// CHECK-NEXT: %[[SUM:.*]] = calc.add %arg0, %arg1 : i32
// CHECK-NEXT: return %[[SUM]]
func.func @negate_twice(%x: i32, %y: i32) -> i32 {
  %0 = calc.neg %x : i32
  %1 = calc.neg %0 : i32
  %2 = calc.add %1, %y : i32
  return %2 : i32
}
