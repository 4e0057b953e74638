// RUN: terrace-opt %s --split-input-file --verify-diagnostics --convert-elementwise-to-linalg --async-parallel-for --convert-scf-to-cf
// RUN: echo 'func.func private @f() -> tensor<2x!x.y>' | not terrace-opt --allow-unregistered-dialect --one-shot-bufferize=bufferize-function-boundaries 2>&1 | FileCheck %s
// CHECK: :1:1: error: 'func.func' op has the type 'tensor<2x!x.y>', whose elements no memref can hold

func.func @in_one_block(%c: i1) {
  affine.for %i = 0 to 4 {
    // expected-error @below {{cannot become branches inside 'affine.for', which holds only one block}}
    scf.if %c {
    }
  }
  return
}

// -----

// No `scf.parallel` has such a step, so the loop stays on one thread.
func.func @no_step(%m: memref<index>) {
  scf.forall (%i) = (0) to (2) step (0) {
    memref.store %i, %m[] : memref<index>
  }
  return
}

// -----

// It works on each element, but takes only tensors, so it stays.
func.func @not_on_scalars(%t: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.sine %t : tensor<2xf32>
  return %0 : tensor<2xf32>
}
