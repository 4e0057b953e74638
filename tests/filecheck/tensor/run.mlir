// Every road gives the same numbers.
// RUN: terrace-run %s --entry-point-result=void | FileCheck %s
// RUN: terrace-run %s --entry-point-result=void -O3 | FileCheck %s
// RUN: terrace-opt %s --convert-elementwise-to-linalg --linalg-decompose-ops --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-affine-loops | terrace-run --entry-point-result=void | FileCheck %s
// RUN: terrace-opt %s --linalg-decompose-ops --linalg-tile=tile-sizes=2,2,2,2,2 | terrace-run --entry-point-result=void | FileCheck %s
// RUN: terrace-opt %s --linalg-decompose-ops --linalg-tile="tile-sizes=1,2,1,1,1,1 forall reorder-reductions" | terrace-run --entry-point-result=void | FileCheck %s
// RUN: terrace-opt %s --linalg-block-pack-matmul=block-factors=2,3,2 | terrace-run --entry-point-result=void | FileCheck %s
// RUN: terrace-opt %s --linalg-block-pack-matmul="block-factors=4,2,3 lhs-transpose-outer-blocks rhs-transpose-inner-blocks=false" | terrace-run --entry-point-result=void | FileCheck %s

func.func private @printF32(f32)
func.func private @printComma()
func.func private @printNewline()

!matrix = tensor<?x?xf32>

func.func private @show(%matrix: !matrix) {
  %flat = tensor.collapse_shape %matrix [[0, 1]] : !matrix into tensor<?xf32>
  %c0 = arith.constant 0 : index
  %size = tensor.dim %flat, %c0 : tensor<?xf32>
  affine.for %i = 0 to %size {
    %element = tensor.extract %flat[%i] : tensor<?xf32>
    func.call @printF32(%element) : (f32) -> ()
    func.call @printComma() : () -> ()
  }
  call @printNewline() : () -> ()
  return
}

// 0, 1, 2 and so on, row by row.
func.func private @count(%rows: index, %columns: index) -> !matrix {
  %empty = tensor.empty(%rows, %columns) : !matrix
  %counted = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%empty : !matrix) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %place = affine.apply affine_map<(i, j)[n] -> (i * n + j)>(%i, %j)[%columns]
    %whole = arith.index_cast %place : index to i32
    %real = arith.sitofp %whole : i32 to f32
    linalg.yield %real : f32
  } -> !matrix
  return %counted : !matrix
}

func.func private @products(%two: index, %three: index) {
  %one = arith.constant 1.0 : f32
  %a = call @count(%two, %three) : (index, index) -> !matrix
  %b = call @count(%three, %three) : (index, index) -> !matrix
  %empty = tensor.empty(%two, %three) : !matrix
  %ones = linalg.fill ins(%one : f32) outs(%empty : !matrix) -> !matrix
  %c = linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%ones : !matrix) -> !matrix
  %negated = linalg.negf ins(%c : !matrix) outs(%empty : !matrix) -> !matrix
  // CHECK: -16, -19, -22, -43, -55, -67,
  call @show(%negated) : (!matrix) -> ()

  // The init is also an input, and the second one is transposed.
  %d = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : !matrix, !matrix) outs(%a : !matrix) -> !matrix
  // CHECK-NEXT: 5, 15, 25, 17, 54, 91,
  call @show(%d) : (!matrix) -> ()
  return
}

