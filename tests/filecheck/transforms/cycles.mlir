// In a graph region, an op may use its own result.

// RUN: terrace-opt %s --lower-affine --convert-to-llvm --canonicalize | FileCheck %s
// CHECK-NOT: {{memref.cast|affine.apply}}
// CHECK: llvm.return
%buffer = memref.cast %buffer : memref<f16> to memref<f16>
%even = affine.apply affine_map<()[n] -> (n)>()[%odd]
%odd = affine.apply affine_map<()[n] -> (n)>()[%even]

func.func @unreachable() {
  return
^never:
  %own = memref.cast %own : memref<f16> to memref<f16>
  return
}
