// Swapping two elements copies them, and not the tensor. A result is computed in its caller's buffer.
// RUN: terrace-opt %s --stablehlo-legalize-to-linalg --one-shot-bufferize=bufferize-function-boundaries | FileCheck %s
// RUN: terrace-run %s --emit=llvm | FileCheck %s --check-prefix=RESULT

// CHECK-LABEL: @swap
// CHECK-NOT: memref.alloc() {{.*}}1000
// CHECK: return
func.func @swap(%v: tensor<1000xf32>, %i: tensor<i32>, %j: tensor<i32>) -> tensor<1000xf32> {
  %a = stablehlo.dynamic_slice %v, %i, sizes = [1] : (tensor<1000xf32>, tensor<i32>) -> tensor<1xf32>
  %b = stablehlo.dynamic_slice %v, %j, sizes = [1] : (tensor<1000xf32>, tensor<i32>) -> tensor<1xf32>
  %0 = stablehlo.dynamic_update_slice %v, %b, %i : (tensor<1000xf32>, tensor<1xf32>, tensor<i32>) -> tensor<1000xf32>
  %1 = stablehlo.dynamic_update_slice %0, %a, %j : (tensor<1000xf32>, tensor<1xf32>, tensor<i32>) -> tensor<1000xf32>
  return %1 : tensor<1000xf32>
}

// RESULT-NOT: {{malloc|memmove}}
// RESULT: define void @model_main(ptr %0, ptr %1)
// RESULT-NOT: {{malloc|memmove}}
func.func @main(%v: tensor<1000xf32>) -> tensor<1000xf32> {
  %0 = stablehlo.negate %v : tensor<1000xf32>
  %1 = stablehlo.multiply %0, %v : tensor<1000xf32>
  return %1 : tensor<1000xf32>
}
