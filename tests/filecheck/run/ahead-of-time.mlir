// RUN: terrace-run %s --emit=llvm | FileCheck %s --check-prefix=LLVM
// RUN: terrace-run %s --emit=asm -O2 --target=aarch64-linux-gnu --cpu=neoverse-n1 | FileCheck %s --check-prefix=ASM
// RUN: terrace-run %s --emit=asm -o %t.s && tr -d '\000' < %t.s | cmp - %t.s
// RUN: terrace-run %s --emit=obj -O2 -o %t.o && sed -n 's|^// C: ||p' %s | cc -x c - -x none %t.o -o %t && %t | FileCheck %s
// RUN: terrace-run %s --emit=obj -o %t.o && cc -shared %t.o -o %t.so && sed -n 's|^// USER: ||p' %s | terrace-run --shared-libs=%t.so --entry-point-result=f64 | FileCheck %s --check-prefix=USED

// LLVM: define double @double(double %0) !dbg [[FUNCTION:![0-9]+]]
// LLVM-NEXT: fadd double %0, %0, !dbg [[SUM:![0-9]+]]
// LLVM-DAG: [[FUNCTION]] = distinct !DISubprogram(name: "double",{{.*}} line: 1,
// LLVM-DAG: [[SUM]] = !DILocation(line: 7, column: 8, scope: {{![0-9]+}}, inlinedAt: [[CALL:![0-9]+]])
// LLVM-DAG: [[CALL]] = !DILocation(line: 2, column: 3, scope: [[FUNCTION]])
// ASM: fadd d0, d0, d0
func.func @double(%x: f64) -> f64 {
  %0 = arith.addf %x, %x : f64 loc(callsite("library.src":7:8 at "main.src":2:3))
  return %0 : f64
} loc("main.src":1:1)

func.func @last(%values: memref<?xf64>) -> (f64, index) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = memref.dim %values, %c0 : memref<?xf64>
  %index = arith.subi %size, %c1 : index
  %value = memref.load %values[%index] : memref<?xf64>
  return %value, %index : f64, index
}

// C: #include <stdio.h>
// C: struct Values { double *allocated, *aligned; long offset, size, stride; };
// C: struct Last { double value; long index; };
// C: void _mlir_ciface_last(struct Last *, struct Values *);
// C: int main(void) {
// C:   double data[] = {1, 2, 4.5};
// C:   struct Values values = {data, data, 0, 3, 1};
// C:   struct Last last;
// C:   _mlir_ciface_last(&last, &values);
// C:   printf("%g at %ld\n", last.value, last.index);
// C: }
// CHECK: 4.5 at 2

// USER: func.func private @double(f64) -> f64
// USER: func.func @main() -> f64 {
// USER:   %0 = arith.constant 1.25 : f64
// USER:   %1 = call @double(%0) : (f64) -> f64
// USER:   return %1 : f64
// USER: }
// USED: 2.500000e+00
