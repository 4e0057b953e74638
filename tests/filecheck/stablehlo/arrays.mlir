// NumPy saved the files in `data`. Two have the numbers from 1 to 12: one big-endian and in Fortran order, one plain.
// RUN: cd "$(dirname %s)/data"; terrace-run %s --input=fortran.npy --input=bf16.npy | FileCheck %s
// RUN: cd "$(dirname %s)/data"; terrace-run %s -O3 --input=fortran.npy --input=bf16.npy --output=%t.0 --output=%t.1 --output=%t.2; cmp <(tail -c 24 %t.0) <(tail -c 24 plain.npy); terrace-run %s --input=%t.0 --input=%t.1 | FileCheck %s --check-prefix=AGAIN
// RUN: terrace-run %s -e numbers --input='dense<[true, false]> : tensor<2xi1>' --input='dense<2.5> : tensor<f64>' -o %t.0 -o %t.1; terrace-run %s -e numbers --input=%t.0 --input=%t.1 | FileCheck %s --check-prefix=NUMBERS
// RUN: cd "$(dirname %s)/data"; terrace-run %s --input=plain.npy --input=bf16.npy --benchmark | FileCheck %s --check-prefix=TIMES

// CHECK{LITERAL}: dense<[[[1, 2], [3, 4], [5, 6]], [[7, 8], [9, 10], [11, 12]]]> : tensor<2x3x2xi16>
// CHECK-NEXT: dense<[3.000000e+00, -4.000000e+00]> : tensor<2xbf16>
// CHECK-NEXT: dense<[3.000000e+00, -4.000000e+00]> : tensor<2xbf16>
// AGAIN: dense<[6.000000e+00, -8.000000e+00]>
// TIMES: compile: {{[0-9.]+}} ms
// TIMES-NEXT: run: {{[0-9.]+}} ms
func.func @main(%a: tensor<2x3x2xi16>, %b: tensor<2xbf16>) -> (tensor<2x3x2xi16>, tensor<2xbf16>, tensor<2xbf16>) {
  %0 = stablehlo.add %b, %b : tensor<2xbf16>
  return %a, %0, %0 : tensor<2x3x2xi16>, tensor<2xbf16>, tensor<2xbf16>
}

// NUMBERS: dense<[true, false]> : tensor<2xi1>
// NUMBERS-NEXT: dense<1.000000e+01> : tensor<f64>
func.func @numbers(%flags: tensor<2xi1>, %x: f64) -> (tensor<2xi1>, f64) {
  %0 = arith.addf %x, %x : f64
  return %flags, %0 : tensor<2xi1>, f64
}

func.func @dynamic(%x: tensor<?xf32>) {
  return
}

func.func @foreign() -> tensor<f32> {
  %0 = stablehlo.custom_call @lapack() {backend_config = ""} : () -> tensor<f32>
  return %0 : tensor<f32>
}

// RUN: cd "$(dirname %s)/data"; not terrace-run %s --input=plain.npy 2>&1 | FileCheck %s --check-prefix=COUNT
// COUNT: arrays.mlir:13:1: error: 'main' takes 2 inputs, [tensor<2x3x2xi16>, tensor<2xbf16>], but was given 1
// RUN: cd "$(dirname %s)/data"; echo old > %t; not terrace-run %s --input=plain.npy --input=plain.npy -o %t -o %t -o %t 2>&1 | FileCheck %s --check-prefix=TYPE; grep -qx old %t
// TYPE: error: 'main' takes 'tensor<2xbf16>' as input 2, but was given 'tensor<2x3x2xi16>'
// RUN: cd "$(dirname %s)/data"; not terrace-run %s --input=plain.npy --input=bf16.npy -o %t 2>&1 | FileCheck %s --check-prefix=OUTPUTS
// OUTPUTS: error: 'main' needs an --output for each of [tensor<2x3x2xi16>, tensor<2xbf16>, tensor<2xbf16>], but was given 1
// RUN: cd "$(dirname %s)/data"; head -c -1 plain.npy > %t; not terrace-run %s --input=%t 2>&1 | FileCheck %s --check-prefix=SHORT
// SHORT: as a .npy file: its 23 bytes of data do not fill 'tensor<2x3x2xi16>'
// RUN: cd "$(dirname %s)/data"; sed 's/(2, 3, 2), } \{18\}/(9999999999, 9999999999, 2), }/' plain.npy > %t; not terrace-run %s --input=%t 2>&1 | FileCheck %s --check-prefix=HUGE
// HUGE: its 24 bytes of data do not fill 'tensor<9999999999x9999999999x2xi16>'
// RUN: cd "$(dirname %s)/data"; not terrace-run %s --input=complex.npy 2>&1 | FileCheck %s --check-prefix=COMPLEX
// COMPLEX: error: cannot read 'complex.npy' as a .npy file: its elements, '<c8', are not
// RUN: not terrace-run %s --input=%s 2>&1 | FileCheck %s --check-prefix=TEXT
// TEXT: error: cannot read '{{.*}}arrays.mlir' as a .npy file
// RUN: not terrace-run %s -e dynamic 2>&1 | FileCheck %s --check-prefix=DYNAMIC
// DYNAMIC: error: 'dynamic' takes or gives 'tensor<?xf32>', which no array can hold
// RUN: not terrace-run %s -e foreign 2>&1 | FileCheck %s --check-prefix=FOREIGN
// FOREIGN: arrays.mlir:30:8: error: 'stablehlo.custom_call' op is not supported: it calls "lapack"
