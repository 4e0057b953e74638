// RUN: terrace-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @sizes_spread
// CHECK-NEXT: tensor.empty() : tensor<2x4xf32>
// CHECK-NEXT: linalg.matmul ins(%arg0, %arg1 : tensor<2x3xf32>, tensor<3x4xf32>) {{.*}} -> tensor<2x4xf32>
// CHECK-NEXT: return
func.func @sizes_spread(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %n: index) -> tensor<2x4xf32> {
  %c2 = arith.constant 2 : index
  %any = tensor.cast %a : tensor<2x3xf32> to tensor<?x?xf32>
  %empty = tensor.empty(%c2, %n) : tensor<?x?xf32>
  %c = linalg.matmul ins(%any, %b : tensor<?x?xf32>, tensor<3x4xf32>) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  %known = tensor.cast %c : tensor<?x?xf32> to tensor<2x4xf32>
  return %known : tensor<2x4xf32>
}

// Code that never runs may have sizes that disagree, and must still verify.
// CHECK-LABEL: @sizes_clash
// CHECK: tensor.extract_slice %arg0[%c9] [2] [1]
func.func @sizes_clash(%a: tensor<4xf32>) -> tensor<2xf32> {
  %c9 = arith.constant 9 : index
  %0 = tensor.extract_slice %a[%c9] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @reshapes
// CHECK-NEXT: tensor.expand_shape %arg0 {{\[}}[0, 1], [2]] output_shape [2, 3, 5]
// CHECK-NEXT: tensor.collapse_shape %arg1
// CHECK-NEXT: tensor.expand_shape {{.*}} output_shape [%arg2, %arg2]
func.func @reshapes(%a: tensor<6x5xf32>, %b: tensor<?x?xf32>, %n: index) -> (tensor<2x3x5xf32>, tensor<?x?xf32>) {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<6x5xf32> into tensor<30xf32>
  %0 = tensor.expand_shape %flat [[0, 1, 2]] output_shape [2, 3, 5] : tensor<30xf32> into tensor<2x3x5xf32>
  // The same types may hide another split.
  %line = tensor.collapse_shape %b [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %line [[0, 1]] output_shape [%n, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %0, %1 : tensor<2x3x5xf32>, tensor<?x?xf32>
}

// CHECK-LABEL: @elements
// CHECK: %[[THREE:.*]] = arith.constant 3 : i32
// CHECK: return %[[THREE]], %arg0, %arg1
func.func @elements(%x: i32, %i: index) -> (i32, i32, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %table = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %0 = tensor.extract %table[%c1, %c0] : tensor<2x2xi32>
  %empty = tensor.empty(%i) : tensor<?xi32>
  %full = linalg.fill ins(%x : i32) outs(%empty : tensor<?xi32>) -> tensor<?xi32>
  %1 = tensor.extract %full[%c1] : tensor<?xi32>
  %2 = tensor.dim %full, %c0 : tensor<?xi32>
  return %0, %1, %2 : i32, i32, index
}

// CHECK-LABEL: @transposes
// CHECK-NEXT: linalg.transpose ins(%arg0 {{.*}} permutation = [2, 1, 0]
// CHECK-NEXT: return
func.func @transposes(%a: tensor<2x3x4xf32>, %b: tensor<3x4x2xf32>, %c: tensor<4x3x2xf32>) -> tensor<4x3x2xf32> {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x4x2xf32>) outs(%c : tensor<4x3x2xf32>) permutation = [1, 0, 2]
  return %1 : tensor<4x3x2xf32>
}

// Only the op on buffers has an effect.
// CHECK-LABEL: @effects
// CHECK-NEXT: linalg.exp ins(%arg1
// CHECK-NEXT: return
func.func @effects(%tensor: tensor<2xf32>, %buffer: memref<2xf32>) {
  %0 = linalg.exp ins(%tensor : tensor<2xf32>) outs(%tensor : tensor<2xf32>) -> tensor<2xf32>
  linalg.exp ins(%buffer : memref<2xf32>) outs(%buffer : memref<2xf32>)
  return
}

// CHECK-LABEL: @one_thread
// CHECK-NEXT: tensor.insert_slice %arg1 into %arg0[1] [2] [1]
// CHECK-NEXT: return %{{.*}}, %arg1
func.func @one_thread(%a: tensor<4xf32>, %b: tensor<2xf32>) -> (tensor<4xf32>, tensor<2xf32>) {
  %c1 = arith.constant 1 : index
  %0:2 = scf.forall (%i) = (%c1) to (2) step (1) shared_outs(%x = %a, %y = %b) -> (tensor<4xf32>, tensor<2xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %x[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  }
  return %0#0, %0#1 : tensor<4xf32>, tensor<2xf32>
}
