// RUN: terrace-run %s --entry-point-result=i64 | FileCheck %s --match-full-lines
// RUN: terrace-opt %s --canonicalize | terrace-run -O2 --entry-point-result=i64 | FileCheck %s --match-full-lines

// The cells hold 10, 20, 1 and 100. Their sum is 131, and the greatest is 100.
// CHECK: 13100
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i64
  %cells = memref.alloca() : memref<4xi64>
  scf.forall (%i) in (4) {
    %value = scf.index_switch %i -> i64
    case 2 {
      %one = arith.constant 1 : i64
      scf.yield %one : i64
    }
    default {
      %is_first = arith.cmpi eq, %i, %c0 : index
      %chosen = scf.if %is_first -> i64 {
        %ten = arith.constant 10 : i64
        scf.yield %ten : i64
      } else {
        %other = scf.execute_region -> i64 {
          %is_second = arith.cmpi eq, %i, %c1 : index
          cf.cond_br %is_second, ^second, ^last
        ^second:
          %twenty = arith.constant 20 : i64
          scf.yield %twenty : i64
        ^last:
          %hundred = arith.constant 100 : i64
          scf.yield %hundred : i64
        }
        scf.yield %other : i64
      }
      scf.yield %chosen : i64
    }
    memref.store %value, %cells[%i] : memref<4xi64>
  }
  %sum = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%zero) -> i64 {
    %cell = memref.load %cells[%i] : memref<4xi64>
    scf.reduce(%cell : i64) {
    ^combine(%a: i64, %b: i64):
      %both = arith.addi %a, %b : i64
      scf.reduce.return %both : i64
    }
  }
  %greatest = affine.parallel (%i, %j) = (0, 0) to (2, 2) reduce ("maxs") -> i64 {
    %cell = affine.load %cells[%i * 2 + %j] : memref<4xi64>
    affine.yield %cell : i64
  }
  %product = arith.muli %sum, %greatest : i64
  return %product : i64
}
