// Ops that move elements, with indices in and out of range. The first line folds what it can, and the others compute it all.
// RUN: terrace-run %s | FileCheck %s
// RUN: terrace-opt %s --stablehlo-legalize-to-linalg | terrace-run --cpu=generic | FileCheck %s
// RUN: terrace-opt %s | terrace-opt --stablehlo-legalize-to-linalg | terrace-run -O3 | FileCheck %s

func.func @main() -> (
    tensor<2x3xi32>, tensor<3x2xi32>, tensor<3x1x2xi32>, tensor<2x3x1xi32>, tensor<2x1x3xi32>, tensor<2x3xi32>,
    tensor<1x2xi32>, tensor<2x0xi32>, tensor<2x4xi32>, tensor<2x5xi32>, tensor<1x2xi32>, tensor<2x3xi32>,
    tensor<2x3xi32>, tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x3xi32>) {
  %m = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %column = stablehlo.constant dense<[[7], [8]]> : tensor<2x1xi32>
  // CHECK{LITERAL}: dense<[[0, 1, 2], [0, 1, 2]]>
  %iota = stablehlo.iota dim = 1 : tensor<2x3xi32>
  // CHECK-NEXT{LITERAL}: dense<[[7, 8], [7, 8], [7, 8]]>
  %spread = stablehlo.broadcast_in_dim %column, dims = [1, 0] : (tensor<2x1xi32>) -> tensor<3x2xi32>
  // CHECK-NEXT{LITERAL}: dense<[[[1, 2]], [[3, 4]], [[5, 6]]]>
  %reshaped = stablehlo.reshape %m : (tensor<2x3xi32>) -> tensor<3x1x2xi32>
  // CHECK-NEXT{LITERAL}: dense<[[[1], [3], [5]], [[2], [4], [6]]]>
  %rolled = stablehlo.transpose %reshaped, dims = [2, 0, 1] : (tensor<3x1x2xi32>) -> tensor<2x3x1xi32>
  // CHECK-NEXT{LITERAL}: dense<[[[1, 3, 5]], [[2, 4, 6]]]>
  %twice = stablehlo.transpose %rolled, dims = [0, 2, 1] : (tensor<2x3x1xi32>) -> tensor<2x1x3xi32>
  // CHECK-NEXT{LITERAL}: dense<[[3, 2, 1], [6, 5, 4]]>
  %reversed = stablehlo.reverse %m, dims = [1] : tensor<2x3xi32>
  // CHECK-NEXT{LITERAL}: dense<[[4, 6]]>
  %slice = stablehlo.slice %m [1:2, 0:3:2] : (tensor<2x3xi32>) -> tensor<1x2xi32>
  // CHECK-NEXT: dense<>
  %nothing = stablehlo.slice %m [0:2, 3:3] : (tensor<2x3xi32>) -> tensor<2x0xi32>
  // CHECK-NEXT{LITERAL}: dense<[[7, 1, 2, 3], [8, 4, 5, 6]]>
  %joined = stablehlo.concatenate %column, %nothing, %m, dim = 1 : (tensor<2x1xi32>, tensor<2x0xi32>, tensor<2x3xi32>) -> tensor<2x4xi32>
  // CHECK-NEXT{LITERAL}: dense<[[0, 0, 0, 0, 0], [0, 2, 0, 3, 0]]>
  %padded = stablehlo.pad %m, %zero, low = [1, -1], high = [-1, 1], interior = [0, 1] : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x5xi32>

  // A start is moved into range.
  %least = stablehlo.constant dense<-9223372036854775808> : tensor<i64>
  %most = stablehlo.constant dense<9223372036854775807> : tensor<i64>
  %huge = stablehlo.constant dense<255> : tensor<ui8>
  // CHECK-NEXT{LITERAL}: dense<[[2, 3]]>
  %corner = stablehlo.dynamic_slice %m, %least, %most, sizes = [1, 2] : (tensor<2x3xi32>, tensor<i64>, tensor<i64>) -> tensor<1x2xi32>
  // CHECK-NEXT{LITERAL}: dense<[[1, 2, 7], [4, 5, 8]]>
  %updated = stablehlo.dynamic_update_slice %m, %column, %huge, %huge : (tensor<2x3xi32>, tensor<2x1xi32>, tensor<ui8>, tensor<ui8>) -> tensor<2x3xi32>
  %rows = stablehlo.constant dense<[1, -5, 2147483647]> : tensor<3xi32>
  // CHECK-NEXT{LITERAL}: dense<[[4, 1, 4], [5, 2, 5]]>
  %gathered = "stablehlo.gather"(%m, %rows) <{slice_sizes = array<i64: 1, 2>, dimension_numbers = #stablehlo.gather<
      offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<2x3xi32>
  %each = stablehlo.constant dense<[[2, 0]]> : tensor<1x2xi32>
  // CHECK-NEXT{LITERAL}: dense<[[2, 3], [4, 5]]>
  %batched = "stablehlo.gather"(%m, %each) <{slice_sizes = array<i64: 1, 2>, dimension_numbers = #stablehlo.gather<
      offset_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [1], start_index_map = [1]>}> : (tensor<2x3xi32>, tensor<1x2xi32>) -> tensor<2x2xi32>

  // What a scatter has out of range is dropped, element by element.
  %places = stablehlo.constant dense<[[0, -1], [0, 0], [1, 2], [2, 0], [-2147483648, 2147483647]]> : tensor<5x2xi32>
  %updates = stablehlo.constant dense<[[10, 20], [30, 40], [50, 60], [70, 80], [90, 90]]> : tensor<5x2xi32>
  // CHECK-NEXT{LITERAL}: dense<[[51, 42, 3], [4, 5, 56]]>
  %scattered = "stablehlo.scatter"(%m, %places, %updates) <{scatter_dimension_numbers = #stablehlo.scatter<
      update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 1>}> ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %r = stablehlo.add %p, %q : tensor<i32>
    stablehlo.return %r : tensor<i32>
  }) : (tensor<2x3xi32>, tensor<5x2xi32>, tensor<5x2xi32>) -> tensor<2x3xi32>
  // CHECK-NEXT{LITERAL}: dense<[[1, 2, 3], [4, 5, 6]]>
  %intact = stablehlo.optimization_barrier %m : tensor<2x3xi32>

  return %iota, %spread, %reshaped, %rolled, %twice, %reversed, %slice, %nothing, %joined, %padded, %corner, %updated,
      %gathered, %batched, %scattered, %intact
    : tensor<2x3xi32>, tensor<3x2xi32>, tensor<3x1x2xi32>, tensor<2x3x1xi32>, tensor<2x1x3xi32>, tensor<2x3xi32>,
      tensor<1x2xi32>, tensor<2x0xi32>, tensor<2x4xi32>, tensor<2x5xi32>, tensor<1x2xi32>, tensor<2x3xi32>,
      tensor<2x3xi32>, tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x3xi32>
}
