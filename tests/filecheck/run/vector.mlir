// RUN: terrace-run %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: terrace-opt %s --inline | terrace-run -O3 --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: terrace-opt %s --convert-vector-to-scf --convert-vector-to-llvm | terrace-run --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: terrace-opt %s --lower-vector-multi-reduction | not grep multi_reduction
// RUN: terrace-opt %s --lower-vector-mask | not grep 'vector.mask '

!matrix = vector<2x3xi32>
memref.global "private" @numbers : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>

func.func private @moves(%m: !matrix, %one: index) {
  // CHECK: ( ( 1, 4 ), ( 2, 5 ), ( 3, 6 ) )
  %0 = vector.transpose %m, [1, 0] : !matrix to vector<3x2xi32>
  vector.print %0 : vector<3x2xi32>
  // CHECK-NEXT: ( ( 1, 2 ), ( 3, 4 ), ( 5, 6 ) )
  %1 = vector.shape_cast %m : !matrix to vector<3x2xi32>
  vector.print %1 : vector<3x2xi32>
  // CHECK-NEXT: ( ( 2, 2, 2 ), ( 5, 5, 5 ) )
  %column = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 1], strides = [1, 1]} : !matrix to vector<2x1xi32>
  %2 = vector.broadcast %column : vector<2x1xi32> to !matrix
  vector.print %2 : !matrix
  // CHECK-NEXT: ( ( 1, 2, 3 ), ( 4, 3, 4 ) )
  %pair = vector.extract %1[%one] : vector<2xi32> from vector<3x2xi32>
  %3 = vector.insert_strided_slice %pair, %m {offsets = [1, 1], strides = [1]} : vector<2xi32> into !matrix
  vector.print %3 : !matrix
  // CHECK-NEXT: ( ( 1, 2, 3 ), ( 4, 5, 3 ) )
  %parts:2 = vector.to_elements %pair : vector<2xi32>
  %4 = vector.insert %parts#0, %m[%one, 2] : i32 into !matrix
  vector.print %4 : !matrix
  // CHECK-NEXT: ( ( 5, 5, 5 ), ( 1, 2, 3 ) )
  %5 = vector.shuffle %m, %2 [3, 0] : !matrix, !matrix
  vector.print %5 : !matrix
  // CHECK-NEXT: ( 3, 4, 4, 3 )
  %swapped = vector.from_elements %parts#1, %parts#0 : vector<2xi32>
  %6 = vector.interleave %pair, %swapped : vector<2xi32> -> vector<4xi32>
  vector.print %6 : vector<4xi32>
  // CHECK-NEXT: ( ( 2 ), ( 4 ), ( 6 ) )
  %even, %odd = vector.deinterleave %1 : vector<3x2xi32> -> vector<3x1xi32>
  vector.print %odd : vector<3x1xi32>
  // CHECK-NEXT: ( ( 2, 0 ), ( 4, 0 ), ( 6, 0 ) )
  %7 = vector.bitcast %odd : vector<3x1xi32> to vector<3x2xi16>
  vector.print %7 : vector<3x2xi16>
  // CHECK-NEXT: ( 0, 1, 2 ), steps
  %8 = vector.step : vector<3xindex>
  vector.print %8 : vector<3xindex> punctuation <comma>
  vector.print str "steps\n"
  return
}

