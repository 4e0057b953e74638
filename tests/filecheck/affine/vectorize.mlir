// RUN: terrace-opt %s --affine-super-vectorize=virtual-vector-size=8 --canonicalize | FileCheck %s
// RUN: not terrace-opt %s --affine-super-vectorize=virtual-vector-size=4,8 2>&1 | FileCheck %s --check-prefix=SIZES
// SIZES: error: {{.*}} needs one 'virtual-vector-size'

// CHECK-LABEL: @independent
// CHECK: scf.for {{.*}} step %c8
// CHECK: arith.mulf {{.*}} : vector<8xf32>
// CHECK: vector.create_mask
func.func @independent(%values: memref<?xf32>, %count: index, %by: f32) {
  affine.for %i = 0 to %count {
    %old = affine.load %values[%i] : memref<?xf32>
    %new = arith.mulf %old, %by : f32
    affine.store %new, %values[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: @carried
// CHECK-NOT: vector
func.func @carried(%values: memref<65xf32>) {
  affine.for %i = 0 to 64 {
    %last = affine.load %values[%i] : memref<65xf32>
    affine.store %last, %values[%i + 1] : memref<65xf32>
  }
  return
}

// CHECK-LABEL: @aliased
// CHECK-NOT: vector
func.func @aliased(%from: memref<64xf32>, %to: memref<64xf32>) {
  affine.for %i = 0 to 64 {
    %value = affine.load %from[%i] : memref<64xf32>
    affine.store %value, %to[%i] : memref<64xf32>
  }
  return
}
