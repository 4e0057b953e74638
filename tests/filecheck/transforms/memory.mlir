// RUN: terrace-opt %s --mem2reg | FileCheck %s --check-prefix=MEM2REG
// RUN: terrace-opt %s --cse | FileCheck %s --check-prefix=CSE
// RUN: terrace-opt %s --loop-invariant-code-motion | FileCheck %s --check-prefix=HOIST
// RUN: terrace-opt %s --inline | FileCheck %s --check-prefix=INLINE

// MEM2REG-LABEL: @counter
// MEM2REG-NEXT: cf.br ^bb1(%arg0 : i32)
// MEM2REG-NEXT: ^bb1(%0: i32):
// MEM2REG-NEXT: %1 = arith.addi %0, %0
// MEM2REG-NEXT: cf.cond_br %arg1, ^bb1(%1 : i32), ^bb2
// MEM2REG:      return %1
func.func @counter(%a: i32, %c: i1) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %a, %slot[] : memref<i32>
  cf.br ^loop
^loop:
  %old = memref.load %slot[] : memref<i32>
  %new = arith.addi %old, %old : i32
  memref.store %new, %slot[] : memref<i32>
  cf.cond_br %c, ^loop, ^done
^done:
  %last = memref.load %slot[] : memref<i32>
  return %last : i32
}

// Two loads are one only if nothing may write between them.
// CSE-LABEL: @loads
// CSE: return %0, %0, %1
func.func @loads(%m: memref<i32>, %other: memref<i32>) -> (i32, i32, i32) {
  %0 = memref.load %m[] : memref<i32>
  %1 = memref.load %m[] : memref<i32>
  memref.store %0, %other[] : memref<i32>
  %2 = memref.load %m[] : memref<i32>
  return %0, %1, %2 : i32, i32, i32
}

// A division may trap, so it stays in a loop that may never run. A stack buffer is not inlined into a loop.
// HOIST-LABEL: @in_a_loop
// HOIST-NEXT: arith.muli
// HOIST-NEXT: scf.for
// HOIST-NEXT: arith.divsi
// INLINE-LABEL: @in_a_loop
// INLINE: func.call @counter
func.func @in_a_loop(%a: i32, %n: index, %c: i1, %m: memref<i32>) {
  scf.for %i = %n to %n step %n {
    %0 = arith.muli %a, %a : i32
    %1 = arith.divsi %0, %a : i32
    memref.store %1, %m[] : memref<i32>
  }
  affine.for %i = 0 to %n {
    %2 = func.call @counter(%a, %c) : (i32, i1) -> i32
  }
  return
}
