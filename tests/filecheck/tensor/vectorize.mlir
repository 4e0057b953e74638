// RUN: terrace-opt %s --linalg-merge-loops --linalg-vectorize=vector-bits=256 --canonicalize --cse | FileCheck %s
// RUN: not terrace-opt %s --linalg-vectorize=vector-bits=100 2>&1 | FileCheck %s --check-prefix=WIDTH
// WIDTH: error: {{.*}} a power of two from 64 to 4096

#each = affine_map<(i) -> (i)>
#all = affine_map<(i) -> ()>

// Rows of three are one run of 21, with five lanes in its last vector.
// CHECK-LABEL: @merged
// CHECK: scf.parallel {{.*}} to (%c16) step (%c8)
// CHECK: vector.constant_mask [5] : vector<8xi1>
// CHECK: arith.addf {{.*}} : vector<8xf32>
func.func @merged(%a: memref<7x3xf32>, %b: memref<7x3xf32>) {
  linalg.add ins(%a, %b : memref<7x3xf32>, memref<7x3xf32>) outs(%b : memref<7x3xf32>)
  return
}

// A lane that is masked off would divide by zero.
// CHECK-LABEL: @quotients
// CHECK-NOT: mask
// CHECK: arith.divsi {{.*}} : vector<8xi32>
// CHECK: arith.divsi {{.*}} : i32
func.func @quotients(%a: memref<?xi32>, %b: memref<?xi32>) {
  linalg.div ins(%a, %b : memref<?xi32>, memref<?xi32>) outs(%b : memref<?xi32>)
  return
}

// CHECK-LABEL: @in_order
// CHECK-NOT: vector
func.func @in_order(%terms: memref<100xf32>, %sum: memref<f32>) {
  linalg.reduce { arith.addf } ins(%terms : memref<100xf32>) outs(%sum : memref<f32>) dimensions = [0]
  return
}

// CHECK-LABEL: @in_any_order
// CHECK: vector.reduction <add>
func.func @in_any_order(%terms: memref<100xf32>, %sum: memref<f32>) {
  linalg.generic {indexing_maps = [#each, #all], iterator_types = ["reduction"]}
      ins(%terms : memref<100xf32>) outs(%sum : memref<f32>) {
  ^bb0(%term: f32, %old: f32):
    %new = arith.addf %old, %term fastmath<reassoc> : f32
    linalg.yield %new : f32
  }
  return
}

// Each round reads what the last one wrote.
// CHECK-LABEL: @overlapping
// CHECK-NOT: vector
// CHECK: linalg.copy
func.func @overlapping(%all: memref<101xf32>) {
  %from = memref.subview %all[0] [100] [1] : memref<101xf32> to memref<100xf32, strided<[1]>>
  %to = memref.subview %all[1] [100] [1] : memref<101xf32> to memref<100xf32, strided<[1], offset: 1>>
  linalg.copy ins(%from : memref<100xf32, strided<[1]>>) outs(%to : memref<100xf32, strided<[1], offset: 1>>)
  return
}
