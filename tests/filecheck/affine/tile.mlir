// RUN: terrace-opt %s --affine-loop-tile=cache-size=8 | FileCheck %s --check-prefix=CACHE
// RUN: terrace-opt %s --affine-loop-tile='tile-size=8 separate' | FileCheck %s --check-prefix=SEPARATE

// Two tiles of 32 by 32 floats fill 8 KiB.
// CACHE: affine.for %{{.*}} = 0 to 100 step 32
// CACHE-NEXT: affine.for %{{.*}} = 0 to 64 step 32
// SEPARATE: affine.for %{{.*}} = 0 to 64 step 8
// SEPARATE-NEXT: affine.if
// SEPARATE-NOT: min
// SEPARATE: } else {
// SEPARATE-NEXT: to min
func.func @transpose(%in: memref<100x64xf32> {llvm.noalias}, %out: memref<64x100xf32>) {
  affine.for %i = 0 to 100 {
    affine.for %j = 0 to 64 {
      %0 = affine.load %in[%i, %j] : memref<100x64xf32>
      affine.store %0, %out[%j, %i] : memref<64x100xf32>
    }
  }
  return
}
