// Products and convolutions. The first line folds what it can, and the others compute it all.
// RUN: terrace-run %s | FileCheck %s
// RUN: terrace-opt %s --stablehlo-legalize-to-linalg | terrace-run --cpu=generic | FileCheck %s
// RUN: terrace-opt %s | terrace-opt --stablehlo-legalize-to-linalg | terrace-run -O3 | FileCheck %s

func.func @main() -> (
    tensor<2x2xi32>, tensor<3xi32>, tensor<i32>, tensor<2x2xf32>, tensor<bf16>, tensor<1x1x6xi32>,
    tensor<1x1x2xi32>, tensor<2x1x1x2xi32>, tensor<1x2x2xi32>, tensor<1x2x2xi32>) {
  %m = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  // CHECK{LITERAL}: dense<[[14, 32], [32, 77]]>
  %gram = stablehlo.dot_general %m, %m, contracting_dims = [1] x [1], precision = [DEFAULT, HIGHEST] : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x2xi32>
  // CHECK-NEXT: dense<[17, 29, 45]>
  %columns = stablehlo.dot_general %m, %m, batching_dims = [1] x [1], contracting_dims = [0] x [0] : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<3xi32>
  %bytes = stablehlo.constant dense<[200, 100]> : tensor<2xui8>
  // CHECK-NEXT: dense<50000>
  %widened = stablehlo.dot_general %bytes, %bytes, contracting_dims = [0] x [0] : (tensor<2xui8>, tensor<2xui8>) -> tensor<i32>
  %none = stablehlo.constant dense<> : tensor<2x0xf32>
  // CHECK-NEXT: dense<0.000000e+00>
  %zeros = stablehlo.dot_general %none, %none, contracting_dims = [1] x [1] : (tensor<2x0xf32>, tensor<2x0xf32>) -> tensor<2x2xf32>

  // A sum in `bf16` would stop at 256.
  %ones = stablehlo.constant dense<1.0> : tensor<512xbf16>
  // CHECK-NEXT: dense<5.120000e+02>
  %count = stablehlo.dot_general %ones, %ones, contracting_dims = [0] x [0] : (tensor<512xbf16>, tensor<512xbf16>) -> tensor<bf16>

  // Dilated and padded, the wave is 0 1 0 2 0 3 0.
  %wave = stablehlo.constant dense<[[[1, 2, 3, 4]]]> : tensor<1x1x4xi32>
  %taps = stablehlo.constant dense<[[[1, 10]]]> : tensor<1x1x2xi32>
  // CHECK-NEXT{LITERAL}: dense<[[[10, 1, 20, 2, 30, 3]]]>
  %spread = stablehlo.convolution(%wave, %taps) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0],
      window = {stride = [1], pad = [[1, -1]], lhs_dilate = [2]}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x4xi32>, tensor<1x1x2xi32>) -> tensor<1x1x6xi32>
  // CHECK-NEXT{LITERAL}: dense<[[[13, 24]]]>
  %backwards = stablehlo.convolution(%wave, %taps) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0],
      window = {rhs_dilate = [2], reverse = [true]}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x4xi32>, tensor<1x1x2xi32>) -> tensor<1x1x2xi32>
  %image = stablehlo.constant dense<[[[[1], [2], [3]], [[4], [5], [6]]]]> : tensor<1x2x3x1xi32>
  %kernel = stablehlo.constant dense<[[[[1, -1]], [[0, 2]]], [[[0, 0]], [[10, 0]]]]> : tensor<2x2x1x2xi32>
  // CHECK-NEXT{LITERAL}: dense<[[[[51, 3]]], [[[3, -3]]]]>
  %strided = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[f, b, 0, 1],
      window = {stride = [1, 2], pad = [[0, 0], [0, 1]]}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x3x1xi32>, tensor<2x2x1x2xi32>) -> tensor<2x1x1x2xi32>

  // Groups.
  %pairs = stablehlo.constant dense<[[[1, 10]], [[100, 1000]]]> : tensor<2x1x2xi32>
  %features = stablehlo.reshape %m : (tensor<2x3xi32>) -> tensor<1x2x3xi32>
  %batches = stablehlo.reshape %m : (tensor<2x3xi32>) -> tensor<2x1x3xi32>
  // CHECK-NEXT{LITERAL}: dense<[[[21, 32], [5400, 6500]]]>
  %by_feature = stablehlo.convolution(%features, %pairs) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0],
      window = {}
      {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x2x3xi32>, tensor<2x1x2xi32>) -> tensor<1x2x2xi32>
  // CHECK-NEXT{LITERAL}: dense<[[[21, 32], [5400, 6500]]]>
  %by_batch = stablehlo.convolution(%batches, %pairs) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0],
      window = {}
      {batch_group_count = 2 : i64, feature_group_count = 1 : i64} : (tensor<2x1x3xi32>, tensor<2x1x2xi32>) -> tensor<1x2x2xi32>

  return %gram, %columns, %widened, %zeros, %count, %spread, %backwards, %strided, %by_feature, %by_batch
    : tensor<2x2xi32>, tensor<3xi32>, tensor<i32>, tensor<2x2xf32>, tensor<bf16>, tensor<1x1x6xi32>,
      tensor<1x1x2xi32>, tensor<2x1x1x2xi32>, tensor<1x2x2xi32>, tensor<1x2x2xi32>
}
