// RUN: terrace-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @constants
// CHECK-DAG: %[[WRAPPED:.*]] = arith.constant -128 : i8
// CHECK-DAG: %[[SPLAT:.*]] = arith.constant dense<6> : tensor<1000000x1000000xi32>
// CHECK: return %[[WRAPPED]], %[[SPLAT]]
func.func @constants() -> (i8, tensor<1000000x1000000xi32>) {
  %top = arith.constant 127 : i8
  %one = arith.constant 1 : i8
  %0 = arith.addi %top, %one : i8
  %threes = arith.constant dense<3> : tensor<1000000x1000000xi32>
  %1 = arith.addi %threes, %threes : tensor<1000000x1000000xi32>
  return %0, %1 : i8, tensor<1000000x1000000xi32>
}

// The merged constant may overflow where neither sum did.
// CHECK-LABEL: @flags_go
// CHECK: arith.addi %arg0, %c-56_i8 : i8
func.func @flags_go(%a: i8) -> i8 {
  %c = arith.constant 100 : i8
  %0 = arith.addi %a, %c overflow<nsw> : i8
  %1 = arith.addi %c, %0 overflow<nsw> : i8
  return %1 : i8
}

// None of these is an identity.
// CHECK-LABEL: @kept
// CHECK: arith.addf
// CHECK: arith.mulf
// CHECK-COUNT-2: arith.index_cast
// CHECK: arith.divsi
func.func @kept(%x: f32, %n: index) -> (f32, f32, index, i8) {
  %zero = arith.constant 0.0 : f32
  %0 = arith.addf %x, %zero : f32
  %1 = arith.mulf %x, %zero : f32
  %low = arith.index_cast %n : index to i8
  %2 = arith.index_cast %low : i8 to index
  %least = arith.constant -128 : i8
  %minus_one = arith.constant -1 : i8
  %3 = arith.divsi %least, %minus_one : i8
  return %0, %1, %2, %3 : f32, f32, index, i8
}

// CHECK-LABEL: func @outside_the_domain
// CHECK: math.acosh
func.func @outside_the_domain() -> f64 {
  %0 = arith.constant -3.0e9 : f64
  %1 = math.acosh %0 : f64
  return %1 : f64
}
