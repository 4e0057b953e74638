// RUN: terrace-run %s --entry-point-result=void | FileCheck %s

func.func private @printMemrefI32(memref<*xi32>)

memref.global "private" @slow : memref<2x4xi32> = dense<[[1, 2, 3, 4], [5, 6, 7, 8]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %slow = memref.get_global @slow : memref<2x4xi32>
  %fast = memref.alloc() : memref<4xi32, 1>
  %tag = memref.alloca() : memref<1xi32>
  // In runs of 2, a row apart: 3, 4, 7, 8.
  affine.dma_start %slow[0, 2], %fast[0], %tag[0], %c4, %c4, %c2 : memref<2x4xi32>, memref<4xi32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  // The last run is cut short.
  affine.dma_start %fast[0], %slow[0, 0], %tag[0], %c3, %c4, %c2 : memref<4xi32, 1>, memref<2x4xi32>, memref<1xi32>
  memref.dma_start %fast[%c2], %slow[%c0, %c2], %c2, %tag[%c0] : memref<4xi32, 1>, memref<2x4xi32>, memref<1xi32>
  // CHECK: [3, 4, 7, 8]
  // CHECK-NEXT: [7, 6, 7, 8]
  %shown = memref.cast %slow : memref<2x4xi32> to memref<*xi32>
  call @printMemrefI32(%shown) : (memref<*xi32>) -> ()
  return
}
