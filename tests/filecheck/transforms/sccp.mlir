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
