// RUN: terrace-run %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: terrace-run %s --entry-point-result=void -O3 | FileCheck %s --match-full-lines
// RUN: terrace-opt %s --arith-expand | terrace-run --entry-point-result=void | FileCheck %s --match-full-lines

func.func private @printI64(i64)
func.func private @printF32(f32)
func.func private @printComma()
func.func private @printNewline()

func.func @int(%value: i8) {
  %wide = arith.extsi %value : i8 to i64
  call @printI64(%wide) : (i64) -> ()
  call @printComma() : () -> ()
  return
}

func.func @float(%value: f32) {
  call @printF32(%value) : (f32) -> ()
  call @printComma() : () -> ()
  return
}

func.func @divide(%a: i8, %b: i8) {
  %up = arith.ceildivsi %a, %b : i8
  %down = arith.floordivsi %a, %b : i8
  %unsigned = arith.ceildivui %a, %b : i8
  call @int(%up) : (i8) -> ()
  call @int(%down) : (i8) -> ()
  call @int(%unsigned) : (i8) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @extend(%a: i8, %b: i8) {
  %low, %high = arith.mulsi_extended %a, %b : i8
  %same, %unsigned = arith.mului_extended %a, %b : i8
  %sum, %carry = arith.addui_extended %a, %b : i8, i1
  %bit = arith.extui %carry : i1 to i8
  call @int(%low) : (i8) -> ()
  call @int(%high) : (i8) -> ()
  call @int(%unsigned) : (i8) -> ()
  call @int(%sum) : (i8) -> ()
  call @int(%bit) : (i8) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @choose(%a: f32, %b: f32) {
  %0 = arith.maximumf %a, %b : f32
  %1 = arith.minimumf %a, %b : f32
  call @float(%0) : (f32) -> ()
  call @float(%1) : (f32) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @choose_number(%a: f32, %b: f32) {
  %0 = arith.maxnumf %a, %b : f32
  %1 = arith.minnumf %a, %b : f32
  call @float(%0) : (f32) -> ()
  call @float(%1) : (f32) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @half(%value: f16) {
  %wide = arith.extf %value : f16 to f32
  call @float(%wide) : (f32) -> ()
  return
}

func.func @round(%exact: f32) {
  %0 = arith.truncf %exact to_nearest_even : f32 to f16
  %1 = arith.truncf %exact downward : f32 to f16
  %2 = arith.truncf %exact upward : f32 to f16
  %3 = arith.truncf %exact toward_zero : f32 to f16
  %4 = arith.truncf %exact to_nearest_away : f32 to f16
  call @half(%0) : (f16) -> ()
  call @half(%1) : (f16) -> ()
  call @half(%2) : (f16) -> ()
  call @half(%3) : (f16) -> ()
  call @half(%4) : (f16) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @main() {
  %least = arith.constant -128 : i8
  %seven = arith.constant 7 : i8
  %minus_two = arith.constant -2 : i8
  %zero = arith.constant 0 : i8
  // CHECK: -18, -19, 19,
  call @divide(%least, %seven) : (i8, i8) -> ()
  // CHECK-NEXT: -3, -4, 1,
  call @divide(%seven, %minus_two) : (i8, i8) -> ()
  // CHECK-NEXT: 64, 64, 1,
  call @divide(%least, %minus_two) : (i8, i8) -> ()
  // CHECK-NEXT: 0, 0, 0,
  call @divide(%zero, %minus_two) : (i8, i8) -> ()
  // CHECK-NEXT: -14, -1, 6, 5, 1,
  call @extend(%seven, %minus_two) : (i8, i8) -> ()

  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %tie = arith.constant 2049.0 : f32
  %negative = arith.constant -2050.5 : f32
  %huge = arith.constant 1.0e9 : f32
  // CHECK-NEXT: 0, -0,
  call @choose(%plus, %minus) : (f32, f32) -> ()
  // CHECK-NEXT: 0, -0,
  call @choose(%minus, %plus) : (f32, f32) -> ()
  // CHECK-NEXT: nan, nan,
  call @choose(%tie, %nan) : (f32, f32) -> ()
  // CHECK-NEXT: 2049, 2049,
  call @choose_number(%nan, %tie) : (f32, f32) -> ()
  // CHECK-NEXT: 2048, 2048, 2050, 2048, 2050,
  call @round(%tie) : (f32) -> ()
  // CHECK-NEXT: -2050, -2052, -2050, -2050, -2050,
  call @round(%negative) : (f32) -> ()
  // CHECK-NEXT: inf, 65504, inf, 65504, inf,
  call @round(%huge) : (f32) -> ()
  return
}
