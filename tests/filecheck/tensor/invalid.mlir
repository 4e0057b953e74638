// RUN: terrace-opt %s --split-input-file --verify-diagnostics

// Sizes that disagree are refused, even beside one that is not known.
func.func @f(%a: tensor<?x4xf32>, %b: tensor<5x6xf32>, %c: tensor<?x6xf32>) {
  // expected-error @+1 {{needs dimension 0 of operand #1 to have the size 4}}
  %0 = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<5x6xf32>) outs(%c : tensor<?x6xf32>) -> tensor<?x6xf32>
  return
}

// -----
func.func @f(%a: memref<4xf32>, %b: memref<3xf32>) {
  // expected-error @+1 {{goes from 0 to 4 in dimension 0 of operand #0}}
  linalg.conv_1d ins(%a, %b : memref<4xf32>, memref<3xf32>) outs(%b : memref<3xf32>)
  return
}

// -----
func.func @f(%a: memref<4xi32>) {
  // expected-error @+1 {{cannot compute 'exp' of [i32]}}
  linalg.exp ins(%a : memref<4xi32>) outs(%a : memref<4xi32>)
  return
}

// -----
func.func @f(%a: tensor<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{must work either on tensors or on memrefs}}
  linalg.copy ins(%a : tensor<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----
func.func @f(%a: memref<4xf32>) {
  // expected-error @+1 {{has no operand that gives loop 1 a size}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} outs(%a : memref<4xf32>) {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  }
  return
}

// -----
func.func @f(%a: memref<4x4xf32>) {
  // expected-error @+1 {{needs map #0 to be a transposition or a broadcast}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}

// -----
func.func @f(%a: tensor<5xf32>, %b: tensor<3x2xf32>) {
  // expected-error @+1 {{so it needs a 'padding_value'}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<5xf32> -> tensor<3x2xf32>
  return
}

// -----
func.func @f(%a: tensor<8xf32>) {
  // expected-error @+1 {{reaches outside 'tensor<8xf32>'}}
  %0 = tensor.extract_slice %a[2] [4] [2] : tensor<8xf32> to tensor<4xf32>
  return
}

// -----
func.func @f(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{has inputs whose other sizes differ}}
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x?xf32>
  return
}

// -----
func.func @f(%a: tensor<2xf32>) {
  %0 = scf.forall (%i) in (1) shared_outs(%shared = %a) -> tensor<2xf32> {
    scf.forall.in_parallel {
      // expected-error @+1 {{can only insert into a tensor that its loop shares}}
      tensor.parallel_insert_slice %shared into %a[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
    }
  }
  return
}

// -----
// expected-error @below {{has 'bufferization.writable', which needs a boolean}}
func.func @f(%t: tensor<2xf32> {bufferization.writable = 0}) { return }

// -----
// expected-error @below {{has 'bufferization.writeable', which means nothing there}}
func.func @f(%t: tensor<2xf32> {bufferization.writeable = false}) { return }

// -----
// expected-error @below {{has 'bufferization.bufferization.writable', which means nothing there}}
func.func @f(%t: tensor<2xf32> {bufferization.bufferization.writable = false}) { return }

// -----
// expected-error @below {{has 'bufferization.access', which needs "none", "read"}}
func.func private @f(tensor<2xf32> {bufferization.access = "reed"})

// -----
// expected-error @below {{which needs an op that may allocate or free}}
%0 = arith.constant {bufferization.manual_deallocation} 1

// -----
func.func @f(%m: memref<f32>, %x: f32) {
  scf.forall (%i) in (2) {
    // expected-error @below {{holds only compiled ops with ParallelCombiningOpInterface, not 'memref.store'}}
    scf.forall.in_parallel { memref.store %x, %m[] : memref<f32> }
  }
  return
}
