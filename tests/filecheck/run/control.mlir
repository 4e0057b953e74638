// RUN: terrace-run %s --entry-point-result=i32 | FileCheck %s --match-full-lines
// RUN: terrace-run -O2 --entry-point-result=i32 < %s | FileCheck %s --match-full-lines
// RUN: (ulimit -c 0; ! terrace-run %s -e fails --entry-point-result=void) | FileCheck %s --check-prefix=FAILS

// Both edges go to one block, with different values.
func.func @pick(%which: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %which, ^join(%a : i32), ^join(%b : i32)
^join(%chosen: i32):
  return %chosen : i32
^unreached(%never: index):
  cf.br ^unreached(%never : index)
}

func.func @classify(%key: i32, %a: i32, %b: i32) -> (i32, i1) {
  %yes = arith.constant true
  %no = arith.constant false
  cf.switch %key : i32, [
    default: ^done(%key, %no : i32, i1),
    -1: ^done(%a, %yes : i32, i1),
    4: ^done(%b, %no : i32, i1)
  ]
^done(%value: i32, %flag: i1):
  return %value, %flag : i32, i1
}

// CHECK: 44
func.func @main() -> i32 {
  %four = arith.constant 4 : i32
  %ten = arith.constant 10 : i32
  %forty = arith.constant 40 : i32
  %classify = func.constant @classify : (i32, i32, i32) -> (i32, i1)
  %value, %flag = func.call_indirect %classify(%four, %ten, %forty) : (i32, i32, i32) -> (i32, i1)
  %picked = call @pick(%flag, %ten, %four) : (i1, i32, i32) -> i32
  %holds = arith.cmpi slt, %picked, %value : i32
  cf.assert %holds, "the wrong value was picked"
  %sum = arith.addi %value, %picked : i32
  return %sum : i32
}

// FAILS: this had to hold
func.func @fails() {
  %no = arith.constant false
  cf.assert %no, "this had to hold"
  return
}
