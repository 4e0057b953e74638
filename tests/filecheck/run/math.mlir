// RUN: terrace-run %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: terrace-run %s --entry-point-result=void -O2 | FileCheck %s --match-full-lines

func.func private @printI64(i64)
func.func private @printF64(f64)
func.func private @printNewline()
func.func private @printMemrefF32(memref<*xf32>)

func.func @float(%value: f64) {
  call @printF64(%value) : (f64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @int(%value: i64) {
  call @printI64(%value) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @power(%base: i64, %power: i64) {
  %0 = math.ipowi %base, %power : i64
  call @int(%0) : (i64) -> ()
  return
}

func.func @index(%value: index) {
  %0 = index.casts %value : index to i64
  call @int(%0) : (i64) -> ()
  return
}

func.func @main() {
  %tiny = arith.constant 1.0e-20 : f64
  %four = arith.constant 4.0 : f64
  %minus_one = arith.constant -1.0 : f64
  %odd = arith.constant 9007199254740993 : i64
  %c3 = arith.constant 3 : i64
  %m1 = arith.constant -1 : i64
  %m3 = arith.constant -3 : i64
  %short = arith.constant -2 : i8

  // CHECK: 1e-20
  %0 = math.expm1 %tiny : f64
  call @float(%0) : (f64) -> ()
  // CHECK-NEXT: 0.5
  %1 = math.rsqrt %four : f64
  call @float(%1) : (f64) -> ()
  // CHECK-NEXT: -1
  %2 = math.fpowi %minus_one, %odd : f64, i64
  call @float(%2) : (f64) -> ()
  // CHECK-NEXT: 0.0625
  %3 = math.fpowi %four, %short : f64, i8
  call @float(%3) : (f64) -> ()
  // CHECK-NEXT: 1e-20
  %4 = math.clampf %four to [%minus_one, %tiny] : f64
  call @float(%4) : (f64) -> ()
  // CHECK-NEXT: -0.653644
  %sin, %cos = math.sincos %four : f64
  call @float(%cos) : (f64) -> ()

  // CHECK-NEXT: -27
  call @power(%m3, %c3) : (i64, i64) -> ()
  // CHECK-NEXT: -1
  call @power(%m1, %m3) : (i64, i64) -> ()
  // CHECK-NEXT: 0
  call @power(%c3, %m1) : (i64, i64) -> ()
  // CHECK-NEXT: 62
  %5 = math.ctlz %c3 : i64
  call @int(%5) : (i64) -> ()
  // CHECK-NEXT: 1
  %6 = math.isnormal %tiny : f64
  %7 = arith.extui %6 : i1 to i64
  call @int(%7) : (i64) -> ()

  %seven = index.constant -7
  %two = index.constant 2
  // CHECK-NEXT: -3
  %8 = index.ceildivs %seven, %two
  call @index(%8) : (index) -> ()
  // CHECK-NEXT: -4
  %9 = index.floordivs %seven, %two
  call @index(%9) : (index) -> ()
  // CHECK-NEXT: 9223372036854775805
  %10 = index.ceildivu %seven, %two
  call @index(%10) : (index) -> ()

  // Each row, and then each lane, is computed apart.
  // CHECK: [1, 4, 6, 8]
  %cubes = arith.constant dense<[[1.0, 8.0], [27.0, 64.0]]> : vector<2x2xf32>
  %roots = math.cbrt %cubes : vector<2x2xf32>
  %sum = arith.addf %roots, %roots : vector<2x2xf32>
  %bits = arith.bitcast %sum : vector<2x2xf32> to vector<2x2xi32>
  %back = arith.bitcast %bits : vector<2x2xi32> to vector<2x2xf32>
  %is_small = arith.cmpf olt, %cubes, %back : vector<2x2xf32>
  %least = arith.select %is_small, %cubes, %back : vector<2x2xi1>, vector<2x2xf32>
  %bytes = memref.alloc() : memref<16xi8>
  %start = arith.constant 0 : index
  %whole = memref.view %bytes[%start][] : memref<16xi8> to memref<vector<2x2xf32>>
  memref.store %least, %whole[] : memref<vector<2x2xf32>>
  %lanes = memref.view %bytes[%start][] : memref<16xi8> to memref<4xf32>
  %shown = memref.cast %lanes : memref<4xf32> to memref<*xf32>
  call @printMemrefF32(%shown) : (memref<*xf32>) -> ()
  return
}
