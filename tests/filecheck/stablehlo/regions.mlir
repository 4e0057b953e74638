// Reductions, sorting and control flow. The first line folds what it can, and the others compute it all.
// RUN: terrace-run %s | FileCheck %s
// RUN: terrace-opt %s --stablehlo-legalize-to-linalg | terrace-run --cpu=generic | FileCheck %s
// RUN: terrace-opt %s | terrace-opt --stablehlo-legalize-to-linalg | terrace-run -O3 | FileCheck %s

func.func @main() -> (
    tensor<4xi32>, tensor<2xi32>, tensor<2xi32>, tensor<i32>, tensor<1x3xi32>, tensor<3x1xi32>, tensor<2x4xi32>,
    tensor<2x4xi32>, tensor<2x4xi32>, tensor<2x4xi32>, tensor<2x4xi32>, tensor<5x1xi32>, tensor<2x2xi32>,
    tensor<2x2xi32>, tensor<2xi32>, tensor<i32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>,
    tensor<2xi32>) {
  %m = stablehlo.constant dense<[[3, 9, 9, 1], [8, 2, 7, 8]]> : tensor<2x4xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %places = stablehlo.iota dim = 1 : tensor<2x4xi32>
  // CHECK: dense<[11, 11, 16, 9]>
  %sums = stablehlo.reduce(%m init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<2x4xi32>, tensor<i32>) -> tensor<4xi32>
  // CHECK-NEXT: dense<[9, 8]>
  // CHECK-NEXT: dense<[1, 0]>
  %best, %where = stablehlo.reduce(%m init: %zero), (%places init: %zero) across dimensions = [1]
      : (tensor<2x4xi32>, tensor<2x4xi32>, tensor<i32>, tensor<i32>) -> (tensor<2xi32>, tensor<2xi32>)
   reducer(%p: tensor<i32>, %q: tensor<i32>) (%i: tensor<i32>, %j: tensor<i32>) {
    %stays = stablehlo.compare GT, %p, %q : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %ties = stablehlo.compare EQ, %p, %q : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %value = stablehlo.maximum %p, %q : tensor<i32>
    %first = stablehlo.minimum %i, %j : tensor<i32>
    %winner = stablehlo.select %stays, %i, %j : tensor<i1>, tensor<i32>
    %place = stablehlo.select %ties, %first, %winner : tensor<i1>, tensor<i32>
    stablehlo.return %value, %place : tensor<i32>, tensor<i32>
  }
  %bytes = stablehlo.constant dense<100> : tensor<3xi8>
  %byte = stablehlo.constant dense<0> : tensor<i8>
  // CHECK-NEXT: dense<300>
  %promoted = "stablehlo.reduce"(%bytes, %byte) <{dimensions = array<i64: 0>}> ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %r = stablehlo.add %p, %q : tensor<i32>
    stablehlo.return %r : tensor<i32>
  }) : (tensor<3xi8>, tensor<i8>) -> tensor<i32>

  // Windows. Those that are running sums take a path of their own.
  // CHECK-NEXT{LITERAL}: dense<[[8, 9, 8]]>
  %pooled = "stablehlo.reduce_window"(%m, %zero) <{
      window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 1, 2>,
      padding = dense<[[0, 0], [1, 1]]> : tensor<2x2xi64>}> ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %r = stablehlo.maximum %p, %q : tensor<i32>
    stablehlo.return %r : tensor<i32>
  }) : (tensor<2x4xi32>, tensor<i32>) -> tensor<1x3xi32>
  // CHECK-NEXT{LITERAL}: dense<[[4], [0], [16]]>
  %dilated = "stablehlo.reduce_window"(%m, %zero) <{
      window_dimensions = array<i64: 1, 2>, base_dilations = array<i64: 2, 1>, window_dilations = array<i64: 1, 3>}> ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %r = stablehlo.add %p, %q : tensor<i32>
    stablehlo.return %r : tensor<i32>
  }) : (tensor<2x4xi32>, tensor<i32>) -> tensor<3x1xi32>
  // CHECK-NEXT{LITERAL}: dense<[[3, 12, 21, 22], [8, 10, 17, 25]]>
  %running = "stablehlo.reduce_window"(%m, %zero) <{
      window_dimensions = array<i64: 1, 4>, padding = dense<[[0, 0], [3, 0]]> : tensor<2x2xi64>}> ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %r = stablehlo.add %p, %q : tensor<i32>
    stablehlo.return %r : tensor<i32>
  }) : (tensor<2x4xi32>, tensor<i32>) -> tensor<2x4xi32>
  // CHECK-NEXT{LITERAL}: dense<[[22, 19, 10, 1], [25, 17, 15, 8]]>
  %remaining = "stablehlo.reduce_window"(%m, %zero) <{
      window_dimensions = array<i64: 1, 4>, padding = dense<[[0, 0], [0, 3]]> : tensor<2x2xi64>}> ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %r = stablehlo.add %p, %q : tensor<i32>
    stablehlo.return %r : tensor<i32>
  }) : (tensor<2x4xi32>, tensor<i32>) -> tensor<2x4xi32>

  // The first window is all padding.
  %source = stablehlo.constant dense<[[1, 2, 4, 8, 16], [1, 2, 4, 8, 16]]> : tensor<2x5xi32>
  // CHECK-NEXT{LITERAL}: dense<[[2, 12, 16, 0], [6, 0, 8, 16]]>
  %routed = "stablehlo.select_and_scatter"(%m, %source, %zero) <{
      window_dimensions = array<i64: 1, 2>, padding = dense<[[0, 0], [2, 0]]> : tensor<2x2xi64>}> ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %r = stablehlo.compare GE, %p, %q : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %r : tensor<i1>
  }, {
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %r = stablehlo.add %p, %q : tensor<i32>
    stablehlo.return %r : tensor<i32>
  }) : (tensor<2x4xi32>, tensor<2x5xi32>, tensor<i32>) -> tensor<2x4xi32>

  // Equal elements stay in order.
  // CHECK-NEXT{LITERAL}: dense<[[1, 3, 9, 9], [2, 7, 8, 8]]>
  // CHECK-NEXT{LITERAL}: dense<[[3, 0, 1, 2], [1, 2, 0, 3]]>
  %sorted, %order = "stablehlo.sort"(%m, %places) ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>, %i: tensor<i32>, %j: tensor<i32>):
    %r = stablehlo.compare LT, %p, %q : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %r : tensor<i1>
  }) : (tensor<2x4xi32>, tensor<2x4xi32>) -> (tensor<2x4xi32>, tensor<2x4xi32>)
  %odd = stablehlo.constant dense<[[5], [1], [4], [2], [3]]> : tensor<5x1xi32>
  // CHECK-NEXT{LITERAL}: dense<[[5], [4], [3], [2], [1]]>
  %falling = "stablehlo.sort"(%odd) <{dimension = 0 : i64}> ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %r = stablehlo.compare GT, %p, %q : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %r : tensor<i1>
  }) : (tensor<5x1xi32>) -> tensor<5x1xi32>
  // CHECK-NEXT{LITERAL}: dense<[[9, 9], [8, 8]]>
  // CHECK-NEXT{LITERAL}: dense<[[1, 2], [0, 3]]>
  %top, %at = chlo.top_k(%m, k = 2) : tensor<2x4xi32> -> (tensor<2x2xi32>, tensor<2x2xi32>)
  %rising = stablehlo.iota dim = 0 : tensor<100xi32>
  %many, %many_at = chlo.top_k(%rising, k = 70) : tensor<100xi32> -> (tensor<70xi32>, tensor<70xi32>)
  // CHECK-NEXT: dense<[99, 30]>
  %ends = stablehlo.slice %many_at [0:70:69] : (tensor<70xi32>) -> tensor<2xi32>

  // Five steps of Fibonacci's rule, whose tensors change places.
  %five = stablehlo.constant dense<5> : tensor<i32>
  %start = stablehlo.constant dense<[0, 2]> : tensor<2xi32>
  %second = stablehlo.constant dense<1> : tensor<2xi32>
  // CHECK-NEXT: dense<5>
  // CHECK-NEXT: dense<[5, 11]>
  // CHECK-NEXT: dense<[8, 18]>
  %rounds, %older, %newer = stablehlo.while(%n = %zero, %a = %start, %b = %second) : tensor<i32>, tensor<2xi32>, tensor<2xi32>
  cond {
    %more = stablehlo.compare LT, %n, %five : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %n, %one : tensor<i32>
    %sum = stablehlo.add %a, %b : tensor<2xi32>
    stablehlo.return %next, %b, %sum : tensor<i32>, tensor<2xi32>, tensor<2xi32>
  }
  %is_five = stablehlo.compare EQ, %rounds, %five : (tensor<i32>, tensor<i32>) -> tensor<i1>
  // CHECK-NEXT: dense<[0, 2]>
  %taken = "stablehlo.if"(%is_five) ({
    stablehlo.return %start : tensor<2xi32>
  }, {
    stablehlo.return %older : tensor<2xi32>
  }) : (tensor<i1>) -> tensor<2xi32>
  // CHECK-NEXT: dense<[5, 11]>
  %numbered = "stablehlo.case"(%one) ({
    stablehlo.return %start : tensor<2xi32>
  }, {
    stablehlo.return %older : tensor<2xi32>
  }, {
    stablehlo.return %newer : tensor<2xi32>
  }) : (tensor<i32>) -> tensor<2xi32>
  %negative = stablehlo.negate %rounds : tensor<i32>
  // CHECK-NEXT: dense<[8, 18]>
  %last = "stablehlo.case"(%negative) ({
    stablehlo.return %start : tensor<2xi32>
  }, {
    stablehlo.return %newer : tensor<2xi32>
  }) : (tensor<i32>) -> tensor<2xi32>

  return %sums, %best, %where, %promoted, %pooled, %dilated, %running, %remaining, %routed, %sorted, %order, %falling,
      %top, %at, %ends, %rounds, %older, %newer, %taken, %numbered, %last
    : tensor<4xi32>, tensor<2xi32>, tensor<2xi32>, tensor<i32>, tensor<1x3xi32>, tensor<3x1xi32>, tensor<2x4xi32>,
      tensor<2x4xi32>, tensor<2x4xi32>, tensor<2x4xi32>, tensor<2x4xi32>, tensor<5x1xi32>, tensor<2x2xi32>,
      tensor<2x2xi32>, tensor<2xi32>, tensor<i32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>,
      tensor<2xi32>
}
