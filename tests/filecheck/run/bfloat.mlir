// The object file needs nothing from the C runtime, and no instruction that flushes subnormal numbers.
// RUN: terrace-run %s --entry-point-result=void | FileCheck %s
// RUN: terrace-run %s --entry-point-result=void -O3 | FileCheck %s
// RUN: terrace-run %s --emit=asm -O2 --target=x86_64-linux-gnu --cpu=sapphirerapids | FileCheck %s --check-prefix=ASM --implicit-check-not=vcvtneps2bf16

// ASM: .weak __truncsfbf2
func.func @round(%integers: vector<2xi32>, %floats: vector<2xf32>) -> (vector<2xi16>, vector<2xi16>) {
  %0 = arith.sitofp %integers : vector<2xi32> to vector<2xbf16>
  %1 = arith.truncf %floats : vector<2xf32> to vector<2xbf16>
  %2 = arith.bitcast %0 : vector<2xbf16> to vector<2xi16>
  %3 = arith.bitcast %1 : vector<2xbf16> to vector<2xi16>
  return %2, %3 : vector<2xi16>, vector<2xi16>
}

func.func @from_wide(%a: f128, %b: f128) -> i16 {
  %0 = arith.maximumf %a, %b : f128
  %1 = arith.truncf %0 : f128 to bf16
  %2 = arith.bitcast %1 : bf16 to i16
  return %2 : i16
}

func.func @main() {
  // 2^30 + 2^22 is a tie, which goes down to the even neighbour. One more goes up.
  %integers = arith.constant dense<[0x40400000, 0x40400001]> : vector<2xi32>
  %floats = arith.constant dense<[0x00010000, 0x3F818000]> : vector<2xf32>
  %0:2 = call @round(%integers, %floats) : (vector<2xi32>, vector<2xf32>) -> (vector<2xi16>, vector<2xi16>)
  // CHECK: ( 20096, 20097 )
  vector.print %0#0 : vector<2xi16>
  // CHECK: ( 1, 16258 )
  vector.print %0#1 : vector<2xi16>
  // 1 + 2^-8 is a tie too, and its last bit breaks it.
  %tie = arith.constant 0x3FFF0100000000000000000000000000 : f128
  %above = arith.constant 0x3FFF0100000000000000000000000001 : f128
  %1 = call @from_wide(%tie, %above) : (f128, f128) -> i16
  // CHECK: 16257
  vector.print %1 : i16
  return
}
