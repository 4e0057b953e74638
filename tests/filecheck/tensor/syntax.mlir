// RUN: terrace-opt %s | FileCheck %s
// RUN: terrace-opt %s --mlir-print-op-generic | terrace-opt | FileCheck %s
// RUN: terrace-opt %s --linalg-generalize-named-ops --mlir-print-local-scope | FileCheck %s --check-prefix=GENERIC

func.func @named(%image: memref<1x9x2xi8>, %filter: memref<3x2x4xi16>, %out: memref<1x2x4xi32>, %a: memref<2x2xi8>, %c: memref<2x2xf32>) {
  // CHECK: linalg.conv_1d_nwc_wcf {dilations = dense<2> : vector<1xi64>, strides = dense<3> : vector<1xi64>} ins(
  // GENERIC: (d0, d1 * 3 + d3 * 2, d4)>, {{.*}} iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]
  // GENERIC: arith.extsi %in : i8 to i32
  linalg.conv_1d_nwc_wcf {strides = dense<3> : vector<1xi64>, dilations = dense<2> : vector<1xi64>}
      ins(%image, %filter : memref<1x9x2xi8>, memref<3x2x4xi16>) outs(%out : memref<1x2x4xi32>)
  // CHECK: linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(
  // GENERIC: arith.uitofp %in : i8 to f32
  linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %a : memref<2x2xi8>, memref<2x2xi8>) outs(%c : memref<2x2xf32>)
  // CHECK: linalg.elementwise kind=#linalg.elementwise_kind<square> ins(
  // GENERIC: arith.mulf %in, %in : f32
  linalg.elementwise kind=#linalg.elementwise_kind<square> ins(%c : memref<2x2xf32>) outs(%c : memref<2x2xf32>)
  return
}

func.func @short(%a: tensor<2x3xf32>, %b: tensor<2xf32>) {
  // CHECK: %mapped = linalg.map { arith.subf {fastmath = #arith.fastmath<fast>} } ins(
  %0 = linalg.map { arith.subf {fastmath = #arith.fastmath<fast>} } ins(%b, %b : tensor<2xf32>, tensor<2xf32>) outs(%b : tensor<2xf32>)
  // CHECK: %reduced = linalg.reduce { arith.subf } ins(
  // GENERIC: ["parallel", "reduction"]
  // GENERIC: arith.subf %out, %in : f32
  %1 = linalg.reduce { arith.subf } ins(%a : tensor<2x3xf32>) outs(%b : tensor<2xf32>) dimensions = [1]
  // CHECK: linalg.reduce ins({{.*}} dimensions = [1]
  // CHECK-NEXT: (%in: f32, %init: f32) {
  // CHECK-NEXT: arith.subf %in, %init : f32
  %2 = linalg.reduce ins(%a : tensor<2x3xf32>) outs(%b : tensor<2xf32>) dimensions = [1] (%x: f32, %sum: f32) {
    %next = arith.subf %x, %sum : f32
    linalg.yield %next : f32
  }
  return
}

func.func @buffers(%tensor: tensor<?xf32>, %buffer: memref<2xf32>, %owns: i1, %size: index) {
  // CHECK: bufferization.alloc_tensor() copy(%arg0) size_hint=%arg3 : tensor<?xf32>
  %0 = bufferization.alloc_tensor() copy(%tensor) size_hint = %size : tensor<?xf32>
  // CHECK: bufferization.dealloc (%arg1 : memref<2xf32>) if (%arg2) retain (%arg1 : memref<2xf32>)
  %1 = bufferization.dealloc (%buffer : memref<2xf32>) if (%owns) retain (%buffer : memref<2xf32>)
  return
}

// Bounds that are values stay, even where they are those of the short form.
// CHECK-LABEL: @from_zero
// CHECK: scf.forall (%{{.*}}) = (%c0) to (2) step (1)
func.func @from_zero() {
  %c0 = arith.constant 0 : index
  scf.forall (%i) = (%c0) to (2) step (1) {
  }
  return
}

// CHECK-LABEL: @nothing_of_the_largest
func.func @nothing_of_the_largest(%all: tensor<9223372036854775807xf32>) -> tensor<0xf32> {
  %0 = tensor.extract_slice %all[9223372036854775807] [0] [1] : tensor<9223372036854775807xf32> to tensor<0xf32>
  return %0 : tensor<0xf32>
}
