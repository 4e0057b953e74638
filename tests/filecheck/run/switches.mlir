// Many cases of one switch change at once: they merge in two groups, lose a dead argument, skip a block and gain a slot.
// RUN: terrace-run %s --entry-point-result=i64 | FileCheck %s --match-full-lines
// RUN: terrace-opt %s --mem2reg --sccp --canonicalize=region-simplify=aggressive | terrace-run --entry-point-result=i64 | FileCheck %s --match-full-lines
// RUN: terrace-opt %s --convert-scf-to-cf --convert-to-llvm --mem2reg --canonicalize=region-simplify=aggressive | terrace-run --entry-point-result=i64 | FileCheck %s --match-full-lines
// RUN: terrace-opt %s --mem2reg --canonicalize=region-simplify=aggressive | FileCheck %s --check-prefix=MERGED

// MERGED-LABEL: @choose
// MERGED: 0: [[ADD:\^bb[0-9]+]](
// MERGED-NEXT: 1: [[MUL:\^bb[0-9]+]](
// MERGED-NEXT: 2: [[ADD]](
// MERGED-NEXT: 3: [[MUL]](
func.func @choose(%flag: i64, %a: i64, %b: i64) -> i64 {
  %slot = memref.alloca() : memref<i64>
  memref.store %b, %slot[] : memref<i64>
  cf.switch %flag : i64, [
    default: ^read(%a : i64),
    0: ^add_a(%a : i64),
    1: ^times_a(%b, %a : i64, i64),
    2: ^add_b(%b : i64),
    3: ^times_b(%a, %b : i64, i64),
    4: ^empty,
    5: ^write
  ]
^add_a(%x0: i64):
  %0 = arith.addi %x0, %a : i64
  return %0 : i64
^times_a(%dead1: i64, %x1: i64):
  %1 = arith.muli %x1, %a : i64
  return %1 : i64
^add_b(%x2: i64):
  %2 = arith.addi %x2, %b : i64
  return %2 : i64
^times_b(%dead3: i64, %x3: i64):
  %3 = arith.muli %x3, %b : i64
  return %3 : i64
^empty:
  cf.br ^read(%flag : i64)
^write:
  memref.store %flag, %slot[] : memref<i64>
  cf.br ^read(%a : i64)
^read(%x: i64):
  %held = memref.load %slot[] : memref<i64>
  %difference = arith.subi %held, %x : i64
  return %difference : i64
}

// Two digits for each flag from 0 to 6.
// CHECK: 6091449030204
func.func @main() -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %seven = arith.constant 7 : i64
  %hundred = arith.constant 100 : i64
  %all = scf.for %flag = %zero to %seven step %one iter_args(%digits = %zero) -> i64 : i64 {
    %chosen = func.call @choose(%flag, %three, %seven) : (i64, i64, i64) -> i64
    %shifted = arith.muli %digits, %hundred : i64
    %next = arith.addi %shifted, %chosen : i64
    scf.yield %next : i64
  }
  return %all : i64
}
