// RUN: terrace-opt %s --allow-unregistered-dialect --one-shot-bufferize=allow-unknown-ops | FileCheck %s

// What an unknown op gives, or has seen, is never written to.
// CHECK-LABEL: func @f(%arg0: f32, %arg1: index) -> (tensor<2xf32>, tensor<2xf32>)
// CHECK: %[[SEEN:.*]] = memref.alloc
// CHECK: %[[TENSOR:.*]] = bufferization.to_tensor %[[SEEN]]
// CHECK-NEXT: %[[GIVEN:.*]] = "some.op"(%[[TENSOR]])
// CHECK-NEXT: %[[BUFFER:.*]] = bufferization.to_buffer %[[GIVEN]] read_only
// CHECK: memref.copy %[[SEEN]]
// CHECK: memref.copy %[[BUFFER]]
func.func @f(%x: f32, %i: index) -> (tensor<2xf32>, tensor<2xf32>) {
  %own = tensor.splat %x : tensor<2xf32>
  %given = "some.op"(%own) : (tensor<2xf32>) -> tensor<2xf32>
  %0 = tensor.insert %x into %own[%i] : tensor<2xf32>
  %1 = tensor.insert %x into %given[%i] : tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}