func.func private @windows(%five: index) {
  %any = call @count(%five, %five) : (index, index) -> !matrix
  %plane = tensor.cast %any : !matrix to tensor<5x5xf32>
  %image = tensor.expand_shape %plane [[0, 1], [2, 3]] output_shape [1, 5, 5, 1] : tensor<5x5xf32> into tensor<1x5x5x1xf32>
  %filter = arith.constant dense<[[[[1.0]], [[2.0]]], [[[3.0]], [[4.0]]]]> : tensor<2x2x1x1xf32>
  %zeros = arith.constant dense<0.0> : tensor<1x2x3x1xf32>
  %conv = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
      ins(%image, %filter : tensor<1x5x5x1xf32>, tensor<2x2x1x1xf32>) outs(%zeros : tensor<1x2x3x1xf32>) -> tensor<1x2x3x1xf32>
  %window = tensor.empty() : tensor<2x3xf32>
  %pooled = linalg.pooling_nhwc_max {strides = dense<[3, 1]> : tensor<2xi64>}
      ins(%image, %window : tensor<1x5x5x1xf32>, tensor<2x3xf32>) outs(%zeros : tensor<1x2x3x1xf32>) -> tensor<1x2x3x1xf32>
  %both = tensor.concat dim(1) %conv, %pooled : (tensor<1x2x3x1xf32>, tensor<1x2x3x1xf32>) -> tensor<1x4x3x1xf32>
  %rows = tensor.collapse_shape %both [[0, 1], [2, 3]] : tensor<1x4x3x1xf32> into tensor<4x3xf32>
  %shown = tensor.cast %rows : tensor<4x3xf32> to !matrix
  // CHECK-NEXT: 47, 57, 67, 147, 157, 167, 7, 8, 9, 22, 23, 24,
  call @show(%shown) : (!matrix) -> ()

  // A constant in an index is added once, in whichever tile.
  %empty = tensor.empty() : tensor<3x3xf32>
  %inner = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + 1, 4 - j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%plane : tensor<5x5xf32>) outs(%empty : tensor<3x3xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<3x3xf32>
  %shifted = tensor.cast %inner : tensor<3x3xf32> to !matrix
  // CHECK-NEXT: 9, 8, 7, 14, 13, 12, 19, 18, 17,
  call @show(%shifted) : (!matrix) -> ()
  return
}

func.func private @layouts(%two: index, %three: index) {
  %plain = call @count(%three, %three) : (index, index) -> !matrix
  %padding = arith.constant -1.0 : f32
  %empty = tensor.empty(%two, %two, %two) : tensor<?x?x2x?xf32>
  %packed = linalg.pack %plain padding_value(%padding : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, %two]
      into %empty : !matrix -> tensor<?x?x2x?xf32>
  %tiles = tensor.collapse_shape %packed [[0, 1], [2, 3]] : tensor<?x?x2x?xf32> into !matrix
  // CHECK-NEXT: 0, 1, 3, 4, 6, 7, -1, -1, 2, -1, 5, -1, 8, -1, -1, -1,
  call @show(%tiles) : (!matrix) -> ()
  %doubled = arith.addf %packed, %packed : tensor<?x?x2x?xf32>
  %unpacked = linalg.unpack %doubled outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, %two]
      into %plain : tensor<?x?x2x?xf32> -> !matrix
  // CHECK-NEXT: 0, 2, 4, 6, 8, 10, 12, 14, 16,
  call @show(%unpacked) : (!matrix) -> ()

  %row = tensor.extract_slice %plain[1, 0] [1, 2] [1, 2] : !matrix to tensor<2xf32>
  %tall = tensor.empty() : tensor<3x2xf32>
  %wide = tensor.empty() : tensor<2x3xf32>
  %repeated = linalg.broadcast ins(%row : tensor<2xf32>) outs(%tall : tensor<3x2xf32>) dimensions = [0]
  %turned = linalg.transpose ins(%repeated : tensor<3x2xf32>) outs(%wide : tensor<2x3xf32>) permutation = [1, 0]
  %left = tensor.pad %turned low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %padding : f32
  } : tensor<2x3xf32> to tensor<2x4xf32>
  %right = tensor.pad %left low[0, 0] high[0, %two] {
  ^bb0(%i: index, %j: index):
    tensor.yield %padding : f32
  } : tensor<2x4xf32> to tensor<2x?xf32>
  %framed = tensor.cast %right : tensor<2x?xf32> to !matrix
  // CHECK-NEXT: -1, 3, 3, 3, -1, -1, -1, 5, 5, 5, -1, -1,
  call @show(%framed) : (!matrix) -> ()
  return
}

