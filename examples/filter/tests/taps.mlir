// RUN: filter-opt %s --canonicalize | FileCheck %s
// RUN: filter-opt %s --canonicalize --fix-to-arith | FileCheck %s --check-prefix=LOW

!n = !fix.number<16, 8>

// CHECK-LABEL: @smooth
// CHECK: %[[SHARED:.*]] = fix.mul down %arg0, %arg2
// CHECK-NEXT: %[[SUM:.*]] = filter.tap nearest %[[SHARED]] + %arg1 * %arg2
// CHECK-NEXT: return %[[SUM]], %[[SHARED]]
// LOW: @smooth(%arg0: i16
// LOW: %[[SUM:.*]] = arith.addi {{.*}} : i16
// LOW-NEXT: return %[[SUM]]
func.func @smooth(%old: !n, %new: !n, %weight: !n) -> (!n, !n) {
  %0 = fix.mul down %old, %weight : !n
  %1 = fix.mul nearest %new, %weight : !n
  %2 = fix.add %1, %0 : !n
  return %2, %0 : !n, !n
}
