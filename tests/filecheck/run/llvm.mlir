// RUN: terrace-run %s --entry-point-result=i32 | FileCheck %s --match-full-lines
// RUN: terrace-run %s --entry-point-result=i32 -O3 | FileCheck %s --match-full-lines

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global internal constant @format("%s %d %.1f\0A\00")
llvm.mlir.global internal constant @word("pair\00")
llvm.mlir.global internal @counter(1 : i32) : i32

llvm.mlir.global internal constant @pair() : !llvm.struct<"pair", (ptr, array<2 x f64>)> {
  %empty = llvm.mlir.undef : !llvm.struct<"pair", (ptr, array<2 x f64>)>
  %word = llvm.mlir.addressof @word : !llvm.ptr
  %numbers = llvm.mlir.constant(dense<[1.5, 6.25]> : tensor<2xf64>) : !llvm.array<2 x f64>
  %0 = llvm.insertvalue %word, %empty[0] : !llvm.struct<"pair", (ptr, array<2 x f64>)>
  %1 = llvm.insertvalue %numbers, %0[1] : !llvm.struct<"pair", (ptr, array<2 x f64>)>
  llvm.return %1 : !llvm.struct<"pair", (ptr, array<2 x f64>)>
}

llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]
llvm.func internal @start() {
  %counter = llvm.mlir.addressof @counter : !llvm.ptr
  %ten = llvm.mlir.constant(10 : i32) : i32
  %old = llvm.atomicrmw volatile add %counter, %ten seq_cst : !llvm.ptr, i32
  llvm.return
}

// CHECK: pair 11 2.5
// CHECK-NEXT: 9
llvm.func @main() -> i32 {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %pair = llvm.mlir.addressof @pair : !llvm.ptr
  %counter = llvm.mlir.addressof @counter : !llvm.ptr
  %word = llvm.load %pair : !llvm.ptr -> !llvm.ptr
  %count = llvm.load volatile %counter atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  %place = llvm.getelementptr inbounds %pair[0, 1, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<"pair", (ptr, array<2 x f64>)>
  %square = llvm.load %place : !llvm.ptr -> f64
  %root = llvm.call_intrinsic "llvm.sqrt"(%square) {fastmathFlags = #llvm.fastmath<nnan>} : (f64) -> f64
  llvm.call @printf(%format, %word, %count, %root) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, !llvm.ptr, i32, f64) -> i32

  %lanes = llvm.mlir.constant(dense<[1, 2, 3, 4]> : vector<4xi32>) : vector<4xi32>
  %mask = llvm.mlir.constant(dense<[true, false, false, false]> : vector<4xi1>) : vector<4xi1>
  %read = llvm.intr.masked.load %counter, %mask, %lanes {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  %rest = llvm.shufflevector %read, %lanes [1, 2, 7] : vector<4xi32>
  %sum = "llvm.intr.vector.reduce.add"(%rest) : (vector<3xi32>) -> i32
  llvm.return %sum : i32
}
