// RUN: terrace-opt %s --convert-elementwise-to-linalg --linalg-generalize-named-ops --linalg-fuse-elementwise-ops | FileCheck %s
// RUN: terrace-opt %s --linalg-tile=tile-sizes=4,4,8 --canonicalize | FileCheck %s --check-prefix=TILE

// CHECK-LABEL: @chain
// CHECK: linalg.generic {{.*}} ins(%arg0, %arg1 : tensor<?xf32>, tensor<?xf32>)
// CHECK-NEXT: ^bb0
// CHECK-NEXT: arith.addf
// CHECK-NEXT: arith.mulf
// CHECK-NEXT: math.exp
// CHECK-NEXT: arith.subf
// CHECK-NEXT: arith.negf
// CHECK-NEXT: linalg.yield
// CHECK-NOT: linalg.generic
func.func @chain(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %0 = arith.addf %a, %b : tensor<?xf32>
  %1 = arith.mulf %0, %0 : tensor<?xf32>
  %2 = math.exp %1 : tensor<?xf32>
  %3 = arith.subf %2, %b : tensor<?xf32>
  %4 = arith.negf %3 : tensor<?xf32>
  return %4 : tensor<?xf32>
}

// The exponentials would be computed again for each column, so they stay apart.
// CHECK-LABEL: @layer
// CHECK: math.exp
// CHECK-NEXT: linalg.yield
// TILE-LABEL: @layer
// TILE: linalg.exp
// TILE: scf.yield {{.*}} : tensor<8x16xf32>
// TILE: scf.for
// TILE: scf.for
// TILE: linalg.fill {{.*}} -> tensor<4x4xf32>
// TILE: scf.for %{{.*}} to %c16 step %c8
// TILE: linalg.matmul {{.*}} -> tensor<4x4xf32>
// TILE: linalg.tanh {{.*}} -> tensor<4x4xf32>
func.func @layer(%a: tensor<8x16xf32>, %b: tensor<16x12xf32>, %c: tensor<8x12xf32>, %zero: f32) -> tensor<8x12xf32> {
  %left = linalg.exp ins(%a : tensor<8x16xf32>) outs(%a : tensor<8x16xf32>) -> tensor<8x16xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%c : tensor<8x12xf32>) -> tensor<8x12xf32>
  %product = linalg.matmul ins(%left, %b : tensor<8x16xf32>, tensor<16x12xf32>) outs(%zeros : tensor<8x12xf32>) -> tensor<8x12xf32>
  %0 = linalg.tanh ins(%product : tensor<8x12xf32>) outs(%c : tensor<8x12xf32>) -> tensor<8x12xf32>
  return %0 : tensor<8x12xf32>
}

// No scalar constant has a signed type.
// CHECK-LABEL: @signed
// CHECK: arith.constant dense<1> : tensor<2xsi32>
func.func @signed(%place: tensor<2xsi32>) -> tensor<2xsi32> {
  %ones = arith.constant dense<1> : tensor<2xsi32>
  %0 = linalg.copy ins(%ones : tensor<2xsi32>) outs(%place : tensor<2xsi32>) -> tensor<2xsi32>
  return %0 : tensor<2xsi32>
}
