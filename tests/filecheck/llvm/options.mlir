// RUN: terrace-opt %s --convert-func-to-llvm=use-bare-ptr-memref-call-conv | FileCheck %s --check-prefix=BARE
// RUN: terrace-opt %s --convert-func-to-llvm=use-bare-ptr-memref-call-conv --finalize-memref-to-llvm=use-aligned-alloc | terrace-run --entry-point-result=i32 | FileCheck %s
// RUN: terrace-opt %s --finalize-memref-to-llvm='use-aligned-alloc use-generic-functions index-bitwidth=64' | FileCheck %s --check-prefix=HEAP
// RUN: terrace-opt %s --convert-to-llvm=filter-dialects=arith,cf | FileCheck %s --check-prefix=FILTER
// RUN: not terrace-opt %s --convert-to-llvm=filter-dialects=gpu 2>&1 | FileCheck %s --check-prefix=DIALECT
// RUN: not terrace-opt %s --convert-arith-to-llvm=index-bitwidth=32 2>&1 | FileCheck %s --check-prefix=WIDTH

// DIALECT: error: the option 'filter-dialects=gpu' of 'convert-to-llvm' is not supported
// WIDTH: error: the option 'index-bitwidth=32' of 'convert-arith-to-llvm' is not supported

// BARE: llvm.func @fill(%{{.*}}: !llvm.ptr, %{{.*}}: i32) -> !llvm.ptr
func.func @fill(%buffer: memref<2x3xi32>, %value: i32) -> memref<2x3xi32> {
  // FILTER: llvm.mlir.constant
  // FILTER: memref.store
  %c1 = arith.constant 1 : index
  memref.store %value, %buffer[%c1, %c1] : memref<2x3xi32>
  return %buffer : memref<2x3xi32>
}

// CHECK: 42
func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %value = arith.constant 42 : i32
  // HEAP: llvm.call @_mlir_memref_to_llvm_aligned_alloc(
  // HEAP: llvm.call @_mlir_memref_to_llvm_free(
  %buffer = memref.alloc() {alignment = 64} : memref<2x3xi32>
  %same = call @fill(%buffer, %value) : (memref<2x3xi32>, i32) -> memref<2x3xi32>
  %result = memref.load %same[%c1, %c1] : memref<2x3xi32>
  memref.dealloc %buffer : memref<2x3xi32>
  return %result : i32
}
