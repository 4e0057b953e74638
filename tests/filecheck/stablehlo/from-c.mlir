// Two copies of a model link into one C program, with nothing but the C library.
// RUN: mkdir %t; cd %t; terrace-run %s -O3 --emit=obj -o layer.o; terrace-run %s --emit=obj --symbol=plain -o other.o; sed -n 's|^// C: ||p' %s > main.c; cc -Wall -Werror main.c layer.o other.o -lm -o main; ./main | FileCheck %s; FileCheck %s --check-prefix=HEADER < layer.h
// RUN: not terrace-run %s --emit=obj --symbol='a;b' -o %t.o 2>&1 | FileCheck %s --check-prefix=NAME; test ! -e %t.o -a ! -e %t.h

// NAME: error: 'a;b' cannot name a function in C

// HEADER: void layer_main(
// HEADER-NEXT: const float *input0 /* tensor<2x2xf32> */,
// HEADER-NEXT: const uint8_t *input1 /* tensor<ui8> */,
// HEADER-NEXT: float *result0 /* tensor<2x3xf32> */,
// HEADER-NEXT: bool *result1 /* tensor<2x2xi1> */);
func.func public @main(%x: tensor<2x2xf32>, %edge: tensor<ui8>) -> (tensor<2x3xf32>, tensor<2x2xi1>) {
  %0 = stablehlo.dot_general %x, %x, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = stablehlo.convert %edge : (tensor<ui8>) -> tensor<bf16>
  %2 = stablehlo.convert %1 : (tensor<bf16>) -> tensor<f32>
  %3 = stablehlo.pad %0, %2, low = [0, 1], high = [0, 0], interior = [0, 0] : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x3xf32>
  %4 = stablehlo.sine %x : tensor<2x2xf32>
  %5 = stablehlo.cosine %x : tensor<2x2xf32>
  %6 = stablehlo.compare GT, %4, %5 : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xi1>
  return %3, %6 : tensor<2x3xf32>, tensor<2x2xi1>
}

// C: #include <stdio.h>
// C: #include "layer.h"
// C: #include "other.h"
// C: int main(void) {
// C:   static const float x[4] = {1, 2, 3, 4};
// C:   static const uint8_t edge = 200;
// C:   for (int which = 0; which < 2; which++) {
// C:     float y[6] = {0};
// C:     bool above[4] = {0};
// C:     (which ? plain : layer_main)(x, &edge, y, above);
// C:     for (int i = 0; i < 6; i++) printf("%g ", y[i]);
// C:     printf("%d%d%d%d\n", above[0], above[1], above[2], above[3]);
// C:   }
// C: }

// CHECK-COUNT-2: 200 7 10 200 15 22 1110
