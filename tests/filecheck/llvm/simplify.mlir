// RUN: terrace-opt %s --canonicalize | FileCheck %s
// RUN: terrace-opt %s --mem2reg --cse | FileCheck %s --check-prefix=SLOTS
// RUN: terrace-opt %s --inline | FileCheck %s --check-prefix=INLINE

!pair = !llvm.struct<(i32, array<2 x i32>)>

// CHECK-LABEL: @members
// CHECK-NEXT: %[[OLD:.*]] = llvm.extractvalue %arg0[1, 0]
// CHECK-NEXT: llvm.add %arg1, %[[OLD]]
llvm.func @members(%pair: !pair, %a: i32, %b: i32) -> i32 {
  %0 = llvm.insertvalue %a, %pair[0] : !pair
  %1 = llvm.insertvalue %b, %0[1, 1] : !pair
  %2 = llvm.extractvalue %1[0] : !pair
  %3 = llvm.extractvalue %1[1, 0] : !pair
  %4 = llvm.add %2, %3 : i32
  llvm.return %4 : i32
}

// The constant is read in its result's width, without a sign.
// CHECK-LABEL: @constants
// CHECK-NEXT: llvm.mlir.constant(511 : i32)
llvm.func @constants() -> i32 {
  %table = llvm.mlir.constant(dense<[[0, 0], [-1, 0]]> : tensor<2x2xi8>) : !llvm.array<2 x array<2 x i8>>
  %one = llvm.mlir.constant(1 : i32) : i32
  %0 = llvm.extractvalue %table[1, 0] : !llvm.array<2 x array<2 x i8>>
  %1 = llvm.zext %0 : i8 to i32
  %2 = llvm.shl %1, %one : i32
  %3 = llvm.or %2, %one : i32
  llvm.return %3 : i32
}

// CHECK-LABEL: @memory
// CHECK-NEXT: %[[PLACE:.*]] = llvm.getelementptr %arg0[-1] : (!llvm.ptr) -> !llvm.ptr, i8
// CHECK-NEXT: llvm.load volatile %[[PLACE]]
// CHECK-NEXT: llvm.return
llvm.func @memory(%p: !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %back = llvm.mlir.constant(255 : i64) : i8
  %0 = llvm.getelementptr %p[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %1 = llvm.getelementptr %0[%back] : (!llvm.ptr, i8) -> !llvm.ptr, i8
  %2 = llvm.load %1 : !llvm.ptr -> i8
  %3 = llvm.load volatile %1 : !llvm.ptr -> i8
  llvm.return
}

llvm.func @twice(%n: i32) -> i32 {
  %0 = llvm.add %n, %n : i32
  llvm.return %0 : i32
}
llvm.func weak @replaceable() { llvm.return }
llvm.func @copies(%p: !llvm.ptr {llvm.byval = i32}) { llvm.return }

// INLINE-LABEL: @calls
// INLINE-NEXT: llvm.add %arg0, %arg0
// INLINE-NEXT: llvm.call @replaceable
// INLINE-NEXT: llvm.call @copies
llvm.func @calls(%n: i32, %p: !llvm.ptr) -> i32 {
  %0 = llvm.call @twice(%n) : (i32) -> i32
  llvm.call @replaceable() : () -> ()
  llvm.call @copies(%p) : (!llvm.ptr) -> ()
  llvm.return %0 : i32
}

// Only the slot that is accessed whole and plainly goes, and only a plain load is shared.
// SLOTS-LABEL: @slots
// SLOTS-COUNT-2: llvm.alloca
// SLOTS-NOT: llvm.alloca
// SLOTS: %[[LOW:.*]] = llvm.load {{.*}} -> i8
// SLOTS-COUNT-2: llvm.load volatile
// SLOTS-NEXT: llvm.call @use(%arg0, %[[LOW]], %[[LOW]],
llvm.func @use(i32, i8, i8, i32, i32)
llvm.func @slots(%n: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %plain = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %punned = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %watched = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %n, %plain : i32, !llvm.ptr
  llvm.store %n, %punned : i32, !llvm.ptr
  %0 = llvm.load %plain : !llvm.ptr -> i32
  %1 = llvm.load %punned : !llvm.ptr -> i8
  %2 = llvm.load %punned : !llvm.ptr -> i8
  %3 = llvm.load volatile %watched : !llvm.ptr -> i32
  %4 = llvm.load volatile %watched : !llvm.ptr -> i32
  llvm.call @use(%0, %1, %2, %3, %4) : (i32, i8, i8, i32, i32) -> ()
  llvm.return
}
