// Elementwise ops, at their edges. The first line folds what it can, and the others compute it all.
// RUN: terrace-run %s | FileCheck %s
// RUN: terrace-opt %s --stablehlo-legalize-to-linalg | terrace-run --cpu=generic | FileCheck %s
// RUN: terrace-opt %s | terrace-opt --stablehlo-legalize-to-linalg | terrace-run -O3 | FileCheck %s

func.func @main() -> (
    tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>,
    tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>,
    tensor<5xi32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi1>, tensor<5xi1>, tensor<5xi1>,
    tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xf32>,
    tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi1>, tensor<4xi8>, tensor<4xi1>, tensor<3xf32>,
    tensor<4xf32>, tensor<2xbf16>, tensor<2xi1>, tensor<1x4xi8>, tensor<f32>, tensor<2xi32>, tensor<2xi32>,
    tensor<2xi32>, tensor<3xi32>) {
  %a = stablehlo.constant dense<[7, -7, 5, -128, 3]> : tensor<5xi8>
  %b = stablehlo.constant dense<[2, 2, 0, -1, 8]> : tensor<5xi8>
  // CHECK: dense<[9, -5, 5, 127, 11]>
  %sum = stablehlo.add %a, %b : tensor<5xi8>
  // CHECK-NEXT: dense<[5, -9, 5, -127, -5]>
  %difference = stablehlo.subtract %a, %b : tensor<5xi8>
  // CHECK-NEXT: dense<[14, -14, 0, -128, 24]>
  %product = stablehlo.multiply %a, %b : tensor<5xi8>
  // CHECK-NEXT: dense<[3, -3, -1, -128, 0]>
  %quotient = stablehlo.divide %a, %b : tensor<5xi8>
  // CHECK-NEXT: dense<[1, -1, 5, 0, 3]>
  %remainder = stablehlo.remainder %a, %b : tensor<5xi8>
  // CHECK-NEXT: dense<[49, 49, 1, 0, -95]>
  %power = stablehlo.power %a, %b : tensor<5xi8>
  // CHECK-NEXT: dense<[7, 2, 5, -1, 8]>
  %max = stablehlo.maximum %a, %b : tensor<5xi8>
  // CHECK-NEXT: dense<[2, 0, 0, -128, 0]>
  %and = stablehlo.and %a, %b : tensor<5xi8>
  // CHECK-NEXT: dense<[28, -28, 5, 0, 0]>
  %left = stablehlo.shift_left %a, %b : tensor<5xi8>
  // CHECK-NEXT: dense<[1, -2, 5, -1, 0]>
  %signed = stablehlo.shift_right_arithmetic %a, %b : tensor<5xi8>
  // CHECK-NEXT: dense<[1, 62, 5, 0, 0]>
  %logical = stablehlo.shift_right_logical %a, %b : tensor<5xi8>
  // CHECK-NEXT: dense<[7, 7, 5, -128, 3]>
  %abs = stablehlo.abs %a : tensor<5xi8>
  // CHECK-NEXT: dense<[1, -1, 1, -1, 1]>
  %sign = stablehlo.sign %a : tensor<5xi8>
  // CHECK-NEXT: dense<[-8, 6, -6, 127, -4]>
  %not = stablehlo.not %a : tensor<5xi8>
  // CHECK-NEXT: dense<[5, 0, 5, 0, 6]>
  %zeros = stablehlo.count_leading_zeros %a : tensor<5xi8>
  // CHECK-NEXT: dense<[3, 6, 2, 1, 2]>
  %ones = stablehlo.popcnt %a : tensor<5xi8>

  // The same bits as 7, 249, 5, 128, 3 and 2, 2, 0, 255, 8.
  %u = stablehlo.convert %a : (tensor<5xi8>) -> tensor<5xui8>
  %v = stablehlo.convert %b : (tensor<5xi8>) -> tensor<5xui8>
  %uq = stablehlo.divide %u, %v : tensor<5xui8>
  // CHECK-NEXT: dense<[3, 124, 255, 0, 0]>
  %uq_wide = stablehlo.convert %uq : (tensor<5xui8>) -> tensor<5xi32>
  %ur = stablehlo.remainder %u, %v : tensor<5xui8>
  // CHECK-NEXT: dense<[1, 1, 5, 128, 3]>
  %ur_wide = stablehlo.convert %ur : (tensor<5xui8>) -> tensor<5xi32>
  %umin = stablehlo.minimum %u, %v : tensor<5xui8>
  // CHECK-NEXT: dense<[2, 2, 0, 128, 3]>
  %umin_wide = stablehlo.convert %umin : (tensor<5xui8>) -> tensor<5xi32>
  %upow = stablehlo.power %u, %v : tensor<5xui8>
  // CHECK-NEXT: dense<[49, 49, 1, 0, 161]>
  %upow_wide = stablehlo.convert %upow : (tensor<5xui8>) -> tensor<5xi32>
  // CHECK-NEXT: dense<[false, true, false, true, true]>
  %less = stablehlo.compare LT, %a, %b, SIGNED : (tensor<5xi8>, tensor<5xi8>) -> tensor<5xi1>
  // CHECK-NEXT: dense<[false, false, false, true, true]>
  %below = stablehlo.compare LT, %u, %v, UNSIGNED : (tensor<5xui8>, tensor<5xui8>) -> tensor<5xi1>
  // CHECK-NEXT: dense<[false, true, false, true, true]>
  %either = stablehlo.add %less, %below : tensor<5xi1>
  // CHECK-NEXT: dense<[0, 1, 0, 1, 1]>
  %counted = stablehlo.convert %less : (tensor<5xi1>) -> tensor<5xi8>
  // CHECK-NEXT: dense<[2, 2, 0, -128, 3]>
  %chosen = stablehlo.select %below, %a, %b : (tensor<5xi1>, tensor<5xi8>, tensor<5xi8>) -> tensor<5xi8>
  %low = stablehlo.constant dense<1> : tensor<i8>
  // CHECK-NEXT: dense<[2, 1, 0, -1, 3]>
  %clamped = stablehlo.clamp %low, %a, %b : (tensor<i8>, tensor<5xi8>, tensor<5xi8>) -> tensor<5xi8>

  // Floats.
  %x = stablehlo.constant dense<[2.5, -0.0, 0x7FC00000, -300.5]> : tensor<4xf32>
  %y = stablehlo.constant dense<[2.5, 0.0, 1.0, 0xFF800000]> : tensor<4xf32>
  // CHECK-NEXT: dense<[true, true, false, false]>
  %equal = stablehlo.compare EQ, %x, %y, FLOAT : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  // CHECK-NEXT: dense<[false, false, true, true]>
  %differ = stablehlo.compare NE, %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  // CHECK-NEXT: dense<[true, false, true, true]>
  %total = stablehlo.compare GE, %x, %y, TOTALORDER : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  // CHECK-NEXT: dense<[2.500000e+00, 0.000000e+00, 0x7FC00000, -3.005000e+02]>
  %greater = stablehlo.maximum %x, %y : tensor<4xf32>
  // CHECK-NEXT: dense<[1.000000e+00, -0.000000e+00, 0x7FC00000, -1.000000e+00]>
  %signs = stablehlo.sign %x : tensor<4xf32>
  // CHECK-NEXT: dense<[3.000000e+00, -0.000000e+00, 0x7FC00000, -3.010000e+02]>
  %away = stablehlo.round_nearest_afz %x : tensor<4xf32>
  // CHECK-NEXT: dense<[2.000000e+00, -0.000000e+00, 0x7FC00000, -3.000000e+02]>
  %even = stablehlo.round_nearest_even %x : tensor<4xf32>
  // CHECK-NEXT: dense<[true, true, true, false]>
  %finite = stablehlo.is_finite %y : (tensor<4xf32>) -> tensor<4xi1>
  // CHECK-NEXT: dense<[2, 0, 0, -128]>
  %saturated = stablehlo.convert %x : (tensor<4xf32>) -> tensor<4xi8>
  // CHECK-NEXT: dense<[true, false, true, true]>
  %truths = stablehlo.convert %x : (tensor<4xf32>) -> tensor<4xi1>
  %ends = stablehlo.constant dense<[0.0, 0x7F800000, 0xFF800000]> : tensor<3xf32>
  // CHECK-NEXT: dense<[5.000000e-01, 1.000000e+00, 0.000000e+00]>
  %logistic = stablehlo.logistic %ends : tensor<3xf32>
  %wide = stablehlo.constant dense<[2049.0, 2051.0, 65520.0, 1.0e-5]> : tensor<4xf32>
  // CHECK-NEXT: dense<[2.048000e+03, 2.052000e+03, 0x7F800000, 0.000000e+00]>
  %half = stablehlo.reduce_precision %wide, format = e5m10 : tensor<4xf32>

  // A `bf16` has 8 bits, and its sums round to even.
  %large = stablehlo.constant dense<[256.0, 258.0]> : tensor<2xbf16>
  %one = stablehlo.constant dense<1.0> : tensor<2xbf16>
  // CHECK-NEXT: dense<[2.560000e+02, 2.600000e+02]>
  %rounded = stablehlo.add %large, %one : tensor<2xbf16>
  // CHECK-NEXT: dense<true>
  %is = stablehlo.is_finite %rounded : (tensor<2xbf16>) -> tensor<2xi1>

  // Bits.
  %word = stablehlo.constant dense<[67305985]> : tensor<1xi32>
  // CHECK-NEXT{LITERAL}: dense<[[1, 2, 3, 4]]>
  %bytes = stablehlo.bitcast_convert %word : (tensor<1xi32>) -> tensor<1x4xi8>
  %halves = stablehlo.constant dense<[0, 16256]> : tensor<2xi16>
  // CHECK-NEXT: dense<1.000000e+00>
  %joined = stablehlo.bitcast_convert %halves : (tensor<2xi16>) -> tensor<f32>

  // Of `chlo`: in millionths. Γ(5) is 24, Γ(-1/2) is -2√π, and ψ(1) is minus Euler's constant.
  %million = stablehlo.constant dense<1.0e6> : tensor<2xf64>
  %lgamma_of = stablehlo.constant dense<[5.0, -0.5]> : tensor<2xf64>
  %lgamma = chlo.lgamma %lgamma_of : tensor<2xf64> -> tensor<2xf64>
  %lgamma_scaled = stablehlo.multiply %lgamma, %million : tensor<2xf64>
  // CHECK-NEXT: dense<[3178053, 1265512]>
  %lgamma_digits = stablehlo.convert %lgamma_scaled : (tensor<2xf64>) -> tensor<2xi32>
  %inverse_of = stablehlo.constant dense<[0.5, -0.999999]> : tensor<2xf64>
  %inverse = chlo.erf_inv %inverse_of : tensor<2xf64> -> tensor<2xf64>
  %inverse_scaled = stablehlo.multiply %inverse, %million : tensor<2xf64>
  // CHECK-NEXT: dense<[476936, -3458910]>
  %inverse_digits = stablehlo.convert %inverse_scaled : (tensor<2xf64>) -> tensor<2xi32>
  %digamma_of = stablehlo.constant dense<[1.0, -0.5]> : tensor<2xf64>
  %digamma = chlo.digamma %digamma_of : tensor<2xf64> -> tensor<2xf64>
  %digamma_scaled = stablehlo.multiply %digamma, %million : tensor<2xf64>
  // CHECK-NEXT: dense<[-577215, 36489]>
  %digamma_digits = stablehlo.convert %digamma_scaled : (tensor<2xf64>) -> tensor<2xi32>
  %from = stablehlo.constant dense<[1.0, 0.0, -1.0]> : tensor<3xf32>
  %toward = stablehlo.constant dense<[2.0, -1.0, 0.0]> : tensor<3xf32>
  %next = chlo.next_after %from, %toward : tensor<3xf32>, tensor<3xf32> -> tensor<3xf32>
  // CHECK-NEXT: dense<[1065353217, -2147483647, -1082130433]>
  %next_bits = stablehlo.bitcast_convert %next : (tensor<3xf32>) -> tensor<3xi32>

  return %sum, %difference, %product, %quotient, %remainder, %power, %max, %and, %left, %signed, %logical, %abs, %sign,
      %not, %zeros, %ones, %uq_wide, %ur_wide, %umin_wide, %upow_wide, %less, %below, %either, %counted, %chosen,
      %clamped, %equal, %differ, %total, %greater, %signs, %away, %even, %finite, %saturated, %truths, %logistic,
      %half, %rounded, %is, %bytes, %joined, %lgamma_digits, %inverse_digits, %digamma_digits, %next_bits
    : tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>,
      tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>,
      tensor<5xi32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi1>, tensor<5xi1>, tensor<5xi1>,
      tensor<5xi8>, tensor<5xi8>, tensor<5xi8>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xf32>,
      tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi1>, tensor<4xi8>, tensor<4xi1>, tensor<3xf32>,
      tensor<4xf32>, tensor<2xbf16>, tensor<2xi1>, tensor<1x4xi8>, tensor<f32>, tensor<2xi32>, tensor<2xi32>,
      tensor<2xi32>, tensor<3xi32>
}
