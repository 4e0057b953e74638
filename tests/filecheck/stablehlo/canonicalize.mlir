// RUN: terrace-opt %s --canonicalize | FileCheck %s
// RUN: terrace-opt %s --stablehlo-legalize-to-linalg | FileCheck %s --check-prefix=LOWER

// Adding 0.0 would change -0.0.
// CHECK-LABEL: @neutral
// CHECK-NEXT: %[[ZERO:.*]] = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
// CHECK-NEXT: %[[SUM:.*]] = stablehlo.add %arg0, %[[ZERO]]
// CHECK-NEXT: return %[[SUM]]
func.func @neutral(%x: tensor<4xf32>) -> tensor<4xf32> {
  %half = stablehlo.constant dense<0.5> : tensor<f32>
  %halves = stablehlo.broadcast_in_dim %half, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %one = stablehlo.add %halves, %halves : tensor<4xf32>
  %zero = stablehlo.subtract %one, %one : tensor<4xf32>
  %0 = stablehlo.multiply %one, %x : tensor<4xf32>
  %1 = stablehlo.convert %0 : tensor<4xf32>
  %2 = stablehlo.add %1, %zero : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: @chains
// CHECK-NEXT: stablehlo.broadcast_in_dim %arg0, dims = [2]
// CHECK-NEXT: stablehlo.transpose %0, dims = [2, 1, 0]
// CHECK-NEXT: return
func.func @chains(%x: tensor<4xf32>) -> tensor<4x3x2xf32> {
  %0 = stablehlo.broadcast_in_dim %x, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [2, 1] : (tensor<4x1xf32>) -> tensor<2x3x4xf32>
  %2 = stablehlo.transpose %1, dims = [1, 2, 0] : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %3 = stablehlo.transpose %2, dims = [1, 0, 2] : (tensor<3x4x2xf32>) -> tensor<4x3x2xf32>
  %4 = stablehlo.reshape %3 : (tensor<4x3x2xf32>) -> tensor<24xf32>
  %5 = stablehlo.reshape %4 : (tensor<24xf32>) -> tensor<4x3x2xf32>
  return %5 : tensor<4x3x2xf32>
}

// Sums may be reordered, and a broadcast is never stored. JAX gives each boolean of a long constant a byte.
// CHECK-LABEL: @layer
// CHECK: dense<[true, false, true]>
// LOWER-LABEL: @layer
// LOWER: arith.mulf {{.*}} fastmath<reassoc,contract>
// LOWER-NEXT: arith.addf {{.*}} fastmath<reassoc,contract>
// LOWER: ins(%{{.*}}, %arg1 : tensor<3x3xf32>, tensor<3xf32>)
// LOWER: arith.addf %in, %in_{{[0-9]+}} : f32
// LOWER: arith.maximumf {{.*}} fastmath<reassoc>
func.func @layer(%x: tensor<3x3xf32>, %bias: tensor<3xf32>, %least: tensor<f32>) -> (tensor<3xf32>, tensor<3xi1>) {
  %0 = stablehlo.dot_general %x, %x, contracting_dims = [1] x [0] : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = stablehlo.broadcast_in_dim %bias, dims = [1] : (tensor<3xf32>) -> tensor<3x3xf32>
  %2 = stablehlo.add %0, %1 : tensor<3x3xf32>
  %3 = stablehlo.reduce(%2 init: %least) applies stablehlo.maximum across dimensions = [1] : (tensor<3x3xf32>, tensor<f32>) -> tensor<3xf32>
  %mask = stablehlo.constant dense<"0x010001"> : tensor<3xi1>
  return %3, %mask : tensor<3xf32>, tensor<3xi1>
}
