// What LLVM gives up on is an error like any other.
// RUN: not terrace-run %s --emit=obj --target=x86_64-linux-gnu -o %t 2>&1 | FileCheck %s && test ! -e %t
// RUN: sed 's|^// ASM: ||; /aarch64/d' %s | not terrace-run --emit=obj 2>&1 | FileCheck %s --check-prefix=ASSEMBLY
// RUN: sed 's|^// SCALABLE: ||' %s | not terrace-run --emit=obj --target=x86_64-linux-gnu 2>&1 | FileCheck %s --check-prefix=VECTOR

// CHECK: fatal.mlir:{{[0-9]+}}:{{[0-9]+}}: error: LLVM cannot compile this: Cannot select
llvm.func @main(%x: i32) {
  llvm.call_intrinsic "llvm.aarch64.isb"(%x) : (i32) -> ()
// ASSEMBLY: error: LLVM cannot compile this: {{.*}}nonsense
// ASM: llvm.inline_asm has_side_effects "nonsense", "" : () -> ()
// VECTOR: :[[@LINE+1]]:6: error: 'llvm.mlir.zero' op uses 'vector<[4]xi32>', but the target has no scalable vectors
// SCALABLE: %0 = llvm.mlir.zero : vector<[4]xi32>
  llvm.return
}

// RUN: sed -n 's|^// LOCAL: ||p' %s | not terrace-run --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=THREAD
// THREAD: :1:1: error: 'own' is thread-local, which only an object file supports
// LOCAL: llvm.mlir.global internal thread_local @own(5 : i32) : i32
// LOCAL: llvm.func @main() {
// LOCAL:   %0 = llvm.mlir.addressof @own : !llvm.ptr
// LOCAL:   %1 = llvm.load volatile %0 : !llvm.ptr -> i32
// LOCAL:   llvm.return
// LOCAL: }
