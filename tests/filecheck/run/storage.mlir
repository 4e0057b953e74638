// RUN: terrace-run %s --entry-point-result=i64 | FileCheck %s --match-full-lines
// RUN: terrace-run %s --entry-point-result=i64 -O3 | FileCheck %s --match-full-lines
// RUN: terrace-run %s -e atomics --entry-point-result=f32 | FileCheck %s --check-prefix=ATOMICS

memref.global "private" @total : memref<i64> = dense<5>
memref.global "private" @scratch : memref<2xf32> = uninitialized

// Without the scope, the loop would need 8 GB of stack.
// CHECK: 1000005
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %many = arith.constant 1000000 : index
  %one = arith.constant 1 : i64
  %total = memref.get_global @total : memref<i64>
  scf.for %i = %c0 to %many step %c1 {
    memref.alloca_scope {
      %room = memref.alloca() : memref<1000xi64>
      scf.for %j = %c0 to %c1 step %c1 {
        memref.store %one, %room[%j] : memref<1000xi64>
      }
      %step = memref.load %room[%c0] : memref<1000xi64>
      memref.atomic_rmw addi %step, %total[] : (i64, memref<i64>) -> i64
    }
  }
  %sum = memref.load %total[] : memref<i64>
  %small = memref.alloc() : memref<1xi64>
  memref.store %sum, %small[%c0] : memref<1xi64>
  %large = memref.realloc %small(%c9) {alignment = 256} : memref<1xi64> to memref<?xi64>
  %address = memref.extract_aligned_pointer_as_index %large : memref<?xi64> -> index
  %low = arith.index_cast %address : index to i8
  %misalignment = arith.extui %low : i8 to i64
  %kept = memref.load %large[%c0] : memref<?xi64>
  memref.dealloc %large : memref<?xi64>
  %result = arith.addi %kept, %misalignment : i64
  return %result : i64
}

// (3 * 3 + 3) + 3 * 3
// ATOMICS: 2.100000e+01
func.func @atomics() -> f32 {
  %c1 = arith.constant 1 : index
  %three = arith.constant 3.0 : f32
  %scratch = memref.get_global @scratch : memref<2xf32>
  memref.store %three, %scratch[%c1] : memref<2xf32>
  memref.atomic_rmw mulf %three, %scratch[%c1] : (f32, memref<2xf32>) -> f32
  %old = memref.generic_atomic_rmw %scratch[%c1] : memref<2xf32> {
  ^bb0(%current: f32):
    %next = arith.addf %current, %three : f32
    memref.atomic_yield %next : f32
  }
  %new = memref.load %scratch[%c1] : memref<2xf32>
  %sum = arith.addf %new, %old : f32
  return %sum : f32
}
