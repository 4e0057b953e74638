// RUN: terrace-opt %s --canonicalize | FileCheck %s

// Each element is followed back, through whatever moved it.
// CHECK-LABEL: @round_trip
// CHECK-NEXT: vector.extract %arg0[1] : vector<4xf32> from vector<2x4xf32>
// CHECK-NEXT: return
func.func @round_trip(%m: vector<2x4xf32>) -> vector<4xf32> {
  %0 = vector.transpose %m, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %1 = vector.shape_cast %0 : vector<4x2xf32> to vector<8xf32>
  %2:2 = vector.deinterleave %1 : vector<8xf32> -> vector<4xf32>
  %3 = vector.shuffle %2#0, %2#1 [4, 5, 6, 7] : vector<4xf32>, vector<4xf32>
  return %3 : vector<4xf32>
}

// A splat is never written out.
// CHECK-LABEL: @huge
// CHECK-NEXT: arith.constant dense<7> : vector<1000000x[1000000]xi8>
func.func @huge() -> vector<1000000x[1000000]xi8> {
  %0 = arith.constant 7 : i8
  %1 = vector.broadcast %0 : i8 to vector<[1000000]x1000000xi8>
  %2 = vector.transpose %1, [1, 0] : vector<[1000000]x1000000xi8> to vector<1000000x[1000000]xi8>
  return %2 : vector<1000000x[1000000]xi8>
}

// Four lanes of a scalable mask are not all of them.
// CHECK-LABEL: @scalable_masks
// CHECK-DAG: arith.constant dense<true>
// CHECK-DAG: vector.create_mask %c4 :
func.func @scalable_masks() -> (vector<[4]xi1>, vector<[4]xi1>) {
  %four = arith.constant 4 : index
  %scale = vector.vscale
  %all = arith.muli %scale, %four : index
  %0 = vector.create_mask %four : vector<[4]xi1>
  %1 = vector.create_mask %all : vector<[4]xi1>
  return %0, %1 : vector<[4]xi1>, vector<[4]xi1>
}

// The first write is hidden, the read sees past the third, and the last write changes nothing.
// CHECK-LABEL: @tensors
// CHECK: [[THIRD:%.*]] = vector.transfer_write %arg1, %{{.*}}[%c4] {in_bounds = [true]}
// CHECK-NEXT: return [[THIRD]], %arg2
func.func @tensors(%t: tensor<8xf32>, %a: vector<4xf32>, %b: vector<4xf32>, %pad: f32) -> (tensor<8xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.transfer_write %a, %t[%c0] : vector<4xf32>, tensor<8xf32>
  %1 = vector.transfer_write %b, %0[%c0] : vector<4xf32>, tensor<8xf32>
  %2 = vector.transfer_write %a, %1[%c4] : vector<4xf32>, tensor<8xf32>
  %3 = vector.transfer_read %2[%c0], %pad : tensor<8xf32>, vector<4xf32>
  %4 = vector.transfer_read %2[%c4], %pad : tensor<8xf32>, vector<2xf32>
  %5 = vector.transfer_write %4, %2[%c4] : vector<2xf32>, tensor<8xf32>
  return %5, %3 : tensor<8xf32>, vector<4xf32>
}

// A masked copy is no copy, and what is read past the end is not what was written.
// CHECK-LABEL: @kept
// CHECK-COUNT-2: vector.transfer_write
// CHECK-NEXT: vector.transfer_read
func.func @kept(%from: tensor<4xf32>, %to: tensor<4xf32>, %mask: vector<4xi1>, %pad: f32, %at: index) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %from[%c0], %pad : tensor<4xf32>, vector<4xf32>
  %1 = vector.transfer_write %0, %to[%c0], %mask : vector<4xf32>, tensor<4xf32>
  %2 = vector.transfer_write %0, %1[%at] : vector<4xf32>, tensor<4xf32>
  %3 = vector.transfer_read %2[%at], %pad : tensor<4xf32>, vector<4xf32>
  return %3 : vector<4xf32>
}

// CHECK-LABEL: @gather_in_order
// CHECK-NEXT: vector.load
// CHECK-NEXT: return
func.func @gather_in_order(%m: memref<?xf32>, %at: index, %others: vector<4xf32>) -> vector<4xf32> {
  %steps = vector.step : vector<4xindex>
  %bound = arith.constant dense<4> : vector<4xindex>
  %mask = arith.cmpi ult, %steps, %bound : vector<4xindex>
  %0 = vector.gather %m[%at] [%steps], %mask, %others : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %0 : vector<4xf32>
}
