// RUN: terrace-opt %s | FileCheck %s
// RUN: terrace-opt %s --mlir-print-op-generic | terrace-opt | FileCheck %s
// RUN: terrace-opt %s --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

llvm.comdat @groups { llvm.comdat_selector @one largest }

// CHECK: llvm.mlir.global internal constant @text("ab\00") {addr_space = 0 : i32}{{$}}
llvm.mlir.global internal constant @text("ab\00")
// CHECK: llvm.mlir.global external hidden thread_local unnamed_addr @own(1 : i32) comdat(@groups::@one) {addr_space = 0 : i32} : i32
llvm.mlir.global hidden thread_local unnamed_addr @own(1 : i32) comdat(@groups::@one) : i32
// CHECK: !llvm.struct<"node", (ptr<1>, array<2 x struct<packed (i8, vector<2xf32>)>>, struct<"hidden", opaque>)>
llvm.mlir.global @node() : !llvm.struct<"node", (!llvm.ptr<1>, array<2 x struct<packed (i8, vector<2xf32>)>>, struct<"hidden", opaque>)>

// CHECK: llvm.func @log(!llvm.ptr {llvm.nonnull}, ...) -> i32
llvm.func @log(!llvm.ptr {llvm.nonnull}, ...) -> i32

// CHECK: llvm.func weak protected fastcc @kernel(%arg0: !llvm.target<"image", i32, 1>) vscale_range(1, 4) attributes {no_inline}
llvm.func weak protected fastcc @kernel(%image: !llvm.target<"image", i32, 1>) vscale_range(1, 4) attributes {no_inline} {
  llvm.return
}

// CHECK-LABEL: llvm.func @body
llvm.func @body(%n: i32, %p: !llvm.ptr) attributes {personality = @log} {
  // CHECK: llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
  // GENERIC: "llvm.add"(%arg0, %arg0) <{overflowFlags = 3 : i32}>
  %0 = llvm.add %n, %n overflow<nuw, nsw> : i32
  // CHECK: llvm.getelementptr inbounds|nuw %arg1[%arg0, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, i8)>
  // GENERIC: noWrapFlags = 7 : i32, rawConstantIndices = array<i32: -2147483648, 1>
  %1 = llvm.getelementptr nuw|inbounds %p[%n, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, i8)>
  // CHECK: llvm.call tail @log(%arg1, %arg0) vararg(!llvm.func<i32 (ptr, ...)>) ["tag"(%arg0 : i32), "empty"()] : (!llvm.ptr {llvm.noundef}, i32) -> i32
  %2 = llvm.call tail @log(%p, %n) vararg(!llvm.func<i32 (ptr, ...)>) ["tag"(%n : i32), "empty"()] : (!llvm.ptr {llvm.noundef}, i32) -> i32
  // CHECK: llvm.call coldcc %arg1(%arg0) : !llvm.ptr, (i32) -> ()
  llvm.call coldcc %p(%n) : !llvm.ptr, (i32) -> ()
  // CHECK: llvm.cmpxchg weak %arg1, %arg0, %0 syncscope("agent") acq_rel monotonic : !llvm.ptr, i32
  // GENERIC: "llvm.cmpxchg"{{.*}} -> !llvm.struct<(i32, i1)>
  %3 = llvm.cmpxchg weak %p, %n, %0 syncscope("agent") acq_rel monotonic : !llvm.ptr, i32
  // CHECK: llvm.icmp "ule" %arg0, %0 : i32
  %4 = llvm.icmp "ule" %n, %0 : i32
  // CHECK: llvm.switch %arg0 : i32, ^bb1 [
  // CHECK-NEXT: -2: ^bb2(%0 : i32)
  llvm.switch %n : i32, ^call [-2: ^done(%0 : i32)]
^call:
  // CHECK: llvm.invoke %arg1() to ^bb2(%arg0 : i32) unwind ^bb3 : !llvm.ptr, () -> ()
  llvm.invoke %p() to ^done(%n : i32) unwind ^caught : !llvm.ptr, () -> ()
^done(%value: i32):
  llvm.return
^caught:
  // CHECK: llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  %5 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.resume %5 : !llvm.struct<(ptr, i32)>
}

// CHECK: llvm.alloca %0 x i8 {alignment = 0 : i64}
llvm.func @no_alignment() {
  %count = llvm.mlir.constant(1 : i32) : i32
  %0 = "llvm.alloca"(%count) <{alignment = 0 : i64, elem_type = i8}> : (i32) -> !llvm.ptr
  llvm.return
}
