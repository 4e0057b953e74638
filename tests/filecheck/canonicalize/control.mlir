// RUN: terrace-opt %s --canonicalize=region-simplify=aggressive | FileCheck %s

// CHECK-LABEL: @blocks
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: %1 = arith.muli %0, %0
// CHECK-NEXT: return %1
func.func @blocks(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^join(%a, %b : i32, i32)
^right:
  cf.br ^join(%b, %a : i32, i32)
^join(%x: i32, %unused: i32):
  %0 = arith.muli %x, %x : i32
  return %0 : i32
^unreachable:
  %1 = arith.addi %1, %a : i32
  return %1 : i32
}

// CHECK-LABEL: @twins
// CHECK-NEXT: arith.select
// CHECK-NEXT: arith.addi
// CHECK-NEXT: return
func.func @twins(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %0 = arith.addi %a, %a : i32
  return %0 : i32
^right:
  %1 = arith.addi %a, %b : i32
  return %1 : i32
}

// Read as unsigned, the range from 0 to -1 is not empty.
// CHECK-LABEL: @unsigned_range
// CHECK: return %arg1, %arg0
func.func @unsigned_range(%a: i32, %b: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %ones = arith.constant -1 : i8
  %0 = scf.for unsigned %i = %zero to %ones step %one iter_args(%x = %a) -> i32 : i8 { scf.yield %b : i32 }
  %1 = scf.for %i = %zero to %ones step %one iter_args(%x = %a) -> i32 : i8 { scf.yield %b : i32 }
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @views
// CHECK-NEXT: %subview = memref.subview %arg0[2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
// CHECK-NEXT: affine.load %subview[symbol(%arg1) * 2 + 1]
func.func @views(%m: memref<8xf32>, %n: index) -> f32 {
  %two = arith.constant 2 : index
  %any = memref.cast %m : memref<8xf32> to memref<?xf32>
  %part = memref.subview %any[%two] [4] [1] : memref<?xf32> to memref<4xf32, strided<[1], offset: ?>>
  %index = affine.apply affine_map<(a, b)[c] -> (a + c + b - 1)>(%n, %two)[%n]
  %0 = affine.load %part[%index] : memref<4xf32, strided<[1], offset: ?>>
  return %0 : f32
}

// A loop's counter may be a symbol of `affine.apply`, but not of the load that uses it.
// CHECK-LABEL: @counter_as_symbol
// CHECK: affine.apply
func.func @counter_as_symbol(%m: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    %index = affine.apply affine_map<()[s] -> (s * 2)>()[%i]
    affine.store %x, %m[%index] : memref<8xf32>
  }
  return
}
