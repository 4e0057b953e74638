// A comment must name the level too.
// RUN: not audit-opt %s --audit --verify-diagnostics 2>&1 | FileCheck %s
// CHECK: :8:8: error: unexpected remark: 'arith.constant' op is always 7 : i32
// CHECK: :9:8: error: unexpected warning: 'arith.addi' op is unused
// CHECK: error: expected error "is unused" was not produced

func.func @f() {
  %0 = arith.constant 7 : i32
  %1 = arith.addi %0, %0 : i32  // expected-error {{is unused}}
  return
}
