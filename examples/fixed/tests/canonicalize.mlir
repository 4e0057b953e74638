// RUN: fix-opt %s --canonicalize | FileCheck %s
// RUN: fix-opt %s --canonicalize --explain-rewrites 2>&1 | FileCheck %s --check-prefix=ALL
// RUN: fix-opt %s --canonicalize --explain-rewrites=SubSelf 2>&1 | FileCheck %s --check-prefix=ONE

!n = !fix.number<8, 4>

// CHECK-LABEL: @rules
// CHECK-NEXT: %[[R:.*]] = fix.sub %arg1, %arg0
// CHECK-NEXT: return %[[R]]
func.func @rules(%x: !n, %y: !n) -> !n {
  %0 = fix.neg %x : !n
  %1 = fix.add %0, %y : !n
  %2 = fix.sub %x, %x : !n
  %3 = fix.add %2, %1 : !n
  return %3 : !n
}

// 1.5 times 0.3125 is 7.5 steps.
// CHECK-LABEL: @rounding
// CHECK-DAG: %[[DOWN:.*]] = fix.constant 7
// CHECK-DAG: %[[NEAREST:.*]] = fix.constant 8
// CHECK: return %[[DOWN]], %[[NEAREST]], %arg0
func.func @rounding(%x: !n) -> (!n, !n, !n) {
  %a = fix.constant 24 : !n
  %b = fix.constant 5 : !n
  %one = fix.constant 16 : !n
  %0 = fix.mul down %a, %b : !n
  %1 = fix.mul nearest %a, %b : !n
  %2 = fix.mul down %one, %x : !n
  return %0, %1, %2 : !n, !n, !n
}

// ALL: canonicalize.mlir:12:8: AddNeg (FixRules.td:8:{{[0-9]+}}) fired on 'fix.add'
// ALL: 1 SubSelf (FixRules.td:10:
// ALL: never fired: {{.*}}NegNeg, SubNeg

// ONE-NOT: AddNeg
// ONE: SubSelf ({{.*}}) did not fire on 'fix.sub': the two uses of `$x` differ
// ONE: canonicalize.mlir:13:8: SubSelf ({{.*}}) fired on 'fix.sub'
// ONE-NEXT: 1 SubSelf
