// RUN: terrace-opt %s --convert-to-llvm | FileCheck %s
// RUN: terrace-opt %s --convert-func-to-llvm --finalize-memref-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm --convert-index-to-llvm --convert-math-to-llvm --convert-arith-to-llvm --reconcile-unrealized-casts | FileCheck %s
// RUN: terrace-opt %s --convert-arith-to-llvm | FileCheck %s --check-prefix=PARTIAL
// RUN: terrace-opt %s --convert-to-llvm --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=PLACES

// CHECK-LABEL: llvm.func @scalars(%arg0: i64, %arg1: f32) -> !llvm.struct<(i32, f32)>
// CHECK-NEXT: llvm.add %arg0, %arg0 overflow<nuw> : i64
// CHECK-NEXT: llvm.udiv
// CHECK-NEXT: llvm.trunc {{.*}} : i64 to i32
// CHECK-NEXT: llvm.fmul %arg1, %arg1 {fastmathFlags = #llvm.fastmath<ninf, reassoc>} : f32
// CHECK-NEXT: llvm.intr.sqrt
// CHECK-NEXT: llvm.mlir.poison : !llvm.struct<(i32, f32)>
// PARTIAL-LABEL: func.func @scalars
// PARTIAL: unrealized_conversion_cast %arg0 : index to i64
// PARTIAL: llvm.add
// PARTIAL: index.divu
// PLACES: llvm.add {{.*}} loc("sum":3:4)
func.func @scalars(%n: index, %x: f32) -> (i32, f32) {
  %0 = arith.addi %n, %n overflow<nuw> : index loc("sum":3:4)
  %1 = index.divu %0, %n
  %2 = arith.index_cast %1 : index to i32
  %3 = arith.mulf %x, %x fastmath<reassoc, ninf> : f32
  %4 = math.sqrt %3 : f32
  return %2, %4 : i32, f32
}

// A memref is passed as its two pointers, offset, sizes and strides. What its type states is not read.
// CHECK-LABEL: llvm.func @element(%arg0: !llvm.ptr, %arg1: !llvm.ptr {llvm.noalias}, %arg2: i64, %arg3: i64, %arg4: i64, %arg5: i64, %arg6: i64, %arg7: i64) -> f32
// CHECK: %[[STRIDE:.*]] = llvm.mlir.constant(8 : index)
// CHECK: llvm.mul %arg7, %[[STRIDE]]
// CHECK: llvm.getelementptr inbounds
// CHECK: llvm.load
// CHECK-LABEL: llvm.func @_mlir_ciface_element(%arg0: !llvm.ptr, %arg1: i64) -> f32
// CHECK-NEXT: llvm.load %arg0 : !llvm.ptr -> !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
func.func @element(%matrix: memref<?x8xf32> {llvm.noalias}, %i: index) -> f32 attributes {llvm.emit_c_interface} {
  %0 = memref.load %matrix[%i, %i] : memref<?x8xf32>
  return %0 : f32
}

// CHECK-LABEL: llvm.func private @from_c(%arg0: i64, %arg1: !llvm.ptr) -> !llvm.struct<(ptr, ptr, i64)>
// CHECK: llvm.call @_mlir_ciface_from_c({{.*}}) : (!llvm.ptr, !llvm.ptr) -> ()
// CHECK: llvm.func @_mlir_ciface_from_c(!llvm.ptr, !llvm.ptr)
func.func private @from_c(memref<*xi8>) -> memref<i8> attributes {llvm.emit_c_interface}

// CHECK-LABEL: llvm.func @branches
// CHECK: %[[POISON:.*]] = llvm.mlir.poison : i64
// CHECK-NEXT: llvm.cond_br %arg0, ^bb1(%[[POISON]] : i64), ^bb2
// CHECK: llvm.unreachable
func.func @branches(%condition: i1) -> index {
  %0 = ub.poison : index
  cf.cond_br %condition, ^done(%0 : index), ^never
^done(%1: index):
  return %1 : index
^never:
  ub.unreachable
}

// What has no lowering stays: LLVM has no tensors.
// CHECK-LABEL: func.func @tensors
// CHECK-NEXT: arith.addi
func.func @tensors(%t: tensor<2xi8>) -> tensor<2xi8> {
  %0 = arith.addi %t, %t : tensor<2xi8>
  return %0 : tensor<2xi8>
}
