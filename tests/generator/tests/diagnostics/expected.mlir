// RUN: audit-opt %s --audit --verify-diagnostics

// Without the flag they are printed in source order, and the run still succeeds.
// RUN: audit-opt %s --audit 2>&1 | FileCheck %s
// CHECK: :19:8: remark: 'arith.constant' op is always 7 : i32
// CHECK: :21:8: warning: 'arith.addi' op is unused
// CHECK: :17:1: note: in this function
// CHECK: :26:8: warning: 'arith.muli' op is unused
// CHECK: func.func @second

// RUN: not audit-opt %s --verify-diagnostics 2>&1 | FileCheck %s --check-prefix=MISSED
// MISSED: error: expected note "in this function" was not produced
// MISSED: error: expected remark "always 7" was not produced
// MISSED: error: expected warning "is unused" was not produced

// expected-note @below {{in this function}}
func.func @first() {
  // expected-remark @+1 {{always 7}}
  %0 = arith.constant 7 : i32
  // expected-warning @below {{is unused}}
  %1 = arith.addi %0, %0 : i32
  return
}

func.func @second(%a: i32) {
  %0 = arith.muli %a, %a : i32  // expected-warning-re {{'arith.{{[a-z]+}}' op is unused}}
  return
}
