// RUN: terrace-run %s --entry-point-result=void | FileCheck %s

func.func private @printMemrefF32(memref<*xf32>)

func.func @show(%lanes: vector<2xf32>) {
  %bytes = memref.alloc() : memref<8xi8>
  %start = arith.constant 0 : index
  %whole = memref.view %bytes[%start][] : memref<8xi8> to memref<vector<2xf32>>
  memref.store %lanes, %whole[] : memref<vector<2xf32>>
  %floats = memref.view %bytes[%start][] : memref<8xi8> to memref<2xf32>
  %shown = memref.cast %floats : memref<2xf32> to memref<*xf32>
  call @printMemrefF32(%shown) : (memref<*xf32>) -> ()
  return
}

func.func @main() {
  // 9 is a tie between 8 and 10, and the other sum is past the greatest value.
  // CHECK: [8, inf]
  %a = arith.constant dense<[8.0, 57344.0]> : vector<2xf8E5M2>
  %b = arith.constant dense<[1.0, 57344.0]> : vector<2xf8E5M2>
  %sum = arith.addf %a, %b : vector<2xf8E5M2>
  %0 = arith.extf %sum : vector<2xf8E5M2> to vector<2xf32>
  call @show(%0) : (vector<2xf32>) -> ()

  // CHECK: [24, -0.375]
  %values = arith.constant dense<[25.0, -0.4]> : vector<2xf32>
  %scales = arith.constant dense<[4.0, 0.25]> : vector<2xf8E8M0FNU>
  %packed = arith.scaling_truncf %values, %scales : vector<2xf32>, vector<2xf8E8M0FNU> to vector<2xf4E2M1FN>
  %1 = arith.scaling_extf %packed, %scales : vector<2xf4E2M1FN>, vector<2xf8E8M0FNU> to vector<2xf32>
  call @show(%1) : (vector<2xf32>) -> ()
  return
}
