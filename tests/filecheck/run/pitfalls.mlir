// What optimisers get wrong. Each line of output is the same whatever ran first, and inlining makes the inputs constant.
// RUN: terrace-run %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: terrace-run %s --entry-point-result=void -O3 | FileCheck %s --match-full-lines
// RUN: terrace-opt %s --canonicalize --cse | terrace-run --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: terrace-opt %s --inline --sccp --canonicalize=region-simplify=aggressive --cse | terrace-run --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: terrace-opt %s --loop-invariant-code-motion --affine-loop-invariant-code-motion --affine-scalrep --mem2reg | terrace-run --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: terrace-opt %s --affine-loop-fusion=maximal --affine-loop-normalize --affine-loop-unroll=unroll-factor=2 --affine-parallelize=parallel-reductions | terrace-run --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: terrace-opt %s --arith-expand=include-bf16 --lower-affine --convert-scf-to-cf --sccp --canonicalize | terrace-run --entry-point-result=void | FileCheck %s --match-full-lines

func.func private @printI64(i64)
func.func private @printNewline()

func.func private @show(%value: i64) {
  call @printI64(%value) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func private @show_byte(%value: i8) {
  %wide = arith.extsi %value : i8 to i64
  call @show(%wide) : (i64) -> ()
  return
}

func.func private @show_index(%value: index) {
  %wide = arith.index_cast %value : index to i64
  call @show(%wide) : (i64) -> ()
  return
}

func.func private @show_bits(%value: f32) {
  %bits = arith.bitcast %value : f32 to i32
  %wide = arith.extui %bits : i32 to i64
  call @show(%wide) : (i64) -> ()
  return
}

func.func private @show_flag(%value: i1) {
  %wide = arith.extui %value : i1 to i64
  call @show(%wide) : (i64) -> ()
  return
}

// The last step goes past the greatest counter, in each reading of the bits.
func.func private @wrapping_loops(%end: i8, %step: i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %signed = scf.for %i = %zero to %end step %step iter_args(%count = %zero) -> i8 : i8 {
    %next = arith.addi %count, %one : i8
    scf.yield %next : i8
  }
  // CHECK: 2
  call @show_byte(%signed) : (i8) -> ()
  %top = arith.constant 250 : i8
  %unsigned = scf.for unsigned %i = %zero to %top step %step iter_args(%count = %zero) -> i8 : i8 {
    %next = arith.addi %count, %one : i8
    scf.yield %next : i8
  }
  // CHECK-NEXT: 3
  call @show_byte(%unsigned) : (i8) -> ()
  return
}

func.func private @least_integers(%byte: i8, %least: index) {
  %three = arith.constant 3 : i8
  %ceil = arith.ceildivsi %byte, %three : i8
  %floor = arith.floordivsi %byte, %three : i8
  %unsigned = arith.ceildivui %byte, %three : i8
  // CHECK-NEXT: -42
  // CHECK-NEXT: -43
  // CHECK-NEXT: 43
  call @show_byte(%ceil) : (i8) -> ()
  call @show_byte(%floor) : (i8) -> ()
  call @show_byte(%unsigned) : (i8) -> ()
  %down = affine.apply affine_map<(x) -> (x floordiv 3)>(%least)
  %rest = affine.apply affine_map<(x) -> (x mod 3)>(%least)
  %c3 = index.constant 3
  %up = index.ceildivs %least, %c3
  // CHECK-NEXT: -3074457345618258603
  // CHECK-NEXT: 1
  // CHECK-NEXT: -3074457345618258602
  call @show_index(%down) : (index) -> ()
  call @show_index(%rest) : (index) -> ()
  call @show_index(%up) : (index) -> ()
  // Only the low bits survive, and they are extended without their sign.
  %shifted = affine.apply affine_map<(x) -> (x + 200)>(%least)
  %low = arith.index_castui %shifted : index to i8
  %back = arith.index_castui %low : i8 to index
  // CHECK-NEXT: 200
  call @show_index(%back) : (index) -> ()
  return
}

// Nothing that may trap, and no access, leaves a loop or a branch that does not run.
func.func private @never_run(%zero: index, %least: index) {
  %one = arith.constant 1 : index
  %minus_one = arith.constant -1 : index
  %cell = memref.alloca() : memref<1xindex>
  affine.store %one, %cell[0] : memref<1xindex>
  scf.for %i = %zero to %zero step %one {
    %0 = arith.remui %one, %zero : index
    %1 = arith.remsi %least, %minus_one : index
    %2 = arith.ceildivsi %0, %zero : index
    %3 = index.divs %least, %minus_one
    %4 = index.floordivs %1, %zero
    %5 = arith.addi %2, %3 : index
    %6 = arith.addi %4, %5 : index
    memref.store %6, %cell[%zero] : memref<1xindex>
  }
  affine.for %i = 0 to %zero {
    %far = affine.load %cell[1099511627776] : memref<1xindex>
    %0 = arith.divui %far, %zero : index
    affine.store %0, %cell[0] : memref<1xindex>
  }
  affine.for %i = 0 to %zero {
    %0 = affine.apply affine_map<()[x, y] -> (x floordiv y)>()[%least, %zero]
    %1:2 = affine.delinearize_index %least into (%zero, %zero) : index, index
    %2 = arith.addi %0, %1#1 : index
    affine.store %2, %cell[0] : memref<1xindex>
  }
  affine.for %i = 0 to 3 {
    affine.if affine_set<(i) : (i - 5 >= 0)>(%i) {
      affine.store %zero, %cell[0] : memref<1xindex>
    }
  }
  %kept = affine.load %cell[0] : memref<1xindex>
  // CHECK-NEXT: 1
  call @show_index(%kept) : (index) -> ()
  return
}

// Just above a tie of the narrow type. Through a wider float first, it would become the tie, and go down.
func.func private @round_once(%int: i64, %wide: f64, %single: f32) {
  %0 = arith.sitofp %int : i64 to f32
  %1 = arith.uitofp %int : i64 to f32
  // CHECK-NEXT: 1568669697
  // CHECK-NEXT: 1568669697
  call @show_bits(%0) : (f32) -> ()
  call @show_bits(%1) : (f32) -> ()
  %direct = arith.truncf %wide : f64 to f16
  %between = arith.truncf %wide : f64 to f32
  %twice = arith.truncf %between : f32 to f16
  %2 = arith.extf %direct : f16 to f32
  %3 = arith.extf %twice : f16 to f32
  // CHECK-NEXT: 1065361408
  // CHECK-NEXT: 1065353216
  call @show_bits(%2) : (f32) -> ()
  call @show_bits(%3) : (f32) -> ()
  // This is a tie, and goes up to the even neighbour.
  %half = arith.truncf %single : f32 to bf16
  %4 = arith.extf %half : bf16 to f32
  // CHECK-NEXT: 1065484288
  call @show_bits(%4) : (f32) -> ()
  return
}

func.func private @nans_and_zeros(%nan: f32, %negative_zero: f32) {
  %zero = arith.constant 0.0 : f32
  %equal = arith.cmpf oeq, %nan, %nan : f32
  %product = arith.mulf %nan, %zero : f32
  %difference = arith.subf %nan, %nan : f32
  %greater = arith.maximumf %zero, %nan : f32
  %a = math.isnan %product : f32
  %b = math.isnan %difference : f32
  %c = math.isnan %greater : f32
  %ab = arith.andi %a, %b : i1
  %all = arith.andi %ab, %c : i1
  // CHECK-NEXT: 0
  // CHECK-NEXT: 1
  call @show_flag(%equal) : (i1) -> ()
  call @show_flag(%all) : (i1) -> ()
  %sum = arith.addf %negative_zero, %zero : f32
  %least = arith.minimumf %zero, %negative_zero : f32
  %number = arith.maxnumf %nan, %negative_zero : f32
  // A sum of negative zeros is one, so a reduction cannot start from +0.
  %total = affine.for %i = 0 to 3 iter_args(%so_far = %negative_zero) -> f32 {
    %next = arith.addf %so_far, %negative_zero : f32
    affine.yield %next : f32
  }
  // CHECK-NEXT: 0
  // CHECK-COUNT-3: 2147483648
  call @show_bits(%sum) : (f32) -> ()
  call @show_bits(%least) : (f32) -> ()
  call @show_bits(%number) : (f32) -> ()
  call @show_bits(%total) : (f32) -> ()
  return
}

// The two buffers are one, and a view is a third name for it.
func.func private @aliases(%a: memref<4xindex>, %b: memref<4xindex>) {
  affine.for %i = 0 to 4 { affine.store %i, %a[%i] : memref<4xindex> }
  affine.for %i = 0 to 4 {
    %0 = affine.load %a[%i] : memref<4xindex>
    affine.store %0, %b[3 - %i] : memref<4xindex>
  }
  %before = affine.load %a[3] : memref<4xindex>
  %tail = memref.subview %b[3] [1] [1] : memref<4xindex> to memref<index, strided<[], offset: 3>>
  affine.for %i = 0 to 3 {
    %old = affine.load %a[3] : memref<4xindex>
    %new = arith.addi %old, %i : index
    affine.store %new, %tail[] : memref<index, strided<[], offset: 3>>
  }
  %after = affine.load %a[3] : memref<4xindex>
  // CHECK-NEXT: 0
  // CHECK-NEXT: 3
  call @show_index(%before) : (index) -> ()
  call @show_index(%after) : (index) -> ()
  return
}

func.func private @passed_twice(%x: index, %y: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %swapped:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %x, %b = %y) -> (index, index) {
    scf.yield %b, %a : index, index
  }
  %apart:2 = affine.for %i = 0 to 3 iter_args(%a = %y, %b = %y) -> (index, index) {
    %sum = arith.addi %a, %a : index
    affine.yield %sum, %a : index, index
  }
  %both:2 = scf.while (%a = %x, %b = %x) : (index, index) -> (index, index) {
    %goes_on = arith.cmpi slt, %a, %y : index
    scf.condition(%goes_on) %a, %a : index, index
  } do {
  ^body(%a: index, %b: index):
    %next = arith.addi %a, %b : index
    scf.yield %next, %b : index, index
  }
  // CHECK-NEXT: 7
  // CHECK-NEXT: 28
  // CHECK-NEXT: 8
  func.call @show_index(%swapped#0) : (index) -> ()
  func.call @show_index(%apart#1) : (index) -> ()
  func.call @show_index(%both#1) : (index) -> ()
  cf.br ^turn(%x, %x, %c0 : index, index, index)
^turn(%p: index, %q: index, %round: index):
  %grown = arith.addi %q, %y : index
  %next = arith.addi %round, %c1 : index
  %again = arith.cmpi ult, %next, %c3 : index
  cf.cond_br %again, ^turn(%q, %grown, %next : index, index, index), ^done
^done:
  // CHECK-NEXT: 8
  call @show_index(%p) : (index) -> ()
  return
}

func.func @main() {
  %end = arith.constant 120 : i8
  %step = arith.constant 100 : i8
  call @wrapping_loops(%end, %step) : (i8, i8) -> ()
  %byte = arith.constant -128 : i8
  %least = arith.constant -9223372036854775808 : index
  call @least_integers(%byte, %least) : (i8, index) -> ()
  %zero = arith.constant 0 : index
  call @never_run(%zero, %least) : (index, index) -> ()
  %int = arith.constant 0x1000001000000001 : i64
  %wide = arith.constant 0x3FF0020000000001 : f64
  %single = arith.constant 0x3F818000 : f32
  call @round_once(%int, %wide, %single) : (i64, f64, f32) -> ()
  %nan = arith.constant 0x7FC00000 : f32
  %negative_zero = arith.constant -0.0 : f32
  call @nans_and_zeros(%nan, %negative_zero) : (f32, f32) -> ()
  %buffer = memref.alloca() : memref<4xindex>
  call @aliases(%buffer, %buffer) : (memref<4xindex>, memref<4xindex>) -> ()
  %x = arith.constant 1 : index
  %y = arith.constant 7 : index
  call @passed_twice(%x, %y) : (index, index) -> ()
  return
}
