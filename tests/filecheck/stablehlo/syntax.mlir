// The forms that JAX prints come back as they are, also by way of the generic form.
// RUN: terrace-opt %s | diff -B - <(grep -v '^//' %s)
// RUN: terrace-opt %s --mlir-print-op-generic | terrace-opt | diff -B - <(grep -v '^//' %s)
module @jit_f attributes {mhlo.num_partitions = 1 : i32} {
  func.func public @main(%arg0: tensor<2x4xf32>, %arg1: tensor<i32>, %arg2: tensor<1x4x2xf32>) -> (tensor<2x4xf32> {jax.result_info = "result"}) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %c = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.compare LT, %arg0, %arg0, TOTALORDER : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xi1>
    %1 = stablehlo.select %0, %arg0, %arg0 : tensor<2x4xi1>, tensor<2x4xf32>
    %2 = stablehlo.clamp %cst, %1, %1 : (tensor<f32>, tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    %3 = stablehlo.convert %2 : (tensor<2x4xf32>) -> tensor<2x4xi32>
    %4 = stablehlo.reduce_precision %2, format = e8m7 : tensor<2x4xf32>
    %5 = stablehlo.slice %4 [0:1, 1:4:2] : (tensor<2x4xf32>) -> tensor<1x2xf32>
    %6 = stablehlo.dynamic_slice %4, %c, %arg1, sizes = [1, 2] : (tensor<2x4xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
    %7 = stablehlo.concatenate %5, %6, dim = 0 : (tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<2x2xf32>
    %8 = stablehlo.dot_general %7, %4, batching_dims = [0] x [0], contracting_dims = [] x [], precision = [DEFAULT, HIGH], algorithm = <lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<2x2xf32>, tensor<2x4xf32>) -> tensor<2x2x4xf32>
    %9 = stablehlo.convolution(%arg2, %8) dim_numbers = [b, 0, f]x[0, i, o]->[f, b, 0], window = {stride = [2], pad = [[1, -1]], lhs_dilate = [1], rhs_dilate = [1], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<1x4x2xf32>, tensor<2x2x4xf32>) -> tensor<4x1x2xf32>
    %10 = stablehlo.reduce(%9 init: %cst) applies stablehlo.add across dimensions = [0, 1] : (tensor<4x1x2xf32>, tensor<f32>) -> tensor<2xf32>
    %11:2 = stablehlo.reduce(%4 init: %cst), (%3 init: %c) across dimensions = [1] : (tensor<2x4xf32>, tensor<2x4xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
     reducer(%arg3: tensor<f32>, %arg5: tensor<f32>) (%arg4: tensor<i32>, %arg6: tensor<i32>)  {
      stablehlo.return %arg3, %arg6 : tensor<f32>, tensor<i32>
    }
    %12 = "stablehlo.gather"(%4, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0]>, indices_are_sorted = false, slice_sizes = array<i64: 1, 4>}> : (tensor<2x4xf32>, tensor<i32>) -> tensor<4xf32>
    %13:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %4) : tensor<i32>, tensor<2x4xf32>
    cond {
      %16 = stablehlo.compare LT, %iterArg, %arg1, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %16 : tensor<i1>
    } do {
      %16 = chlo.erf %iterArg_0 : tensor<2x4xf32> -> tensor<2x4xf32>
      stablehlo.return %arg1, %16 : tensor<i32>, tensor<2x4xf32>
    }
    %values, %indices = chlo.top_k(%13#1, k = 3) : tensor<2x4xf32> -> (tensor<2x3xf32>, tensor<2x3xi32>)
    %14:2 = stablehlo.optimization_barrier %4, %c : tensor<2x4xf32>, tensor<i32>
    %15 = stablehlo.custom_call @Sharding(%14#0) {backend_config = ""} : (tensor<2x4xf32>) -> tensor<2x4xf32>
    return %15 : tensor<2x4xf32>
  }
}