func.func private @coordinates(%three: index) {
  %any = call @count(%three, %three) : (index, index) -> !matrix
  %whole = tensor.cast %any : !matrix to tensor<3x3xf32>
  %from = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>
  %to = arith.constant dense<[[0], [1]]> : tensor<2x1xindex>
  %columns = tensor.gather %whole[%from] gather_dims([1]) : (tensor<3x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  %rows = tensor.scatter %columns into %whole[%to] scatter_dims([0]) unique : (tensor<2x3xf32>, tensor<3x3xf32>, tensor<2x1xindex>) -> tensor<3x3xf32>
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %shape = tensor.from_elements %c1, %c9 : tensor<2xindex>
  %shown = tensor.reshape %rows(%shape) : (tensor<3x3xf32>, tensor<2xindex>) -> !matrix
  // CHECK-NEXT: 2, 5, 8, 0, 3, 6, 6, 7, 8,
  call @show(%shown) : (!matrix) -> ()

  %bits = tensor.generate %three {
  ^bb0(%i: index, %j: index):
    %power = arith.index_cast %j : index to i32
    %biased = arith.constant 127 : i32
    %shift = arith.constant 23 : i32
    %exponent = arith.addi %power, %biased : i32
    %float = arith.shli %exponent, %shift : i32
    tensor.yield %float : i32
  } : tensor<1x?xi32>
  %powers = tensor.bitcast %bits : tensor<1x?xi32> to !matrix
  // CHECK-NEXT: 1, 2, 4,
  call @show(%powers) : (!matrix) -> ()

  // Without care, these would overflow.
  %large = arith.constant dense<[[1000.0, 1000.0], [-1000.0, 1000.0]]> : tensor<2x2xf32>
  %shares = linalg.softmax dimension(1) ins(%large : tensor<2x2xf32>) outs(%large : tensor<2x2xf32>) -> tensor<2x2xf32>
  %softmax = tensor.cast %shares : tensor<2x2xf32> to !matrix
  // CHECK-NEXT: 0.5, 0.5, 0, 1,
  call @show(%softmax) : (!matrix) -> ()
  return
}

// It calls itself with a tensor that it needs afterwards.
func.func private @triangle(%matrix: !matrix, %depth: index) -> !matrix {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %is_done = arith.cmpi eq, %depth, %c0 : index
  %result = scf.if %is_done -> !matrix {
    scf.yield %matrix : !matrix
  } else {
    %less = arith.subi %depth, %c1 : index
    %inner = func.call @triangle(%matrix, %less) : (!matrix, index) -> !matrix
    %sum = linalg.add ins(%inner, %matrix : !matrix, !matrix) outs(%inner : !matrix) -> !matrix
    scf.yield %sum : !matrix
  }
  return %result : !matrix
}

// The program's own buffers are neither copied nor freed for it.
func.func private @same(%buffer: memref<?x?xf32>) -> memref<?x?xf32> {
  return %buffer : memref<?x?xf32>
}

func.func private @buffers(%one: index, %two: index, %three: index) {
  %buffer = memref.alloc(%one, %two) : memref<?x?xf32>
  %view = call @same(%buffer) : (memref<?x?xf32>) -> memref<?x?xf32>
  %seven = arith.constant 7.0 : f32
  linalg.fill ins(%seven : f32) outs(%view : memref<?x?xf32>)
  %before = bufferization.to_tensor %buffer : memref<?x?xf32> to !matrix
  %tripled = call @triangle(%before, %three) : (!matrix, index) -> !matrix
  bufferization.materialize_in_destination %tripled in writable %view : (!matrix, memref<?x?xf32>) -> ()
  %after = bufferization.to_tensor %buffer restrict : memref<?x?xf32> to !matrix
  // CHECK-NEXT: 7, 7,
  // CHECK-NEXT: 28, 28,
  call @show(%before) : (!matrix) -> ()
  call @show(%after) : (!matrix) -> ()
  memref.dealloc %buffer : memref<?x?xf32>
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  call @products(%c2, %c3) : (index, index) -> ()
  call @windows(%c5) : (index) -> ()
  call @layouts(%c2, %c3) : (index, index) -> ()
  call @coordinates(%c3) : (index) -> ()
  call @buffers(%c1, %c2, %c3) : (index, index, index) -> ()
  return
}
