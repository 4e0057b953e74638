// RUN: terrace-run %s --entry-point-result=void | FileCheck %s --match-full-lines

// Each write leaves the tensor before it as it was.
func.func private @update(%old: tensor<3x4xi32>, %mask: vector<3xi1>, %one: index) {
  %zero = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %row = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %distances = arith.constant dense<[0, 1, 3]> : vector<3xi32>
  %written = vector.mask %mask {
    vector.transfer_write %row, %old[%one, %one] : vector<3xi32>, tensor<3x4xi32>
  } : vector<3xi1> -> tensor<3x4xi32>
  // The slice has gaps between its rows, which the distances do not count.
  %slice = tensor.extract_slice %written[1, 1] [2, 2] [1, 1] : tensor<3x4xi32> to tensor<2x2xi32>
  %gathered = vector.gather %slice[%zero, %zero] [%distances], %mask, %row
      : tensor<2x2xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  %scattered = vector.scatter %slice[%zero, %zero] [%distances], %mask, %row
      : tensor<2x2xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> -> tensor<2x2xi32>
  %0 = vector.transfer_read %old[%one, %zero], %pad : tensor<3x4xi32>, vector<4xi32>
  %1 = vector.transfer_read %written[%one, %zero], %pad : tensor<3x4xi32>, vector<2x4xi32>
  %2 = vector.transfer_read %scattered[%zero, %zero], %pad : tensor<2x2xi32>, vector<2x2xi32>
  // CHECK: ( 10, 11, 12, 13 )
  // CHECK-NEXT: ( ( 10, 7, 12, 9 ), ( 20, 21, 22, 23 ) )
  // CHECK-NEXT: ( 7, 8, 22 )
  // CHECK-NEXT: ( ( 7, 12 ), ( 21, 9 ) )
  vector.print %0 : vector<4xi32>
  vector.print %1 : vector<2x4xi32>
  vector.print %gathered : vector<3xi32>
  vector.print %2 : vector<2x2xi32>
  return
}

func.func @main() {
  %numbers = arith.constant dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]> : tensor<3x4xi32>
  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  %one = arith.constant 1 : index
  call @update(%numbers, %mask, %one) : (tensor<3x4xi32>, vector<3xi1>, index) -> ()
  return
}
