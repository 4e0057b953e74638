// RUN: terrace-opt %s --sccp | FileCheck %s

// A value that a loop carries unchanged is constant, and so is the result of a function that always gets it.
// CHECK-LABEL: @through_loops_and_calls
// CHECK: %[[C:.*]] = arith.constant 9 : i32
// CHECK: return %[[C]]
func.func @through_loops_and_calls(%n: index) -> i32 {
  %three = arith.constant 3 : i32
  %0 = affine.for %i = 0 to %n iter_args(%x = %three) -> i32 {
    %same = arith.cmpi eq, %x, %three : i32
    %next = scf.if %same -> i32 {
      scf.yield %three : i32
    } else {
      %number = arith.index_cast %i : index to i32
      scf.yield %number : i32
    }
    affine.yield %next : i32
  }
  %1 = call @square(%0) : (i32) -> i32
  return %1 : i32
}

func.func private @square(%a: i32) -> i32 {
  %0 = arith.muli %a, %a : i32
  return %0 : i32
}

// CHECK-LABEL: @changes_each_round
// CHECK: ^bb1(%[[X:[0-9]+]]: i32):
// CHECK: arith.addi %[[X]]
func.func @changes_each_round(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^loop(%one : i32)
^loop(%x: i32):
  %next = arith.addi %x, %one : i32
  cf.cond_br %c, ^loop(%next : i32), ^done
^done:
  return %next : i32
}

// Each round moves the values on by one. The argument reaches %v7 in the end, and never %v8.
// CHECK-LABEL: @many_values_through_branches
// CHECK: ^bb1({{.*}}, %[[X:[0-9]+]]: i8, %{{[0-9]+}}: i8):
// CHECK: ^bb2:
// CHECK-NEXT: %[[C:.*]] = arith.constant 9 : i8
// CHECK: return %[[X]], %[[C]]
func.func @many_values_through_branches(%a: i8, %c: i1) -> (i8, i8) {
  %k = arith.constant 3 : i8
  cf.br ^loop(%k, %k, %k, %k, %k, %k, %k, %k, %k : i8, i8, i8, i8, i8, i8, i8, i8, i8)
^loop(%v0: i8, %v1: i8, %v2: i8, %v3: i8, %v4: i8, %v5: i8, %v6: i8, %v7: i8, %v8: i8):
  cf.cond_br %c, ^loop(%a, %v0, %v1, %v2, %v3, %v4, %v5, %v6, %v8 : i8, i8, i8, i8, i8, i8, i8, i8, i8), ^done
^done:
  %square = arith.muli %v8, %v8 : i8
  return %v7, %square : i8, i8
}

// CHECK-LABEL: @many_values_through_regions
// CHECK: %[[R:.*]]:9 = affine.for
// CHECK: %[[C:.*]] = arith.constant 9 : i8
// CHECK: return %[[R]]#7, %[[C]]
func.func @many_values_through_regions(%a: i8, %n: index) -> (i8, i8) {
  %k = arith.constant 3 : i8
  %r:9 = affine.for %i = 0 to %n
      iter_args(%v0 = %k, %v1 = %k, %v2 = %k, %v3 = %k, %v4 = %k, %v5 = %k, %v6 = %k, %v7 = %k, %v8 = %k)
      -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
    affine.yield %a, %v0, %v1, %v2, %v3, %v4, %v5, %v6, %v8 : i8, i8, i8, i8, i8, i8, i8, i8, i8
  }
  %square = arith.muli %r#8, %r#8 : i8
  return %r#7, %square : i8, i8
}

// The flag is passed on, and also decides a branch that seems at first not to be taken.
// CHECK-LABEL: @many_values_and_a_late_branch
// CHECK: ^bb2(%[[X:[0-9]+]]: i8):
// CHECK-NEXT: return %[[X]]
func.func @many_values_and_a_late_branch(%a: i8) -> i8 {
  %k = arith.constant 3 : i8
  cf.br ^loop(%k, %k, %k, %k, %k, %k, %k, %k, %k : i8, i8, i8, i8, i8, i8, i8, i8, i8)
^loop(%v0: i8, %v1: i8, %v2: i8, %v3: i8, %v4: i8, %v5: i8, %v6: i8, %v7: i8, %v8: i8):
  cf.switch %v8 : i8, [
    default: ^done(%v0 : i8),
    3: ^loop(%a, %v0, %v1, %v2, %v3, %v4, %v5, %v6, %v7 : i8, i8, i8, i8, i8, i8, i8, i8, i8),
    4: ^done(%k : i8)
  ]
^done(%x: i8):
  return %x : i8
}
