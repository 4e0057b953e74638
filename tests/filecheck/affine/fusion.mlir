// RUN: terrace-opt %s --affine-loop-fusion --canonicalize | FileCheck %s --check-prefixes=CHECK,USUAL
// RUN: terrace-opt %s --affine-loop-fusion=maximal --canonicalize | FileCheck %s --check-prefixes=CHECK,MAXIMAL
// RUN: terrace-opt %s --affine-loop-fusion='mode=producer fast-mem-space=2 local-buf-threshold=1' | FileCheck %s --check-prefix=PRODUCER
// RUN: terrace-opt %s --affine-loop-fusion=mode=sibling | FileCheck %s --check-prefix=SIBLING

// The consumer reads across, so each element is made just before it is needed, and the buffer shrinks to that one.
// CHECK-LABEL: @transposed
// CHECK: memref.alloc() : memref<1x1xf32>
// CHECK-NEXT: affine.for [[I:%.*]] = 0 to 6
// CHECK-NEXT: affine.for [[J:%.*]] = 0 to 8
// CHECK-NEXT: affine.load %arg0[[[J]], [[I]]]
// CHECK-NOT: affine.for
// PRODUCER-LABEL: @transposed
// PRODUCER: memref<1x1xf32, 2>
// SIBLING-LABEL: @transposed
// SIBLING-COUNT-4: affine.for
func.func @transposed(%in: memref<8x6xf32> {llvm.noalias}, %out: memref<6x8xf32>) {
  %t = memref.alloc() : memref<8x6xf32>
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 6 {
      %0 = affine.load %in[%i, %j] : memref<8x6xf32>
      affine.store %0, %t[%i, %j] : memref<8x6xf32>
    }
  }
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 8 {
      %0 = affine.load %t[%j, %i] : memref<8x6xf32>
      affine.store %0, %out[%i, %j] : memref<6x8xf32>
    }
  }
  return
}

// Each element would be made three times, which only maximal fusion accepts.
// CHECK-LABEL: @stencil
// USUAL: memref<64xf32>
// USUAL: affine.for %{{.*}} = 0 to 64
// MAXIMAL: memref.alloc() : memref<3xf32>
// MAXIMAL-NEXT: affine.for %{{.*}} = 1 to 63
// MAXIMAL-NEXT: affine.for
func.func @stencil(%out: memref<?xf32>, %x: f32) {
  %t = memref.alloc() : memref<64xf32>
  affine.for %i = 0 to 64 {
    %0 = arith.index_cast %i : index to i32
    %1 = arith.sitofp %0 : i32 to f32
    affine.store %1, %t[%i] : memref<64xf32>
  }
  affine.for %i = 1 to 63 {
    %0 = affine.load %t[%i - 1] : memref<64xf32>
    %1 = affine.load %t[%i + 1] : memref<64xf32>
    %2 = arith.addf %0, %1 : f32
    affine.store %2, %out[%i] : memref<?xf32>
  }
  return
}

// The caller sees the buffer, so all of it must be written. The second consumer reads only a part.
// CHECK-LABEL: @whole
// CHECK: affine.for %{{.*}} = 1 to 9
// CHECK-NOT: affine.for
// CHECK-LABEL: @part
// CHECK-COUNT-2: affine.for
func.func @whole(%m: memref<8xf32>, %x: f32) -> f32 {
  affine.for %i = 0 to 8 { affine.store %x, %m[%i] : memref<8xf32> }
  %sum = affine.for %i = 1 to 9 iter_args(%so_far = %x) -> f32 {
    %0 = affine.load %m[%i - 1] : memref<8xf32>
    %1 = arith.addf %so_far, %0 : f32
    affine.yield %1 : f32
  }
  return %sum : f32
}
func.func @part(%m: memref<8xf32>, %x: f32) -> f32 {
  affine.for %i = 0 to 8 { affine.store %x, %m[%i] : memref<8xf32> }
  %sum = affine.for %i = 1 to 8 iter_args(%so_far = %x) -> f32 {
    %0 = affine.load %m[%i - 1] : memref<8xf32>
    %1 = arith.addf %so_far, %0 : f32
    affine.yield %1 : f32
  }
  return %sum : f32
}

// A fill, a product and its use become one nest, with a scalar between them.
// CHECK-LABEL: @matrix_times_vector
// CHECK: memref.alloc() : memref<1xf32>
// CHECK-NEXT: affine.for %{{.*}} = 0 to 8
// CHECK-NEXT: affine.store
// CHECK-NEXT: affine.for %{{.*}} = 0 to %
// CHECK-NOT: affine.for
func.func @matrix_times_vector(%a: memref<8x?xf32>, %out: memref<8xf32> {llvm.noalias}, %n: index, %x: f32) {
  %t = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 { affine.store %x, %t[%i] : memref<8xf32> }
  affine.for %i = 0 to 8 {
    affine.for %k = 0 to %n {
      %0 = affine.load %a[%i, %k] : memref<8x?xf32>
      %1 = affine.load %t[%i] : memref<8xf32>
      %2 = arith.addf %0, %1 : f32
      affine.store %2, %t[%i] : memref<8xf32>
    }
  }
  affine.for %i = 0 to 8 {
    %0 = affine.load %t[%i] : memref<8xf32>
    affine.store %0, %out[%i] : memref<8xf32>
  }
  return
}

// Each stage reads one place further on, so no two loops could merge.
// CHECK-LABEL: @three_stages
// CHECK-COUNT-2: memref<1xf32>
// CHECK: affine.for %{{.*}} = 0 to 6
// CHECK-NOT: affine.for
func.func @three_stages(%out: memref<6xf32>, %x: f32) {
  %a = memref.alloc() : memref<8xf32>
  %b = memref.alloc() : memref<7xf32>
  affine.for %i = 0 to 8 { affine.store %x, %a[%i] : memref<8xf32> }
  affine.for %i = 0 to 7 {
    %0 = affine.load %a[%i + 1] : memref<8xf32>
    affine.store %0, %b[%i] : memref<7xf32>
  }
  affine.for %i = 0 to 6 {
    %0 = affine.load %b[%i + 1] : memref<7xf32>
    affine.store %0, %out[%i] : memref<6xf32>
  }
  return
}

// CHECK-LABEL: @siblings
// CHECK: affine.for {{.*}} -> (f32, f32)
// CHECK-NOT: affine.for
// PRODUCER-LABEL: @siblings
// PRODUCER-COUNT-2: affine.for
// SIBLING-LABEL: @siblings
// SIBLING: -> (f32, f32)
func.func @siblings(%m: memref<?xf32>, %n: index, %x: f32) -> (f32, f32) {
  %sum = affine.for %i = 0 to %n iter_args(%so_far = %x) -> f32 {
    %0 = affine.load %m[%i] : memref<?xf32>
    %1 = arith.addf %so_far, %0 : f32
    affine.yield %1 : f32
  }
  %first = affine.load %m[0] : memref<?xf32>
  %product = affine.for %i = 0 to %n iter_args(%so_far = %first) -> f32 {
    %0 = affine.load %m[%i] : memref<?xf32>
    %1 = arith.mulf %so_far, %0 : f32
    affine.yield %1 : f32
  }
  return %sum, %product : f32, f32
}
