// RUN: terrace-run %s --entry-point-result=void | FileCheck %s
// RUN: terrace-run %s --entry-point-result=void -O3 | FileCheck %s
// RUN: terrace-opt %s --expand-strided-metadata | terrace-run --entry-point-result=void | FileCheck %s

func.func private @printMemrefI32(memref<*xi32>) attributes {llvm.emit_c_interface}

memref.global "private" constant @table : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>
memref.global "private" constant @sizes : memref<2xi32> = sparse<[[1], [0]], [2, 6]>

!any = memref<?x?xi32, strided<[?, ?], offset: ?>>

// The descriptor that this returns must outlive its stack.
func.func @erase(%view: !any) -> memref<*xi32> {
  %0 = memref.cast %view : !any to memref<*xi32>
  return %0 : memref<*xi32>
}

func.func @show(%view: !any) {
  %0 = call @erase(%view) : (!any) -> memref<*xi32>
  call @printMemrefI32(%0) : (memref<*xi32>) -> ()
  return
}

func.func @views(%one: index, %two: index) {
  %table = memref.get_global @table : memref<3x4xi32>

  // CHECK: offset = 5 sizes = [2, 2] strides = [4, 2]
  // CHECK-NEXT{LITERAL}: [[5, 7],
  // CHECK-NEXT{LITERAL}: [9, 11]]
  %part = memref.subview %table[%one, 1] [%two, %two] [%one, %two] : memref<3x4xi32> to !any
  call @show(%part) : (!any) -> ()

  // CHECK{LITERAL}: [[5, 9],
  %turned = memref.transpose %part (i, j) -> (j, i) : !any to !any
  call @show(%turned) : (!any) -> ()

  // A dimension of size 1 does not give the merged one its stride.
  // CHECK: [1, 5]
  %column = memref.subview %table[0, %one] [%two, %one] [%one, %one] : memref<3x4xi32> to !any
  %line = memref.collapse_shape %column [[0, 1]] : !any into memref<?xi32, strided<[?], offset: ?>>
  %0 = memref.cast %line : memref<?xi32, strided<[?], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%0) : (memref<*xi32>) -> ()

  // CHECK{LITERAL}: [[8, 9],
  // CHECK-NEXT{LITERAL}: [10, 11]]
  %row = memref.subview %table[%two, 0] [1, 4] [1, 1] : memref<3x4xi32> to memref<4xi32, strided<[1], offset: ?>>
  %square = memref.expand_shape %row [[0, 1]] output_shape [2, 2]
      : memref<4xi32, strided<[1], offset: ?>> into memref<2x2xi32, strided<[2, 1], offset: ?>>
  %1 = memref.cast %square : memref<2x2xi32, strided<[2, 1], offset: ?>> to !any
  call @show(%1) : (!any) -> ()

  // CHECK: offset = 0 sizes = [2, 2] strides = [2, 1]
  // CHECK-NEXT{LITERAL}: [[5, 9],
  // CHECK-NEXT{LITERAL}: [7, 11]]
  %copy = memref.alloc(%two, %two) {alignment = 64} : memref<?x?xi32>
  memref.copy %turned, %copy : !any to memref<?x?xi32>
  %2 = memref.cast %copy : memref<?x?xi32> to !any
  call @show(%2) : (!any) -> ()
  memref.dealloc %copy : memref<?x?xi32>

  // CHECK: rank = 2 offset = 0 sizes = [6, 2] strides = [2, 1]
  // CHECK: rank = 2 offset = 0 sizes = [6, 2] strides = [2, 1]
  %sizes = memref.get_global @sizes : memref<2xi32>
  %ranked = memref.reshape %table(%sizes) : (memref<3x4xi32>, memref<2xi32>) -> memref<?x?xi32>
  %3 = memref.cast %ranked : memref<?x?xi32> to !any
  call @show(%3) : (!any) -> ()
  %some = memref.cast %sizes : memref<2xi32> to memref<?xi32>
  %unranked = memref.reshape %table(%some) : (memref<3x4xi32>, memref<?xi32>) -> memref<*xi32>
  call @printMemrefI32(%unranked) : (memref<*xi32>) -> ()

  // CHECK: offset = 1 sizes = [2, 2] strides = [1, 2]
  // CHECK-NEXT{LITERAL}: [[1, 3],
  %rank = memref.rank %unranked : memref<*xi32>
  %width = memref.dim %unranked, %one : memref<*xi32>
  %again = memref.reinterpret_cast %unranked to offset: [%one], sizes: [%rank, %width], strides: [%one, %two]
      : memref<*xi32> to !any
  call @show(%again) : (!any) -> ()
  return
}

func.func @main() {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  call @views(%one, %two) : (index, index) -> ()
  return
}
