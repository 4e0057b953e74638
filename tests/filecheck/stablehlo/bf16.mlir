// With `bfloat` in it, LLVM 22 cannot compile this test of a sign. The least subnormal number survives a product.
// RUN: terrace-run %s --input='dense<[-0.0, 0x0001, 3.0]> : tensor<3xbf16>' | FileCheck %s
// RUN: terrace-run %s -O3 --emit=llvm | not grep bfloat

// CHECK: dense<[1.000000e+00, 0.000000e+00, 0.000000e+00]>
// CHECK: dense<[-32768, 2, 16576]>
func.func @main(%x: tensor<3xbf16>) -> (tensor<3xf32>, tensor<3xi16>) {
  %top = stablehlo.constant dense<15> : tensor<3xi16>
  %two = stablehlo.constant dense<2.0> : tensor<3xbf16>
  %0 = stablehlo.bitcast_convert %x : (tensor<3xbf16>) -> tensor<3xi16>
  %1 = stablehlo.shift_right_arithmetic %0, %top : tensor<3xi16>
  %2 = stablehlo.convert %1 : (tensor<3xi16>) -> tensor<3xi1>
  %3 = stablehlo.convert %2 : (tensor<3xi1>) -> tensor<3xf32>
  %4 = stablehlo.multiply %x, %two : tensor<3xbf16>
  %5 = stablehlo.bitcast_convert %4 : (tensor<3xbf16>) -> tensor<3xi16>
  return %3, %5 : tensor<3xf32>, tensor<3xi16>
}