func.func private @sums(%m: !matrix, %one: index) {
  %two = arith.addi %one, %one : index
  %mask = vector.create_mask %one, %two : vector<2x3xi1>
  %hundreds = arith.constant dense<100> : vector<2xi32>
  // CHECK-NEXT: ( 106, 115 )
  // CHECK-NEXT: ( 103, 100 )
  %0 = vector.multi_reduction <add>, %m, %hundreds [1] : !matrix to vector<2xi32>
  %1 = vector.mask %mask { vector.multi_reduction <add>, %m, %hundreds [1] : !matrix to vector<2xi32> } : vector<2x3xi1> -> vector<2xi32>
  vector.print %0 : vector<2xi32>
  vector.print %1 : vector<2xi32>
  // CHECK-NEXT: ( ( 100, 101, 103 ), ( 100, 104, 109 ) )
  %2:2 = vector.scan <add>, %m, %hundreds {inclusive = false, reduction_dim = 1} : !matrix, vector<2xi32>
  vector.print %2#0 : !matrix
  // The matrix times its transpose, in wider floats.
  // CHECK-NEXT: ( ( 14.5, 32.5 ), ( 32.5, 77.5 ) )
  %floats = arith.sitofp %m : !matrix to vector<2x3xf16>
  %halves = arith.constant dense<0.5> : vector<2x2xf32>
  %3 = vector.contract {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %floats, %floats, %halves : vector<2x3xf16>, vector<2x3xf16> into vector<2x2xf32>
  vector.print %3 : vector<2x2xf32>
  // CHECK-NEXT: ( ( 101, 202, 303 ), ( 104, 205, 306 ) )
  %row = vector.extract %m[0] : vector<3xi32> from !matrix
  %4 = vector.outerproduct %hundreds, %row, %m : vector<2xi32>, vector<3xi32>
  vector.print %4 : !matrix
  // Floats are added in order, so the 1 is lost; and zeros keep their sign.
  // CHECK-NEXT: 0
  // CHECK-NEXT: -0
  %terms = arith.constant dense<[1.0e10, 1.0, -1.0e10, 0.0]> : vector<4xf32>
  %zeros = arith.constant dense<-0.0> : vector<4xf32>
  %5 = vector.reduction <add>, %terms : vector<4xf32> into f32
  %6 = vector.reduction <add>, %zeros : vector<4xf32> into f32
  vector.print %5 : f32
  vector.print %6 : f32
  // CHECK-NEXT: ( ( 0.75, 0.75 ), ( 0.75, 0.75 ) )
  %7 = vector.fma %halves, %halves, %halves : vector<2x2xf32>
  vector.print %7 : vector<2x2xf32>
  return
}

func.func private @accesses(%m: !matrix, %one: index) {
  %zero = arith.constant 0 : index
  %two = arith.addi %one, %one : index
  %pad = arith.constant -1 : i32
  %all = memref.get_global @numbers : memref<3x4xi32>
  // Across, and past both ends.
  // CHECK-NEXT: ( ( 12, 22, -1 ), ( 13, 23, -1 ), ( -1, -1, -1 ) )
  %0 = vector.transfer_read %all[%one, %two], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xi32>, vector<3x3xi32>
  vector.print %0 : vector<3x3xi32>
  // CHECK-NEXT: ( ( 11, 11 ), ( 21, 21 ), ( -1, -1 ) )
  %1 = vector.transfer_read %all[%one, %one], %pad {permutation_map = affine_map<(i, j) -> (i, 0)>} : memref<3x4xi32>, vector<3x2xi32>
  vector.print %1 : vector<3x2xi32>
  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  %others = vector.broadcast %pad : i32 to vector<3xi32>
  %distances = arith.constant dense<[8, 0, -1]> : vector<3xi8>
  // CHECK-NEXT: ( 11, -1, 13 )
  // CHECK-NEXT: ( 11, -1, 12 )
  // CHECK-NEXT: ( 21, -1, 0 )
  %2 = vector.maskedload %all[%one, %one], %mask, %others : memref<3x4xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  %3 = vector.expandload %all[%one, %one], %mask, %others : memref<3x4xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  %4 = vector.gather %all[%zero, %one] [%distances], %mask, %others
      : memref<3x4xi32>, vector<3xi8>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %2 : vector<3xi32>
  vector.print %3 : vector<3xi32>
  vector.print %4 : vector<3xi32>
  %corner = vector.constant_mask [2, 1] : vector<2x3xi1>
  vector.transfer_write %m, %all[%two, %two] : !matrix, memref<3x4xi32>
  vector.mask %corner { vector.transfer_write %m, %all[%zero, %zero] : !matrix, memref<3x4xi32> } : vector<2x3xi1>
  vector.scatter %all[%zero, %one] [%distances], %mask, %others : memref<3x4xi32>, vector<3xi8>, vector<3xi1>, vector<3xi32>
  vector.compressstore %all[%zero, %two], %mask, %2 : memref<3x4xi32>, vector<3xi1>, vector<3xi32>
  vector.maskedstore %all[%one, %one], %mask, %4 : memref<3x4xi32>, vector<3xi1>, vector<3xi32>
  // CHECK-NEXT: ( ( -1, 1, 11, 13 ), ( 4, 21, 12, 0 ), ( 20, -1, 1, 2 ) )
  %5 = affine.vector_load %all[0, 0] : memref<3x4xi32>, vector<3x4xi32>
  vector.print %5 : vector<3x4xi32>
  // A memref has a byte for each bit, which a vector has not.
  // CHECK-NEXT: 1
  %bits = memref.alloca() : memref<3xi1>
  affine.vector_store %mask, %bits[0] : memref<3xi1>, vector<3xi1>
  %6 = memref.load %bits[%two] : memref<3xi1>
  vector.print %6 : i1
  // CHECK-NEXT: ( 20, -1, 1, 2 )
  %room = memref.alloca() {alignment = 16} : memref<3x4xi32>
  vector.store %5, %room[%zero, %zero] : memref<3x4xi32>, vector<3x4xi32>
  %rows = vector.type_cast %room : memref<3x4xi32> to memref<3xvector<4xi32>>
  %7 = vector.load %rows[%two] : memref<3xvector<4xi32>>, vector<4xi32>
  vector.print %7 : vector<4xi32>
  // CHECK-NEXT: ( ( 20, -1, -1 ) )
  vector.transfer_write %7, %rows[%zero] : vector<4xi32>, memref<3xvector<4xi32>>
  %thin = vector.constant_mask [1, 2] : vector<1x3xi1>
  %rest = vector.broadcast %pad : i32 to vector<1x3xi32>
  %8 = vector.expandload %room[%zero, %zero], %thin, %rest
      : memref<3x4xi32>, vector<1x3xi1>, vector<1x3xi32> into vector<1x3xi32>
  vector.print %8 : vector<1x3xi32>
  return
}

func.func @main() {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : !matrix
  %one = arith.constant 1 : index
  call @moves(%m, %one) : (!matrix, index) -> ()
  call @sums(%m, %one) : (!matrix, index) -> ()
  call @accesses(%m, %one) : (!matrix, index) -> ()
  return
}
