// RUN: terrace-opt %s --split-input-file --verify-diagnostics --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --canonicalize --drop-equivalent-buffer-results --canonicalize --buffer-deallocation-pipeline | FileCheck %s

// Tiles are updated where they are, through a loop and a call.
// CHECK-LABEL: func private @square(%arg0: memref<8xf32>) {
// CHECK-NOT: memref.{{alloc|copy}}
// CHECK: scf.for %{{.*}} step %c4 {
// CHECK-NEXT: %[[TILE:.*]] = memref.subview %arg0
// CHECK-NEXT: linalg.square ins(%[[TILE]] {{.*}} outs(%[[TILE]]
// CHECK-NEXT: }
func.func private @square(%all: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %0 = scf.for %i = %c0 to %c8 step %c4 iter_args(%so_far = %all) -> tensor<8xf32> {
    %tile = tensor.extract_slice %so_far[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %new = linalg.square ins(%tile : tensor<4xf32>) outs(%tile : tensor<4xf32>) -> tensor<4xf32>
    %next = tensor.insert_slice %new into %so_far[%i] [4] [1] : tensor<4xf32> into tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  return %0 : tensor<8xf32>
}

// Only the first call needs a copy, which is freed after its last use.
// CHECK-LABEL: func @twice
// CHECK: %[[COPY:.*]] = memref.alloc()
// CHECK-NEXT: memref.copy %arg0, %[[COPY]]
// CHECK-NEXT: call @square(%[[COPY]])
// CHECK-NEXT: memref.load %[[COPY]]
// CHECK-NEXT: memref.dealloc %[[COPY]]
// CHECK-NEXT: call @square(%arg0)
func.func @twice(%all: tensor<8xf32>, %i: index) -> (f32, f32) {
  %0 = call @square(%all) : (tensor<8xf32>) -> tensor<8xf32>
  %1 = tensor.extract %0[%i] : tensor<8xf32>
  %2 = call @square(%all) : (tensor<8xf32>) -> tensor<8xf32>
  %3 = tensor.extract %2[%i] : tensor<8xf32>
  return %1, %3 : f32, f32
}

// -----
// What is overwritten is not copied, and the other branch's read does not count.
// CHECK-LABEL: func @overwrite
// CHECK-NEXT: %[[NEW:.*]] = memref.alloc()
// CHECK-NEXT: linalg.fill {{.*}} outs(%[[NEW]]
// CHECK-NEXT: scf.if
// CHECK-NEXT: memref.store %arg2, %arg1
// CHECK-NOT: memref.{{alloc|copy}}
// CHECK: return %[[NEW]]
func.func @overwrite(%kept: tensor<2xf32> {bufferization.writable = false}, %a: tensor<2xf32>, %x: f32, %i: index, %flag: i1) -> (tensor<2xf32>, f32) {
  %0 = linalg.fill ins(%x : f32) outs(%kept : tensor<2xf32>) -> tensor<2xf32>
  %1 = scf.if %flag -> f32 {
    %new = tensor.insert %x into %a[%i] : tensor<2xf32>
    scf.yield %x : f32
  } else {
    %old = tensor.extract %a[%i] : tensor<2xf32>
    scf.yield %old : f32
  }
  return %0, %1 : tensor<2xf32>, f32
}

// -----
// A function that is only declared may write, so it never gets a constant, unless it says that it does not.
// CHECK: memref.global "private" constant @__constant_2xi32
// CHECK-LABEL: func @declared
// CHECK-NEXT: %[[TABLE:.*]] = memref.get_global
// CHECK: memref.copy %[[TABLE]]
// CHECK: call @unknown
// CHECK-NOT: memref.copy
// CHECK: call @reader
func.func private @unknown(tensor<*xi32>)
func.func private @reader(tensor<*xi32> {bufferization.access = "read"})
func.func @declared() {
  %table = arith.constant dense<[1, 2]> : tensor<2xi32>
  %any = tensor.cast %table : tensor<2xi32> to tensor<*xi32>
  call @unknown(%any) : (tensor<*xi32>) -> ()
  call @reader(%any) : (tensor<*xi32>) -> ()
  return
}

// -----
func.func @promise(%a: tensor<2xf32>, %b: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  // expected-error @+1 {{cannot write in place}}
  %0 = bufferization.materialize_in_destination %a in %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0, %b : tensor<2xf32>, tensor<2xf32>
}

// -----
func.func @elementwise(%a: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{run 'convert-elementwise-to-linalg' first}}
  %0 = math.exp %a : tensor<2xf32>
  return %0 : tensor<2xf32>
}
