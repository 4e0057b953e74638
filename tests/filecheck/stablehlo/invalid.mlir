// RUN: terrace-opt %s --split-input-file --verify-diagnostics

func.func @f(%z: tensor<2xcomplex<f32>>) {
  // expected-error @+1 {{but got 'tensor<2xcomplex<f32>>'}}
  %0 = stablehlo.negate %z : tensor<2xcomplex<f32>>
  return
}

// -----
func.func @f(%d: tensor<?xf32>) {
  // expected-error @+1 {{must be statically shaped}}
  %0 = stablehlo.negate %d : tensor<?xf32>
  return
}

// -----
func.func @f(%v: tensor<3xf32>) {
  // expected-error @+1 {{unknown op 'stablehlo.all_reduce'}}
  %0 = "stablehlo.all_reduce"(%v) : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----
func.func @f(%m: tensor<2x3xf32>, %v: tensor<3xf32>) {
  // expected-error @+1 {{needs operands and results of one shape}}
  %0 = stablehlo.add %m, %v : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----
func.func @f(%s: tensor<f32>) {
  // expected-error @+1 {{cannot compare 'f32' as SIGNED}}
  %0 = stablehlo.compare LT, %s, %s, SIGNED : (tensor<f32>, tensor<f32>) -> tensor<i1>
  return
}

// -----
func.func @f(%m: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>) {
  // expected-error @+1 {{'min' has rank 0 or the shape of the result}}
  %0 = stablehlo.clamp %v, %m, %s : (tensor<3xf32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{needs 'dim' to name distinct dimensions}}
  %0 = stablehlo.iota dim = 1 : tensor<3xf32>
  return
}

// -----
func.func @f(%v: tensor<3xf32>) {
  // expected-error @+1 {{needs a last dimension of 2}}
  %0 = stablehlo.bitcast_convert %v : (tensor<3xf32>) -> tensor<f64>
  return
}

// -----
func.func @f(%v: tensor<3xf32>) {
  // expected-error @+1 {{cannot broadcast dimension 0 from 3 to 2}}
  %0 = stablehlo.broadcast_in_dim %v, dims = [0] : (tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----
func.func @f(%m: tensor<2x3xf32>) {
  // expected-error @+1 {{must give 'tensor<3x2xf32>', not 'tensor<2x3xf32>'}}
  %0 = stablehlo.transpose %m, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----
func.func @f(%v: tensor<3xf32>) {
  // expected-error @+1 {{cannot take 1:4:1 of a dimension of size 3}}
  %0 = stablehlo.slice %v [1:4] : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----
func.func @f(%v: tensor<3xf32>, %i: tensor<i32>) {
  // expected-error @+1 {{does not fit in 'tensor<3xf32>'}}
  %0 = stablehlo.dynamic_slice %v, %i, sizes = [4] : (tensor<3xf32>, tensor<i32>) -> tensor<4xf32>
  return
}

// -----
func.func @f(%m: tensor<2x3xf32>, %i: tensor<i32>) {
  // expected-error @+1 {{needs a start index for each dimension}}
  %0 = stablehlo.dynamic_update_slice %m, %m, %i : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<i32>) -> tensor<2x3xf32>
  return
}

// -----
func.func @f(%v: tensor<3xf32>, %s: tensor<f32>) {
  // expected-error @+1 {{2^48 or more}}
  %0 = stablehlo.pad %v, %s, low = [0], high = [2], interior = [9223372036854775807] : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----
func.func @f(%m: tensor<2x3xf32>, %v: tensor<3xf32>) {
  // expected-error @+1 {{differ only in dimension 0}}
  %0 = stablehlo.concatenate %m, %v, dim = 0 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----
func.func @f(%m: tensor<2x3xf32>) {
  // expected-error @+1 {{sizes [3] on the left, but [2] on the right}}
  %0 = stablehlo.dot_general %m, %m, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----
func.func @f(%k: tensor<1x2x3xf32>) {
  // expected-error @+1 {{needs 1 positive numbers below 2^48 in 'window_strides'}}
  %0 = stablehlo.convolution(%k, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [0]}
    {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x3xf32>, tensor<1x2x3xf32>) -> tensor<1x1x1xf32>
  return
}

// -----
func.func @f(%k: tensor<1x2x3xf32>) {
  // expected-error @+1 {{cannot divide output features of size 1 into 2 groups}}
  %0 = stablehlo.convolution(%k, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {}
    {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x2x3xf32>, tensor<1x2x3xf32>) -> tensor<1x1x1xf32>
  return
}

// -----
func.func @f(%k: tensor<1x2x3xf32>) {
  // expected-error @+1 {{a layout names each of its dimensions once}}
  %0 = stablehlo.convolution(%k, %k) dim_numbers = [b, f, 0]x[o, o, 0]->[b, f, 0], window = {}
    {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x3xf32>, tensor<1x2x3xf32>) -> tensor<1x1x1xf32>
  return
}

// -----
func.func @f(%m: tensor<2x3xf32>, %i: tensor<i32>) {
  // expected-error @+1 {{at most 1 in each collapsed}}
  %0 = "stablehlo.gather"(%m, %i) <{slice_sizes = array<i64: 2, 3>,
    dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0]>}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<3xf32>
  return
}

// -----
func.func @f(%m: tensor<2x3xf32>, %i: tensor<i32>) {
  // expected-error @+1 {{has indices of 1 parts, but maps 2}}
  %0 = "stablehlo.gather"(%m, %i) <{slice_sizes = array<i64: 1, 3>,
    dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0, 1]>}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<3xf32>
  return
}

// -----
func.func @f(%v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>) {
  // expected-error @+1 {{needs an 'index_vector_dim' from 0 to the rank}}
  %0 = "stablehlo.scatter"(%s, %i, %v) <{scatter_dimension_numbers = #stablehlo.scatter<index_vector_dim = 1>}> ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    stablehlo.return %p : tensor<f32>
  }) : (tensor<f32>, tensor<i32>, tensor<3xf32>) -> tensor<f32>
  return
}

// -----
func.func @f(%v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>) {
  // expected-error @+1 {{needs region #0 to have the type '(tensor<f32>, tensor<f32>) -> tensor<f32>'}}
  %0 = "stablehlo.reduce"(%v, %s) <{dimensions = array<i64: 0>}> ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    stablehlo.return %i : tensor<i32>
  }) : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  return
}

// -----
func.func @f(%v: tensor<3xf32>, %s: tensor<f32>) {
  // expected-error @+1 {{must give 'tensor<2xf32>'}}
  %0 = "stablehlo.reduce_window"(%v, %s) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    stablehlo.return %p : tensor<f32>
  }) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----
func.func @f(%v: tensor<3xf32>) {
  // expected-error @+1 {{along dimension -2}}
  %0 = "stablehlo.sort"(%v) <{dimension = -2 : i64}> ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    stablehlo.return %p : tensor<f32>
  }) : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----
func.func @f(%i: tensor<i32>) {
  // expected-error @+1 {{needs at least one branch}}
  %0 = "stablehlo.case"(%i) : (tensor<i32>) -> tensor<3xf32>
  return
}
