// RUN: terrace-opt %s --affine-loop-fusion --affine-scalrep | FileCheck %s --check-prefix=FUSE
// RUN: terrace-opt %s --affine-loop-tile=tile-size=4 | FileCheck %s --check-prefix=TILE
// RUN: terrace-opt %s --affine-parallelize | FileCheck %s --check-prefix=PARALLEL

// The consumer reads only what is already written, so the loops merge.
// FUSE-LABEL: @behind
// FUSE: affine.for
// FUSE-NOT: affine.for
func.func @behind(%m: memref<9xf32>, %x: f32) {
  affine.for %i = 1 to 8 { affine.store %x, %m[%i] : memref<9xf32> }
  affine.for %i = 1 to 8 { affine.load %m[%i - 1] : memref<9xf32> }
  return
}

// FUSE-LABEL: @ahead
// FUSE-COUNT-2: affine.for
func.func @ahead(%m: memref<9xf32>, %x: f32) {
  affine.for %i = 1 to 8 { affine.store %x, %m[%i] : memref<9xf32> }
  affine.for %i = 1 to 8 { affine.load %m[%i + 1] : memref<9xf32> }
  return
}

// Two arguments may be one buffer.
// FUSE-LABEL: @aliases
// FUSE-COUNT-2: affine.for
func.func @aliases(%m: memref<8xf32>, %other: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 8 { affine.store %x, %m[%i] : memref<8xf32> }
  affine.for %i = 0 to 8 {
    %0 = affine.load %m[%i] : memref<8xf32>
    affine.store %0, %other[%i] : memref<8xf32>
  }
  return
}

// Even and odd elements never meet, which only an integer test can tell.
// PARALLEL-LABEL: @even_and_odd
// PARALLEL-NEXT: affine.parallel
func.func @even_and_odd(%m: memref<99xf32>) {
  affine.for %i = 0 to 16 {
    %0 = affine.load %m[%i * 4 + 1] : memref<99xf32>
    affine.store %0, %m[%i * 2] : memref<99xf32>
  }
  return
}

// The dependence goes down and to the left: the inner loop is parallel, but cannot be tiled with the outer.
// TILE-LABEL: @diagonal
// TILE-NEXT: affine.for %{{.*}} = 1 to 9 step 4
// TILE-NEXT: affine.for %{{.*}} = #map
// TILE-NEXT: affine.for %{{.*}} = 0 to 8 {
// PARALLEL-LABEL: @diagonal
// PARALLEL-NEXT: affine.for
// PARALLEL-NEXT: affine.parallel
func.func @diagonal(%m: memref<9x9xf32>) {
  affine.for %i = 1 to 9 {
    affine.for %j = 0 to 8 {
      %0 = affine.load %m[%i - 1, %j + 1] : memref<9x9xf32>
      affine.store %0, %m[%i, %j] : memref<9x9xf32>
    }
  }
  return
}
