// RUN: not terrace-run %s -e wraps 2>&1 | FileCheck %s --check-prefix=WRAPS
// RUN: not terrace-run %s -e wraps -O3 2>&1 | FileCheck %s --check-prefix=WRAPS
// RUN: not terrace-run %s -e negative 2>&1 | FileCheck %s --check-prefix=NEGATIVE
// RUN: not terrace-run %s -e huge 2>&1 | FileCheck %s --check-prefix=HUGE
// RUN: terrace-run %s -e empty | FileCheck %s --check-prefix=EMPTY

func.func @ones(%rows: index, %columns: index) -> f32 {
  %one = arith.constant 1.0 : f32
  %zero = arith.constant dense<0.0> : tensor<f32>
  // WRAPS: allocation.mlir:[[#@LINE+3]]:{{[0-9]+}}: error: the size of this buffer is negative or overflows
  // NEGATIVE: error: the size of this buffer is negative or overflows
  // HUGE: allocation.mlir:[[#@LINE+1]]:{{[0-9]+}}: error: there is not enough memory for this buffer
  %empty = tensor.empty(%rows, %columns) : tensor<?x?xf32>
  %ones = linalg.fill ins(%one : f32) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  %sum = func.call @sum(%ones, %zero) : (tensor<?x?xf32>, tensor<f32>) -> f32
  return %sum : f32
}

func.func @sum(%terms: tensor<?x?xf32>, %start: tensor<f32>) -> f32 {
  %sum = linalg.reduce { arith.addf } ins(%terms : tensor<?x?xf32>) outs(%start : tensor<f32>) dimensions = [0, 1]
  %element = tensor.extract %sum[] : tensor<f32>
  return %element : f32
}

func.func @wraps() -> f32 {
  %size = arith.constant 0x100000000 : index
  %0 = call @ones(%size, %size) : (index, index) -> f32
  return %0 : f32
}

func.func @negative() -> f32 {
  %size = arith.constant -2 : index
  %0 = call @ones(%size, %size) : (index, index) -> f32
  return %0 : f32
}

func.func @huge() -> f32 {
  %size = arith.constant 0x4000000 : index
  %0 = call @ones(%size, %size) : (index, index) -> f32
  return %0 : f32
}

// EMPTY: 0.000000e+00
func.func @empty() -> f32 {
  %size = arith.constant 0 : index
  %0 = call @ones(%size, %size) : (index, index) -> f32
  return %0 : f32
}
