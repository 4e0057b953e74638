// RUN: not terrace-run %s -e absent 2>&1 | FileCheck %s --check-prefix=ABSENT
// RUN: not terrace-run %s --entry-point-result=f32 2>&1 | FileCheck %s --check-prefix=TYPE
// RUN: not terrace-run %s --entry-point-result=i64 2>&1 | FileCheck %s --check-prefix=SYMBOL
// RUN: not terrace-run %s --entry-point-result=i64 --shared-libs=%t.so 2>&1 | FileCheck %s --check-prefix=LIBRARY
// RUN: not terrace-run %s --emit=obj --target=abacus -o %t 2>&1 | FileCheck %s --check-prefix=TARGET && test ! -e %t
// RUN: sed 's|^// TUPLE: ||' %s | not terrace-run 2>&1 | FileCheck %s --check-prefix=LOWERING
// RUN: sed 's|^// TRUNC: ||' %s | not terrace-run 2>&1 | FileCheck %s --check-prefix=CAST
// RUN: sed 's|^// SQRT: ||' %s | not terrace-run 2>&1 | FileCheck %s --check-prefix=INTRINSIC

// ABSENT: error: the entry point 'absent' is not defined
// LIBRARY: error: cannot load a library: {{.*}}t.so
// TARGET: error: LLVM has no target 'abacus'

// SYMBOL: :[[@LINE+1]]:1: error: 'nowhere' is defined neither here nor in any library
func.func private @nowhere() -> i64

// TYPE: :[[@LINE+1]]:1: error: the entry point 'main' has the type '!llvm.func<i64 ()>', not '!llvm.func<f32 ()>'
func.func @main() -> i64 {
  %0 = call @nowhere() : () -> i64
// LOWERING: :[[@LINE+1]]:6: error: 'ub.poison' op of type '() -> tuple<i8>' has no lowering to LLVM
// TUPLE: %1 = ub.poison : tuple<i8>
// CAST: :[[@LINE+1]]:6: error: 'llvm.trunc' op cannot cast 'i64' to 'i128'
// TRUNC: %1 = llvm.trunc %0 : i64 to i128
// INTRINSIC: :[[@LINE+1]]:6: error: 'llvm.call_intrinsic' op calls 'llvm.sqrt' with the type 'i64 (i64)'
// SQRT: %1 = llvm.call_intrinsic "llvm.sqrt"(%0) : (i64) -> i64
  return %0 : i64
}
